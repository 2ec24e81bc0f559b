"""Raw files as bundles of passages, each about a second's work for a parser."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from udq.errors import Problem
from udq.reading.archives import READ_ERRORS, cause_of, damage, is_damage
from udq.reading.encodings import not_in
from udq.reading.formats import TEXT
from udq.reading.inputs import Input
from udq.table.batch import Document
from udq.text.paragraphs import passages
from udq.text.records import Record, records

BUNDLE_CHARACTERS = 50_000

_UNDECODED = re.compile("[\ud800-\udfff]")


class Passage(NamedTuple):
    name: str
    """What the ids of its sentences start with."""
    text: str
    start: int
    """In its document."""
    line: int
    has_own_lines: bool
    """Whether its line ends are those of the file."""
    opens_paragraph: bool

    def line_at(self, offset: int) -> int:
        return self.line + self.has_own_lines * self.text.count("\n", 0, offset)


class Scanned(NamedTuple):
    bytes: int


class Placed(NamedTuple):
    input: Input
    number: int
    """Among the input's passages, from 1."""
    document: Document
    passage: Passage


@dataclass
class Bundle:
    placed: list[Placed] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    scanned: int = 0
    characters: int = 0


def bundles(inputs: Iterable[Input], column: str | None) -> Iterator[Bundle]:
    bundle = Bundle()
    for item in (item for input_ in inputs for item in _read(input_, column)):
        if isinstance(item, Placed):
            bundle.placed.append(item)
            bundle.characters += len(item.passage.text)
        elif isinstance(item, Problem):
            bundle.problems.append(item)
        else:
            bundle.scanned += item.bytes
        if bundle.characters >= BUNDLE_CHARACTERS:
            yield bundle
            bundle = Bundle()
    yield bundle


def id_prefix(input_: Input) -> str:
    return re.sub(r"[^\w.-]+", "_", input_.stem).strip("_-") or "text"


def _read(input_: Input, column: str | None) -> Iterator[Placed | Problem | Scanned]:
    """An index may have some of the passages already, and counts them in place of lines."""
    prefix, number, undecoded = id_prefix(input_), 0, list[int]()
    for item in _records(input_, column):
        if not isinstance(item, Record):
            yield item
            continue
        for passage in _passages(item, has_own_lines=input_.format == TEXT):
            if line := _undecoded_line(passage, item.document):
                undecoded.append(line)
                continue
            number += 1
            if number == input_.stop_line:
                return
            if number >= input_.first_line:
                yield Placed(input_, number, item.document, passage._replace(name=f"{prefix}-{number}"))
    if undecoded:
        skipped = f"this passage and {len(undecoded) - 1:,} more were" if undecoded[1:] else "this passage was"
        yield Problem(input_.name, undecoded[0], f"{not_in(input_.encoding)}, so {skipped} skipped")


def _records(input_: Input, column: str | None) -> Iterator[Record | Problem | Scanned]:
    position, line = 0, 1
    if b"\0" in input_.head():
        yield Problem(input_.name, 1, f"{not_in(input_.encoding)} or has a NUL character, so the file was skipped")
        return
    try:
        with input_.open() as (data, raw):
            newline = None if input_.format == TEXT else ""
            stream = io.TextIOWrapper(data, "utf-8-sig", "surrogateescape", newline)  # type: ignore[type-var]
            for record in records(stream, input_.name, input_.format, column):
                yield record
                if isinstance(record, Record):
                    before, position = position, raw.tell() if raw.seekable() else position + len(record.text)
                    line = record.line + record.text.count("\n") * (newline is None)
                    yield Scanned(position - before)
    except READ_ERRORS as error:
        yield (
            Problem(input_.name, line, damage(error))
            if is_damage(error)
            else Problem(input_.name, None, cause_of(error))
        )


def _passages(record: Record, *, has_own_lines: bool) -> Iterator[Passage]:
    line, counted = record.line, 0
    for start, stop, opens_paragraph in passages(record.text):
        line, counted = line + has_own_lines * record.text.count("\n", counted, start), start
        yield Passage("", record.text[start:stop], record.start + start, line, has_own_lines, opens_paragraph)


def _undecoded_line(passage: Passage, document: Document) -> int | None:
    if byte := _UNDECODED.search(passage.text):
        return passage.line_at(byte.start())
    return passage.line if _UNDECODED.search("".join([*document.values, *document.values.values()])) else None
