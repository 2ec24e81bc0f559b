"""Copies the input byte for byte, with the edited lines put in."""

import codecs
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from udq.enrich.arcs import Edit, edits, enriched_lines
from udq.errors import InputError
from udq.frames.analysis import Setup
from udq.index.analysis import analyse
from udq.output.files import Target, folder_files, make_folder_of, write_to
from udq.output.treebank import write_treebank
from udq.reading.archives import READ_ERRORS, cause_of
from udq.reading.inputs import Input
from udq.reading.layouts import STANDARD, layout_of
from udq.reading.pipes import HEAD_BYTES
from udq.reading.source import Source
from udq.reading.stream import Demand
from udq.search.scanner import Scanner

_BLOCK_BYTES = 1 << 18


def enrich(scanner: Scanner, setup: Setup, target: Target, *, ud: int, with_bart: bool) -> None:
    demand = Demand(
        columns=["lemma", "upos"],
        checks_deps=True,
        with_documents=setup.rules.read_metadata,
        with_bart=with_bart,
        uses_frames=True,
        describes_many=True,
    )
    if any(input_.is_raw for input_ in scanner.inputs):
        lines = partial(enriched_lines, ud=ud, with_bart=with_bart)
        write_treebank(
            scanner, target, lambda batch: lines(analyse(batch, setup)), replace(demand, with_documents=True)
        )
        return
    paths = folder_files(target, scanner.inputs, scanner.everything_read)
    copies = scanner.for_several_passes()
    by_batch = copies.map(lambda batch: edits(analyse(batch, setup), ud=ud, with_bart=with_bart), demand)
    splicer = _Splicer(edit for found in by_batch for edit in found)
    if paths is None:
        write_to(target, splicer.joined(copies.inputs), scanner.everything_read)
    for path, input_ in zip(paths or (), copies.inputs, strict=False):
        write_to(make_folder_of(path), splicer.blocks(input_), ())


class _Splicer:
    """The edits come in the order of the inputs and their lines."""

    def __init__(self, edits: Iterator[Edit]) -> None:
        self._edits = edits
        self._next: Edit | None = None

    def joined(self, inputs: Sequence[Input]) -> Iterator[bytes]:
        """Between two inputs there is a blank line, and no byte-order mark."""
        end = b""
        for input_ in inputs:
            for number, block in enumerate(self.blocks(input_)):
                if end and number == 0:
                    lines = end.replace(b"\r", b"")
                    yield b"" if lines.endswith(b"\n\n") else b"\n" if lines.endswith(b"\n") else b"\n\n"
                    block = block.removeprefix(codecs.BOM_UTF8)
                yield block
                end = (end + block[-4:])[-4:]

    def blocks(self, input_: Input) -> Iterator[bytes]:
        edit, first = self._next or next(self._edits, None), 1
        for lines in _lines_of(input_):
            passed = first
            while edit and edit.file == input_.name and passed <= edit.line < first + len(lines):
                lines[edit.line - first] = _replaced(lines[edit.line - first], edit.text)
                passed, edit = edit.line + 1, next(self._edits, None)
            self._next, first = edit, first + len(lines)
            yield b"".join(lines)
        self._next = edit


def _lines_of(input_: Input) -> Iterator[list[bytes]]:
    try:
        with input_.open() as (text, _):
            lines = text.readlines(_BLOCK_BYTES)
            head = b"".join(lines)[:HEAD_BYTES]
            if layout_of(head) not in (None, STANDARD):
                raise InputError(input_.name, "it has other columns than CoNLL-U; udq parse converts it for enriching")
            if foreign := Source(input_, head).foreign_line():
                raise InputError(input_.name, f"{foreign[1]}, so it cannot be enriched", foreign[0])
            while lines:
                yield lines
                lines = text.readlines(_BLOCK_BYTES)
    except READ_ERRORS as error:
        raise InputError(
            input_.name, f"it cannot be read to its end ({cause_of(error)}), so it cannot be enriched"
        ) from error


def _replaced(line: bytes, text: bytes) -> bytes:
    start = codecs.BOM_UTF8 if line.startswith(codecs.BOM_UTF8) else b""
    return start + text + (b"\r\n" if line.endswith(b"\r\n") else b"\n" if line.endswith(b"\n") else b"")
