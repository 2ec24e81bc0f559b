"""What the networks for verbs, events and roles see. They use no FEATS or XPOS, which many corpora lack."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from udq.frames.analysis import Analysis
from udq.nominal.candidates import Candidates, Readings
from udq.nominal.knowledge import VECTOR_SCALE, Knowledge
from udq.nominal.network import Inputs, Template, Vectors
from udq.nominal.preferences import preposition_number
from udq.table.arrays import NONE, Floats, Ints, Mask, lookup
from udq.table.column import Column

VERB = Template(
    deep="rank evidence kind likeness transitivity takes",
    wide="noun*verb verb noun*verb*first_preposition noun*verb*plural evidence*rank ending*likeness",
    vectors="verb",
)
EVENT = Template(
    deep="""
        kind evidence ending noun_class plural determiner deprel case head_tag first_preposition takes clause
        has_possessor has_compound has_adjective has_of has_by has_number has_support transitivity of_class
    """,
    wide="""
        noun verb noun*plural noun*determiner noun*first_preposition noun*case noun*deprel noun*head noun*modifier
        noun*has_possessor noun*has_compound noun*of_word noun*before noun*after head*deprel head*case modifier
        of_word before after ending*noun_class ending*plural ending*has_of kind*has_of kind*deprel governor
        noun*governor
    """,
    vectors="noun head modifier of_word",
)
ROLE = Template(
    deep="""
        relation preposition tag word_class shape distance takes_it transitivity kind ending noun_class plural
        determiner deprel case has_possessor has_compound has_adjective has_of has_by has_support first_preposition
        other_class own_determiner own_deprel pronoun relation*preposition relation*word_class clause verb
        governor
    """,
    wide="""
        relation*word relation*verb relation*noun verb*preposition noun*preposition verb*meaning verb*word_class
        noun*relation*first_preposition preposition*word relation*governor relation*governor*case relation*head
        verb*relation*has_of noun*governor*relation noun*relation*word_class noun*case*relation
        noun*preposition*other_class meaning
    """,
    vectors="meaning verb other governor preferences",
)


class Features:
    def __init__(self, analysis: Analysis, knowledge: Knowledge, nouns: Readings) -> None:
        self._analysis = analysis
        self._batch = analysis.batch
        self._knowledge = knowledge
        self._nouns = nouns

    def of_verbs(self) -> Inputs:
        facts = self._lexical_facts | {
            "rank": _bucket(self._nouns.rank, 3),
            "likeness": self._lexical_facts["noun"].combine(self._nouns.verb, _likeness),
        }
        return VERB.fill(facts, self._vectors(facts, VERB.vectors))

    def of_events(self) -> Inputs:
        return EVENT.fill(self._noun_facts, self._vectors(self._noun_facts, EVENT.vectors))

    def of_roles(self, candidates: Candidates, preferences: Callable[[Column, Column], Floats]) -> Inputs:
        """`preferences` tells what each verb would do with each word."""
        facts = {name: column[candidates.noun] for name, column in self._noun_facts.items()}
        row = self._analysis.standing_for[candidates.row]
        preposition = self._analysis.preposition[candidates.row].compact()
        # A modifier and a prepositional phrase compete for roles, so each sees the other.
        is_phrase = candidates.relation.isin("phrase")
        other = np.where(is_phrase, self.modifier[candidates.noun], self._phrase[candidates.noun])
        tag = self._batch["upos"][row]
        facts |= {
            "relation": candidates.relation,
            "preposition": preposition,
            "takes_it": self._knowledge.takes(facts["verb"], preposition),
            "word": self._base(row),
            "meaning": self.meaning(row),
            "word_class": self._class(row),
            "other": self.meaning(other),
            "other_class": self._class(other),
            "tag": tag,
            "pronoun": self._base(np.where(tag.isin("PRON"), row, NONE)),
            "shape": self._batch["form"][row].compact().map(_shape),
            "distance": _bucket(np.digitize(row - self._nouns.row[candidates.noun], [-12, -6, -3, -1, 0, 4, 8]), 7),
            "own_determiner": self._base(self._child("det")[row]),
            "own_deprel": self._batch["deprel"][row],
        }
        both = preferences(Column.concat([facts["verb"]] * 2), Column.concat([facts["meaning"], facts["other"]]))
        own, others = np.split(both, 2)
        as_written = own[np.arange(len(row)), 2 + preposition.numbers(preposition_number)]
        chances = np.column_stack([own, as_written, others[:, :2]])
        steps = np.rint((np.log(chances + np.float32(0.01)) / 2 + 1) / VECTOR_SCALE)
        logs = Vectors(steps * VECTOR_SCALE, np.arange(len(row)))
        names = ROLE.vectors.removesuffix("preferences")
        return ROLE.fill(facts, self._vectors(facts, names) | {"preferences": logs})

    @cached_property
    def _phrase(self) -> Ints:
        """The head of each noun's first prepositional phrase."""
        return self._child("nmod", among=~self._analysis.preposition.isin(""))[self._nouns.row]

    @cached_property
    def modifier(self) -> Ints:
        """Each noun's last compound or adjective."""
        batch, rows = self._batch, self._nouns.row
        follows_modifier = batch["deprel"].isin("amod", "compound")[rows - 1] & (batch.head[rows - 1] == rows)
        return np.where(follows_modifier, rows - 1, self._child("amod", "compound")[rows])

    @cached_property
    def _lexical_facts(self) -> dict[str, Column]:
        nouns = self._nouns
        noun = self._base(nouns.row)
        first_preposition = _at(self._analysis.preposition, self._phrase)
        return {
            "noun": noun,
            "verb": nouns.verb,
            "kind": nouns.kind,
            "evidence": nouns.evidence,
            "ending": noun.combine(nouns.verb, lambda noun, verb: "" if noun == verb else noun[-3:]),
            "plural": noun.combine(self._batch["word"][nouns.row], lambda lemma, form: str(lemma != form)),
            "transitivity": self._knowledge.fact("transitivity", nouns.verb),
            "first_preposition": first_preposition,
            "takes": self._knowledge.takes(nouns.verb, first_preposition),
        }

    @cached_property
    def _noun_facts(self) -> dict[str, Column]:
        batch, rows, links = self._batch, self._nouns.row, self._analysis.links
        preposition = self._analysis.preposition
        # A conjunct stands where the first one does.
        first = np.where(batch["deprel"].isin("conj")[rows] & (batch.head[rows] != NONE), batch.head[rows], rows)
        of_word = self._child("nmod", among=preposition.isin("of"))[rows]
        clause = self._child("acl", "ccomp", "xcomp")[rows]
        return self._lexical_facts | {
            "noun_class": self._class(rows),
            "determiner": self._base(self._child("det")[rows]),
            "deprel": batch["deprel"][first].combine(_flag(self._child("cop")[first]), _with_copula),
            "case": preposition[first],
            "head": self._base(batch.head[first]),
            "head_tag": _at(batch["upos"], batch.head[first]),
            "governor": self._base(links["governor"].first_targets(len(batch))[rows]),
            "modifier": self._base(self.modifier),
            "of_word": self._base(of_word),
            "of_class": self._class(of_word),
            "clause": _at(batch["word"], np.where(clause == NONE, NONE, self._child("mark")[clause])),
            "before": _at(batch["word"], batch.neighbours.inverse.first_targets(len(batch))[rows]),
            "after": _at(batch["word"], batch.neighbours.first_targets(len(batch))[rows]),
            "has_possessor": _flag(self._child("nmod:poss")[rows]),
            "has_compound": _at(batch["upos"], self._child("compound")[rows]),
            "has_adjective": _flag(self._child("amod")[rows]),
            "has_number": _flag(self._child("nummod")[rows]),
            "has_of": _flag(of_word),
            "has_by": _flag(self._child("nmod", among=preposition.isin("by"))[rows]),
            "has_support": _bucket(self._analysis.marks["supported"][rows].astype(np.int64), 1),
        }

    def _vectors(self, facts: dict[str, Column], names: str) -> dict[str, Vectors]:
        return {name: self._knowledge.vector(facts[name]) for name in names.split()}

    def _child(self, *labels: str, among: Mask | bool = True) -> Ints:
        rows = np.flatnonzero(self._batch["deprel"].isin(*labels) & (self._batch.head != NONE) & among)
        return lookup(self._batch.head[rows], rows, len(self._batch))

    def _base(self, rows: Ints) -> Column:
        return _at(self._batch["base"], rows)

    def meaning(self, rows: Ints) -> Column:
        words, is_adjective = self._base(rows), _at(self._batch["upos"], rows).isin("ADJ")
        return words.put(is_adjective, self._knowledge.noun_of(words[is_adjective]))

    def _class(self, rows: Ints) -> Column:
        words, tags = self.meaning(rows), _at(self._batch["upos"], rows)
        noun, name = self._knowledge.fact("noun", words), self._knowledge.fact("name", words)
        is_name = tags.isin("PROPN") | noun.isin("")
        classes = noun.put(is_name, name[is_name]).put(tags.isin("PRON", "NUM"), "")
        return classes.combine(tags, "{} {}".format)


def _at(column: Column, rows: Ints) -> Column:
    return column[rows].compact().put(rows == NONE, "")


def _flag(rows: Ints) -> Column:
    return _bucket((rows != NONE).astype(np.int64), 1)


def _bucket(numbers: Ints, highest: int) -> Column:
    return Column(np.minimum(numbers, highest), [str(number) for number in range(highest + 1)])


def _with_copula(deprel: str, has_copula: str) -> str:
    return "predicative" if has_copula == "1" else deprel


def _likeness(noun: str, verb: str) -> str:
    """How many of the verb's last letters the noun lacks."""
    return "same" if noun == verb else str(next((n for n in range(4) if noun.startswith(verb[: len(verb) - n])), 4))


def _shape(form: str) -> str:
    return "digits" if form[0].isdigit() else "upper" if form.isupper() else "title" if form[0].isupper() else ""
