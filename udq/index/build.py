"""Brings an index up to date. Each batch becomes a small shard at once, and those are merged at the end."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from udq.errors import Problem
from udq.frames.analysis import Setup
from udq.index.encoding import encode, encode_problems
from udq.index.folder import opened_for_building
from udq.index.manifest import MANIFEST, Entry, Manifest, Stretch, digest_of
from udq.index.merging import merge
from udq.index.settings import Settings
from udq.index.shard import Seal
from udq.index.tables import write_tables
from udq.index.verifying import damaged_shards
from udq.places import Place, Stamp
from udq.reading.chunks import PADDING, Chunk
from udq.reading.conllu import decode
from udq.reading.inputs import Input
from udq.reading.lines import count_lines
from udq.reading.stream import Demand, map_chunks, placeholder_batch
from udq.table.arrays import offsets
from udq.workers.base import Workers

SHARD_BYTES = 8 << 20
"""The text of a small shard, which is also the most that a kill can lose of each worker's work."""
_DEMAND = Demand(with_documents=True, uses_frames=True)
_MAY_BE_EMPTY = ("lemma", "upos", "deps")
_SECONDS_BETWEEN_SAVES = 1.0
_SECONDS_TO_SETTLE = 3.2
_FILES_AT_ONCE = 200


class Indexed(NamedTuple):
    folder: str
    files: int
    files_read: int
    """Those that were not indexed already."""
    words: int
    bytes: int


class _Piece(NamedTuple):
    """What was indexed of a file, and the file's version after it was read."""

    file: Place
    version: str | None
    stretch: Stretch
    next_line: int
    lacks: tuple[str, ...]


class _Written(NamedTuple):
    seal: Seal | None
    pieces: list[_Piece]
    broken: list[Problem]
    failures: list[Problem]
    """Each ends the reading of its file."""
    scanned: int


@dataclass(frozen=True)
class Builder:
    settings: Settings
    workers: Workers
    on_problem: Callable[[Problem], object]
    on_progress: Callable[[int, int], object]
    on_note: Callable[[str], object]

    def build(self, folder: Place, inputs: Sequence[Input]) -> Indexed:
        with opened_for_building(folder, (one.place for one in inputs if one.place), self.on_note) as manifest:
            self.workers.require_access([folder / MANIFEST])
            by_key = {manifest.key(one.place): one for one in inputs if one.place}
            for key in manifest.removed(by_key):
                del manifest.entries[key]
            _drop_damaged(manifest, damaged_shards(manifest, self.workers))
            versions = self._renew_entries(manifest, by_key)
            unread = {key: line for key in versions if (line := manifest.entries[key].next_line)}
            self._read(manifest, {key: replace(by_key[key], first_line=line) for key, line in unread.items()}, versions)
            merge(manifest, self.workers, self.on_progress)
        words = sum(stretch.words for entry in manifest.entries.values() for stretch in entry.stretches)
        return Indexed(str(folder), len(manifest.entries), len(unread), words, manifest.size)

    def _renew_entries(self, manifest: Manifest, inputs: dict[str, Input]) -> dict[str, str]:
        """Gives each file that can be read an entry for its present content, and returns their versions."""
        keys, versions = list(inputs), {}
        known = [(inputs[key], manifest.entries.get(key)) for key in keys]
        groups = [known[start : start + _FILES_AT_ONCE] for start in range(0, len(known), _FILES_AT_ONCE)]
        found = self.workers.map(_identify_all, groups, lambda _: 0.01)
        for key, identity in zip(keys, (one for group in found for one in group), strict=True):
            old = manifest.entries.pop(key, None)
            if isinstance(identity, Problem):
                self.on_problem(identity)
                continue
            stamp, digest = identity
            new = Entry(stamp.size, stamp.version * stamp.is_settled, digest, self.settings.fingerprint(inputs[key]))
            is_kept = old and (old.digest, old.settings) == (new.digest, new.settings)
            manifest.entries[key] = old._replace(version=new.version, is_stuck=False) if old and is_kept else new
            versions[key] = stamp.version
        return versions

    def _read(self, manifest: Manifest, inputs: dict[str, Input], versions: dict[str, str]) -> None:
        entries, waiting = manifest.entries, iter(inputs)
        key_of_name = {input_.name: key for key, input_ in inputs.items()}
        done, total, due = 0, sum(input_.size or 0 for input_ in inputs.values()), 0.0
        current = next(waiting, None)

        def finish_up_to(key: str | None) -> None:
            nonlocal current
            while current is not None and current != key:
                if current in entries and not entries[current].is_stuck:
                    entries[current] = entries[current]._replace(next_line=None)
                current = next(waiting, None)

        step = partial(_index_chunk, manifest.folder, self.settings.setup)
        for indexed in map_chunks(list(inputs.values()), step, SHARD_BYTES, _DEMAND, self.workers):
            for problem in indexed.broken + indexed.failures:
                self.on_problem(problem)
            for key in entries.keys() & {key_of_name[failure.file] for failure in indexed.failures}:
                entries[key] = entries[key]._replace(is_stuck=True)
            if indexed.seal:
                manifest.seals[indexed.seal.name] = indexed.seal
            for file, version, stretch, next_line, lacks in indexed.pieces:
                finish_up_to(key := manifest.key(file))
                if version != versions[key] and key in entries:
                    del entries[key]
                    self.on_problem(Problem(inputs[key].name, None, "it changed while it was read, so it is left out"))
                if entry := entries.get(key):
                    entries[key] = entry._replace(
                        stretches=(*entry.stretches, stretch), next_line=next_line, lacks=lacks
                    )
            if (start := time.monotonic()) >= due:
                manifest.save()
                due = start + max(_SECONDS_BETWEEN_SAVES, 20 * (time.monotonic() - start))
            self.on_progress(done := done + indexed.scanned, total)
        finish_up_to(None)


