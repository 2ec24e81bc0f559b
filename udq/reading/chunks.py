"""Files as a stream of byte chunks that hold whole sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from udq.errors import Problem
from udq.reading.archives import cause_of
from udq.reading.blocks import PADDING, read_blocks
from udq.reading.documents import NO_DOCUMENTS, Documents
from udq.reading.inputs import Input
from udq.reading.layouts import Layout, layout_of
from udq.reading.lines import skip_lines
from udq.reading.pipes import HEAD_BYTES, Stream
from udq.reading.source import KnownSource, Source, lack_of
from udq.table.batch import Document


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
        yield Chunk(problems=[Problem(input_.name, None, cause_of(error))])


def _read_stream(
    input_: Input, stream: Stream, raw: Stream, size: int, columns: Sequence[str], with_documents: bool
) -> Iterator[Chunk]:
    name, source, layout, position, documents = input_.name, None, None, 0, NO_DOCUMENTS
    for data, first, stop, as_read, failure in read_blocks(stream, max(size, HEAD_BYTES), size):
        if not source:
            layout = layout_of(head := as_read[:HEAD_BYTES])
            source = Source(input_, layout.rearranged(head[: head.rfind(b"\n") + 1])[0] if layout else head)
            if fault := _fault_of_file(source, layout):
                yield Chunk(problems=[Problem(name, fault[0], f"{fault[1]}; the file was skipped")])
                return
            if input_.first_line == 1 and (lacking := [lack_of(one, name) for one in columns if source.lacks(one)]):
                yield Chunk(problems=lacking)
        before, position = position, raw.tell() if raw.seekable() else position + len(data)
        if input_.stop_line is not None and first >= input_.stop_line:
            return
        if layout:
            data, layout = layout.rearranged(data)
        documents = documents.continued(data, first) if with_documents else documents
        if stop > input_.first_line or first >= input_.first_line:
            first, data = _within(input_, data, first, stop)
            yield Chunk(data, [Piece(source, first, len(data), documents)], scanned=position - before)
        else:
            yield Chunk(scanned=position - before)
        if input_.stop_line is not None and stop >= input_.stop_line:
            return
        if failure:
            yield Chunk(problems=[Problem(name, stop, failure)])


def _fault_of_file(source: Source, layout: Layout | None) -> tuple[int, str] | None:
    if layout and layout.missing:
        return 1, f"global.columns has no {layout.missing}"
    return source.foreign_line()


def _within(input_: Input, data: bytes, first: int, stop: int) -> tuple[int, bytes]:
    """Those of the lines from `first` to `stop` that the input asks for, and the number of the first."""
    if input_.stop_line is not None and input_.stop_line < stop:
        data = data[: skip_lines(data, input_.stop_line - first)] + PADDING
    if input_.first_line > first:
        return input_.first_line, data[skip_lines(data, input_.first_line - first) :]
    return first, data
