"""A batch with all that udq can tell about it, worked out as far as somebody asks."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from udq.engine.layers import Layers, has_label, has_value
from udq.engine.rules import apply_rules
from udq.frames.fillers import fill, prepositions, standing_for
from udq.frames.phrases import phrase_spans
from udq.frames.rulebook import compiled, needed_for
from udq.frames.tables import Arguments, Frames
from udq.frames.user_rules import UserRules
from udq.frames.verbal import verbal_frames
from udq.language.syntax import Edge, Test
from udq.language.vocabulary import FRAME_KEYS, QUOTED_WORD
from udq.lexicon.nouns import readings
from udq.lexicon.spelling import american, stem_of
from udq.lexicon.tables import Reading
from udq.lexicon.user import Lexicon
from udq.reading.english import english_sentences
from udq.table.arrays import NONE, Floats, Ints, Mask, extents, follow, mask_of, replaced
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.pairs import Pairs

Labeler = Callable[["Analysis"], Frames]
"""Finds the frames of nouns. Each argument is the word in the slot, as `fill` takes it."""

_COMPARE = {
    "=": operator.eq,
    "!=": operator.eq,  # The engine negates the result.
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_OF_PHRASAL_VERB: dict[str, Callable[[str], str]] = {"verb": stem_of, "particle": lambda verb: verb.partition("_")[2]}


@dataclass(frozen=True)
class Setup:
    """What finds frames beside udq's own rules."""

    labeler: Labeler | None = None
    rules: UserRules = field(default_factory=UserRules)
    lexicon: Lexicon = field(default_factory=dict)

    def readings(self, noun: str) -> Sequence[Reading]:
        return self.lexicon.get(noun) or readings(noun)


