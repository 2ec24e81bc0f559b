"""Cuts a stream of CoNLL-U between sentences."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from udq.reading.archives import READ_ERRORS, damage, is_damage
from udq.reading.lines import count_lines, refusal
from udq.reading.pipes import Stream

MAX_SENTENCE_BYTES = 16 << 20
# Ends the last sentence, and lets the reader load eight bytes at the start of any field.
PADDING = b"\n" * 8

_WHOLE_SENTENCES = re.compile(rb"(?s)(.*\n[^\S\n]*\n)?")


class Block(NamedTuple):
    data: bytes
    """Whole sentences, with LF for CRLF, and then PADDING."""
    first: int
    stop: int
    """The numbers of its first line and of the one after its last."""
    as_read: bytes
    """With the unfinished sentence that `data` leaves out."""
    failure: str | None
    """What ended the reading early."""


def read_blocks(stream: Stream, first_size: int, size: int) -> Iterator[Block]:
    """A sentence that is too long gives way to a line that says so."""
    first, to_skip, wanted = 1, b"", first_size
    while True:
        parts, failure, tail = list[bytes](), None, 0
        try:
            first += _skip_sentence(stream, to_skip) if to_skip else 0
            tail = _read_into(parts, stream, wanted)
        except READ_ERRORS as error:
            if not is_damage(error):
                raise
            failure = damage(error)
        if not (parts or failure):
            return
        data, to_skip = _with_lf(b"".join([*parts, PADDING])), b""
        as_read, skipped = data, 0
        if failure:
            data = _whole_sentences(data.removesuffix(PADDING)) + PADDING
        elif tail > MAX_SENTENCE_BYTES:
            whole, to_skip = _whole_sentences(data.removesuffix(PADDING)), parts[-1]
            skipped = count_lines(memoryview(data)[len(whole) : -len(PADDING)]) - 1
            cause = f"no blank line ends this sentence within {MAX_SENTENCE_BYTES >> 20} MB"
            data = b"".join([whole, refusal(cause), b"\n", PADDING])
        stop = first + count_lines(data) - len(PADDING)
        yield Block(data, first, stop, as_read, failure)
        if failure:
            return
        first, wanted = stop + skipped, size


def _read_into(parts: list[bytes], stream: Stream, size: int) -> int:
    """Reads `size` bytes and on to the next blank line. Returns how many more than `size` came before that."""
    # Unlike read, read1 hands over all that comes before the damage in an archive.
    while size > 0 and (part := stream.read1(size)):
        parts.append(part)
        size -= len(part)
    tail = 0
    while size <= 0 and tail <= MAX_SENTENCE_BYTES and (part := stream.readline(MAX_SENTENCE_BYTES)):
        parts.append(part)
        if _is_blank(part, parts[-2]):
            break
        tail += len(part)
    return tail


def _skip_sentence(stream: Stream, before: bytes) -> int:
    """Returns the number of line ends."""
    count = 0
    while part := stream.readline(MAX_SENTENCE_BYTES):
        count += part.endswith(b"\n")
        if _is_blank(part, before):
            break
        before = part
    return count


def _is_blank(part: bytes, before: bytes) -> bool:
    return part.isspace() and before.endswith(b"\n")


def _whole_sentences(data: bytes) -> bytes:
    found = _WHOLE_SENTENCES.match(data)
    assert found
    return found[0]


def _with_lf(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n") if b"\r" in data else data
