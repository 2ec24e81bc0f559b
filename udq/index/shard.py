"""A shard's file: arrays one after another, then a header that says where each is and has a checksum for each block."""

import json
import mmap
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from udq.errors import InputError
from udq.index.packing import Array, Packed, Rows, pack_numbers, pack_strings
from udq.places import Place, RemotePlace
from udq.table.arrays import Ints, mask_of
from udq.table.column import Column

NAME = r"[0-9a-f]{16}\.shard"
_BLOCK_BITS = 15
_BLOCK = 1 << _BLOCK_BITS
_ALIGNMENT = 64
# Each holds a file open, and systems allow as few as 256.
_KEPT_OPEN = 100
# More than one search makes. An array that is used again and again is checked whole, and then costs nothing more.
_USES_BEFORE_ALL = 20


class Seal(NamedTuple):
    """What the manifest knows of a shard."""

    name: str
    size: int
    header_start: int
    header_digest: str
    rows: int
    """Its sentences, sound or broken."""


class Damaged(InputError):
    """A shard cannot be used."""

    @property
    def note(self) -> str:
        return f"{self}; until then the text is read"


@dataclass(frozen=True)
class ShardFile:
    folder: Place
    seal: Seal

    @property
    def place(self) -> Place:
        return self.folder / self.seal.name

    def open(self) -> Shard:
        try:
            # A copy of a remote shard would stay in memory.
            return Shard(self) if isinstance(self.folder, RemotePlace) else _opened(self, self.place.stamp()[:2])
        except OSError as error:
            raise Damaged(
                str(self.place), f"this part of the index cannot be read ({error.strerror}); udq index mends it"
            ) from error


def write_shard(folder: Place, fields: Iterable[tuple[str, Ints | Column | Array]], sizes: dict[str, int]) -> Seal:
    """Fields of int64 and columns are packed, and other arrays are stored as they are."""
    data, arrays = bytearray(), {}
    for name, array in _packed(fields):
        data += bytes(-len(data) % _ALIGNMENT)
        arrays[name] = (array.dtype.str, len(data), len(array))
        data += array.data
    view = memoryview(data)
    checksums = [xxh3_64_intdigest(view[start : start + _BLOCK]) for start in range(0, len(data), _BLOCK)]
    header = json.dumps({"sizes": sizes, "arrays": arrays}).encode() + b"\n" + np.array(checksums, "<u8").tobytes()
    rows = sizes["sentences"] + sizes["problems"]
    seal = Seal(f"{secrets.token_hex(8)}.shard", len(data) + len(header), len(data), xxh3_64_hexdigest(header), rows)
    (folder / seal.name).write([view, header])
    return seal


class Shard:
    def __init__(self, file: ShardFile) -> None:
        self.file = file
        self.blocks = Blocks(file)
        self.sizes: dict[str, int] = self.blocks.header["sizes"]
        """The rows of each table."""
        self._layout: dict[str, tuple[str, int, int]] = self.blocks.header["arrays"]
        self._fields: dict[str, Packed] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return self.file.open, ()

    def __getitem__(self, field: str) -> Packed:
        if field not in self._fields:
            self._fields[field] = Packed(lambda part: self.array(f"{field}/{part}"))
        return self._fields[field]

    def array(self, name: str) -> StoredArray | None:
        if name not in self._layout:
            return None
        kind, start, count = self._layout[name]
        return StoredArray(self.blocks, np.frombuffer(self.blocks.bytes, kind, count, start), start)


