"""Files at a URL, through fsspec."""

import errno
import io
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import IO, Any, Self

lazy from fsspec import url_to_fs

from udq.extras import require_extra
from udq.places.base import Place, Stamp

# What the file systems of fsspec call the things that change with a file's content.
_VERSIONS = ("etag", "generation", "md5hash", "content-md5", "crc", "mtime", "created", "lastmodified", "last_modified")
_USER, _QUERY = re.compile(r"(?<=://)[^/]*@"), re.compile(r"\?[^\s'\"]*=[^\s'\"]*")


@dataclass(frozen=True)
class RemotePlace(Place):
    container: str = ""
    """The rest of a chained URL, such as the archive in `zip://news.conllu::s3://bucket/all.zip`."""

    @classmethod
    def at(cls, url: str) -> Self:
        require_extra("cluster", "a URL")
        split = url.find("::", url.index("://"))
        return cls(url) if split < 0 else cls(url[:split], url[split:])

    def __str__(self) -> str:
        return _without_secrets(self.address) + _without_secrets(self.container)

    @property
    def key(self) -> str:
        return _without_secrets(self.container).removeprefix("::") + _without_secrets(self.address).removesuffix("/")

    @property
    def name(self) -> str:
        return _QUERY.sub("", self.address).rpartition("/")[2]

    @property
    def parent(self) -> Self | None:
        protocol, _, path = self.address.partition("://")
        folder = path.partition("?")[0].rstrip("/").rpartition("/")[0]
        return replace(self, address=f"{protocol}://{folder}") if folder else None

    def is_folder(self) -> bool:
        with self._located() as (system, path):
            return bool(system.isdir(path))

    def below(self, glob: str) -> dict[str, int]:
        """The files of this folder that match, as paths from here, and their sizes."""
        with self._located() as (system, path):
            found = system.glob(f"{path.rstrip('/')}/{glob}" if path else glob, detail=True)
        files = ((name, entry) for name, entry in found.items() if entry["type"] == "file")
        return {name.removeprefix(path).lstrip("/"): entry.get("size") or 0 for name, entry in files}

    def stamp(self) -> Stamp:
        with self._located() as (system, path):
            entry = {key.lower(): value for key, value in system.info(path).items()}
        version = ":".join(str(entry[key]) for key in _VERSIONS if entry.get(key))
        return Stamp(entry.get("size") or 0, version, is_settled=bool(version))

    def open(self) -> IO[bytes]:
        with self._located() as (system, path):
            # Not every web server can send part of a file, which a block size would ask of it.
            options = {"block_size": 0} if self.address.startswith("http") else {}
            return io.BufferedReader(_Stream(system.open(path, "rb", **options)))

    def read(self, start: int, stop: int) -> bytes:
        with self._located() as (system, path):
            return bytes(system.cat_file(path, start=start, end=stop))

    def write(self, blocks: Iterable[bytes | memoryview]) -> None:
        data = b"".join(blocks)
        with self._located() as (system, path):
            system.pipe_file(path, data)

    def names(self) -> list[str]:
        return list(self.below("*"))

    def make_folder(self) -> None:
        with self._located() as (system, path):
            system.makedirs(path, exist_ok=True)

    def delete(self) -> None:
        with self._located() as (system, path):
            system.rm_file(path)

    @contextmanager
    def _located(self) -> Iterator[tuple[Any, str]]:
        with _as_os_errors():
            system, path = url_to_fs(self.address + self.container)
            system.invalidate_cache()
            yield system, path


class _Stream(io.RawIOBase):
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _as_os_errors():
            data = self._file.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def close(self) -> None:
        self._file.close()
        super().close()


def _without_secrets(text: str) -> str:
    """A query may be a token, or all that tells two files apart, so its checksum stands for it."""
    return _QUERY.sub(lambda query: f"?{zlib.crc32(query[0].encode(errors='replace')):08x}", _USER.sub("", text))


@contextmanager
def _as_os_errors() -> Iterator[None]:
    """Each file system has exceptions of its own."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT)) from error
    except Exception as error:
        raise OSError(errno.EIO, _without_secrets(str(error)) or type(error).__name__) from error
