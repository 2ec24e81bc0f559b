"""Runs a function over CoNLL-U text, batch by batch, on all workers and in bounded memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby
from typing import Generic, TypeVar

from udq.errors import Problem
from udq.places import RemotePlace
from udq.reading.bart import with_bart
from udq.reading.batch import TextBatch
from udq.reading.chunks import Chunk, read_chunks
from udq.reading.conllu import decode
from udq.reading.inputs import Input
from udq.reading.prefilter import keep_sentences, regex_for, regroup
from udq.reading.sieve import Requirement
from udq.table.batch import Batch
from udq.table.enhanced import with_sound_deps
from udq.workers.base import Workers, started
from udq.workers.cores import Cores

T = TypeVar("T")

BATCH_BYTES = 4 << 20
_LARGE_BATCHES = 3
# BART takes half a minute for a usual batch, in which neither results nor progress would show.
_BART_BATCH_BYTES = 1 << 18
PARCEL_BYTES = 64 << 20
"""A worker reads files by itself up to this much text. Larger ones are cut up for the workers."""
_PARCEL_CHUNKS = 20
_FIXED_COST = 1 << 18
"""Any batch takes as long as this much more text would."""
# Rough figures for a byte of text, which only decide where work is done.
_READING_SECONDS, _TREE_SECONDS, _FRAME_SECONDS, _BART_SECONDS = 2e-9, 4e-9, 1e-7, 1e-5


@dataclass(frozen=True)
class Demand:
    """What a job needs of the reader."""

    needles: Callable[[], Sequence[Iterable[str]]] = tuple
    """A sentence is decoded only if it has a string of every set."""
    keys: Callable[[bool], Sequence[Iterable[str]]] = lambda has_frames: ()
    """The same for the postings of an index, by whether that has the right frames."""
    columns: Sequence[str] = ()
    """A file that leaves one of these empty is reported."""
    requirements: Sequence[Requirement] = ()
    checks_deps: bool = False
    with_documents: bool = False
    """Without this, no sentence gets its document's metadata."""
    with_bart: bool = False
    uses_frames: bool = False
    describes_many: bool = False
    """Many results get their names and phrases."""
    may_stop_early: bool = False


EVERY_SENTENCE = Demand()


@dataclass(frozen=True)
class Step(Generic[T]):
    """What one batch gave. `result` is None if there was no sentence to work on."""

    result: T | None
    problems: list[Problem]
    scanned: int


def map_batches(
    inputs: Sequence[Input], work: Callable[[Batch], T], demand: Demand = EVERY_SENTENCE, workers: Workers | None = None
) -> Iterator[Step[T]]:
    """Results come in corpus order."""

    def step(chunk: Chunk) -> Step[T]:
        if not chunk.data:
            return Step(None, chunk.problems, chunk.scanned)
        batch, broken = decode(chunk, demand.requirements)
        batch, bad_deps = with_sound_deps(batch) if demand.checks_deps else (batch, [])
        batch, failures = with_bart(batch) if demand.with_bart else (batch, [])
        problems = [*broken.values(), *bad_deps, *failures, *chunk.problems]
        return Step(work(batch) if len(batch) else None, problems, chunk.scanned)

    # The cost of describing words lies mostly in each batch's vocabulary.
    size = BATCH_BYTES * (_LARGE_BATCHES if demand.describes_many and not demand.uses_frames else 1)
    size = min(size, _BART_BATCH_BYTES) if demand.with_bart else size
    return map_chunks(inputs, step, size, demand, workers or Cores())


def map_chunks(
    inputs: Sequence[Input], step: Callable[[Chunk], T], size: int, demand: Demand, workers: Workers
) -> Iterator[T]:
    def chunks(parcel: list[Input] | Chunk) -> Iterator[Chunk]:
        found = [parcel] if isinstance(parcel, Chunk) else read(parcel)
        return (keep_sentences(chunk, regexes) for chunk in found)

    def steps(parcel: list[Input] | Chunk) -> Iterable[T]:
        return started(
            map(step, regroup(chunks(parcel), size) if regexes else chunks(parcel)), PARCEL_BYTES // size + 2
        )

    def prepared(parcel: list[Input] | Chunk) -> Iterable[Chunk]:
        return started(chunks(parcel), _PARCEL_CHUNKS)

    if not inputs:
        return iter(())
    regexes = [regex_for(strings) for strings in demand.needles()]
    read = partial(read_chunks, size=size, columns=demand.columns, with_documents=demand.with_documents)
    parcels = _parcels(inputs, read, PARCEL_BYTES if workers.is_cluster else size, workers)
    if workers.is_cluster:
        workers.require_access(input_.place for input_ in inputs if input_.place and input_.is_file)
        return chain.from_iterable(workers.map(steps, parcels, lambda _: 0))
    # Here the sentences that remain of all parcels are joined, since a batch has a fixed cost.
    reading = _READING_SECONDS * size
    thinned = workers.map(prepared, parcels, lambda parcel: reading if regexes or isinstance(parcel, list) else 0)
    joined = (
        regroup(chain.from_iterable(thinned), size, in_a_hurry=demand.may_stop_early)
        if regexes
        else chain.from_iterable(thinned)
    )
    rate = _FRAME_SECONDS if demand.uses_frames or demand.describes_many else _TREE_SECONDS
    rate = _BART_SECONDS if demand.with_bart else rate
    in_all = 0 if regexes else rate * sum(input_.text_size or 0 for input_ in inputs)
    return workers.map(
        step, joined, lambda chunk: len(chunk.data) and rate * (len(chunk.data) + _FIXED_COST), in_all=in_all
    )


def placeholder_batch() -> TextBatch:
    """A batch to work out the shape of a result on, where there may be no sentence at all."""
    line = Input.of_bytes("", b"1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n")
    return decode(next(read_chunks([line], BATCH_BYTES, (), with_documents=False)))[0]


def _parcels(
    inputs: Sequence[Input], read: Callable[[Iterable[Input]], Iterator[Chunk]], size: int, workers: Workers
) -> Iterator[list[Input] | Chunk]:
    """Files for a worker to read, about this much text at a time, or what has been read of the others."""

    def is_for_a_worker(input_: Input) -> bool:
        # Threads that read plain files on this machine would only wait for each other.
        is_slow = workers.is_cluster or input_.is_compressed or isinstance(input_.place, RemotePlace)
        return is_slow and input_.is_file and (input_.text_size or 0) <= PARCEL_BYTES

    for are_for_workers, run in groupby(inputs, is_for_a_worker):
        if not are_for_workers:
            yield from read(run)
            continue
        parcel, held = list[Input](), 0
        for input_ in run:
            if parcel and held + (input_.text_size or 0) > size:
                yield parcel
                parcel, held = [], 0
            parcel.append(input_)
            held += input_.text_size or 0
        yield parcel
