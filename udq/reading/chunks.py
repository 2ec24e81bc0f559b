"""Files as a stream of byte chunks that hold whole sentences."""

import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

import numpy as np

from udq.errors import Problem
from udq.reading.lines import line_fault
from udq.reading.paths import STANDARD_INPUT
from udq.reading.source import HEAD_BYTES, Source

Stream = io.BufferedIOBase

MAX_SENTENCE_BYTES = 16 << 20
# Ends the last sentence, and lets the reader load eight bytes at the start of any field.
PADDING = b"\n" * 8


@dataclass(frozen=True)
class Piece:
    """Consecutive lines of one file."""

    source: Source
    line: int
    size: int


@dataclass(frozen=True)
class Chunk:
    """Whole sentences from any number of files. `data` is its pieces, each ending in a blank line."""

    data: bytes = b""
    pieces: list[Piece] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    scanned: int = 0
    """The bytes on disk that this chunk accounts for."""

    @staticmethod
    def join(chunks: list["Chunk"]) -> "Chunk":
        return Chunk(
            b"".join(chunk.data for chunk in chunks),
            [piece for chunk in chunks for piece in chunk.pieces],
            [problem for chunk in chunks for problem in chunk.problems],
            sum(chunk.scanned for chunk in chunks),
        )


def read_chunks(files: Iterable[str], size: int, columns: Sequence[str]) -> Iterator[Chunk]:
    """Large files are cut and small ones joined, into chunks of about this size. `columns` must be filled."""
    held: list[Chunk] = []
    held_bytes = 0
    for file in files:
        for chunk in _read_file(file, size, columns):
            held.append(chunk)
            held_bytes += len(chunk.data)
            if held_bytes >= size:
                yield Chunk.join(held)
                held, held_bytes = [], 0
    if held:
        yield Chunk.join(held)


def count_lines(data: bytes | memoryview) -> int:
    # Several times as fast as bytes.count, and lets other threads run.
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))


def _read_file(path: str, size: int, columns: Sequence[str]) -> Iterator[Chunk]:
    name = os.fsencode(path).decode(errors="replace")
    try:
        with ExitStack() as stack:
            raw = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(Path(path).open("rb"))
            stream = stack.enter_context(gzip.open(raw)) if name.lower().endswith(".gz") else raw
            yield from _read_stream(name, cast(Stream, stream), cast(Stream, raw), size, columns)
    except OSError as error:
        yield Chunk(problems=[Problem(name, None, error.strerror or str(error))])


def _read_stream(name: str, stream: Stream, raw: Stream, size: int, columns: Sequence[str]) -> Iterator[Chunk]:
    data, failure = _read_sentences(stream, max(size, HEAD_BYTES))
    source = Source(name, data[:HEAD_BYTES])
    if foreign := source.foreign_line():
        line, content = foreign
        yield Chunk(problems=[Problem(name, line, f"{line_fault(content)}; the file was skipped")])
        return
    for column in filter(source.lacks, columns):
        yield Chunk(problems=[Problem(name, None, f"the {column.upper()} column is empty, so matches will be missed")])
    line, position = 1, 0
    while data or failure:
        if failure:
            whole, blank_line, _ = data.removesuffix(PADDING).rpartition(b"\n\n")
            data = whole + blank_line + PADDING
        before, position = position, raw.tell() if raw.seekable() else position + len(data)
        yield Chunk(data, [Piece(source, line, len(data))], scanned=position - before)
        line += count_lines(data) - len(PADDING)
        if failure:
            yield Chunk(problems=[Problem(name, line, f"{failure}; the rest of the file was skipped")])
            return
        data, failure = _read_sentences(stream, size)


def _read_sentences(stream: Stream, size: int) -> tuple[bytes, str | None]:
    """At least `size` bytes and on to the next blank line, and what stopped the reading early."""
    parts: list[bytes] = []
    failure = None
    try:
        # Unlike read, read1 hands over all that comes before the damage in an archive.
        while size > 0 and (part := stream.read1(size)):
            parts.append(part)
            size -= len(part)
        starts_line = False
        while size <= 0 and (part := stream.readline(MAX_SENTENCE_BYTES)):
            parts.append(part)
            size -= len(part)
            if starts_line and part.isspace():
                break
            if size < -MAX_SENTENCE_BYTES:
                failure = f"no blank line ends this sentence within {MAX_SENTENCE_BYTES >> 20} MB"
                break
            starts_line = True
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        failure = f"the archive is cut off or damaged ({error})"
    data = b"".join([*parts, PADDING]) if parts else b""
    return (data.replace(b"\r\n", b"\n") if b"\r" in data else data), failure
