"""Makes the frames of raw files anew from their stored parses, which is far quicker than parsing again."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

import numpy as np

from udq.frames.analysis import Setup
from udq.index.batch import IndexedBatch
from udq.index.manifest import Manifest, Stretch
from udq.index.pieces import Written, index_chunk
from udq.index.settings import Settings
from udq.index.shard import ShardFile
from udq.places import Place
from udq.reading.chunks import Chunk, parsed_chunk
from udq.reading.inputs import Input
from udq.table.column import Column
from udq.workers.base import Workers

_WORDS_AT_ONCE = 100_000
_SECONDS_A_WORD = 8e-6


class _Stale(NamedTuple):
    key: str
    input: Input
    number: int
    stretch: Stretch
    file: ShardFile


def refresh(manifest: Manifest, inputs: Mapping[str, Input], settings: Settings, workers: Workers) -> None:
    stale = {key: one for key, one in inputs.items() if manifest.entries[key].settings != settings.fingerprint(one)}
    groups, words = list[list[_Stale]](), _WORDS_AT_ONCE
    for key, input_ in stale.items():
        # Until it is done, its frames are of no one set of settings.
        entry = manifest.entries[key] = manifest.entries[key]._replace(settings="")
        for number, stretch in (both for both in enumerate(entry.stretches) if both[1].sentences):
            if words >= _WORDS_AT_ONCE:
                groups.append([])
                words = 0
            file = ShardFile(manifest.folder, manifest.seals[stretch.shard])
            groups[-1].append(_Stale(key, input_, number, stretch, file))
            words += stretch.words
    work = partial(_index_again, manifest.folder, settings.setup)
    for group, written in zip(
        groups, workers.map(work, groups, _seconds, in_all=sum(map(_seconds, groups))), strict=True
    ):
        assert written.seal
        manifest.seals[written.seal.name] = written.seal
        for (key, _, number, *_), piece in zip(group, written.pieces, strict=True):
            old = manifest.entries[key].stretches
            new = (*old[:number], piece.stretch, *old[number + 1 :])
            manifest.entries[key] = manifest.entries[key]._replace(stretches=new)
    for key, input_ in stale.items():
        manifest.entries[key] = manifest.entries[key]._replace(settings=settings.fingerprint(input_))


def _seconds(group: list[_Stale]) -> float:
    return _SECONDS_A_WORD * sum(one.stretch.words for one in group)


def _index_again(folder: Place, setup: Setup, group: list[_Stale]) -> Written:
    chunks = []
    for _, input_, _, stretch, file in group:
        sentences = stretch.first_sentence + np.arange(stretch.sentences)
        batch = IndexedBatch(file.open(), sentences, Column.filled(len(sentences)), has_frames=False)
        texts = ["\n".join([*lines, "", ""]).encode() for lines in batch.written]
        passages = list(zip(batch.documents, texts, strict=True))
        chunks.append(parsed_chunk(input_, stretch.line, passages, is_english=bool(batch.in_english_file[0])))
    return index_chunk(folder, setup, Chunk.join(chunks))
