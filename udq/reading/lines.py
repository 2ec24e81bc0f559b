"""Finds the lines and fields of CoNLL-U bytes, and turns fields into columns."""

import unicodedata

import numpy as np
lazy import polars as pl

from udq.reading.encodings import not_in
from udq.table.arrays import NONE, Hashes, Ints, Mask, distinct, mix, ranges
from udq.table.column import Column

COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")

_TAB, _NEWLINE, _SPACE, _HASH = b"\t\n #"
_BYTE_ORDER_MARK = int.from_bytes("\ufeff".encode(), "little")
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_LONG_FIELD = 96
_REFUSED = b"\xff\0udq refused: "
_NUMBER_OF_TWO_BYTES = np.full(1 << 16, NONE)
_NUMBER_OF_TWO_BYTES[[int.from_bytes(f"{number}\t".encode()[:2], "little") for number in range(100)]] = range(100)


class Lines:
    """The offsets of every line and tab. `data` must end in eight line ends."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._bytes = np.frombuffer(data, np.uint8)
        self._eight_bytes_at: Hashes = np.ndarray(len(data) - 7, "<u8", data, strides=(1,))
        delimiters = np.flatnonzero(self._bytes <= _NEWLINE)
        kinds = self._bytes.take(delimiters)
        self._has_controls = kinds.min() < _TAB
        if self._has_controls:
            delimiters, kinds = delimiters[kinds >= _TAB], kinds[kinds >= _TAB]
        self._delimiters = delimiters
        last_delimiter = np.flatnonzero(kinds == _NEWLINE)
        self._first_delimiter = np.concatenate([[0], last_delimiter[:-1] + 1])
        self._tabs = last_delimiter - self._first_delimiter
        self.stop = delimiters.take(last_delimiter)
        self.start = np.concatenate([[0], self.stop[:-1] + 1])

        first_byte = self._bytes.take(self.start)
        # Concatenated files have byte-order marks in the middle, too.
        suspects = np.flatnonzero(first_byte == _BYTE_ORDER_MARK & 0xFF)
        marked = suspects[self._eight_bytes_at[self.start[suspects]] & _FIRST_BYTES[3] == _BYTE_ORDER_MARK]
        self.start[marked] += 3
        first_byte[marked] = self._bytes[self.start[marked]]
        self.is_comment: Mask = first_byte == _HASH
        self.is_blank: Mask = first_byte == _NEWLINE
        for line in np.flatnonzero((first_byte <= _SPACE) & ~self.is_blank).tolist():
            self.is_blank[line] = self.raw(line).isspace()

    def raw(self, line: int) -> bytes:
        return self._data[self.start[line] : self.stop[line]]

    def between(self, first: Ints, stop: Ints) -> list[str]:
        """These runs of lines as they are written, each without its last line end."""
        stretches = zip(self.start[first].tolist(), self.stop[stop - 1].tolist(), strict=True)
        return [self._data[start:stop].decode(errors="replace") for start, stop in stretches]

    def have_all_columns(self, lines: Ints) -> Mask:
        """Whether these lines have ten fields, and after them nothing but tabs."""
        spare = self._tabs.take(lines) - (len(COLUMNS) - 1)
        complete: Mask = spare == 0
        longer = np.flatnonzero(spare > 0)
        last_stop = self._delimiters[self._first_delimiter[lines[longer]] + len(COLUMNS) - 1]
        complete[longer] = self.stop[lines[longer]] - last_stop == spare[longer]
        return complete

    def irregular(self) -> Mask:
        """The lines with a byte-order mark, or with nothing after one of their tabs."""
        before = self._delimiters[:-1][np.diff(self._delimiters) == 1]
        is_irregular: Mask = self.start != np.concatenate([[0], self.stop[:-1] + 1])
        is_irregular[self.stop.searchsorted(before[self._bytes[before] == _TAB])] = True
        return is_irregular

    def not_utf8(self) -> list[int]:
        if as_text(self._data) is not None:
            return []
        suspects = np.unique(self.stop.searchsorted(np.flatnonzero(self._bytes >= 0x80))).tolist()
        return [line for line in suspects if not _is_utf8(self.raw(line))]

    def field(self, name: str, lines: Ints) -> tuple[Ints, Ints]:
        """Where a field starts and stops in each of these lines."""
        first, index = self._first_delimiter.take(lines), COLUMNS.index(name)
        start = self._delimiters[index - 1 :].take(first) + 1 if index else self.start.take(lines)
        return start, self._delimiters[index:].take(first)

    def small_numbers(self, name: str, lines: Ints) -> Ints:
        """A field's value where it is one or two digits, else NONE. That settles nearly every id and head."""
        start, stop = self.field(name, lines)
        numbers = _NUMBER_OF_TWO_BYTES.take(self._bytes[1:].take(start).astype(np.int64) << 8 | self._bytes.take(start))
        numbers[stop - start > 2] = NONE
        return np.asarray(numbers)

    def value(self, name: str, line: int) -> str:
        return self.raw(line).decode(errors="replace").split("\t")[COLUMNS.index(name)] or "_"

    def column(self, name: str, lines: Ints) -> Column:
        """A field of these lines. An empty one reads as `_`."""
        start, stop = self.field(name, lines)
        examples, codes = distinct(self._hashes(start, stop))
        start, stop = start[examples], stop[examples]
        joined = self._bytes.take(ranges(start, stop + 1)[1])
        joined[np.cumsum(stop + 1 - start) - 1] = _NEWLINE
        written = joined.tobytes().decode(errors="replace")
        composed = unicodedata.normalize("NFC", written)
        values = composed.split("\n")[:-1]
        # Different bytes are different values, unless they had to be mended.
        if (start < stop).all() and composed == written and "\N{REPLACEMENT CHARACTER}" not in written:
            return Column(codes, values)
        return Column.of(value or "_" for value in values)[codes]

    def comments(self, lines: Ints) -> list[str]:
        """These lines without their `#`, with composed accents."""
        return [unicodedata.normalize("NFC", line[1:]) for line in self.between(lines, lines + 1)]

    def may_start_with(self, key: bytes, comments: Ints) -> Mask:
        """False for those comment lines that certainly have another key."""
        start = self.start[comments] + 1
        start += self._bytes[start] == _SPACE
        key = key[:8]
        has_it = self._eight_bytes_at[start] & _FIRST_BYTES[len(key)] == int.from_bytes(key, "little")
        is_possible: Mask = has_it | (self._bytes[start] <= _SPACE) | (self._bytes[start] >= 0x80)
        return is_possible

    def _hashes(self, start: Ints, stop: Ints) -> Hashes:
        size = stop - start
        hashes = mix(np.zeros(1, np.uint64), self._eight_bytes_at[start] & _FIRST_BYTES.take(size, mode="clip"))
        rows = np.flatnonzero(size > 8)
        for offset in range(8, _LONG_FIELD, 8):
            if not len(rows):
                break
            rest = size[rows] - offset
            more = self._eight_bytes_at[start[rows] + offset] & _FIRST_BYTES.take(rest, mode="clip")
            hashes[rows] = mix(hashes[rows], more)
            rows = rows[rest > 8]
        if self._has_controls:  # A NUL at the end would pass for the filling of the last eight bytes.
            rows = np.union1d(rows, np.flatnonzero(self._bytes[stop - 1] == 0))
        hashes[rows] = [hash(self._data[start[row] : stop[row]]) % (1 << 64) for row in rows.tolist()]
        return hashes


