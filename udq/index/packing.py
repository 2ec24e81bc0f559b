"""Columns of numbers or strings as small arrays, from which any rows can be read without the others."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from udq.table.arrays import Ints, mask_of, ranges
from udq.table.column import Column

Rows = Ints | slice
Array = NDArray[Any]

_LINE_END = ord("\n")
_EXCEPTION_BYTES = 12
"""What an exception counts for: its place and value, and a little for its slower reading."""
_FEW_STRINGS = 256


class Arrays(Protocol):
    """One stored array."""

    def __len__(self) -> int: ...

    def __getitem__(self, rows: Rows) -> Array: ...


def pack_numbers(numbers: Ints) -> Iterator[tuple[str, Array]]:
    """The narrowest type that pays. A number that does not fit is an exception, marked by the type's highest.

    Where nearly all numbers are 0, there are only exceptions.
    """
    lowest, highest = int(numbers.min(initial=0)), int(numbers.max(initial=0))
    best: tuple[int, str | None, NDArray[np.bool_]]
    best = (_EXCEPTION_BYTES * int(np.count_nonzero(numbers)), None, numbers != 0)
    for name in ("<i1", "<i2", "<i4", "<i8") if lowest < 0 else ("<u1", "<u2", "<u4", "<i8"):
        limits = np.iinfo(name)
        if (size := len(numbers) * limits.bits // 8) >= best[0]:
            break
        is_exception = numbers >= limits.max if lowest >= limits.min else abs(numbers) >= limits.max
        if (size := size + _EXCEPTION_BYTES * int(np.count_nonzero(is_exception))) < best[0]:
            best = (size, name, is_exception)
    _, kind, is_exception = best
    places = np.flatnonzero(is_exception)
    if kind:
        narrow = numbers.astype(kind)
        narrow[places] = np.iinfo(kind).max
        yield "numbers", narrow
    if len(places):
        yield "places", places.astype("<u4")
        yield "exceptions", numbers[places].astype("<i4" if max(highest, -lowest) < 1 << 31 else "<i8")


def pack_strings(column: Column) -> Iterator[tuple[str, Array]]:
    """The commonest values get the least codes. No value may have a line end."""
    codes, order = by_frequency(column.codes, len(column.values))
    yield from pack_numbers(codes)
    text = np.frombuffer("\n".join([*column.with_codes(order).to_list(), ""]).encode(), np.uint8)
    yield "text", text
    yield "starts", np.append(0, np.flatnonzero(text == _LINE_END) + 1).astype("<u4")


def by_frequency(codes: Ints, size: int) -> tuple[Ints, Ints]:
    """New codes that count from the commonest, and the old code of each that occurs."""
    counts = np.bincount(codes, minlength=size)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    rank = np.empty(size, np.int64)
    rank[order] = np.arange(len(order))
    return rank.take(codes), order


class Packed:
    """Reads what `pack_numbers` or `pack_strings` gave. A slice must have its start and stop."""

    def __init__(self, part: Callable[[str], Arrays | None]) -> None:
        self._numbers, self._places, self._exceptions = map(part, ("numbers", "places", "exceptions"))
        self._text, self._starts = part("text"), part("starts")

    @property
    def has_strings(self) -> bool:
        return self._text is not None

    @property
    def is_constant(self) -> bool:
        return self._numbers is None and self._places is None

    def numbers(self, rows: Rows) -> Ints:
        narrow = None if self._numbers is None else self._numbers[rows]
        if narrow is None:
            found = np.zeros(rows.stop - rows.start if isinstance(rows, slice) else len(rows), np.int64)
        else:
            found = narrow.astype(np.int64)
        if self._places is None or self._exceptions is None:
            return found
        places = self._places[:]
        # A search for keys of another type would convert all the places.
        if isinstance(rows, slice):
            within = slice(*places.searchsorted(np.array([rows.start, rows.stop], places.dtype)).tolist())
            found[places[within] - rows.start] = self._exceptions[within]
        elif narrow is None:
            index = np.minimum(places.searchsorted(rows.astype(places.dtype)), len(places) - 1)
            marked = (places.take(index) == rows).nonzero()[0]
            found[marked] = self._exceptions[index[marked]]
        elif len(marked := (narrow == self._mark).nonzero()[0]):
            found[marked] = self._exceptions[places.searchsorted(rows[marked].astype(places.dtype))]
        return found

    def strings(self, rows: Rows) -> Column:
        """Of many values, only those of these rows are decoded."""
        assert self._starts is not None
        codes, size = self.numbers(rows), len(self._starts) - 1
        if size <= _FEW_STRINGS:
            return self._every_string.with_codes(codes)
        if len(codes) < _FEW_STRINGS:
            return Column.of(self._decoded(codes))
        used = mask_of(codes, size).nonzero()[0]
        index = np.empty(size, np.int64)
        index[used] = np.arange(len(used))
        return Column(index.take(codes), self._decoded(used))

    @cached_property
    def _mark(self) -> int:
        assert self._numbers is not None
        return int(np.iinfo(self._numbers[0:0].dtype).max)

    @cached_property
    def _every_string(self) -> Column:
        assert self._starts is not None
        codes = np.arange(len(self._starts) - 1)
        return Column(codes, self._decoded(codes))

    def _decoded(self, codes: Ints) -> list[str]:
        assert self._text is not None
        assert self._starts is not None
        _, places = ranges(self._starts[codes].astype(np.int64), self._starts[codes + 1].astype(np.int64))
        return self._text[places].tobytes().decode().split("\n")[:-1]
