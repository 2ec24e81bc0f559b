"""Files that are written whole or not at all, and never over the input."""

import gzip
import io
import os
import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol

from udq.errors import OutputError
from udq.reading.inputs import Input

_GZIP_LEVEL = 6


class Sink(Protocol):
    def write(self, data: bytes, /) -> object: ...


Target = str | os.PathLike[str] | Sink


def format_of(target: Target) -> str | None:
    """What the name of a file says, before any `.gz`."""
    if not isinstance(target, str | os.PathLike):
        return None
    return Path(os.fspath(target).lower().removesuffix(".gz")).suffix.removeprefix(".")


def check_not_input(paths: Iterable[Path], inputs: Iterable[Input]) -> None:
    taken = {input_.identity for input_ in inputs}
    for path in paths:
        if path.suffix == ".udq":
            raise OutputError(f"{path} would be a file of patterns or rules; choose another name")
        with suppress(OSError):
            status = path.stat()
            if path.is_file() and (status.st_dev, status.st_ino) in taken:
                raise OutputError(f"{path} is part of the input, and udq never writes over that; choose another name")


def write_to(target: Target, blocks: Iterable[bytes], inputs: Iterable[Input]) -> None:
    """A name that ends in `.gz` is compressed, and `-` is standard output."""
    target = sys.stdout.buffer if target == "-" else target
    if isinstance(target, io.TextIOBase):
        raise OutputError("results are written to a path or a binary stream, such as sys.stdout.buffer")
    if not isinstance(target, str | os.PathLike):
        for block in blocks:
            target.write(block)
        return
    path = Path(target).expanduser()
    check_not_input([path], inputs)
    try:
        with _replacing(path) as file:
            if path.suffix.lower() == ".gz":
                with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as archive:
                    write_to(archive, blocks, ())
            else:
                write_to(file, blocks, ())
    except OSError as error:
        raise OutputError(f"{path}: {error.strerror or error}") from error


@contextmanager
def _replacing(path: Path) -> Iterator[BinaryIO]:
    if path.exists() and not path.is_file():  # A device or pipe must not be replaced.
        with path.open("wb") as file:
            yield file
        return
    path = path.resolve()
    draft = path.with_name(f".udq-{secrets.token_hex(6)}.part")
    try:
        with draft.open("xb") as file:
            if path.exists():
                shutil.copymode(path, draft)
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