def count_lines(data: bytes | memoryview) -> int:
    # Several times as fast as bytes.count, and lets other threads run.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == _NEWLINE))


def skip_lines(data: bytes, count: int) -> int:
    """The offset after so many lines."""
    return int(np.flatnonzero(np.frombuffer(data, np.uint8) == _NEWLINE)[count - 1]) + 1


def as_text(data: bytes) -> pl.Series | None:
    """The data as a series of one string, if it is UTF-8. Polars checks that eight times as fast as Python."""
    try:
        return pl.Series([data]).cast(pl.String)
    except pl.exceptions.PolarsError:
        return None


def refusal(cause: str) -> bytes:
    """A line that stands for text which cannot be handed on. It is not UTF-8, so that no search skips it."""
    return _REFUSED + cause.encode()


def line_fault(line: bytes, encoding: str | None) -> str:
    """Why a line that should hold a word does not."""
    if line.startswith(_REFUSED):
        return line.removeprefix(_REFUSED).decode(errors="replace")
    if not _is_utf8(line) or b"\0" in line:
        return not_in(encoding)
    if b"\r" in line.rstrip():
        return "lines end in CR alone; save the file with LF or CRLF"
    if line.rstrip(b"\t").count(b"\t") + 1 == len(COLUMNS):
        return "the first column is no word id"
    return wrong_count(line, len(COLUMNS))


def wrong_count(line: bytes, expected: int) -> str:
    found = line.rstrip(b"\t").count(b"\t") + 1
    hint = " (spaces do not separate columns)" if found < len(line.split()) == expected else ""
    return f"expected {expected} tab-separated columns, found {found}{hint}"


def _is_utf8(line: bytes) -> bool:
    return line.decode(errors="ignore").encode() == line
