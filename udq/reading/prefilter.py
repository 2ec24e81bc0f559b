"""Drops the sentences that cannot match, before anything is decoded."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np
lazy import polars as pl

from udq.reading.blocks import PADDING
from udq.reading.chunks import Chunk, Piece
from udq.reading.lines import as_text, count_lines
from udq.table.arrays import Mask
from udq.table.column import Column

_MAX_HELD_BYTES = 1 << 30
_HOLDING = 7
# With more hits than one in so many bytes, about one sentence in six, decoding all is quicker than picking them out.
_BYTES_FOR_A_HIT = 6000
_FEW_HITS = 100
_SAMPLE_BYTES = 1 << 16
_SHARED_START = 3


def regex_for(needles: Iterable[str]) -> str:
    """Finds any of these strings in any case, with composed or decomposed accents."""
    spellings = {unicodedata.normalize(form, needle) for needle in needles for form in ("NFC", "NFD")}
    # With too many branches, the engine gives up searching for their first letters, and is seven times slower.
    branches = (
        pl.escape_regex(start) + f"(?:{'|'.join(pl.escape_regex(one.removeprefix(start)) for one in alike)})"
        for start, alike in groupby(sorted(spellings), lambda spelling: spelling[:_SHARED_START])
    )
    return "(?i)" + "|".join(branches)


def keep_sentences(chunk: Chunk, regexes: Sequence[str]) -> Chunk:
    """At least the sentences in which every regex is found. What is not UTF-8 is all kept, for the reader to report."""
    for regex in regexes:
        if chunk.data and not _is_common(regex, chunk.data) and (text := as_text(chunk.data)) is not None:
            up_to_hits = pl.lit(text).str.split(regex, literal=False, inclusive=True)
            sizes = pl.select(up_to_hits.list.eval(pl.element().str.len_bytes())).item().to_numpy()
            if len(sizes) <= max(len(chunk.data) // _BYTES_FOR_A_HIT, _FEW_HITS):
                chunk = _sentences_around(chunk, np.cumsum(sizes[:-1]).tolist())
    return chunk


def may_match(sentences: Column, needles: Iterable[Iterable[str]]) -> Mask:
    """Of broken sentences, which a search reports only if they might have matched. What is not UTF-8 might."""
    found = np.ones(len(sentences), bool)
    for strings in needles:
        found &= sentences.search(f"{regex_for(strings)}|\N{REPLACEMENT CHARACTER}")
    return found


def regroup(chunks: Iterable[Chunk], size: int, *, in_a_hurry: bool = False) -> Iterator[Chunk]:
    """Joins thinned chunks, since a batch has a fixed cost. An empty chunk reports the progress meanwhile.

    A sentence is held for about a second, and in a hurry, only a few times as long as the scan has run.
    """
    held: list[Chunk] = []
    scanned = deadline = 0
    for chunk in chunks:
        scanned += chunk.scanned
        if chunk.data or chunk.problems:
            patience = _HOLDING * (scanned - chunk.scanned) if in_a_hurry else _MAX_HELD_BYTES
            deadline = deadline if held else scanned + min(patience, _MAX_HELD_BYTES)
            held.append(replace(chunk, scanned=0))
        is_due = scanned >= deadline or sum(len(chunk.data) for chunk in held) >= size
        yield replace(Chunk.join(held if is_due else []), scanned=chunk.scanned)
        held = [] if is_due else held
    yield Chunk.join(held)


def _is_common(regex: str, data: bytes) -> bool:
    """Only short words, whose needles start with a tab, can be so common that a sample saves more than it costs."""
    if len(data) <= _SAMPLE_BYTES or not re.search(r"[)|]\t", regex):
        return False
    sample = as_text(data[: data.rfind(b"\n", 0, _SAMPLE_BYTES) + 1])
    return sample is not None and bool(sample.str.count_matches(regex).item() > _SAMPLE_BYTES // _BYTES_FOR_A_HIT)


def _sentences_around(chunk: Chunk, hits: list[int]) -> Chunk:
    data = memoryview(chunk.data)
    pieces = iter(chunk.pieces)
    kept: list[Piece] = []
    parts: list[memoryview] = []
    stop = piece_stop = counted = line = 0
    for hit in hits:
        if hit <= stop:
            continue
        while hit > piece_stop:
            piece = next(pieces)
            counted, line, piece_stop = piece_stop, piece.line, piece_stop + piece.size
        start = max(counted, chunk.data.rfind(b"\n\n", counted, hit) + 1)
        stop = chunk.data.index(b"\n\n", hit) + 2
        line += count_lines(data[counted:start])
        counted = start
        kept.append(Piece(piece.source, line, stop - start, piece.documents))
        parts.append(data[start:stop])
    if kept:
        kept[-1] = replace(kept[-1], size=kept[-1].size + len(PADDING))
    return replace(chunk, data=b"".join([*parts, PADDING]) if kept else b"", pieces=kept)
