"""The Python objects of results, made only for those that someone looks at."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, repeat
from typing import Any

import numpy as np
lazy from conllu import TokenList
lazy from networkx import MultiDiGraph

from udq.drawing.picture import WIDTH, Mark, hues, picture_of
from udq.frames.analysis import Analysis
from udq.reading.documents import is_document_comment
from udq.results.cells import Cells
from udq.results.exchange import NodeId, columns_of, graph, node_id, token_list
from udq.results.fields import Fields
from udq.results.found import OFFSET_KEYS, Found
from udq.results.tables import frame_cells
from udq.table.batch import Batch, comment_key
lazy from udq.drawing.blocks import drawn
lazy from udq.drawing.svg import svg


@dataclass(frozen=True)
class Sentence:
    """A sentence of a corpus, and where it stands there."""

    file: str
    line: int
    """Where the sentence starts, comments included."""
    sent_id: str
    """The file's own, else `line-N`."""
    doc: str | None
    """The document that `start_char` and `end_char` count in, if the corpus has those."""
    text: str
    _analysis: Analysis = field(repr=False, compare=False)
    _index: int = field(repr=False, compare=False)

    @property
    def place(self) -> str:
        """The file, line and id, for a caption."""
        return f"{self.file}:{self.line} · {self.sent_id}"

    @property
    def comments(self) -> list[str]:
        """The comment lines, without their `#`."""
        return self._analysis.batch.comments(self._index)

    @property
    def words(self) -> list[dict[str, str]]:
        """The CoNLL-U columns of each word and empty node, in UD v2."""
        return columns_of(self._analysis.batch, self._index)

    @property
    def meta(self) -> dict[str, str]:
        """What `meta.KEY` sees: the sentence's comments and its document's."""
        return metadata_of(self._analysis.batch, self._index)

    def to_conllu(self) -> TokenList:
        """The sentence as it is in the file."""
        return token_list("\n".join(self._analysis.batch.written[self._index]))

    def to_networkx(self) -> MultiDiGraph[NodeId]:
        """Nodes are ids. Each arc has a `label` and a `layer`, which is `tree`, `enhanced` or `frame`."""
        return graph(self._analysis.unrestricted, self._index)

    def to_svg(self, marks: Sequence[Mark] = (), *, width: float = WIDTH) -> str:
        """The tree above the words, and the frames below."""
        return svg(picture_of(self._alone, 0, marks), width)

    def _repr_html_(self) -> str:
        return drawn(self.text, self.place, self.to_svg())

    @cached_property
    def _alone(self) -> Analysis:
        return self._analysis.select(np.array([self._index]))[0].unrestricted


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
    start_char: int | None
    end_char: int | None
    verb: str | None = None
    particle: str | None = None
    via: str | None = None
    negated: bool | None = None
    score: float | None = None
    clause: str | None = None
    """A noun's paraphrase, if the matches were asked for that."""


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

    def marks(self, hue_of: Mapping[str, int]) -> list[Mark]:
        """What `Sentence.to_svg` needs to colour the captures that are present."""
        return [Mark(name, hue_of[name], word.id, *word.span) for name, word in self.items() if word]

    def to_svg(self, *, width: float = WIDTH) -> str:
        """The sentence's drawing, with the captures coloured."""
        return self.sentence.to_svg(self.marks(hues(self)), width=width)

    def _repr_html_(self) -> str:
        return drawn(self.sentence.text, self.sentence.place, self.to_svg())


@dataclass(slots=True)
class Argument:
    """A word in a role of a frame. `text` is its phrase, and `span` the first and last id of that."""

    role: str
    id: int
    text: str
    span: list[int]
    name: str
    referent: int | None
    start_char: int | None
    end_char: int | None
    score: float


@dataclass(slots=True)
class Frame:
    """A predicate, which is a verb or a noun, with its arguments under the roles of the active verb."""

    sentence: Sentence
    id: int
    form: str
    start_char: int | None
    end_char: int | None
    verb: str
    particle: str | None
    via: str
    negated: bool
    score: float
    args: list[Argument]

    def _repr_html_(self) -> str:
        return self.sentence._repr_html_()


class SentenceValues:
    def __init__(self, found: Found, fields: Fields) -> None:
        self._values = values_for(Sentence, {key: fields[key] for key in (*found.shape.place, "text")})
        self._analysis, self._sentences = found.analysis, found.sentences.tolist()

    def __iter__(self) -> Iterator[Sentence]:
        return map(Sentence, *self._values, repeat(self._analysis), self._sentences)


class PatternValues:
    """The matches of one pattern. Their values are worked out at once, and the objects as they are asked for."""

    def __init__(self, found: Found, fields: Fields) -> None:
        self._sentences = SentenceValues(found, fields)
        self._pattern = found.shape.queries[0].name
        self._captures = {}
        for name in found.shape.captures:
            ids, *others = values_for(Capture, fields.shown_of(name))
            if name in found.shape.may_be_empty_nodes:
                ids = [id_ and node_id(id_) for id_ in ids]
            self._captures[name] = [ids, *others]

    def __iter__(self) -> Iterator[Match]:
        words = (
            map(Capture, *values, strict=True) if None not in values[0] else map(_capture_or_none, *values, strict=True)
            for values in self._captures.values()
        )
        rows = zip(*words, strict=True) if self._captures else repeat(())
        captures = map(dict, map(zip, repeat(tuple(self._captures)), rows))
        return map(Match, self._sentences, captures, repeat(self._pattern))


class MatchValues:
    """The matches of any number of patterns."""

    def __init__(self, found: Found) -> None:
        self._found = found
        self._by_pattern = {number: PatternValues(part, Fields(part)) for number, part in found.by_pattern().items()}

    def __iter__(self) -> Iterator[Match]:
        return self._found.interleaved({number: iter(values) for number, values in self._by_pattern.items()})


class FrameValues:
    """Like `PatternValues`."""

    def __init__(self, found: Found) -> None:
        fields = Fields(found)
        cells = frame_cells(found, fields)
        self._sentences = SentenceValues(found, fields)
        self._frames = values_for(Frame, cells.frames)
        self._arguments = values_for(Argument, cells.arguments)
        self._sizes = np.bincount(cells.frame, minlength=len(found)).tolist()

    def __iter__(self) -> Iterator[Frame]:
        arguments = map(Argument, *self._arguments, strict=True)
        by_frame = (list(islice(arguments, size)) for size in self._sizes)
        return map(Frame, self._sentences, *self._frames, by_frame, strict=True)


def values_for(kind: type, columns: Mapping[str, Cells]) -> list[list[Any]]:
    """In the order of a class's fields, with nulls for the offsets that a corpus lacks."""
    nulls = [None] * len(next(iter(columns.values())).values)
    keys = (key for key in kind.__annotations__ if key in columns or key in ("doc", *OFFSET_KEYS))
    return [columns[key].to_list() if key in columns else nulls for key in keys]


def metadata_of(batch: Batch, sentence: int) -> dict[str, str]:
    parts = (comment.partition("=") for comment in batch.comments(sentence) if not is_document_comment(f"#{comment}"))
    own = {comment_key(key): value.strip() for key, _, value in parts}
    return {key: value for values in (batch.documents[sentence].values, own) for key, value in values.items() if value}


def _capture_or_none(*values: Any) -> Capture | None:
    return None if values[0] is None else Capture(*values)
