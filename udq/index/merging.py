"""Joins small shards, since each costs a search some milliseconds, and drops the sentences of files that are gone."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from udq.index.folder import delete
from udq.index.manifest import Manifest, Stretch
from udq.index.shard import Seal, Shard, ShardFile
from udq.index.tables import Excerpt, joined, write_tables
from udq.places import Place
from udq.workers.base import Workers

SHARD_WORDS = 6_000_000
"""A merge needs about 100 bytes of memory for each."""
_SECONDS_A_WORD = 5e-7


class _Moved(NamedTuple):
    key: str
    number: int
    """Among the stretches of its entry."""
    stretch: Stretch
    seal: Seal


def merge(manifest: Manifest, workers: Workers, on_progress: Callable[[int, int], object]) -> None:
    if not (groups := list(_groups(manifest))):
        return
    sizes = [sum(seal.size for seal in {moved.seal for moved in group}) for group in groups]
    in_all = sum(map(_seconds, groups))
    seals = workers.map(partial(_merged, manifest.folder), groups, _seconds, in_all=in_all)
    for number, (group, seal) in enumerate(zip(groups, seals, strict=True), 1):
        manifest.seals[seal.name] = seal
        sentences = problems = 0
        for key, of_file in groupby(group, lambda moved: moved.key):
            stretches = list(manifest.entries[key].stretches)
            for _, place, stretch, _ in of_file:
                stretches[place] = stretch._replace(shard=seal.name, first_sentence=sentences, first_problem=problems)
                sentences, problems = sentences + stretch.sentences, problems + stretch.problems
            manifest.entries[key] = manifest.entries[key]._replace(stretches=tuple(stretches))
        manifest.save()
        delete(manifest.folder, {moved.seal.name for moved in group} - manifest.seals.keys())
        on_progress(sum(sizes[:number]), sum(sizes))


def _groups(manifest: Manifest) -> Iterator[list[_Moved]]:
    """In the order of a folder's files, and of about equal size."""
    every = [
        _Moved(key, number, stretch, manifest.seals[stretch.shard])
        for key in sorted(manifest.entries, key=lambda key: key.split("/"))
        for number, stretch in enumerate(manifest.entries[key].stretches)
    ]
    rows, words = Counter[Seal](), Counter[Seal]()
    for *_, stretch, seal in every:
        rows[seal] += stretch.sentences + stretch.problems
        words[seal] += stretch.words
    loose = [one for one in every if rows[one.seal] < one.seal.rows or words[one.seal] < SHARD_WORDS * 0.45]
    total, passed = sum(one.stretch.words for one in loose) + 1, 0
    groups: list[list[_Moved]] = [[] for _ in range(ceil(total / SHARD_WORDS))]
    for one in loose:
        groups[passed * len(groups) // total].append(one)
        passed += one.stretch.words
    for group in filter(None, groups):
        seal = group[0].seal
        if (
            any(one.seal != seal for one in group)
            or sum(one.stretch.sentences + one.stretch.problems for one in group) < seal.rows
        ):
            yield group


def _seconds(group: list[_Moved]) -> float:
    return _SECONDS_A_WORD * sum(moved.stretch.words for moved in group)


def _merged(folder: Place, group: list[_Moved]) -> Seal:
    shards = {seal: Shard(ShardFile(folder, seal)) for seal in {moved.seal for moved in group}}
    excerpts: list[Excerpt] = []
    for *_, stretch, seal in group:
        shard, first_sentence, first_problem = shards[seal], stretch.first_sentence, stretch.first_problem
        stops = first_sentence + stretch.sentences, first_problem + stretch.problems
        last = excerpts[-1] if excerpts else None
        if last and (last.shard, last.sentences.stop, last.problems.stop) == (shard, first_sentence, first_problem):
            first_sentence, first_problem = last.sentences.start, excerpts.pop().problems.start
        excerpts.append(Excerpt(shard, range(first_sentence, stops[0]), range(first_problem, stops[1])))
    return write_tables(folder, joined(excerpts), with_postings=True)
