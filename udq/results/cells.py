"""Columns of results, which become Python values or a Polars series only at the end."""

import sys
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from udq.frames.tables import SCORE_DIGITS
from udq.table.arrays import Floats, Ints, Mask, replaced
from udq.table.column import ABSENT, Column

# For fewer, one call of Polars costs more than a string for each.
_FEW_ROWS = 2000

if "polars" in sys.modules:
    # Imported before NumPy, Polars loads it at first use, and fails if two threads do so at once.
    pl.Series(np.zeros(0))


@dataclass(frozen=True)
class Cells:
    values: Column | list[str] | NDArray[Any]
    """An array with two dimensions has a list in each cell."""
    is_null: Mask | None = None

    @staticmethod
    def or_null(column: Column) -> Cells:
        return Cells(column, column.isin(ABSENT) if ABSENT in column.values else None)

    @staticmethod
    def of_scores(scores: Floats) -> Cells:
        return Cells(scores.astype(np.float64).round(SCORE_DIGITS), np.isnan(scores))

    def without(self, is_absent: Mask) -> Cells:
        return Cells(self.values, is_absent if self.is_null is None else is_absent | self.is_null)

    def to_list(self) -> list[Any]:
        listed: list[Any]
        if isinstance(self.values, Column):
            listed = self.values.to_list()
        elif isinstance(self.values, list):
            listed = self.values.copy()
        else:
            listed = self.values.tolist()
        if self.is_null is None or not len(nulls := self.is_null.nonzero()[0]):
            return listed
        return replaced(listed, nulls, [None] * len(nulls))

    def to_series(self, name: str) -> pl.Series:
        if isinstance(self.values, Column):
            is_short = len(self.values) < _FEW_ROWS
            series = (
                pl.Series(name, self.values.to_list(), pl.String) if is_short else self.values.to_series().alias(name)
            )
        elif isinstance(self.values, list):
            series = pl.Series(name, self.values, pl.String)
        else:
            series = pl.Series(name, self.values)
            series = series.arr.to_list() if self.values.ndim > 1 else series
        return series if self.is_null is None else with_nulls(series, self.is_null)


def with_nulls(series: pl.Series, is_null: Mask) -> pl.Series:
    if not is_null.any():
        return series
    if not series.dtype.is_nested():
        return series.scatter(np.flatnonzero(is_null), None)
    return series.gather(pl.Series(np.arange(len(series))).scatter(np.flatnonzero(is_null), None))


def table_of(columns: dict[str, Cells]) -> pl.DataFrame:
    return pl.DataFrame([cells.to_series(name) for name, cells in columns.items()])


def lists_of(items: pl.Series, owners: Ints, size: int) -> pl.Series:
    """For each owner from 0 to just below `size`, the list of its items."""
    listed = pl.DataFrame({"owner": owners, "items": items}).group_by("owner").agg("items")
    every = pl.DataFrame({"owner": np.arange(size)}).join(listed, on="owner", how="left", maintain_order="left")
    return every["items"].fill_null([])
