"""Shares the reading of files out among workers."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from udq.places import RemotePlace
from udq.reading.chunks import Chunk, read_chunks
from udq.reading.inputs import Input, Parser
from udq.reading.prefilter import keep_sentences, regroup
from udq.reading.source import lack_of
from udq.workers.base import Workers

Parcel = list[Input] | Chunk
"""Files for a worker to read, or text that has been read for it."""

PARCEL_BYTES = 64 << 20
"""A worker reads files by itself up to this much text."""
_SECONDS_A_BYTE = 2e-9
# Some seconds of parsing, after which results show and an index saves them.
_PARSED_BYTES = 3 << 20


@dataclass(frozen=True)
class Reader:
    size: int
    regexes: Sequence[str]
    columns: Sequence[str]
    with_documents: bool
    with_entities: bool
    in_a_hurry: bool

    @property
    def most_chunks(self) -> int:
        """Of a parcel, unless it is packed unusually well."""
        return PARCEL_BYTES // self.size + 2

    def parcels(self, inputs: Sequence[Input], workers: Workers) -> Iterator[Parcel]:
        for parser, run in groupby(inputs, lambda input_: input_.is_raw and input_.parser):
            files = list(run)
            yield from self._parsed(parser, files, workers) if parser else self._of_conllu(files, workers.is_cluster)

    def _parsed(self, parser: Parser, inputs: list[Input], workers: Workers) -> Iterator[Chunk]:
        if "deps" in self.columns:
            yield Chunk(problems=[lack_of("deps", input_.name) for input_ in inputs if input_.first_line == 1])
        chunks = parser.chunks(inputs, workers, with_entities=self.with_entities)
        yield from regroup(chunks, min(self.size, _PARSED_BYTES), in_a_hurry=self.in_a_hurry)

    def _of_conllu(self, inputs: Iterable[Input], on_cluster: bool) -> Iterator[Parcel]:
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

    def joined(self, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        return regroup(chunks, self.size, in_a_hurry=self.in_a_hurry) if self.regexes else chunks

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
