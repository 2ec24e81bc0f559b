"""The Python objects of results, made only for those that someone looks at."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from udq.frames.analysis import Analysis
from udq.reading.lines import COLUMNS
from udq.results.tables import Found


@dataclass(frozen=True)
class Sentence:
    file: str
    line: int
    """Where the sentence starts, comments included."""
    sent_id: str
    """The file's own, else `line-N`."""
    text: str
    _analysis: Analysis = field(repr=False, compare=False)
    _index: int = field(repr=False, compare=False)

    @property
    def comments(self) -> list[str]:
        batch = self._analysis.batch
        return batch.store.comments(int(batch.stored_sentences[self._index]))

    @property
    def words(self) -> list[dict[str, str]]:
        """The CoNLL-U columns of each word and empty node, in UD v2."""
        batch = self._analysis.batch
        rows = np.arange(batch.starts[self._index], batch.starts[self._index + 1])
        columns = [batch[name][rows].to_list() for name in COLUMNS]
        return [dict(zip(COLUMNS, values, strict=True)) for values in zip(*columns, strict=True)]


@dataclass(slots=True)
class Capture:
    """A word of a match. The fields from `verb` on are those of predicates, and None for other words."""

    id: int
    form: str
    lemma: str
    upos: str
    text: str
    span: list[int]
    name: str
    referent: int | None
    verb: str | None = None
    particle: str | None = None
    via: str | None = None
    negated: bool | None = None
    score: float | None = None


@dataclass(slots=True)
class Match(Mapping[str, Capture | None]):
    """The captures by name. An optional one that is absent is None."""

    sentence: Sentence
    captures: dict[str, Capture | None]

    def __getitem__(self, name: str) -> Capture | None:
        return self.captures[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.captures)

    def __len__(self) -> int:
        return len(self.captures)


@dataclass(slots=True)
class Argument:
    role: str
    id: int
    text: str
    span: list[int]
    name: str
    referent: int | None
    score: float


@dataclass(slots=True)
class Frame:
    sentence: Sentence
    id: int
    form: str
    verb: str
    particle: str | None
    via: str
    negated: bool
    score: float
    args: list[Argument]


def matches_in(found: Found) -> Iterator[Match]:
    for sentence, row in _with_sentences(found):
        yield Match(sentence, {name: word and Capture(**word) for name, word in row["captures"].items()})


def frames_in(found: Found) -> Iterator[Frame]:
    for sentence, row in _with_sentences(found):
        row["args"] = [Argument(**argument) for argument in row["args"]]
        yield Frame(sentence, **row)


def _with_sentences(found: Found) -> Iterator[tuple[Sentence, dict[str, Any]]]:
    texts = found.analysis.writing.text
    rows = found.table.drop("text", strict=False).iter_rows(named=True)
    for index, row in zip(found.sentences.tolist(), rows, strict=True):
        yield (
            Sentence(row.pop("file"), row.pop("line"), row.pop("sent_id"), texts[index], found.analysis, index),
            row,
        )
