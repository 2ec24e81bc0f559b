"""The documents of a raw file: its whole text, or one for each JSON line or table row."""

import csv
import json
import re
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import NamedTuple, TextIO

from udq.errors import Problem
from udq.reading.archives import READ_ERRORS
from udq.reading.formats import JSONL, TEXT, TSV, text_column
from udq.table.batch import Document
from udq.text.paragraphs import last_cut

MAX_METADATA = 1000
"""The characters of a value."""

_ID_COLUMNS = ("id", "doc_id", "docid", "doc", "_id")
_BLOCK = 1 << 15
_FIRST_ROWS = 10
_BLANK_LINE = re.compile(r"(?s).*\n[^\S\n]*\n")


class Record(NamedTuple):
    """A document's text, or a part of it that starts at this character and line."""

    document: Document
    text: str
    start: int
    line: int


def records(stream: TextIO, name: str, format_: str, column: str | None) -> Iterator[Record | Problem]:
    if format_ == TEXT:
        return _blocks(stream)
    rows = _json_rows(stream, name) if format_ == JSONL else _table_rows(stream, name, format_, column)
    return _documents(rows, name, column)


def _blocks(stream: TextIO) -> Iterator[Record]:
    document, start, line = Document({Document.ID: ""}), 0, 1
    for text in _cut_between_sentences(stream):
        yield Record(document, text, start, line)
        start, line = start + len(text), line + text.count("\n")


def _cut_between_sentences(stream: TextIO) -> Iterator[str]:
    lines, size = list[str](), 0
    try:
        while line := stream.readline(_BLOCK):
            lines.append(line)
            if (size := size + len(line)) >= _BLOCK:
                paragraphs = _BLANK_LINE.match(text := "".join(lines))
                stop = paragraphs.end() if paragraphs else last_cut(text, 0, len(text))
                lines, size = [text[stop:]], size - stop
                yield text[:stop]
    except READ_ERRORS:
        yield "".join(lines)
        raise
    yield "".join(lines)


Row = tuple[int, Mapping[str, object]]


def _json_rows(lines: Iterable[str], name: str) -> Iterator[Row | Problem]:
    is_first = True
    for number, line in ((number, line) for number, line in enumerate(lines, 1) if not line.isspace()):
        line = line.removeprefix("\ufeff")
        if is_first and (line.lstrip().startswith("[") or line.strip() == "{"):
            yield Problem(name, number, "this is JSON, and udq reads JSON Lines, with one object on each line")
            return
        is_first = False
        try:
            row = json.loads(line, strict=False)
        except (ValueError, RecursionError) as error:
            yield Problem(name, number, f"the line is not JSON ({getattr(error, 'msg', 'it is too large')})")
        else:
            yield (number, row) if isinstance(row, dict) else Problem(name, number, "the line is no JSON object")


class _Lines:
    """Numbered lines, which can be put back."""

    def __init__(self, numbered: Iterator[tuple[int, str]]) -> None:
        self._numbered = numbered
        self.put_back = deque[tuple[int, str]]()

    def __iter__(self) -> Iterator[tuple[int, str]]:
        while item := self.put_back.popleft() if self.put_back else next(self._numbered, None):
            yield item


def _cells(line: str, lines: _Lines, separator: str, width: int) -> list[str]:
    """Of the row that starts with this line. A stray quote does not take the next rows with it."""
    taken: list[tuple[int, str]] = []

    def further() -> Iterator[str]:
        for item in lines:
            taken.append(item)
            yield item[1]

    # Many TSV files quote nothing, so that a cell may start with a quotation.
    unquoted = line.rstrip("\r\n").split("\t") if separator == "\t" and line.count("\t") + 1 == width else None
    try:
        reader = csv.reader(
            chain([line], further()), delimiter=separator, strict=True, skipinitialspace=separator != "\t"
        )
        cells = next(reader)
        if not (unquoted and any("\t" in cell for cell in cells)):
            return cells
    except csv.Error:
        if not unquoted:
            lines.put_back.extendleft(reversed(taken))
            raise
    lines.put_back.extendleft(reversed(taken))
    return unquoted


def _table_rows(stream: TextIO, name: str, format_: str, column: str | None) -> Iterator[Row | Problem]:
    csv.field_size_limit(max(csv.field_size_limit(), (1 << 31) - 1))
    first = list(islice(stream, _FIRST_ROWS))
    skipped, separator = _header_line(first, "\t" if format_ == TSV else ",;\t", column)
    lines = _Lines(islice(enumerate(chain(first, stream), 1), skipped, None))
    header: list[str] = []
    for number, line in ((number, line) for number, line in lines if line.strip(" \t\r\n,;")):
        try:
            cells = _cells(line, lines, separator, len(header))
        except csv.Error as error:
            yield Problem(name, number, f"the quotes of this row do not pair up ({error})")
            continue
        if not header:
            header = [title.strip() for title in cells]
        elif any(cell.strip() for cell in cells[len(header) :]):
            cause = f"expected {len(header)} cells, found {len(cells)}; a cell with {separator!r} in it needs quotes"
            yield Problem(name, number, cause)
        else:
            yield number, dict(zip(header, chain(cells, [None] * len(header)), strict=False))


def _header_line(lines: list[str], separators: str, column: str | None) -> tuple[int, str]:
    """How many lines come before the header, and its separator. Spreadsheets in much of Europe use semicolons."""
    widest, fallback = 0, separators[0]
    for number, line in enumerate(lines):
        by_separator = {one: [*filter(None, (cell.strip(' "\r\n') for cell in line.split(one)))] for one in separators}
        separator = max(separators, key=lambda one: len(by_separator[one]))
        fallback = fallback if widest else separator
        for one, titles in by_separator.items():
            # A title above the table has fewer cells than its header.
            if len(titles) > widest and text_column(titles, column):
                return number, one
        widest = max(widest, len(by_separator[separator]))
    return 0, fallback


def _documents(rows: Iterator[Row | Problem], name: str, wanted: str | None) -> Iterator[Record | Problem]:
    """The first rows settle the column."""
    first = list(islice(rows, _FIRST_ROWS))
    sound = [row for row in first if not isinstance(row, Problem)]
    column = next(filter(None, (text_column(values, wanted) for _, values in sound)), "")
    if sound and not column:
        titles = ", ".join(title[:30] for title in list(sound[0][1])[:12])
        yield Problem(
            name, sound[0][0], f"there is no column {wanted or 'text'}; name one of {titles} with --text-column"
        )
        return
    for row in chain(first, rows):
        if isinstance(row, Problem):
            yield row
            continue
        line, values = row
        if isinstance(text := values.get(column := column or text_column(values, wanted) or ""), str):
            yield Record(Document(_metadata(values, column), line), text, 0, line)
        elif text is not None or column not in values:
            yield Problem(name, line, f"{column or 'the text'} is {'no string' if column in values else 'missing'}")


def _metadata(values: Mapping[str, object], column: str) -> dict[str, str]:
    found = {}
    for key, value in values.items():
        if key != column and isinstance(value, str | int | float):
            text = value if isinstance(value, str) else json.dumps(value)
            if len(text) <= MAX_METADATA and (key := re.sub(r"[\s=]+", "_", key.strip())) and text.strip():
                found[key] = " ".join(text.split())
    ids = {key.lower(): value for key, value in found.items()}
    return {**found, Document.ID: next((ids[key] for key in _ID_COLUMNS if key in ids), "")}
