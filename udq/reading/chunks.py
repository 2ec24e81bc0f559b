"""Files as a stream of byte chunks that hold whole sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from udq.errors import Problem
from udq.reading.archives import READ_ERRORS, is_damage
from udq.reading.documents import NO_DOCUMENTS, Documents
from udq.reading.inputs import HEAD_BYTES, Input, Stream
from udq.reading.lines import count_lines, line_fault, skip_lines
from udq.reading.source import KnownSource, Source, lack_of
from udq.table.batch import Document

MAX_SENTENCE_BYTES = 16 << 20
# Ends the last sentence, and lets the reader load eight bytes at the start of any field.
PADDING = b"\n" * 8


@dataclass(frozen=True)
class Piece:
    """Consecutive lines of one file."""

    source: Source
    line: int
    size: int
    documents: Documents
    passages: int = 0
    """If it was parsed from raw text. `line` is then the number of the first."""


@dataclass(frozen=True)
class Chunk:
    """Whole sentences from any number of files. `data` is its pieces, each ending in a blank line."""

    data: bytes = b""
    pieces: list[Piece] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    scanned: int = 0
    """The bytes on disk that this chunk accounts for."""

    @staticmethod
    def join(chunks: list[Chunk]) -> Chunk:
        return Chunk(
            b"".join(chunk.data for chunk in chunks),
            [piece for chunk in chunks for piece in chunk.pieces],
            [problem for chunk in chunks for problem in chunk.problems],
            sum(chunk.scanned for chunk in chunks),
        )


def parsed_chunk(input_: Input, first: int, passages: Sequence[tuple[Document, bytes]], *, is_english: bool) -> Chunk:
    documents, texts = zip(*passages, strict=True)
    lines = list(accumulate((text.count(b"\n") for text in texts[:-1]), initial=first))
    data, source = b"".join([*texts, PADDING]), KnownSource(input_, b"", is_english=is_english)
    return Chunk(data, [Piece(source, first, len(data), Documents(lines, list(documents)), len(passages))])


def read_chunks(inputs: Iterable[Input], size: int, columns: Sequence[str], *, with_documents: bool) -> Iterator[Chunk]:
    """Large files are cut and small ones joined, into chunks of about this size. `columns` must be filled."""
    held: list[Chunk] = []
    held_bytes = 0
    for input_ in inputs:
        for chunk in _read_input(input_, size, columns, with_documents):
            held.append(chunk)
            held_bytes += len(chunk.data)
            if held_bytes >= size:
                yield Chunk.join(held)
                held, held_bytes = [], 0
    if held:
        yield Chunk.join(held)


def _read_input(input_: Input, size: int, columns: Sequence[str], with_documents: bool) -> Iterator[Chunk]:
    try:
        with input_.open() as streams:
            yield from _read_stream(input_, *streams, size, columns, with_documents)
    except OSError as error:
        yield Chunk(problems=[Problem(input_.name, None, error.strerror or str(error))])


def _read_stream(
    input_: Input, stream: Stream, raw: Stream, size: int, columns: Sequence[str], with_documents: bool
) -> Iterator[Chunk]:
    data, failure = _read_sentences(stream, max(size, HEAD_BYTES))
    name, source = input_.name, Source(input_, data[:HEAD_BYTES])
    if foreign := source.foreign_line():
        line, content = foreign
        yield Chunk(problems=[Problem(name, line, f"{line_fault(content)}; the file was skipped")])
        return
    if input_.first_line == 1 and (lacking := [lack_of(column, name) for column in columns if source.lacks(column)]):
        yield Chunk(problems=lacking)
    line, position, documents = 1, 0, NO_DOCUMENTS
    while data or failure:
        if failure:
            whole, blank_line, _ = data.removesuffix(PADDING).rpartition(b"\n\n")
            data = whole + blank_line + PADDING
        before, position = position, raw.tell() if raw.seekable() else position + len(data)
        documents = documents.continued(data, line) if with_documents else documents
        first, line = line, line + count_lines(data) - len(PADDING)
        if line > input_.first_line or first >= input_.first_line:
            first, data = _within(input_, data, first, line)
            yield Chunk(data, [Piece(source, first, len(data), documents)], scanned=position - before)
        else:
            yield Chunk(scanned=position - before)
        if input_.stop_line is not None and line >= input_.stop_line:
            return
        if failure:
            yield Chunk(problems=[Problem(name, line, f"{failure}; the rest of the file was skipped")])
            return
        data, failure = _read_sentences(stream, size)


def _within(input_: Input, data: bytes, first: int, stop: int) -> tuple[int, bytes]:
    """Those of the lines from `first` to `stop` that the input asks for, and the number of the first."""
    if input_.stop_line is not None and input_.stop_line < stop:
        data = data[: skip_lines(data, input_.stop_line - first)] + PADDING
    if input_.first_line > first:
        return input_.first_line, data[skip_lines(data, input_.first_line - first) :]
    return first, data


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
    except READ_ERRORS as error:
        if not is_damage(error):
            raise
        failure = f"the archive is cut off or damaged ({error})"
    data = b"".join([*parts, PADDING]) if parts else b""
    return (data.replace(b"\r\n", b"\n") if b"\r" in data else data), failure
