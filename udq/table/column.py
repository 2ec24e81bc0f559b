"""Columns of strings, stored as codes into a list of distinct values."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray
lazy import polars as pl

from udq.table.arrays import Ints, Mask, distinct, mask_of, mix, offsets

ABSENT = ""


class _Values:
    """The distinct values of a column, with look-ups that all its selections share."""

    def __init__(self, values: Sequence[str]) -> None:
        self.listed = values

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.listed, count()))

    @cached_property
    def objects(self) -> NDArray[np.object_]:
        return np.array(self.listed, object)

    @cached_property
    def series(self) -> pl.Series:
        return pl.Series(self.listed, dtype=pl.String)


class Column:
    """Python code runs once for each distinct value, and NumPy spreads its answer over the rows."""

    def __init__(self, codes: Ints, values: Sequence[str] | _Values) -> None:
        self.codes = codes
        self._values = values if isinstance(values, _Values) else _Values(values)
        self.values = self._values.listed

    @staticmethod
    def of(strings: Iterable[str]) -> Column:
        code: defaultdict[str, int] = defaultdict(count().__next__)
        codes = np.fromiter(map(code.__getitem__, strings), np.int64)
        return Column(codes, list(code))

    @staticmethod
    def of_numbers(numbers: Ints) -> Column:
        """Small numbers from 0 on, spelled out."""
        return Column(numbers, list(map(str, range(numbers.max(initial=0) + 1))))

    @staticmethod
    def filled(size: int, value: str = ABSENT) -> Column:
        return Column(np.zeros(size, np.int64), [value])

    @staticmethod
    def concat(columns: Sequence[Column]) -> Column:
        first, *others = columns
        if len(others) > 1:
            every = Column.of(chain.from_iterable(column.values for column in columns))
            firsts = offsets(np.array([len(column.values) for column in columns]))
            recoded = [every.codes[start:].take(one.codes) for one, start in zip(columns, firsts, strict=False)]
            return every.with_codes(np.concatenate(recoded))
        # The look-ups of the first column are kept if the other adds nothing to its values.
        values = first._values
        if added := [value for other in others for value in other.values if value not in values.index]:
            values = _Values([*first.values, *added])
        return Column(np.concatenate([first.codes, *(one.numbers(values.index.__getitem__) for one in others)]), values)

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Ints | Mask | slice) -> Column:
        return Column(self.codes[rows], self._values)

    def with_codes(self, codes: Ints) -> Column:
        return Column(codes, self._values)

    def at(self, row: int) -> str:
        return self.values[int(self.codes[row])]

    def compact(self) -> Column:
        """The same column without the values that no row has."""
        is_used = mask_of(self.codes, len(self.values))
        if len(used := is_used.nonzero()[0]) == len(self.values):
            return self
        code = np.empty(len(self.values), np.int64)
        code[used] = np.arange(len(used))
        return Column(code.take(self.codes), self.with_codes(used).to_list())

    def put(self, rows: Ints | Mask, new: Column | str) -> Column:
        """A copy with new values in these rows."""
        both = Column.concat([self, Column.filled(1, new) if isinstance(new, str) else new.compact()])
        codes = both.codes[: len(self)]
        codes[rows] = both.codes[len(self) :]
        return Column(codes, both._values)

    def map(self, change: Callable[[str], str]) -> Column:
        changed = list(map(change, self.values))
        return self if changed == self.values else Column.of(changed)[self.codes]

    def combine(self, other: Column, join: Callable[[str, str], str]) -> Column:
        width = len(other.values)
        examples, codes = distinct(mix(np.zeros(1, np.uint64), (self.codes * width + other.codes).view(np.uint64)))
        return Column.of(map(join, self[examples].to_list(), other[examples].to_list(), strict=True))[codes]

    def numbers(self, measure: Callable[[str], int]) -> Ints:
        return np.fromiter(map(measure, self.values), np.int64, len(self.values))[self.codes]

    def where(self, holds: Callable[[str], bool]) -> Mask:
        return np.fromiter(map(holds, self.values), bool, len(self.values)).take(self.codes)

    def isin(self, *wanted: str) -> Mask:
        found = np.zeros(len(self.values), bool)
        found[codes := [self._values.index[value] for value in wanted if value in self._values.index]] = True
        return np.equal(self.codes, codes[0]) if len(codes) == 1 else found.take(self.codes)

    def search(self, regex: str) -> Mask:
        """The rows in which a regular expression is found. Polars' engine runs in linear time."""
        return np.asarray(self._values.series.str.contains(regex).to_numpy()[self.codes])

    def extract(self, regex: str) -> Column:
        """The first group of a regular expression. Unlike `map`, it is quick where nearly all values differ."""
        found = self._values.series.str.extract(regex).fill_null(ABSENT)
        distinct = found.unique().sort()
        return Column(distinct.search_sorted(found).to_numpy().astype(np.int64)[self.codes], distinct.to_list())

    def to_list(self) -> list[str]:
        if 4 * len(self) < len(self.values):
            return list(map(self.values.__getitem__, self.codes.tolist()))
        listed: list[str] = self._values.objects.take(self.codes).tolist()
        return listed

    def to_series(self) -> pl.Series:
        return self._values.series.gather(self.codes)
