"""Files that are written whole or not at all, and never over the input."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, Protocol

from udq.errors import OutputError
from udq.places import is_url
from udq.places.local import replacing
from udq.reading.archives import WRITERS
from udq.reading.inputs import Input


class Sink(Protocol):
    def write(self, data: bytes, /) -> object: ...


Target = str | os.PathLike[str] | Sink


def format_of(target: Target) -> str | None:
    """What the name of a file says, before any suffix such as `.gz`."""
    if not isinstance(target, str | os.PathLike):
        return None
    path = Path(os.fspath(target).lower())
    return (path.with_suffix("") if path.suffix in WRITERS else path).suffix.removeprefix(".")


def check_not_input(paths: Iterable[Path], inputs: Iterable[Input]) -> None:
    taken = {input_.identity for input_ in inputs}
    for path in paths:
        if path.suffix == ".udq":
            raise OutputError(f"{path} would be a file of patterns or rules; choose another name")
        with suppress(OSError):
            status = path.stat()
            if path.is_file() and (status.st_dev, status.st_ino) in taken:
                raise OutputError(f"{path} is part of the input, and udq never writes over that; choose another name")


def local_path(target: str | os.PathLike[str]) -> Path:
    if is_url(os.fspath(target)):
        raise OutputError("results are written to a file on this machine, not to a URL")
    return Path(target).expanduser()


def write_to(target: Target, blocks: Iterable[bytes], inputs: Iterable[Input]) -> None:
    """A name with a suffix such as `.gz` is compressed, and `-` is standard output."""
    target = sys.stdout.buffer if target == "-" else target
    if isinstance(target, io.TextIOBase):
        raise OutputError("results are written to a path or a binary stream, such as sys.stdout.buffer")
    if not isinstance(target, str | os.PathLike):
        for block in blocks:
            target.write(block)
        return
    path = local_path(target)
    check_not_input([path], inputs)
    try:
        with _replacing(path) as file:
            if compressed := WRITERS.get(path.suffix.lower()):
                with compressed(file) as archive:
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
    with replacing(path.resolve()) as file:
        yield file
