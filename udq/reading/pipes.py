"""Streams that can be read only once."""

import io
import shutil
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import cached_property
from typing import IO, Any, cast

from udq.workers.interrupts import let_ctrl_c_interrupt

HEAD_BYTES = 1 << 16
"""The start of an input, by which all of it is judged."""

Stream = io.BufferedIOBase
Opener = Callable[[], AbstractContextManager[IO[bytes]]]


def kept_copy(open_raw: Opener) -> tuple[Opener, int]:
    """The content in a temporary file without a name, and its size."""
    copy = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as its opener does

    def reopen() -> IO[bytes]:
        return io.BufferedReader(_Reader(copy))

    weakref.finalize(reopen, copy.close)
    with open_raw() as raw:
        shutil.copyfileobj(raw, copy)
    return reopen, copy.tell()


class Pipe:
    """Opens a pipe, whose start can be looked at before it is read."""

    def __init__(self, open_raw: Opener) -> None:
        self._open_raw = open_raw
        self._stack = ExitStack()
        self._ahead: _Rejoined | None = None
        weakref.finalize(self, self._stack.close)

    @cached_property
    def head(self) -> bytes:
        rest = cast(Stream, self._stack.enter_context(self._open_raw()))
        let_ctrl_c_interrupt()
        self._ahead = _Rejoined(head := rest.read(HEAD_BYTES), rest)
        return head

    @contextmanager
    def __call__(self) -> Iterator[IO[bytes]]:
        ahead, self._ahead = self._ahead, None
        with self._stack:
            rest = ahead or _Rejoined(b"", cast(Stream, self._stack.enter_context(self._open_raw())))
            yield io.BufferedReader(rest, HEAD_BYTES)


class _Rejoined(io.RawIOBase):
    def __init__(self, head: bytes, rest: Stream) -> None:
        self._head, self._rest = io.BytesIO(head), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        return self._head.readinto(buffer) or self._rest.readinto1(buffer)


class _Reader(io.RawIOBase):
    """Reads a shared file from a position of its own."""

    def __init__(self, file: io.BufferedRandom) -> None:
        self._file = file
        self._position = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        self._position += (size := self._file.readinto(buffer))
        return size
