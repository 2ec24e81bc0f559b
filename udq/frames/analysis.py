"""A batch with all that udq can tell about it, worked out as far as somebody asks."""

import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from udq.engine.layers import Layers, has_label, has_value
from udq.engine.rules import apply_rules
from udq.frames.fillers import fill, prepositions, standing_for
from udq.frames.rulebook import compiled, needed_for
from udq.frames.tables import Frames
from udq.frames.user_rules import UserRules
from udq.frames.verbal import verbal_frames
from udq.language.syntax import Edge, Test
from udq.language.vocabulary import FRAME_KEYS, QUOTED_WORD
from udq.lazy import lazy
from udq.lexicon.nouns import readings
from udq.lexicon.spelling import american
from udq.lexicon.tables import Reading
from udq.lexicon.user import Lexicon
from udq.reading.english import english_sentences
from udq.table.arrays import NONE, Floats, Ints, Mask, extents, follow
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.pairs import Pairs
from udq.table.writing import Writing

Labeler = Callable[["Analysis"], Frames]
"""Finds the frames of nouns. Each argument is the word in the slot, as `fill` takes it."""

_COMPARE = {
    "=": operator.eq,
    "!=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


@dataclass(frozen=True)
class Setup:
    """What finds frames beside udq's own rules."""

    labeler: Labeler | None = None
    rules: UserRules = field(default_factory=UserRules)
    lexicon: Lexicon = field(default_factory=dict)

    def readings(self, noun: str) -> Sequence[Reading]:
        return self.lexicon.get(noun) or readings(noun)


class Analysis(Layers):
    """Adds the frame layer, and the keys `name`, `verb`, `particle`, `via`, `negated` and `score`."""

    def __init__(self, batch: Batch, setup: Setup, wanted_verbs: frozenset[str] | None = None) -> None:
        super().__init__(batch)
        self.wanted_verbs = wanted_verbs
        """If given, a labeler may skip the nouns of all other verbs."""
        self.setup = setup
        self._applied_rules: set[str] = set()

    def apply(self, rule_file: str) -> None:
        for name in needed_for(rule_file):
            if name not in self._applied_rules:
                apply_rules(compiled(name)[0], self)
                apply_rules(self.setup.rules.stages if name == "verbs" else (), self)
                self._applied_rules.add(name)

    @lazy
    def unrestricted(self) -> "Analysis":
        """The same with the frames of all verbs."""
        return Analysis(self.batch, self.setup)

    @lazy
    def is_english(self) -> Mask:
        return english_sentences(self.batch)[self.batch.sentence]

    @lazy
    def writing(self) -> Writing:
        return Writing(self.batch)

    @lazy
    def frames(self) -> Frames:
        self.apply("verbs")
        frames = verbal_frames(self, self.is_english, self.setup.readings)
        if self.setup.labeler:
            frames = frames.completed_by(self.setup.labeler(self))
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

    def referents(self, rows: Ints) -> Ints:
        """The word that each of these stands for, or NONE."""
        pronouns = rows[self.batch["word"].isin(*map(str, compiled("words")[1]["$pronouns"]))[rows]]
        if not len(pronouns):
            return np.full(len(rows), NONE)
        if "clauses" in self._applied_rules:
            return self._referent[rows]
        # The rules for clauses cost several times the rest, so they are spared where no pronoun is asked about.
        batch, new_row = self.batch.select(np.unique(self.batch.sentence[pronouns]))
        old_row = np.append(np.flatnonzero(new_row != NONE), NONE)
        return np.append(old_row[Analysis(batch, self.setup)._referent], NONE)[new_row[rows]]

    def names(self, rows: Ints, referents: Ints) -> pl.Series:
        rows = np.where(referents == NONE, rows, referents)
        first, last = (ends[rows] for ends in self.name_spans)
        lemma = self.batch["lemma"][rows]
        named = np.flatnonzero((first < last) | self.batch["upos"].isin("PROPN")[rows] | lemma.isin("_"))
        return lemma.to_series().scatter(named, self.writing.phrases(first[named], last[named]))

    @lazy
    def _referent(self) -> Ints:
        """Two candidates are not plain, so they give none."""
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
        wanted = has_label(arguments.role, edge)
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
        rows = np.arange(len(self.batch))
        return Column.of(self.names(rows, self.referents(rows)).to_list())

    def _is_called(self, quoted: str) -> Mask:
        in_name = self._name.where(lambda name: f" {quoted} " in f" {name.lower()} ")
        return in_name | self.batch["word"].isin(quoted) | self.batch["base"].isin(quoted)