class Analysis(Layers):
    """Adds the frame layer, and `name` and the keys of predicates."""

    is_stored = False
    """Whether frames and names are only looked up."""

    def __init__(self, batch: Batch, setup: Setup, wanted_verbs: frozenset[str] | None = None) -> None:
        super().__init__(batch)
        self.wanted_verbs = wanted_verbs
        """If given, a labeler may skip the nouns of all other verbs."""
        self.setup = setup
        self._applied_rules: set[str] = set()
        self._frame_columns: dict[str, Column] = {}

    def apply(self, rule_file: str) -> None:
        for name in needed_for(rule_file):
            if name not in self._applied_rules:
                apply_rules(compiled(name).stages, self)
                if name == "verbs":
                    apply_rules(self.setup.rules.stages, self)
                self._applied_rules.add(name)

    @cached_property
    def unrestricted(self) -> Analysis:
        """The same with the frames of all verbs."""
        return self if self.wanted_verbs is None else Analysis(self.batch, self.setup)

    def select(self, sentences: Ints) -> tuple[Analysis, Ints]:
        """Like `Batch.select`, with nothing worked out yet."""
        batch, new_row = self.batch.select(sentences)
        return type(self)(batch, self.setup, self.wanted_verbs), new_row

    @cached_property
    def is_english(self) -> Mask:
        return english_sentences(self.batch)[self.batch.sentence]

    @cached_property
    def frames(self) -> Frames:
        self.apply("verbs")
        frames = verbal_frames(self, self.is_english, self.setup.readings)
        if self.setup.labeler:
            frames = frames.completed_by(self.setup.labeler(self))
        arguments = fill(frames.arguments, self.links["conjunct"], self.standing_for, self.preposition)
        return Frames(frames.predicates, arguments)

    @cached_property
    def predicate_rows(self) -> Ints:
        return self.frames.predicates.row

    def of_predicates(self, key: str) -> Column:
        """The `verb` with its particle, `via` or `negated` of each predicate."""
        if key != "negated":
            return self.frames.predicates.verb if key == "verb" else self.frames.predicates.via
        rows = self.predicate_rows
        self.apply("negation")
        return Column(self.marks["negated"][rows].astype(np.int64), ["no", "yes"])

    @cached_property
    def predicate_scores(self) -> Floats:
        return self.frames.predicates.score

    @cached_property
    def arguments(self) -> Arguments:
        return self.frames.arguments

    def roles_of(self, predicates: Ints) -> list[dict[int, str]]:
        """For each of these rows, the roles of its frame by word id."""
        frames, arguments = self.arguments.under(predicates)
        roles = [dict[int, str]() for _ in predicates]
        ids = self.batch.id[arguments.row].tolist()
        for number, id_, role in zip(frames.tolist(), ids, arguments.role.to_list(), strict=True):
            roles[number][id_] = role
        return roles

    @cached_property
    def standing_for(self) -> Ints:
        self.apply("verbs")
        return standing_for(self)

    @cached_property
    def preposition(self) -> Column:
        self.apply("verbs")
        return prepositions(self)

    def referents(self, rows: Ints) -> Ints:
        """The word that each of these stands for, or NONE."""
        if not len(rows):
            return rows
        pronouns = rows[self.batch["word"].isin(*map(str, compiled("words").word_lists["$pronouns"]))[rows]]
        if not len(pronouns):
            return np.full(len(rows), NONE)
        if "clauses" in self._applied_rules:
            return self._referent[rows]
        # The rules for clauses cost several times the rest, so they are spared where no pronoun is asked about.
        batch, new_row = self.batch.select(np.unique(self.batch.sentence[pronouns]))
        old_row = np.append(np.flatnonzero(new_row != NONE), NONE)
        referent = np.append(old_row[Analysis(batch, self.setup)._referent], NONE)
        return np.asarray(referent[new_row[rows]])

    def names(self, rows: Ints, referents: Ints) -> list[str]:
        rows = np.where(referents == NONE, rows, referents)
        first, last = self.name_spans(rows)
        lemma = self.batch.at("lemma", rows)
        named = np.flatnonzero((first < last) | self.batch.at("upos", rows).isin("PROPN") | lemma.isin("_"))
        return replaced(lemma.to_list(), named, self.batch.phrases(first[named], last[named]))

    def name_spans(self, rows: Ints) -> tuple[Ints, Ints]:
        """The first and last word of the proper name that each word belongs to, else the word itself."""
        return self._name_spans[0][rows], self._name_spans[1][rows]

    def phrase_spans(self, words: Ints, predicates: Ints) -> tuple[Ints, Ints]:
        return phrase_spans(self.batch, words, predicates, self.name_spans(words))

    @cached_property
    def _referent(self) -> Ints:
        """Two candidates are not plain, so they give none."""
        self.apply("referents")
        links = self.links["referent"]
        is_plain = self.is_english & (np.bincount(links.sources, minlength=len(self.batch)) == 1)
        return np.where(is_plain, links.first_targets(len(self.batch)), NONE)

    @cached_property
    def _name_spans(self) -> tuple[Ints, Ints]:
        self.apply("names")
        whole = self.links["name_part"].inverse.first_targets(len(self.batch))
        first, last = extents(whole)
        top = follow(np.where(whole == NONE, np.arange(len(whole)), whole))
        return first[top], last[top]

    def scores(self, rows: Ints) -> Floats:
        """NaN for a word that is no predicate."""
        return np.append(self.predicate_scores, np.float32("nan"))[self._predicate_at[rows]]

    def column(self, key: str) -> Column:
        if key in FRAME_KEYS:
            return self._by_predicate(key)[self._predicate_at]
        return self._name if key == "name" else super().column(key)

    def at(self, key: str, rows: Ints) -> Column:
        """Like `column(key)[rows]`, for any key but `name`."""
        if key in _OF_PHRASAL_VERB:
            return self.phrasal_verbs(rows).map(_OF_PHRASAL_VERB[key])
        return self._by_predicate(key)[self._predicate_at[rows]] if key in FRAME_KEYS else self.batch.at(key, rows)

    def phrasal_verbs(self, rows: Ints) -> Column:
        """With their particles: `take_over`."""
        return self._by_predicate("phrasal")[self._predicate_at[rows]].compact()

    def evaluate(self, test: Test) -> Mask:
        if test.key == QUOTED_WORD:
            return self._is_called(str(test.values[0]))
        if test.key not in FRAME_KEYS:
            return super().evaluate(test)
        if test.key == "score":
            passes = _COMPARE[test.operator](self.predicate_scores, np.float32(str(test.values[0])))
            return mask_of(self.predicate_rows[passes], len(self.batch))
        if test.key == "verb":
            spelled = tuple(american(value) for value in test.values if isinstance(value, str))
            test = replace(test, values=test.values + spelled)
            passes = has_value(self._by_predicate("verb"), test) | has_value(self._by_predicate("phrasal"), test)
        else:
            passes = has_value(self._by_predicate(test.key), test)
        passing = np.full(len(self.batch), passes[NONE])
        passing[self.predicate_rows] = passes[:NONE]
        return passing

    def arcs(self, edge: Edge) -> Pairs:
        if edge.layer != "frame":
            return super().arcs(edge)
        wanted = np.flatnonzero(has_label(self.arguments.role, edge))
        return Pairs.of(self.arguments.predicate[wanted], self.arguments.row[wanted])

    @cached_property
    def _predicate_at(self) -> Ints:
        """Each row's index among the predicates, or NONE."""
        index = np.full(len(self.batch), NONE)
        index[self.predicate_rows] = np.arange(len(self.predicate_rows))
        return index

    def _by_predicate(self, key: str) -> Column:
        """A frame key of each predicate, and at the end, where NONE points, that of all other words."""
        if key not in self._frame_columns:
            if key in _OF_PHRASAL_VERB:
                column = self._by_predicate("phrasal").map(_OF_PHRASAL_VERB[key])
            else:
                own = self._kinds() if key == "kind" else self.of_predicates("verb" if key == "phrasal" else key)
                column = Column.concat([own, Column.filled(1)])
            self._frame_columns[key] = column
        return self._frame_columns[key]

    def _kinds(self) -> Column:
        def kind(noun: str, verb: str) -> str:
            is_agent = any((one.verb, one.kind) == (verb, "agent") for one in self.setup.readings(noun))
            return "agent" if is_agent else "event"

        is_noun = self.of_predicates("via").isin("nominal")
        nouns = self.batch.at("base", self.predicate_rows).put(~is_noun, "")
        return nouns.combine(self.of_predicates("verb"), kind)

    @cached_property
    def _name(self) -> Column:
        rows = np.arange(len(self.batch))
        return Column.of(self.names(rows, self.referents(rows)))

    def _is_called(self, quoted: str) -> Mask:
        in_name = self._name.where(lambda name: f" {quoted} " in f" {name.lower()} ")
        return in_name | self.batch["word"].isin(quoted) | self.batch["base"].isin(quoted)
