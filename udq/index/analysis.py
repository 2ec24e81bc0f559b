"""An analysis that reads what the index has worked out."""

from functools import cached_property

import numpy as np

from udq.frames.analysis import Analysis, Setup
from udq.frames.tables import SCORE_DIGITS, Arguments
from udq.index.batch import IndexedBatch, Part
from udq.table.arrays import NONE, Floats, Ints, owners
from udq.table.batch import Batch
from udq.table.column import Column

_SCORES = (np.arange(10**SCORE_DIGITS + 1) / 10**SCORE_DIGITS).astype(np.float32)


def analyse(batch: Batch, setup: Setup, wanted_verbs: frozenset[str] | None = None) -> Analysis:
    is_stored = isinstance(batch, IndexedBatch) and batch.has_frames
    return StoredAnalysis(batch, setup) if is_stored else Analysis(batch, setup, wanted_verbs)


class StoredAnalysis(Analysis):
    batch: IndexedBatch
    is_stored = True

    @cached_property
    def predicate_rows(self) -> Ints:
        return self._origins(self._predicates) + self.batch.shard["predicates.word"].numbers(self._predicates.rows)

    def of_predicates(self, key: str) -> Column:
        return self.batch.shard[f"predicates.{key}"].strings(self._predicates.rows)

    @cached_property
    def predicate_scores(self) -> Floats:
        return np.asarray(_SCORES.take(self.batch.shard["predicates.score"].numbers(self._predicates.rows)))

    @cached_property
    def arguments(self) -> Arguments:
        shard, rows, origins = self.batch.shard, self._arguments.rows, self._origins(self._arguments)
        predicate, word, score = (shard[f"arguments.{key}"].numbers(rows) for key in ("predicate", "word", "score"))
        return Arguments(
            origins + predicate, shard["arguments.role"].strings(rows), origins + word, _SCORES.take(score)
        )

    def referents(self, rows: Ints) -> Ints:
        distance = self.batch.numbers("referent", rows)
        return np.where(distance == 0, NONE, rows + distance)

    def name_spans(self, rows: Ints) -> tuple[Ints, Ints]:
        return rows - self.batch.numbers("name_before", rows), rows + self.batch.numbers("name_after", rows)

    def phrase_spans(self, words: Ints, predicates: Ints) -> tuple[Ints, Ints]:
        """Those of arguments are stored."""
        if (predicates == NONE).any():
            return super().phrase_spans(words, predicates)
        start, stop = self.arguments.bounds(predicates, words)
        if (start == stop).any():
            return super().phrase_spans(words, predicates)
        shard, rows = self.batch.shard, self._arguments.at(start)
        return words - shard["arguments.before"].numbers(rows), words + shard["arguments.after"].numbers(rows)

    @cached_property
    def _predicates(self) -> Part:
        return self.batch.part("predicates")

    @cached_property
    def _arguments(self) -> Part:
        return self.batch.part("arguments")

    def _origins(self, part: Part) -> Ints:
        """The first row of each one's sentence."""
        return self.batch.starts.take(owners(part.starts))
