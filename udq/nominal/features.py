"""What the labeler's three networks see. They use no FEATS or XPOS, which many corpora lack."""

import numpy as np

from udq.frames.analysis import Analysis
from udq.lazy import lazy
from udq.nominal.candidates import Candidates, Readings
from udq.nominal.knowledge import Knowledge
from udq.nominal.network import Inputs, Network, Template, Vectors
from udq.nominal.preferences import PREPOSITIONS, preferences
from udq.table.arrays import NONE, Floats, Ints, Mask, lookup
from udq.table.column import Column

_WEIGHED = ("meaning", "modifier_meaning", "of_meaning")
_LEANINGS = [-3, -2, -1.2, -0.6, 0, 0.6, 1.2, 2.5]
_SHARES = [0.1, 0.2, 0.35, 0.5, 0.7]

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
        of_class own_determiner relation*preposition relation*word_class clause meaning_leaning meaning_oblique
        modifier_meaning_leaning modifier_meaning_oblique of_meaning_leaning of_meaning_oblique as_written
    """,
    wide="""
        relation*word relation*verb relation*noun verb*preposition noun*preposition verb*word verb*word_class
        verb*relation*tag verb*relation*word_class verb*relation*has_of preposition*word preposition*word_class
        preposition*takes_it preposition*transitivity relation*transitivity relation*tag relation*shape
        relation*has_of*has_by relation*tag*has_of relation*has_of*transitivity relation*has_possessor*has_compound
        relation*preposition*has_possessor relation*preposition*has_by relation*preposition*has_of relation*kind
        relation*governor relation*governor*case relation*governor*preposition relation*case relation*head
        relation*distance relation*first_preposition relation*determiner relation*word_class*has_of
        relation*ending*preposition relation*noun_class relation*meaning_leaning relation*meaning_oblique
        preposition*meaning_leaning preposition*meaning_oblique relation*case*governor relation*deprel*case
        relation*has_support*has_by preposition*as_written relation*has_of*meaning_leaning*of_meaning_leaning
    """,
    vectors="meaning verb governor preferences",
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

    def of_roles(self, candidates: Candidates, network: Network) -> tuple[Inputs, Floats]:
        """Also the preferences of each candidate, by that network."""
        facts = {name: column[candidates.noun] for name, column in self._noun_facts.items()}
        row = self._analysis.standing_for[candidates.row]
        preposition = self._analysis.preposition[candidates.row].compact()
        facts["meaning"] = self._meaning(row)
        chances = {name: preferences(self._knowledge, network, facts["verb"], facts[name]) for name in _WEIGHED}
        for name, chance in chances.items():
            facts[f"{name}_leaning"] = _bucket(np.digitize(np.log(chance[:, 0] / chance[:, 1]), _LEANINGS), 9)
            facts[f"{name}_oblique"] = _bucket(np.digitize(chance[:, 2:].sum(axis=1), _SHARES), 9)
        own = preposition.numbers(lambda word: PREPOSITIONS.index(word) if word in PREPOSITIONS else len(PREPOSITIONS))
        as_written = chances["meaning"][np.arange(len(row)), 2 + own]
        facts["as_written"] = _bucket(np.digitize(np.log(as_written / chances["meaning"][:, 1]), _LEANINGS), 9)
        core = [chance[:, :2] for chance in chances.values()]
        logs = np.log(np.column_stack([*core, as_written]) + np.float32(0.01)) + 2
        facts |= {
            "relation": candidates.relation,
            "preposition": preposition,
            "takes_it": self._takes(facts["verb"], preposition),
            "word": self._base(row),
            "word_class": self._class(row),
            "tag": self._batch["upos"][row],
            "shape": self._batch["form"][row].compact().map(_shape),
            "distance": _bucket(np.digitize(row - self._nouns.row[candidates.noun], [-12, -6, -3, -1, 0, 4, 8]), 7),
            "own_determiner": self._base(self._child("det")[row]),
        }
        vectors = self._vectors(facts, "meaning verb governor") | {"preferences": Vectors(logs, np.arange(len(logs)))}
        return ROLE.fill(facts, vectors), chances["meaning"]

    @lazy
    def _lexical_facts(self) -> dict[str, Column]:
        nouns = self._nouns
        noun = self._base(nouns.row)
        has_preposition = ~self._analysis.preposition.isin("")
        phrase = self._child("nmod", among=has_preposition)[nouns.row]
        first_preposition = _at(self._analysis.preposition, phrase)
        return {
            "noun": noun,
            "verb": nouns.verb,
            "kind": nouns.kind,
            "evidence": nouns.evidence,
            "ending": noun.combine(nouns.verb, lambda noun, verb: "" if noun == verb else noun[-3:]),
            "plural": noun.combine(self._batch["word"][nouns.row], lambda lemma, form: str(lemma != form)),
            "transitivity": self._knowledge.fact("transitivity", nouns.verb),
            "first_preposition": first_preposition,
            "takes": self._takes(nouns.verb, first_preposition),
        }

    @lazy
    def _noun_facts(self) -> dict[str, Column]:
        batch, rows, links = self._batch, self._nouns.row, self._analysis.links
        preposition = self._analysis.preposition
        # A conjunct stands where the first one does.
        first = np.where(batch["deprel"].isin("conj")[rows] & (batch.head[rows] != NONE), batch.head[rows], rows)
        of_word = self._child("nmod", among=preposition.isin("of"))[rows]
        follows_modifier = batch["deprel"].isin("amod", "compound")[rows - 1] & (batch.head[rows - 1] == rows)
        modifier = np.where(follows_modifier, rows - 1, self._child("amod", "compound")[rows])
        clause = self._child("acl", "ccomp", "xcomp")[rows]
        return self._lexical_facts | {
            "noun_class": self._class(rows),
            "determiner": self._base(self._child("det")[rows]),
            "deprel": batch["deprel"][first].combine(_flag(self._child("cop")[first]), _with_copula),
            "case": preposition[first],
            "head": self._base(batch.head[first]),
            "head_tag": _at(batch["upos"], batch.head[first]),
            "governor": self._base(links["governor"].first_targets(len(batch))[rows]),
            "modifier": self._base(modifier),
            "modifier_meaning": self._meaning(modifier),
            "of_meaning": self._meaning(of_word),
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

    def _meaning(self, rows: Ints) -> Column:
        words, is_adjective = self._base(rows), _at(self._batch["upos"], rows).isin("ADJ")
        return words.put(is_adjective, self._knowledge.noun_of(words[is_adjective]))

    def _class(self, rows: Ints) -> Column:
        words, tags = self._meaning(rows), _at(self._batch["upos"], rows)
        noun, name = self._knowledge.fact("noun", words), self._knowledge.fact("name", words)
        is_name = tags.isin("PROPN") | noun.isin("")
        classes = noun.put(is_name, name[is_name]).put(tags.isin("PRON", "NUM"), "")
        return classes.combine(tags, "{} {}".format)

    def _takes(self, verbs: Column, prepositions: Column) -> Column:
        return self._knowledge.fact("takes", verbs.combine(prepositions, "{} {}".format))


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
