"""The Python interface."""

import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Generic, NamedTuple, TypeVar

from udq.errors import CorpusWarning, InputError, Problem, UdqError
from udq.frames.analysis import Labeler
from udq.nominal.labeler import DEFAULT_MIN_SCORE, EmbeddedLabeler
from udq.reading.paths import find_files, total_size
from udq.reading.stream import Demand, map_batches
from udq.results.objects import Frame, Match, frames_in, matches_in
from udq.results.tables import Found
from udq.search.search import FrameSearch, PatternSearch
from udq.table.batch import Batch

T = TypeVar("T")
PathName = str | os.PathLike[str]

LABELERS = ("embedded", "none")


class Size(NamedTuple):
    sentences: int
    words: int


class Corpus:
    """CoNLL-U files to search. A path is a file, a folder, a glob, or `-` for standard input.

    `labeler="none"` turns nominal frames off, and `min_score` is the least score of a noun's argument.
    A search goes on past what it cannot read, and calls `on_problem`; without that it warns.
    `on_progress` is called with the bytes read so far and in all, which is None for a pipe.
    """

    def __init__(
        self,
        paths: PathName | Iterable[PathName],
        *,
        labeler: str = LABELERS[0],
        min_score: float = DEFAULT_MIN_SCORE,
        on_problem: Callable[[Problem], object] | None = None,
        on_progress: Callable[[int, int | None], object] | None = None,
    ) -> None:
        if labeler not in LABELERS:
            raise UdqError(f"there is no labeler {labeler!r}; choose from {', '.join(LABELERS)}")
        if not 0 <= min_score <= 1:
            raise UdqError(f"the least score must be from 0 to 1, not {min_score}")
        self._labeler: Labeler | None = None if labeler == "none" else EmbeddedLabeler(min_score)
        self._on_problem = on_problem or _warn
        self._on_progress = on_progress
        self.files: list[str] = []
        for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
            try:
                self.files += find_files(os.fspath(path))
            except InputError as error:
                if not on_problem:
                    raise
                on_problem(error.problem)

    def match(self, pattern: str) -> "Results[Match]":
        """The matches of a pattern. A mistake in it raises `PatternError` at once."""
        return Results(self, PatternSearch.compile(pattern, self._labeler), matches_in)

    def frames(self) -> "Results[Frame]":
        """Every frame."""
        return Results(self, FrameSearch(self._labeler), frames_in)

    def check(self) -> Size:
        """Reads everything, reports each problem, and counts what is sound."""
        sizes = list(self._map(lambda batch: (batch.sentence_count, batch.is_word.sum()), Demand(checks_deps=True)))
        return Size(sum(sentences for sentences, _ in sizes), sum(int(words) for _, words in sizes))

    def _map(self, work: Callable[[Batch], T | None], demand: Demand) -> Iterator[T]:
        done, total = 0, total_size(self.files) if self._on_progress else None
        for step in map_batches(self.files, work, demand):
            for problem in step.problems:
                self._on_problem(problem)
            done += step.scanned
            if self._on_progress:
                self._on_progress(done, total)
            if step.result is not None:
                yield step.result


@dataclass(frozen=True)
class Results(Generic[T]):
    """Matches or frames in corpus order. Nothing is read until they are used, and each use reads again."""

    _corpus: Corpus
    _search: PatternSearch | FrameSearch
    _objects_in: Callable[[Found], Iterator[T]]
    _limit: int | None = None

    def __iter__(self) -> Iterator[T]:
        for found in self.batches():
            yield from self._objects_in(found)

    def limit(self, count: int) -> "Results[T]":
        """The first results alone. Reading stops once they are found."""
        if count < 0:
            raise UdqError(f"the limit must not be negative, as {count} is")
        return replace(self, _limit=count if self._limit is None else min(count, self._limit))

    def count(self) -> int:
        total = 0
        for count in self._corpus._map(self._search.count, self._search.demand):
            total += count
            if self._limit is not None and total >= self._limit:
                return self._limit
        return total

    def batches(self) -> Iterator[Found]:
        """The results a batch at a time. The `table` of each has the shape of `--format jsonl`."""
        wanted = self._limit
        for found in self._corpus._map(self._search.find, self._search.demand) if wanted != 0 else ():
            if wanted is not None and (wanted := wanted - len(found)) <= 0:
                yield found.head(len(found) + wanted)
                return
            yield found


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), CorpusWarning, stacklevel=5)
