"""Files on this machine."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO, BinaryIO, Self

from udq.places.base import Place, Stamp

DRAFT = r"\.udq-[0-9a-f]{12}\.part"
"""The name of a file while it is being written."""

_SECOND = 10**9
# The tick of a file system's clock, with a margin: FAT counts in steps of two seconds.
_COARSE_TICK, _FINE_TICK = 3 * _SECOND, _SECOND // 20


class LocalPlace(Place):
    """The address is a string, because a Path costs more than asking for the file's stamp."""

    @classmethod
    def at(cls, path: str, here: str | None = None) -> Self:
        return cls(os.path.join(here or os.getcwd(), path))

    @cached_property
    def key(self) -> str:
        return os.path.normpath(self.address).replace(os.sep, "/")

    @cached_property
    def parent(self) -> Self | None:
        folder, name = os.path.split(self.key)
        return type(self)(folder) if name else None

    def stamp(self) -> Stamp:
        now, status = time.time_ns(), os.stat(self.address)
        tick = _FINE_TICK if status.st_ctime_ns % _SECOND else _COARSE_TICK
        version = f"{status.st_ino}:{status.st_mtime_ns}:{status.st_ctime_ns}"
        is_settled = abs(now - status.st_mtime_ns) > tick and abs(now - status.st_ctime_ns) > tick
        return Stamp(status.st_size, version, is_settled)

    def open(self) -> IO[bytes]:
        return open(self.address, "rb")

    def write(self, blocks: Iterable[bytes | memoryview]) -> None:
        with replacing(Path(self.address)) as file:
            file.writelines(blocks)

    def names(self) -> list[str]:
        return os.listdir(self.address)

    def make_folder(self) -> None:
        os.makedirs(self.address, exist_ok=True)

    def delete(self) -> None:
        os.unlink(self.address)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A draft beside the file, which takes its place once it is whole."""
    draft = path.with_name(f".udq-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
