"""The Python objects of results, made only for those that someone looks at."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import starmap
from typing import TYPE_CHECKING, Any

import polars as pl

from udq.frames.analysis import Analysis
from udq.reading.documents import is_document_comment
from udq.results.exchange import NodeId, columns_of, graph, node_id, token_list
from udq.results.fields import Fields
from udq.results.found import Found
from udq.results.tables import nested_frames, nested_matches
from udq.table.batch import Batch

if TYPE_CHECKING:
    from conllu import TokenList
    from networkx import MultiDiGraph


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
        return columns_of(self._analysis.batch, self._index)

    @property
    def meta(self) -> dict[str, str]:
        """What `meta.KEY` sees: the sentence's comments and its document's."""
        return metadata_of(self._analysis.batch, self._index)

    def to_conllu(self) -> "TokenList":
        """The sentence as it is in the file."""
        batch = self._analysis.batch
        return token_list("\n".join(batch.store.written(int(batch.stored_sentences[self._index]))))

    def to_networkx(self) -> "MultiDiGraph[NodeId]":
        """Nodes are ids. Each arc has a `label` and a `layer`, which is `tree`, `enhanced` or `frame`."""
        return graph(self._analysis.unrestricted, self._index)


@dataclass(slots=True)
class Capture:
    """A word of a match. The fields from `verb` on are those of predicates, and None for other words."""

    id: NodeId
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
    pattern: str | None = None
    """Its name, if it is stored or one of several."""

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
    """The tables are worked out at once, and the objects as they are asked for."""
    return found.interleaved(lambda part: matches_of_one_pattern(part, Fields(part)))


def matches_of_one_pattern(found: Found, fields: Fields) -> Iterator[Match]:
    def match(sentence: Sentence, row: dict[str, Any]) -> Match:
        captures = {name: word and Capture(**word) for name, word in row["captures"].items()}
        for name in found.shape.may_be_empty_nodes:
            if word := captures.get(name):
                word.id = node_id(str(word.id))
        return Match(sentence, captures, row.get("pattern"))

    return starmap(match, _with_sentences(found, nested_matches(found, fields)))


def frames_in(found: Found) -> Iterator[Frame]:
    return (
        Frame(sentence, **{**row, "args": [Argument(**argument) for argument in row["args"]]})
        for sentence, row in _with_sentences(found, nested_frames(found))
    )


def metadata_of(batch: Batch, sentence: int) -> dict[str, str]:
    comments = batch.store.comments(int(batch.stored_sentences[sentence]))
    parts = (comment.partition("=") for comment in comments if not is_document_comment(f"#{comment}"))
    own = {key.strip().replace(" ", "_"): value.strip() for key, _, value in parts}
    return {key: value for values in (batch.documents[sentence].values, own) for key, value in values.items() if value}


def _with_sentences(found: Found, table: pl.DataFrame) -> Iterator[tuple[Sentence, dict[str, Any]]]:
    texts = found.analysis.writing.text.to_list()
    rows = table.drop("text", strict=False).iter_rows(named=True)
    for index, row in zip(found.sentences.tolist(), rows, strict=True):
        yield Sentence(row.pop("file"), row.pop("line"), row.pop("sent_id"), texts[index], found.analysis, index), row
