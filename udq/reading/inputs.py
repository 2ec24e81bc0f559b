"""What a corpus is read from: files, standard input, or sentences in memory."""

import gzip
import io
import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Any, cast

from udq.errors import InputError
from udq.reading.paths import STANDARD_INPUT

Stream = io.BufferedIOBase


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    open_raw: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int | None
    """None for a pipe, which can be read only once."""
    path: Path | None = None

    @property
    def identity(self) -> tuple[int, int] | None:
        """The device and inode, which are the same under every name of a file."""
        try:
            status = self.path.stat() if self.path else os.fstat(0) if self.name == STANDARD_INPUT else None
        except OSError:
            return None
        return (status.st_dev, status.st_ino) if status else None

    @staticmethod
    def of_file(path: str) -> "Input":
        if path == STANDARD_INPUT:
            return Input(path, lambda: nullcontext(sys.stdin.buffer), None)
        file = Path(path).absolute()
        size = file.stat().st_size if os.path.isfile(file) else None  # noqa: PTH113 - Path.is_file may raise
        return Input(os.fsencode(path).decode(errors="replace"), lambda: file.open("rb"), size, file)

    @staticmethod
    def of_bytes(name: str, data: bytes) -> "Input":
        return Input(name, lambda: io.BytesIO(data), len(data))

    @contextmanager
    def open(self) -> Iterator[tuple[Stream, Stream]]:
        """The text, and the bytes that it is unpacked from."""
        with ExitStack() as stack:
            raw = stack.enter_context(self.open_raw())
            text = stack.enter_context(gzip.open(raw)) if self.name.lower().endswith(".gz") else raw
            yield cast(Stream, text), cast(Stream, raw)

    def copied(self) -> "Input":
        """A pipe's content in a temporary file without a name, to be read again."""
        if self.size is not None:
            return self
        copy = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the input does

        def reopen() -> IO[bytes]:
            return io.BufferedReader(_Reader(copy))

        weakref.finalize(reopen, copy.close)
        try:
            with self.open_raw() as raw:
                shutil.copyfileobj(raw, copy)
        except OSError as error:
            raise InputError(self.name, error.strerror or str(error)) from error
        return replace(self, open_raw=reopen, size=copy.tell())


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


def read_text(path: str | os.PathLike[str]) -> str:
    """A file of patterns, rules or words."""
    try:
        return Path(path).expanduser().read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(os.fspath(path), error.strerror or str(error)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(os.fspath(path), "the text is not UTF-8", line) from error
