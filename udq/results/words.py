"""What can be said about some words of a batch, each as a column of a table."""

import numpy as np
import polars as pl

from udq.frames.analysis import Analysis
from udq.frames.phrases import phrase_spans
from udq.frames.tables import SCORE_DIGITS
from udq.lazy import lazy
from udq.table.arrays import NONE, Floats, Ints, Mask
from udq.table.column import ABSENT, Column

DERIVED_KEYS = ("text", "start", "end", "referent", "role")
"""What a table can show of a capture beside the keys that a pattern can test."""
WORD_KEYS = ("id", "form", "lemma", "upos", "text", "span", "name", "referent")
PREDICATE_KEYS = ("verb", "particle", "via", "negated", "score")


class Words:
    """A row that is NONE gives nulls. `predicates` has the predicate of each word that fills a role, else NONE."""

    def __init__(
        self,
        analysis: Analysis,
        rows: Ints,
        predicates: Ints,
        *,
        are_predicates: bool = False,
        may_be_empty_nodes: bool = False,
    ) -> None:
        self._analysis = analysis
        self._batch = analysis.batch
        self.is_absent: Mask = rows == NONE
        self._rows = np.maximum(rows, 0)
        self._predicates = predicates
        self._are_predicates = are_predicates
        self._may_be_empty_nodes = may_be_empty_nodes

    def __getitem__(self, key: str) -> pl.Series:
        series = self._series(key).alias(key)
        return series.gather(unless(self.is_absent, np.arange(len(series)))) if self.is_absent.any() else series

    @lazy
    def spans(self) -> tuple[Ints, Ints]:
        """The first and last row of each word's text."""
        rows = self._rows
        if self._are_predicates:
            return rows, rows
        first, last = phrase_spans(self._analysis, rows, self._predicates)
        # Outside a role, a verb's phrase would be the whole clause.
        is_alone = self._batch["upos"].isin("VERB", "AUX")[rows] & (self._predicates == NONE)
        return np.where(is_alone, rows, first), np.where(is_alone, rows, last)

    def _series(self, key: str) -> pl.Series:
        ids = self._batch.id
        match key:
            case "id" if not self._may_be_empty_nodes:
                return pl.Series(ids[self._rows])
            case "text":
                return self._analysis.writing.phrases(*self.spans)
            case "start" | "end":
                return pl.Series(ids[self.spans[key == "end"]])
            case "span":
                return pl.Series(ids[np.stack(self.spans, axis=1)]).arr.to_list()
            case "referent":
                return unless(self._referents == NONE, ids[self._referents])
            case "name":
                return self._analysis.names(self._rows, self._referents)
            case "role":
                return self._roles()
            case "score":
                return scores(self._analysis.score[self._rows])
            case "negated":
                return or_null(self._analysis.column(key)[self._rows]) == "yes"
        return or_null(self._analysis.column(key)[self._rows])

    @lazy
    def _referents(self) -> Ints:
        return self._analysis.referents(self._rows)

    def _roles(self) -> pl.Series:
        if (self._predicates == NONE).all():
            return or_null(Column.filled(len(self._rows)))
        arguments = self._analysis.frames.arguments
        roles = pl.DataFrame({"of": arguments.predicate, "row": arguments.row, "role": arguments.role.to_series()})
        roles = roles.group_by("of", "row").agg(pl.col("role").str.join("|"))
        wanted = pl.DataFrame({"of": self._predicates, "row": self._rows})
        return wanted.join(roles, on=["of", "row"], how="left", maintain_order="left")["role"]


def scores(values: Floats) -> pl.Series:
    return pl.Series(values, nan_to_null=True).cast(pl.Float64).round(SCORE_DIGITS)


def or_null(column: Column) -> pl.Series:
    series = column.to_series()
    return series.replace(ABSENT, None) if column.isin(ABSENT).any() else series


def unless(is_null: Mask, values: Ints) -> pl.Series:
    return pl.Series(values).scatter(np.flatnonzero(is_null), None)
