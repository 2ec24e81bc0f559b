"""Raw files as chunks of CoNLL-U, parsed on all workers and only once."""

import os
import pickle
import tempfile
import threading
import weakref
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import groupby
from typing import IO

from xxhash import xxh3_128_digest

from udq.reading.chunks import Chunk, parsed_chunk
from udq.reading.inputs import Input
from udq.text.bundles import Bundle, Passage, bundles
from udq.text.pipelines import Parsed, parse_passages, require_pipeline, version_of
from udq.workers.base import Workers

DEFAULT_PIPELINE = "en_core_web_sm"
_SECONDS_A_CHARACTER = 2.5e-5

_Job = list[Passage] | Parsed


class _Shelf:
    """Parses in a temporary file without a name."""

    def __init__(self) -> None:
        self._places: dict[object, tuple[int, int]] = {}
        self._lock = threading.Lock()

    def get(self, key: object) -> Parsed | None:
        if key not in self._places:
            return None
        with self._lock:
            start, size = self._places[key]
            self._file.seek(start)
            parsed: Parsed = pickle.loads(zlib.decompress(self._file.read(size)))
        return parsed

    def put(self, key: object, parsed: Parsed) -> None:
        with self._lock:
            start = self._file.seek(0, os.SEEK_END)
            self._places[key] = start, self._file.write(zlib.compress(pickle.dumps(parsed), 1))

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile()  # noqa: SIM115 - it lives as long as the shelf does
        weakref.finalize(self, file.close)
        return file


@dataclass(frozen=True)
class SpacyParser:
    """None stands for a setting that the user has left open."""

    pipeline: str | None = None
    column: str | None = None
    version: str | None = None
    _shelf: _Shelf = field(default_factory=_Shelf, compare=False)
    _taken_over: dict[tuple[str, ...], SpacyParser] = field(default_factory=dict, compare=False, init=False)

    @cached_property
    def settings(self) -> tuple[str, str, str]:
        name = self.pipeline or DEFAULT_PIPELINE
        return name, self.column or "", self.version or version_of(name)

    def taking_over(self, settings: Sequence[str]) -> SpacyParser:
        if (key := tuple(settings)) not in self._taken_over:
            pipeline, column, version = settings
            chosen = self if self.pipeline else replace(self, pipeline=pipeline, version=version)
            self._taken_over[key] = replace(chosen, column=self.column or column or None)
        return self._taken_over[key]

    def chunks(self, inputs: Sequence[Input], workers: Workers, *, with_entities: bool) -> Iterator[Chunk]:
        name = self.pipeline or DEFAULT_PIPELINE
        waiting: deque[tuple[Bundle, bytes | None]] = deque()

        def jobs() -> Iterator[_Job]:
            for bundle in bundles(inputs, self.column):
                passages = [one.passage for one in bundle.placed]
                key = xxh3_128_digest(ascii((name, passages)).encode())
                kept = self._shelf.get((key, True)) or self._shelf.get((key, with_entities))
                kept = kept if passages else Parsed([], is_english=True)
                if not (kept or workers.is_cluster):
                    require_pipeline(name)
                waiting.append((bundle, None if kept else key))
                yield kept or passages

        unread = sum(one.text_size or 0 for one in inputs if one.first_line == 1)
        work = partial(_parse, name, with_entities)
        for parsed in workers.map(work, jobs(), _seconds, in_all=_SECONDS_A_CHARACTER * unread):
            bundle, key = waiting.popleft()
            if key:
                self._shelf.put((key, with_entities), parsed)
            yield _chunk(bundle, parsed)


def _parse(name: str, with_entities: bool, job: _Job) -> Parsed:
    return job if isinstance(job, Parsed) else parse_passages(name, job, with_entities=with_entities)


def _seconds(job: _Job) -> float:
    """Even the last few words go to a process that has the pipeline, since loading it takes longer than any bundle."""
    return 0 if isinstance(job, Parsed) else max(_SECONDS_A_CHARACTER * sum(len(one.text) for one in job), 0.1)


def _chunk(bundle: Bundle, parsed: Parsed) -> Chunk:
    chunks = [Chunk(problems=bundle.problems, scanned=bundle.scanned)]
    for input_, run in groupby(zip(bundle.placed, parsed.passages, strict=True), lambda both: both[0].input):
        own = list(run)
        texts = [(placed.document, text) for placed, text in own]
        chunks.append(parsed_chunk(input_, own[0][0].number, texts, is_english=parsed.is_english))
    return Chunk.join(chunks)
