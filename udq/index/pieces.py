"""What a worker does in a build: it makes a small shard of a chunk of text."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from udq.errors import Problem
from udq.frames.analysis import Setup
from udq.index.encoding import encode, encode_problems
from udq.index.manifest import Stretch
from udq.index.shard import Seal
from udq.index.tables import write_tables
from udq.places import Place
from udq.reading.blocks import PADDING
from udq.reading.chunks import Chunk
from udq.reading.conllu import decode
from udq.reading.lines import count_lines
from udq.reading.stream import placeholder_batch
from udq.table.arrays import offsets

_MAY_BE_EMPTY = ("lemma", "upos", "deprel", "deps")


class Piece(NamedTuple):
    """What was indexed of a file, and the file's version after it was read."""

    file: Place
    version: str | None
    stretch: Stretch
    next_line: int
    lacks: tuple[str, ...]


class Written(NamedTuple):
    seal: Seal | None
    pieces: list[Piece]
    broken: list[Problem]
    failures: list[Problem]
    """Each ends the reading of its file."""
    scanned: int


def index_chunk(folder: Place, setup: Setup, chunk: Chunk) -> Written:
    if not chunk.data:
        return Written(None, [], [], chunk.problems, chunk.scanned)
    batch, broken = decode(chunk)
    if len(batch):
        fields = encode(batch, setup)
    else:
        fields = {name: field[:0] for name, field in encode(placeholder_batch(), setup).items()}
    # So few sentences are searched at once without postings, and most such shards are soon merged.
    seal = write_tables(folder, (fields | dict(encode_problems(batch, broken))).__getitem__, with_postings=False)

    numbers = np.arange(len(chunk.pieces) + 1)
    sentences = batch.store.pieces(batch.stored_sentences).searchsorted(numbers)
    problems = batch.store.pieces(np.array(list(broken), np.int64)).searchsorted(numbers)
    counts = np.stack(
        [sentences[:-1], np.diff(sentences), problems[:-1], np.diff(problems), np.diff(batch.starts[sentences])]
    )
    pieces = []
    for piece, places, text in zip(chunk.pieces, counts.T.tolist(), _texts(chunk), strict=True):
        file = piece.source.input.place
        assert file
        next_line = piece.line + (piece.passages or count_lines(text) + (bytes(text[-1:]) not in (b"", b"\n")))
        lacks = tuple(filter(piece.source.lacks, _MAY_BE_EMPTY))
        pieces.append(Piece(file, _version(file), Stretch(piece.line, seal.name, *places), next_line, lacks))
    return Written(seal, pieces, list(broken.values()), chunk.problems, chunk.scanned)


def _texts(chunk: Chunk) -> Iterator[memoryview]:
    ends = offsets(np.array([piece.size for piece in chunk.pieces])).tolist()
    return (memoryview(chunk.data)[start : stop - len(PADDING)] for start, stop in pairwise(ends))


def _version(file: Place) -> str | None:
    try:
        return file.stamp().version
    except OSError:
        return None