def _drop_damaged(manifest: Manifest, damaged: set[str]) -> None:
    for key, entry in manifest.entries.items():
        sound = tuple(takewhile(lambda stretch: stretch.shard not in damaged, entry.stretches))
        if len(sound) < len(entry.stretches):
            manifest.entries[key] = entry._replace(stretches=sound, next_line=entry.stretches[len(sound)].line)


def _identify_all(files: list[tuple[Input, Entry | None]]) -> list[tuple[Stamp, str] | Problem]:
    """Each file's stamp and digest. A file that has just been written is given a moment to settle."""
    deadline, found = time.monotonic() + _SECONDS_TO_SETTLE, list[tuple[Stamp, str] | Problem]()
    for input_, entry in files:
        assert input_.place
        try:
            while (stamp := input_.place.stamp()).version and not stamp.is_settled and time.monotonic() < deadline:
                time.sleep(0.02)
            is_known = entry and entry.version and (entry.size, entry.version) == stamp[:2]
            found.append((stamp, entry.digest if entry and is_known else digest_of(input_.place)))
        except OSError as error:
            found.append(Problem(input_.name, None, error.strerror or str(error)))
    return found


def _index_chunk(folder: Place, setup: Setup, chunk: Chunk) -> _Written:
    if not chunk.data:
        return _Written(None, [], [], chunk.problems, chunk.scanned)
    batch, broken = decode(chunk)
    if len(batch):
        fields = encode(batch, setup)
    else:
        fields = {name: field[:0] for name, field in encode(placeholder_batch(), setup).items()}
    # So few sentences are searched at once without postings, and most such shards are soon merged.
    seal = write_tables(folder, (fields | dict(encode_problems(batch, broken))).__getitem__, with_postings=False)

    numbers = np.arange(len(chunk.pieces) + 1)
    sentences = batch.store.pieces(batch.stored_sentences).searchsorted(numbers)
    problems = batch.store.pieces(np.array(list(broken), np.int64)).searchsorted(numbers)
    counts = np.stack(
        [sentences[:-1], np.diff(sentences), problems[:-1], np.diff(problems), np.diff(batch.starts[sentences])]
    )
    pieces = []
    for piece, places, text in zip(chunk.pieces, counts.T.tolist(), _texts(chunk), strict=True):
        file = piece.source.input.place
        assert file
        next_line = piece.line + count_lines(text) + (bytes(text[-1:]) not in (b"", b"\n"))
        lacks = tuple(filter(piece.source.lacks, _MAY_BE_EMPTY))
        pieces.append(_Piece(file, _version(file), Stretch(piece.line, seal.name, *places), next_line, lacks))
    return _Written(seal, pieces, list(broken.values()), chunk.problems, chunk.scanned)


def _texts(chunk: Chunk) -> Iterator[memoryview]:
    ends = offsets(np.array([piece.size for piece in chunk.pieces])).tolist()
    return (memoryview(chunk.data)[start : stop - len(PADDING)] for start, stop in pairwise(ends))


def _version(file: Place) -> str | None:
    try:
        return file.stamp().version
    except OSError:
        return None
