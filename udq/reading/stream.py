"""Runs a function over a corpus, batch by batch, on all cores and in bounded memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
import polars as pl

from udq.errors import Problem
from udq.reading.bart import with_bart
from udq.reading.chunks import Chunk, read_chunks
from udq.reading.conllu import decode
from udq.reading.inputs import Input
from udq.reading.prefilter import keep_sentences, regex_for, regroup
from udq.reading.sieve import Requirement
from udq.table.batch import Batch

T = TypeVar("T")
U = TypeVar("U")

BATCH_BYTES = 4 << 20
# BART takes half a minute for a usual batch, in which neither results nor progress would show.
_BART_BATCH_BYTES = 1 << 18
# Beyond this, threads only wait for the interpreter's lock while their batches fill the memory.
_MAX_THREADS = 8


@dataclass(frozen=True)
class Demand:
    """What a job needs of the reader."""

    needles: Sequence[Iterable[str]] = ()
    """A sentence is decoded only if it has a string of every set."""
    columns: Sequence[str] = ()
    """A file that leaves one of these empty is reported."""
    requirements: Sequence[Requirement] = ()
    checks_deps: bool = False
    with_documents: bool = False
    """Without this, no sentence gets its document's metadata."""
    with_bart: bool = False
    large_batches: bool = False
    """For work whose cost lies mostly in each batch's vocabulary, and that needs little memory."""


EVERY_SENTENCE = Demand()


@dataclass(frozen=True)
class Step(Generic[T]):
    """What one chunk gave. `result` is None if it held no sentence to work on."""

    result: T | None
    problems: list[Problem]
    scanned: int


def map_batches(
    inputs: Sequence[Input],
    work: Callable[[Batch], T],
    demand: Demand = EVERY_SENTENCE,
) -> Iterator[Step[T]]:
    """Results come in corpus order."""

    def step(chunk: Chunk) -> Step[T]:
        if not chunk.data:
            return Step(None, chunk.problems, chunk.scanned)
        batch, problems = decode(chunk, demand.requirements, checks_deps=demand.checks_deps)
        batch, failures = with_bart(batch) if demand.with_bart else (batch, [])
        return Step(work(batch) if len(batch) else None, problems + failures + chunk.problems, chunk.scanned)

    _keep_freed_memory()
    threads = min(pl.thread_pool_size(), _MAX_THREADS)
    size = BATCH_BYTES * (min(_MAX_THREADS // threads, 4) if demand.large_batches else 1)
    size = min(size, _BART_BATCH_BYTES) if demand.with_bart else size
    pool = ThreadPoolExecutor(threads)
    try:
        chunks = read_chunks(inputs, size, demand.columns, with_documents=demand.with_documents)
        if regexes := [regex_for(strings) for strings in demand.needles]:
            thinned = _in_order(pool, lambda chunk: keep_sentences(chunk, regexes), chunks, threads)
            chunks = regroup(thinned, size)
        yield from _in_order(pool, step, chunks, threads)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def placeholder_batch() -> Batch:
    """A batch to work out the shape of a result on, where there may be no sentence at all."""
    line = Input.of_bytes("", b"1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n")
    return decode(next(read_chunks([line], BATCH_BYTES, (), with_documents=False)))[0]


def _keep_freed_memory() -> None:
    """Freeing one large block raises glibc's threshold for handing memory back to the system (see mallopt).

    Otherwise every batch pays for fresh pages, which is a third of the time of a tree search.
    """
    np.empty(30 << 20, np.uint8)


def _in_order(pool: ThreadPoolExecutor, work: Callable[[T], U], items: Iterable[T], ahead: int) -> Iterator[U]:
    """Like `pool.map`, which before Python 3.14 would read all the items at once."""
    running: deque[Future[U]] = deque()
    for item in items:
        running.append(pool.submit(work, item))
        while running and (len(running) > ahead or running[0].done()):
            yield running.popleft().result()
    while running:
        yield running.popleft().result()
