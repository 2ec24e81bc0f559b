"""Brings an index up to date. Each batch becomes a small shard at once, and those are merged at the end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from udq.errors import Problem
from udq.index.folder import opened_for_building
from udq.index.identifying import identify
from udq.index.ledger import Ledger
from udq.index.manifest import MANIFEST, Entry, Manifest, parsed_with
from udq.index.merging import merge
from udq.index.pieces import index_chunk
from udq.index.refreshing import refresh
from udq.index.settings import Settings
from udq.index.verifying import damaged_shards
from udq.places import Place
from udq.reading.inputs import Input
from udq.reading.stream import Demand, map_chunks
from udq.workers.base import Workers

SHARD_BYTES = 8 << 20
"""The text of a small shard, which is also the most that a kill can lose of each worker's work."""
_DEMAND = Demand(with_documents=True, uses_frames=True)


class Indexed(NamedTuple):
    folder: str
    files: int
    files_read: int
    """Those that were not indexed already."""
    words: int
    bytes: int


@dataclass(frozen=True)
class Builder:
    settings: Settings
    workers: Workers
    on_problem: Callable[[Problem], object]
    on_progress: Callable[[int, int], object]
    on_note: Callable[[str], object]

    def build(self, folder: Place, inputs: Sequence[Input]) -> Indexed:
        for input_ in (one for one in inputs if not one.is_file):
            self.on_problem(Problem(input_.name, None, "it is no regular file, so it is left out"))
        inputs = [input_ for input_ in inputs if input_.is_file]
        with opened_for_building(folder, (one.place for one in inputs if one.place), self.on_note) as manifest:
            self.workers.require_access([folder / MANIFEST])
            by_key = {manifest.key(one.place): manifest.adapted(one) for one in inputs if one.place}
            for key in manifest.removed(by_key):
                del manifest.entries[key]
            _drop_damaged(manifest, damaged_shards(manifest, self.workers))
            versions = self._renew_entries(manifest, by_key)
            refresh(manifest, {key: by_key[key] for key in versions}, self.settings, self.workers)
            ledger = Ledger(manifest, by_key, versions)
            self._read(folder, ledger)
            merge(manifest, self.workers, self.on_progress)
        words = sum(stretch.words for entry in manifest.entries.values() for stretch in entry.stretches)
        return Indexed(str(folder), len(manifest.entries), len(ledger.unread), words, manifest.size)

    def _renew_entries(self, manifest: Manifest, inputs: dict[str, Input]) -> dict[str, str]:
        """Gives each file that can be read an entry for its present content, and returns their versions."""
        known, versions = [(input_, manifest.entries.get(key)) for key, input_ in inputs.items()], {}
        for key, identity in zip(inputs, identify(known, self.workers, self.on_progress), strict=True):
            old = manifest.entries.pop(key, None)
            if isinstance(identity, Problem):
                self.on_problem(identity)
                continue
            stamp, digest = identity
            version = stamp.version if stamp.is_settled else ""
            settings = self.settings.fingerprint(input_ := inputs[key])
            if old and old.digest == digest and old.suits(input_) and (old.settings == settings or old.parsed_with):
                manifest.entries[key] = old._replace(version=version, is_stuck=False)
            else:
                manifest.entries[key] = Entry(
                    stamp.size, version, digest, settings, parsed_with=parsed_with(input_), encoding=input_.encoding
                )
            versions[key] = stamp.version
        return versions

    def _read(self, folder: Place, ledger: Ledger) -> None:
        inputs, step = list(ledger.unread.values()), partial(index_chunk, folder, self.settings.setup)
        done, total = 0, sum(input_.size or 0 for input_ in inputs)
        for written in map_chunks(inputs, step, SHARD_BYTES, _DEMAND, self.workers):
            for problem in list(ledger.enter(written)):
                self.on_problem(problem)
            self.on_progress(done := done + written.scanned, total)
        ledger.finish_before(None)


def _drop_damaged(manifest: Manifest, damaged: set[str]) -> None:
    for key, entry in manifest.entries.items():
        sound = tuple(takewhile(lambda stretch: stretch.shard not in damaged, entry.stretches))
        if len(sound) < len(entry.stretches):
            manifest.entries[key] = entry._replace(stretches=sound, next_line=entry.stretches[len(sound)].line)
