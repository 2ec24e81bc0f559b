"""Files that are written whole or not at all, and never over the input."""

import io
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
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


def folder_files(target: Target, inputs: Sequence[Input], read: Iterable[Input]) -> list[Path] | None:
    """If the target is a folder, a file for each input, in its place below the deepest folder that holds them all."""
    if not isinstance(target, str | os.PathLike):
        return None
    if not ((folder := local_path(target)).is_dir() or os.fspath(target).endswith(("/", os.sep))):
        return None
    files = [Path("/", input_.place.key.rpartition("://")[2]) for input_ in inputs if input_.place]
    if len(files) < len(inputs):
        raise OutputError(f"{folder} is a folder, and not all of the input has a file name; name a file to write")
    top = os.path.commonpath([file.parent for file in files]) if files else ""
    if any(".." in file.parts for file in files):
        raise OutputError(f"a URL with .. in it has no place below {folder}; name a file to write")
    wanted = [_as_conllu(file, one) if one.is_raw else file for file, one in zip(files, inputs, strict=True)]
    uses = Counter(wanted)
    files = [
        new if uses[new] == 1 or new == old else Path(f"{old}.conllu") for old, new in zip(files, wanted, strict=True)
    ]
    check_not_input(paths := [folder / file.relative_to(top) for file in files], read)
    return paths


def _as_conllu(file: Path, input_: Input) -> Path:
    return (file.with_suffix("") if input_.is_compressed else file).with_suffix(".conllu")


def make_folder_of(path: Path) -> Path:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OutputError(f"{path.parent}: {error.strerror}") from error
    return path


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
