"""Shares the reading of files out among workers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from udq.places import RemotePlace
from udq.reading.chunks import Chunk, read_chunks
from udq.reading.inputs import Input
from udq.reading.prefilter import keep_sentences, regroup

Parcel = list[Input] | Chunk
"""Files for a worker to read, or text that has been read for it."""

PARCEL_BYTES = 64 << 20
"""A worker reads files by itself up to this much text."""
_SECONDS_A_BYTE = 2e-9


@dataclass(frozen=True)
class Reader:
    size: int
    regexes: Sequence[str]
    columns: Sequence[str]
    with_documents: bool

    @property
    def most_chunks(self) -> int:
        """Of a parcel, unless it is packed unusually well."""
        return PARCEL_BYTES // self.size + 2

    def parcels(self, inputs: Sequence[Input], *, on_cluster: bool) -> Iterator[Parcel]:
        def is_for_a_worker(input_: Input) -> bool:
            # Threads that read plain files on this machine would only wait for each other.
            is_slow = on_cluster or input_.is_compressed or isinstance(input_.place, RemotePlace)
            return is_slow and input_.is_file and (input_.text_size or 0) <= PARCEL_BYTES

        for are_for_workers, run in groupby(inputs, is_for_a_worker):
            files = list(run)
            yield from (
                _packed(files, PARCEL_BYTES if on_cluster else self.size) if are_for_workers else self._read(files)
            )

    def chunks(self, parcel: Parcel) -> Iterator[Chunk]:
        """Without the sentences that lack a regex."""
        found = [parcel] if isinstance(parcel, Chunk) else self._read(parcel)
        return (keep_sentences(chunk, self.regexes) for chunk in found)

    def seconds(self, parcel: Parcel) -> float:
        return _SECONDS_A_BYTE * self.size if self.regexes or isinstance(parcel, list) else 0

    def joined(self, chunks: Iterator[Chunk], *, in_a_hurry: bool = False) -> Iterator[Chunk]:
        return regroup(chunks, self.size, in_a_hurry=in_a_hurry) if self.regexes else chunks

    def _read(self, inputs: Iterable[Input]) -> Iterator[Chunk]:
        return read_chunks(inputs, self.size, self.columns, with_documents=self.with_documents)


def _packed(inputs: Iterable[Input], size: int) -> Iterator[list[Input]]:
    parcel, held = list[Input](), 0
    for input_ in inputs:
        if parcel and held + (input_.text_size or 0) > size:
            yield parcel
            parcel, held = [], 0
        parcel.append(input_)
        held += input_.text_size or 0
    yield parcel
