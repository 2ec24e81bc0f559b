"""A batch with all that udq can tell about it, worked out as far as somebody asks."""

import operator
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from udq.engine.layers import Layers, has_value, label_test
from udq.frames.fillers import fill, prepositions, standing_for
from udq.frames.rulebook import apply_rule_file
from udq.frames.tables import Frames
from udq.frames.verbal import verbal_frames
from udq.language.syntax import Edge, Test
from udq.language.vocabulary import QUOTED_WORD
from udq.lazy import lazy
from udq.lexicon.spelling import american
from udq.reading.english import english_sentences
from udq.table.arrays import NONE, Floats, Ints, Mask, extents, follow
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.pairs import Pairs
from udq.table.writing import Writing

Labeler = Callable[["Analysis"], Frames]
"""Finds the frames of nouns. Each argument is the word in the slot, as `fill` takes it."""

FRAME_KEYS = frozenset(["verb", "particle", "via", "negated", "score"])
_COMPARE = {
    "=": operator.eq,
    "!=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Analysis(Layers):
    """Adds the frame layer, and the keys `name`, `verb`, `particle`, `via`, `negated` and `score`."""

    def __init__(self, batch: Batch, labeler: Labeler | None, wanted_verbs: frozenset[str] | None = None) -> None:
        super().__init__(batch)
        self.wanted_verbs = wanted_verbs
        """If given, a labeler may skip the nouns of all other verbs."""
        self._labeler = labeler
        self._applied_rules: set[str] = set()

    def apply(self, rule_file: str) -> None:
        apply_rule_file(rule_file, self, self._applied_rules)

    @lazy
    def is_english(self) -> Mask:
        return english_sentences(self.batch)[self.batch.sentence]

    @lazy
    def writing(self) -> Writing:
        return Writing(self.batch)

    @lazy
    def frames(self) -> Frames:
        self.apply("verbs")
        frames = verbal_frames(self, self.is_english)
        if self._labeler:
            frames += self._labeler(self)
        arguments = fill(frames.arguments, self.links["conjunct"], self.standing_for, self.preposition)
        return Frames(frames.predicates, arguments)

    @lazy
    def standing_for(self) -> Ints:
        self.apply("verbs")
        return standing_for(self)

    @lazy
    def preposition(self) -> Column:
        self.apply("verbs")
        return prepositions(self)

    @lazy
    def referent(self) -> Ints:
        """The word that each pronoun stands for, or NONE. Two candidates are not plain, so they give none."""
        self.apply("referents")
        links = self.links["referent"]
        is_plain = self.is_english & (np.bincount(links.sources, minlength=len(self.batch)) == 1)
        return np.where(is_plain, links.first_targets(len(self.batch)), NONE)

    @lazy
    def name_spans(self) -> tuple[Ints, Ints]:
        """The first and last word of the proper name that each word belongs to, else the word itself."""
        self.apply("names")
        whole = self.links["name_part"].inverse.first_targets(len(self.batch))
        first, last = extents(whole)
        top = follow(np.where(whole == NONE, np.arange(len(whole)), whole))
        return first[top], last[top]

    @lazy
    def score(self) -> Floats:
        """Each predicate's score, and NaN for other words."""
        score = np.full(len(self.batch), np.nan, np.float32)
        score[self.frames.predicates.row] = self.frames.predicates.score
        return score

    def column(self, key: str) -> Column:
        if key == "name":
            return self._name
        if key == "negated":
            return self._negated
        return self._frame_columns[key] if key in FRAME_KEYS else super().column(key)

    def evaluate(self, test: Test) -> Mask:
        if test.key == QUOTED_WORD:
            return self._is_called(str(test.values[0]))
        if test.key == "score":
            compared: Mask = _COMPARE[test.operator](self.score, np.float32(str(test.values[0])))
            return compared
        if test.key == "verb":
            spelled = tuple(american(value) for value in test.values if isinstance(value, str))
            test = replace(test, values=test.values + spelled)
            return has_value(self.column("verb"), test) | has_value(self._frame_columns["phrasal"], test)
        return super().evaluate(test)

    def arcs(self, edge: Edge) -> Pairs:
        if edge.layer != "frame":
            return super().arcs(edge)
        arguments = self.frames.arguments
        wanted = arguments.role.where(label_test(edge.labels))
        return Pairs.of(arguments.predicate[wanted], arguments.row[wanted])

    @lazy
    def _frame_columns(self) -> dict[str, Column]:
        predicates = self.frames.predicates
        columns = {
            "phrasal": predicates.verb,
            "verb": predicates.verb.map(lambda verb: verb.partition("_")[0] or verb),
            "particle": predicates.verb.map(lambda verb: verb.partition("_")[2]),
            "via": predicates.via,
        }
        return {key: Column.filled(len(self.batch)).put(predicates.row, column) for key, column in columns.items()}

    @lazy
    def _negated(self) -> Column:
        self.apply("negation")
        negated = Column(self.marks["negated"].astype(np.int64), ["no", "yes"])
        return negated.put(self.column("via").isin(""), "")

    @lazy
    def _name(self) -> Column:
        first, last = self.name_spans
        lemma = self.batch["lemma"]
        is_named = (first < last) | self.batch["upos"].isin("PROPN") | lemma.isin("_")
        name = lemma.put(is_named, Column.of(self.writing.phrases(first[is_named], last[is_named]).to_list()))
        return name[np.where(self.referent == NONE, np.arange(len(name)), self.referent)]

    def _is_called(self, quoted: str) -> Mask:
        in_name = self._name.where(lambda name: f" {quoted} " in f" {name.lower()} ")
        return in_name | self.batch["word"].isin(quoted) | self.batch["base"].isin(quoted)
