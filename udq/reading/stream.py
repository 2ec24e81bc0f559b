"""Runs a function over CoNLL-U text, batch by batch, on all workers and in bounded memory."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, compress

import numpy as np

from udq.errors import Problem
from udq.reading.bart import with_bart
from udq.reading.batch import TextBatch
from udq.reading.chunks import Chunk, read_chunks
from udq.reading.conllu import decode
from udq.reading.inputs import Input
from udq.reading.parcels import Reader
from udq.reading.prefilter import may_match, regex_for
from udq.reading.sieve import Requirement
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.enhanced import with_sound_deps
from udq.workers.base import Workers, started
from udq.workers.cores import Cores

BATCH_BYTES = 4 << 20
_LARGE_BATCHES = 3
# BART takes half a minute for a usual batch, in which neither results nor progress would show.
_BART_BATCH_BYTES = 1 << 18
_FIXED_COST = 1 << 18
"""Any batch takes as long as this much more text would."""
# Rough figures for a byte of text, which only decide where work is done.
_TREE_SECONDS, _FRAME_SECONDS, _RULE_SECONDS, _BART_SECONDS = 4e-9, 1e-7, 2e-7, 1e-5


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
    with_entities: bool = True
    """Without this, a parser may leave them out, which saves a third of its time."""
    with_bart: bool = False
    uses_frames: bool = False
    runs_rules: bool = False
    """Even where frames are stored."""
    describes_many: bool = False
    """Many results get their names and phrases."""
    may_stop_early: bool = False


EVERY_SENTENCE = Demand()


@dataclass(frozen=True)
class Step[T]:
    """What one batch gave. `result` is None if there was no sentence to work on."""

    result: T | None
    problems: list[Problem]
    scanned: int


def map_batches[T](
    inputs: Sequence[Input], work: Callable[[Batch], T], demand: Demand = EVERY_SENTENCE, workers: Workers | None = None
) -> Iterator[Step[T]]:
    """Results come in corpus order."""

    def step(chunk: Chunk) -> Step[T]:
        if not chunk.data:
            return Step(None, chunk.problems, chunk.scanned)
        batch, broken = decode(chunk, demand.requirements)
        texts = Column.of(batch.store.for_needles(np.array(list(broken), np.int64)))
        reported = compress(broken.values(), may_match(texts, demand.needles())) if broken else ()
        batch, bad_deps = with_sound_deps(batch) if demand.checks_deps else (batch, [])
        batch, failures = with_bart(batch) if demand.with_bart else (batch, [])
        problems = [*reported, *bad_deps, *failures, *chunk.problems]
        return Step(work(batch) if len(batch) else None, problems, chunk.scanned)

    # The cost of describing words lies mostly in each batch's vocabulary.
    size = BATCH_BYTES * (_LARGE_BATCHES if demand.describes_many and not demand.uses_frames else 1)
    size = min(size, _BART_BATCH_BYTES) if demand.with_bart else size
    return map_chunks(inputs, step, size, demand, workers or Cores())


def map_chunks[T](
    inputs: Sequence[Input], step: Callable[[Chunk], T], size: int, demand: Demand, workers: Workers
) -> Iterator[T]:
    """Reads chunks of about this size, drops the sentences that lack the needles, and takes a step on each."""
    if not inputs:
        return iter(())
    regexes = [regex_for(strings) for strings in demand.needles()]
    reader = Reader(size, regexes, demand.columns, demand.with_documents, demand.with_entities, demand.may_stop_early)
    parcels = reader.parcels(inputs, workers)
    if workers.is_cluster:
        workers.require_access(input_.place for input_ in inputs if input_.place and input_.is_file)
        steps = workers.map(
            lambda one: started(map(step, reader.joined(reader.chunks(one))), reader.most_chunks), parcels
        )
        return chain.from_iterable(steps)

    def seconds(chunk: Chunk) -> float:
        return rate * (len(chunk.data) + _FIXED_COST) if chunk.data else 0

    rate = _FRAME_SECONDS if demand.uses_frames or demand.describes_many else _TREE_SECONDS
    rate = _BART_SECONDS if demand.with_bart else _RULE_SECONDS if demand.runs_rules else rate
    in_all = 0 if reader.regexes else rate * sum(input_.text_size or 0 for input_ in inputs)
    # On one machine, what remains of all parcels can be joined.
    thinned = workers.map(lambda one: started(reader.chunks(one), reader.most_chunks), parcels, reader.seconds)
    chunks = reader.joined(chain.from_iterable(thinned))
    return workers.map(step, chunks, seconds, in_all=in_all)


def placeholder_batch() -> TextBatch:
    """A batch to work out the shape of a result on, where there may be no sentence at all."""
    line = Input.of_bytes("", b"1\t_\t_\tX\t_\t_\t0\troot\t_\t_\n")
    return decode(next(read_chunks([line], BATCH_BYTES, (), with_documents=False)))[0]
