"""Runs a function over a corpus, from shards where it is indexed and from text elsewhere."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise, repeat
from typing import cast

import numpy as np

from udq.errors import Problem
from udq.index.batch import IndexedBatch
from udq.index.catalogue import Stored
from udq.index.postings import sentences_with
from udq.index.shard import Damaged, Shard
from udq.reading.inputs import Input
from udq.reading.prefilter import may_match
from udq.reading.source import lack_of
from udq.reading.stream import Demand, Step, map_batches
from udq.table.arrays import Ints, ranges
from udq.table.batch import Batch
from udq.table.column import Column
from udq.table.enhanced import with_sound_deps
from udq.workers.base import Workers, started

BATCH_WORDS = 400_000
"""For a search alone. Work that takes more time and memory for each word gets fewer."""
_BATCHES_OF_A_SHARD = 64
# Rough figures for a word, which only decide where work is done.
_SEARCH_SECONDS, _DESCRIBING_SECONDS, _FRAME_SECONDS = 4e-8, 1e-6, 5e-6


@dataclass(frozen=True)
class _Pick:
    """The sentences of some stretches that may match."""

    shard: Shard
    parts: Sequence[Stored]
    sentences: Ints
    part: Ints
    """The one that each sentence is of."""
    words: float


def map_parts[T](
    parts: Sequence[Stored | Input],
    work: Callable[[Batch], T],
    demand: Demand,
    workers: Workers,
    on_note: Callable[[str], object],
) -> Iterator[Step[T]]:
    """Where a shard turns out to be damaged, the text takes its place from there on."""
    done = 0
    while done < len(parts):
        try:
            for are_stored, run in groupby(parts[done:], lambda part: isinstance(part, Stored)):
                if are_stored:
                    for count, step in _map_stored(cast(list[Stored], list(run)), work, demand, workers):
                        yield step
                        done += count
                else:
                    yield from map_batches(inputs := cast(list[Input], list(run)), work, demand, workers)
                    done += len(inputs)
        except Damaged as error:
            on_note(error.note)
            parts, done = _without_shard(parts[done:], error.problem.file), 0


def _map_stored[T](
    parts: list[Stored], work: Callable[[Batch], T], demand: Demand, workers: Workers
) -> Iterator[tuple[int, Step[T]]]:
    """Each step, and before it, how many of the parts it covers."""

    def step(pick: _Pick) -> tuple[int, Step[T]]:
        files = Column.of(part.input.name for part in pick.parts)[pick.part]
        batch = IndexedBatch(pick.shard, pick.sentences, files, has_frames=pick.parts[0].has_frames)
        batch, bad_deps = with_sound_deps(batch) if demand.checks_deps and len(batch) else (batch, [])
        problems = [*_problems(pick, demand), *bad_deps]
        scanned = sum(part.share for part in pick.parts)
        return len(pick.parts), Step(work(batch) if len(batch) else None, problems, scanned)

    def steps(run: list[Stored]) -> Iterable[tuple[int, Step[T]]]:
        return started(map(step, _picks(run, demand)), _BATCHES_OF_A_SHARD)

    def seconds(pick: _Pick) -> float:
        """A few candidates are described sooner than a thread would get to them."""
        is_few = pick.words < BATCH_WORDS / 4 and not _needs_rules(pick.parts[0], demand)
        return pick.words * (_SEARCH_SECONDS if is_few else _rate(pick.parts[0], demand))

    runs = [list(run) for _, run in groupby(parts, lambda part: (part.file.seal, part.has_frames))]
    if workers.is_cluster:
        workers.require_access(run[0].file.place for run in runs)
        return chain.from_iterable(workers.map(steps, runs))
    words = 0 if demand.keys(parts[0].has_frames) else sum(part.stretch.words for part in parts)
    in_all = words * _rate(parts[0], demand)
    return workers.map(step, (pick for run in runs for pick in _picks(run, demand)), seconds, in_all=in_all)


def _rate(part: Stored, demand: Demand) -> float:
    if _needs_rules(part, demand):
        return _FRAME_SECONDS
    return _DESCRIBING_SECONDS if demand.describes_many else _SEARCH_SECONDS


def _needs_rules(part: Stored, demand: Demand) -> bool:
    return demand.runs_rules or (not part.has_frames and (demand.uses_frames or demand.describes_many))


def _picks(run: list[Stored], demand: Demand) -> Iterator[_Pick]:
    shard = run[0].file.open()
    stretches = (part.stretch for part in run)
    first, sentences, words = np.array([(one.first_sentence, one.sentences, one.words) for one in stretches]).T
    start, stop = first, first + sentences
    if (wanted := sentences_with(shard, demand.keys(run[0].has_frames))) is not None:
        start, stop = wanted.searchsorted(start), wanted.searchsorted(stop)
    words = words * (stop - start) / np.maximum(sentences, 1)
    most = BATCH_WORDS // (4 if _needs_rules(run[0], demand) else 2 if demand.describes_many else 1)
    batch = (np.cumsum(words) - words / 2) // most
    for low, high in pairwise([0, *(np.flatnonzero(np.diff(batch)) + 1).tolist(), len(run)]):
        part, index = ranges(start[low:high], stop[low:high])
        yield _Pick(shard, run[low:high], index if wanted is None else wanted[index], part, words[low:high].sum())


def _problems(pick: _Pick, demand: Demand) -> Iterator[Problem]:
    """Those that a search of the text would report."""
    for part in pick.parts:
        name, stretch = part.input.name, part.stretch
        if part.lacks and stretch.line == 1:
            yield from (lack_of(column, name) for column in demand.columns if column in part.lacks)
        if stretch.problems:
            rows = np.arange(stretch.first_problem, stretch.first_problem + stretch.problems)
            rows = rows[may_match(pick.shard["problems.text"].strings(rows), demand.needles())]
            lines, causes = pick.shard["problems.line"].numbers(rows), pick.shard["problems.cause"].strings(rows)
            yield from map(Problem, repeat(name), lines.tolist(), map(json.loads, causes.to_list()))


def _without_shard(parts: Sequence[Stored | Input], shard: str) -> list[Stored | Input]:
    """Neighbouring stretches become one, so that their file is read once."""
    replaced: list[Stored | Input] = []
    for part in parts:
        if isinstance(part, Stored) and str(part.file.place) == shard:
            first_line, before = part.stretch.line, replaced[-1] if replaced else None
            if isinstance(before, Input) and (before.place, before.stop_line) == (part.input.place, first_line):
                first_line = before.first_line
                replaced.pop()
            part = replace(part.input, first_line=first_line, stop_line=part.stop_line)
        replaced.append(part)
    return replaced
