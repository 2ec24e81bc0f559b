"""Raw files as bundles of passages, each about a second's work for a parser."""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from udq.errors import Problem
from udq.reading.archives import READ_ERRORS, is_damage
from udq.reading.formats import TEXT
from udq.reading.inputs import Input
from udq.table.batch import Document
from udq.text.paragraphs import passages
from udq.text.records import Record, records

BUNDLE_CHARACTERS = 50_000

_UNDECODED = re.compile("[\ud800-\udfff]")
_NOT_UTF8 = "the text is not UTF-8"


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
            bundle.scanned += item
        if bundle.characters >= BUNDLE_CHARACTERS:
            yield bundle
            bundle = Bundle()
    yield bundle


def stem_of(input_: Input) -> str:
    return re.sub(r"[^\w-]+", "_", input_.base_name.partition(".")[0]).strip("_-") or "text"


def _read(input_: Input, column: str | None) -> Iterator[Placed | Problem | int]:
    """A number counts the bytes that were read."""
    stem, number, position, line = stem_of(input_), 0, 0, 1
    is_text = input_.format == TEXT
    try:
        if b"\0" in input_.head():
            yield Problem(input_.name, 1, f"{_NOT_UTF8}, or has a NUL character; the file was skipped")
            return
        with input_.open() as (data, raw):
            stream = io.TextIOWrapper(data, "utf-8-sig", "surrogateescape", None if is_text else "")  # type: ignore[type-var]
            for record in records(stream, input_.name, input_.format, column):
                for passage in [record] if isinstance(record, Problem) else _passages(record, input_.name, is_text):
                    if isinstance(passage, Problem):
                        yield passage
                    elif (number := number + 1) == input_.stop_line:
                        return
                    elif number >= input_.first_line and isinstance(record, Record):
                        yield Placed(input_, number, record.document, passage._replace(name=f"{stem}-{number}"))
                size = len(record.text) if isinstance(record, Record) else 0
                before, position, line = position, raw.tell() if raw.seekable() else position + size, record.line or 1
                yield position - before
    except READ_ERRORS as error:
        damage = f"the archive is cut off or damaged ({error}); the rest of the file was skipped"
        cause = getattr(error, "strerror", None) or str(error)
        yield Problem(input_.name, line, damage) if is_damage(error) else Problem(input_.name, None, cause)


def _passages(record: Record, file: str, has_own_lines: bool) -> Iterator[Passage | Problem]:
    line, counted = record.line, 0
    for start, stop, opens_paragraph in passages(record.text):
        line, counted = line + has_own_lines * record.text.count("\n", counted, start), start
        if byte := _UNDECODED.search(record.text, start, stop):
            lines_in = has_own_lines * record.text.count("\n", start, byte.start())
            yield Problem(file, line + lines_in, f"{_NOT_UTF8}; this passage was skipped")
        else:
            yield Passage("", record.text[start:stop], record.start + start, line, has_own_lines, opens_paragraph)
