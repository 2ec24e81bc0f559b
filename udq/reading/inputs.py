"""What a corpus is read from: files, standard input, or sentences in memory."""

import io
import os
import shutil
import sys
import tempfile
import weakref
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from stat import S_ISREG
from typing import IO, Any, cast

from udq.errors import InputError
from udq.lazy import lazy
from udq.places import LocalPlace, Place, RemotePlace
from udq.reading.archives import OPENERS

STANDARD_INPUT = "-"
_USUAL_COMPRESSION = 6

Stream = io.BufferedIOBase


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    open_raw: Callable[[], AbstractContextManager[IO[bytes]]]
    size: int | None
    """None for a pipe, which can be read only once."""
    place: Place | None = None
    first_line: int = 1
    stop_line: int | None = None
    """Only the sentences between these lines are read."""

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that gets a chunk of a pipe needs only its name."""
        opener = self.place.open if self.place else io.BytesIO
        return Input, (self.name, opener, self.size, self.place, self.first_line, self.stop_line)

    @property
    def identity(self) -> tuple[int, int] | None:
        """The device and inode, which are the same under every name of a file."""
        path = self.place.key.removeprefix("file://") if isinstance(self.place, RemotePlace) else self.place
        try:
            status = Path(str(path)).stat() if path else os.fstat(0) if self.name == STANDARD_INPUT else None
        except OSError:
            return None
        return (status.st_dev, status.st_ino) if status else None

    @property
    def is_file(self) -> bool:
        """Whether it can be read again by name, also by a worker."""
        return self.place is not None and self.size is not None

    @property
    def is_compressed(self) -> bool:
        return self._suffix in OPENERS

    @property
    def text_size(self) -> int | None:
        """An estimate."""
        return self.size and self.size * (_USUAL_COMPRESSION if self.is_compressed else 1)

    @staticmethod
    def of_file(path: str, here: str | None = None) -> "Input":
        if path == STANDARD_INPUT:
            return Input(path, lambda: nullcontext(sys.stdin.buffer), None)
        place = LocalPlace.at(path, here)
        try:
            status = os.stat(place.address)  # noqa: PTH116 - a Path would cost more than the call
            size = status.st_size if S_ISREG(status.st_mode) else None
        except OSError:
            size = None
        return Input(os.fsencode(path).decode(errors="replace"), place.open, size, place)

    @staticmethod
    def of_url(place: RemotePlace, size: int) -> "Input":
        return Input(str(place), place.open, size, place)

    @staticmethod
    def of_bytes(name: str, data: bytes) -> "Input":
        return Input(name, partial(io.BytesIO, data), len(data))

    @contextmanager
    def open(self) -> Iterator[tuple[Stream, Stream]]:
        """The text, and the bytes that it is unpacked from."""
        with ExitStack() as stack:
            raw = stack.enter_context(self.open_raw())
            text = stack.enter_context(OPENERS[self._suffix](raw)) if self.is_compressed else raw
            yield cast(Stream, text), cast(Stream, raw)

    @lazy
    def _suffix(self) -> str:
        name = self.place.name if isinstance(self.place, RemotePlace) else self.name
        return name[name.rfind(".") :].lower()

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
        return replace(self, open_raw=reopen, size=copy.tell(), place=None)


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
