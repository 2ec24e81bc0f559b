"""The list of what an index holds. Replacing this one file is the only way in which an index changes."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple, cast
lazy import hashlib

from xxhash import xxh3_64_hexdigest, xxh3_128

from udq.errors import InputError
from udq.index.shard import Seal, ShardFile
from udq.places import Place, is_url, place_of
from udq.reading.formats import CONLLU
from udq.reading.inputs import Input
from udq.reading.pipes import Stream

FOLDER = ".udq"
MANIFEST = "udq-manifest"
FORMAT = 1
"""It changes with the layout of the files."""
_MAGIC = b"udq-index"


class Unusable(InputError):
    """A manifest that is damaged, or of another format."""


class Stretch(NamedTuple):
    """Consecutive sentences of a file from one line on, and where they and its broken ones are in a shard."""

    line: int
    shard: str
    first_sentence: int
    sentences: int
    first_problem: int
    problems: int
    words: int


class Entry(NamedTuple):
    size: int
    version: str
    """Empty where it could not be trusted."""
    digest: str
    settings: str
    """The fingerprint of what made the frames."""
    stretches: tuple[Stretch, ...] = ()
    next_line: int | None = 1
    """Where the part of the file starts that is not indexed, if there is one."""
    is_stuck: bool = False
    """That part cannot be read."""
    lacks: tuple[str, ...] = ()
    """The columns that the file leaves empty."""
    parsed_with: Sequence[str] = ()
    """For raw text, its format and the parser's settings."""
    encoding: str | None = None

    def suits(self, input_: Input) -> bool:
        """Whether the file was read as it is to be now."""
        if self.encoding != input_.encoding:
            return False
        if self.parsed_with and input_.parser:
            return tuple(self.parsed_with) == parsed_with(input_)
        return input_.given_format in (None, CONLLU)


def parsed_with(input_: Input) -> tuple[str, ...]:
    return (input_.format, *input_.parser.settings) if input_.parser and input_.is_raw else ()


@dataclass
class Manifest:
    folder: Place
    entries: dict[str, Entry] = field(default_factory=dict)
    seals: dict[str, Seal] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return sum(seal.size for seal in self.seals.values())

    @cached_property
    def shard_files(self) -> dict[str, ShardFile]:
        """For a manifest that no longer changes."""
        return {name: ShardFile(self.folder, seal) for name, seal in self.seals.items()}

    def key(self, file: Place) -> str:
        """Relative to the index for the files beside or below it, so that they can move together."""
        return file.key.removeprefix(self._top)

    def adapted(self, input_: Input) -> Input:
        """Raw text is parsed as it or the index's other files were, unless the user has chosen otherwise."""
        if not (input_.parser and input_.place and self._last_parsed_with):
            return input_
        entry = self.entries.get(self.key(input_.place))
        own = entry.parsed_with if entry else ()
        parser = input_.parser.taking_over((own or self._last_parsed_with)[1:])
        return replace(input_, given_format=input_.given_format or next(iter(own), None), parser=parser)

    @cached_property
    def _last_parsed_with(self) -> Sequence[str]:
        return next((entry.parsed_with for entry in reversed(self.entries.values()) if entry.parsed_with), ())

    def removed(self, present: Iterable[str]) -> list[str]:
        """The keys of files that are gone. Other files that are not present may be of another corpus."""
        gone = []
        for key in self.entries.keys() - present:
            try:
                (place_of(key) if is_url(key) or Path(key).is_absolute() else self._beside(key)).stamp()
            except FileNotFoundError, NotADirectoryError:
                gone.append(key)
            except OSError:
                pass
        return gone

    def _beside(self, key: str) -> Place:
        return (self.folder.parent or self.folder) / key

    @cached_property
    def _top(self) -> str:
        return f"{self.folder.key.rpartition('/')[0]}/"

    def save(self) -> None:
        used = {stretch.shard for entry in self.entries.values() for stretch in entry.stretches}
        self.seals = {name: seal for name, seal in self.seals.items() if name in used}
        body = json.dumps({"files": self.entries, "shards": list(self.seals.values())}, separators=(",", ":")).encode()
        (self.folder / MANIFEST).write([b"%s %d %s\n" % (_MAGIC, FORMAT, xxh3_64_hexdigest(body).encode()), body])


def read_manifest(folder: Place) -> Manifest | None:
    """None if there is no index. The result is shared, so it must not be changed."""
    try:
        stamp = (folder / MANIFEST).stamp()
    except OSError:
        return None
    return _kept(folder, stamp[:2]) if stamp.is_settled else _read(folder)


def digest_of(file: Place) -> str:
    with file.open() as stream:
        return hashlib.file_digest(cast(Stream, stream), xxh3_128).hexdigest()


@lru_cache(maxsize=16)
def _kept(folder: Place, _stamp: object) -> Manifest:
    return _read(folder)


def _read(folder: Place) -> Manifest:
    try:
        with (folder / MANIFEST).open() as stream:
            head, body = stream.readline(100).split(), stream.read()
    except OSError as error:
        raise Unusable(str(folder), f"the index cannot be read ({error.strerror})") from error
    if head[:1] == [_MAGIC] and head[1:2] and head[1].isdigit() and int(head[1]) != FORMAT:
        raise Unusable(str(folder), f"the index has format {int(head[1])}, and this udq reads format {FORMAT}")
    if head != [_MAGIC, b"%d" % FORMAT, xxh3_64_hexdigest(body).encode()]:
        raise Unusable(str(folder), "the index is damaged")
    listed = json.loads(body)
    entries = {key: Entry(*values) for key, values in listed["files"].items()}
    entries = {key: one._replace(stretches=tuple(map(Stretch._make, one.stretches))) for key, one in entries.items()}
    return Manifest(folder, entries, {values[0]: Seal(*values) for values in listed["shards"]})