class Blocks:
    """A block is checked before its first use, so that a search reads no more of the file than it needs."""

    def __init__(self, file: ShardFile) -> None:
        self._place = place = file.place
        seal = file.seal
        if isinstance(place, RemotePlace):
            self.bytes, header = np.empty(seal.header_start, np.uint8), place.read(seal.header_start, seal.size)
            if len(header) == seal.size:
                raise Damaged(str(place), "the server cannot send part of a file, so move the index to one that can")
        else:
            with place.open() as stream:
                if place.stamp().size != seal.size:
                    raise self._damage()
                mapped = np.frombuffer(mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ), np.uint8)
            self.bytes, header = mapped[: seal.header_start], mapped[seal.header_start :].tobytes()
        if xxh3_64_hexdigest(header) != seal.header_digest:
            raise self._damage()
        described, _, checksums = header.partition(b"\n")
        self.header = json.loads(described)
        self._checksums = np.frombuffer(checksums, "<u8")
        self._is_checked = np.zeros(len(self._checksums), bool)

    def check_all(self) -> None:
        self.check(slice(0, len(self._checksums)))

    def check(self, blocks: Rows) -> None:
        is_checked = self._is_checked[blocks]
        if is_checked.all():
            return
        wanted = np.arange(blocks.start, blocks.stop) if isinstance(blocks, slice) else blocks
        unchecked = mask_of(wanted[~is_checked], len(self._checksums)).nonzero()[0]
        if isinstance(place := self._place, RemotePlace):
            unchecked = np.arange(unchecked[0], unchecked[-1] + 1)
            self._fetch(place, unchecked)
        view = self.bytes.data
        found = [xxh3_64_intdigest(view[start : start + _BLOCK]) for start in (unchecked << _BLOCK_BITS).tolist()]
        if found != self._checksums[unchecked].tolist():
            raise self._damage()
        self._is_checked[unchecked] = True

    def is_checked(self, blocks: slice) -> bool:
        return bool(self._is_checked[blocks].all())

    def _fetch(self, place: RemotePlace, blocks: Ints) -> None:
        start, stop = int(blocks[0]) << _BLOCK_BITS, min(int(blocks[-1] + 1) << _BLOCK_BITS, len(self.bytes))
        try:
            data = place.read(start, stop)
        except OSError as error:
            raise self._damage() from error
        if len(data) != stop - start:
            raise self._damage()
        self.bytes[start:stop] = np.frombuffer(data, np.uint8)

    def _damage(self) -> Damaged:
        return Damaged(str(self._place), "this part of the index is damaged; udq index mends it")


class StoredArray:
    def __init__(self, blocks: Blocks, array: Array, start: int) -> None:
        self._file, self._array, self._start = blocks, array, start
        self._is_checked, self._uses = False, 0

    def __len__(self) -> int:
        return len(self._array)

    def __getitem__(self, rows: Rows) -> Array:
        if not self._is_checked:
            self._check(rows)
        return self._array[rows] if isinstance(rows, slice) else self._array.take(rows)

    def _check(self, rows: Rows) -> None:
        whole, self._uses = self._blocks(0, len(self)), self._uses + 1
        if isinstance(rows, slice):
            self._file.check(self._blocks(*rows.indices(len(self))[:2]))
        elif len(rows) > 100 * (whole.stop - whole.start) or self._uses > _USES_BEFORE_ALL:
            self._file.check(whole)
        else:
            self._file.check(self._start + rows * self._array.itemsize >> _BLOCK_BITS)
        self._is_checked = self._file.is_checked(whole)

    def _blocks(self, start: int, stop: int) -> slice:
        first, end = (self._start + row * self._array.itemsize for row in (start, stop))
        return slice(first >> _BLOCK_BITS, end + _BLOCK - 1 >> _BLOCK_BITS)


def _packed(fields: Iterable[tuple[str, Ints | Column | Array]]) -> Iterator[tuple[str, Array]]:
    for name, field in fields:
        if isinstance(field, Column) or field.dtype == np.int64:
            parts = pack_strings(field) if isinstance(field, Column) else pack_numbers(field)
            yield from ((f"{name}/{part}", array) for part, array in parts)
        else:
            yield name, field


@lru_cache(maxsize=_KEPT_OPEN)
def _opened(file: ShardFile, _stamp: object) -> Shard:
    """With the stamp in the key, a file that has changed is checked anew."""
    return Shard(file)
