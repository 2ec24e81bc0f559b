"""What a corpus is read from: files, standard input, or sentences in memory."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from stat import S_ISREG
from typing import Protocol, cast

from udq.errors import InputError
from udq.places import LocalPlace, Place, RemotePlace
from udq.reading import formats
from udq.reading.archives import OPENERS, READ_ERRORS, cause_of
from udq.reading.encodings import as_utf8
from udq.reading.pipes import HEAD_BYTES, Opener, Pipe, Stream, kept_copy
lazy from udq.reading.chunks import Chunk
lazy from udq.workers.base import Workers

STANDARD_INPUT = "-"
_USUAL_COMPRESSION = 6


class Parser(Protocol):
    """Makes CoNLL-U of raw inputs."""

    @property
    def column(self) -> str | None: ...

    @property
    def settings(self) -> tuple[str, ...]:
        """All that its results depend on."""

    def taking_over(self, settings: Sequence[str]) -> Parser:
        """One with these settings wherever the user has not chosen."""

    def chunks(self, inputs: Sequence[Input], workers: Workers, *, with_entities: bool) -> Iterator[Chunk]: ...


@dataclass(frozen=True, eq=False)
class Input:
    name: str
    open_raw: Opener
    size: int | None
    """None for a pipe, which can be read only once."""
    place: Place | None = None
    first_line: int = 1
    stop_line: int | None = None
    """Only the sentences between these lines are read. In raw text, these count passages."""
    encoding: str | None = None
    """None for UTF-8."""
    given_format: str | None = None
    parser: Parser | None = None

    def __reduce__(self) -> tuple[object, ...]:
        """A worker that gets a chunk of a pipe needs only its name."""
        opener = self.place.open if self.place else io.BytesIO
        return Input, (self.name, opener, self.size, self.place, self.first_line, self.stop_line, self.encoding)

    @cached_property
    def format(self) -> str:
        named = self.given_format or formats.format_by_name(self.suffix)
        if self.given_format or named not in (formats.TEXT, formats.TSV):
            return named
        if named == formats.TSV:
            return formats.CONLLU if formats.starts_like_conllu(self.head()) else named
        return formats.format_by_content(self.head(), self.parser.column if self.parser else None)

    @property
    def is_raw(self) -> bool:
        return self.format != formats.CONLLU

    @cached_property
    def has_offsets(self) -> bool:
        """Whether its words say where they stand in their documents."""
        return self.is_raw or formats.has_offsets(self.head())

    def head(self) -> bytes:
        """The start of the text. An error is left for the reader to meet and report."""
        with suppress(*READ_ERRORS):
            if isinstance(self.open_raw, Pipe):
                start = io.BytesIO(b"" if self.is_compressed else self.open_raw.head)
                return self._in_utf8(start).read(HEAD_BYTES)
            with self.open() as (text, _):
                return text.read(HEAD_BYTES)
        return b""

    @cached_property
    def base_name(self) -> str:
        name = self.place.name if isinstance(self.place, RemotePlace) else self.name
        return name.replace(os.sep, "/").rpartition("/")[2]

    @cached_property
    def suffix(self) -> str:
        """That before any such as `.gz`."""
        return _suffix(self._unpacked_name)

    @property
    def stem(self) -> str:
        """Its base name without the suffixes for format and compression."""
        return self._unpacked_name.rpartition(".")[0] if self.suffix else self._unpacked_name

    @property
    def _unpacked_name(self) -> str:
        return self.base_name.rpartition(".")[0] if self.is_compressed else self.base_name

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
        return _suffix(self.base_name) in OPENERS

    @property
    def text_size(self) -> int | None:
        """An estimate."""
        return self.size and self.size * (_USUAL_COMPRESSION if self.is_compressed else 1)

    @staticmethod
    def of_file(path: str, here: str | None = None, encoding: str | None = None) -> Input:
        if path == STANDARD_INPUT:
            return Input(path, Pipe(lambda: nullcontext(sys.stdin.buffer)), None, encoding=encoding)
        place = LocalPlace.at(path, here)
        try:
            status = os.stat(place.address)  # noqa: PTH116 - a Path would cost more than the call
            size = status.st_size if S_ISREG(status.st_mode) else None
        except OSError:
            size = None
        opener = Pipe(place.open) if size is None else place.open
        return Input(os.fsencode(path).decode(errors="replace"), opener, size, place, encoding=encoding)

    @staticmethod
    def of_url(place: RemotePlace, size: int, encoding: str | None) -> Input:
        return Input(str(place), place.open, size, place, encoding=encoding)

    @staticmethod
    def of_bytes(name: str, data: bytes, format_: str = formats.CONLLU) -> Input:
        return Input(name, partial(io.BytesIO, data), len(data), given_format=format_)

    @contextmanager
    def open(self) -> Iterator[tuple[Stream, Stream]]:
        """The text in UTF-8, and the bytes that it is unpacked from."""
        with ExitStack() as stack:
            raw = stack.enter_context(self.open_raw())
            text = stack.enter_context(OPENERS[_suffix(self.base_name)](raw)) if self.is_compressed else raw
            yield self._in_utf8(cast(Stream, text)), cast(Stream, raw)

    def _in_utf8(self, text: Stream) -> Stream:
        return as_utf8(text, self.encoding) if self.encoding else text

    def copied(self) -> Input:
        """A pipe as an input that can be read again."""
        if self.size is not None:
            return self
        try:
            opener, size = kept_copy(self.open_raw)
        except OSError as error:
            raise InputError(self.name, cause_of(error)) from error
        return replace(self, open_raw=opener, size=size, place=None)


def _suffix(name: str) -> str:
    return name[name.rindex(".") :].lower() if "." in name else ""


def read_text(path: str | os.PathLike[str], most_bytes: int | None = None) -> str:
    """A file of patterns, rules, words or labels, which may be compressed."""
    try:
        with Path(path).expanduser().open("rb") as raw:
            unpacked = OPENERS.get(_suffix(os.fspath(path)), nullcontext)(raw)
            with unpacked as stream:
                data = stream.read(most_bytes + 1 if most_bytes else -1)
        if most_bytes and len(data) > most_bytes:
            raise InputError(os.fspath(path), f"a file of this kind has at most {most_bytes:,} bytes")
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except READ_ERRORS as error:
        raise InputError(os.fspath(path), cause_of(error)) from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(os.fspath(path), "the text is not UTF-8, but perhaps UTF-16 or ANSI", line) from error
