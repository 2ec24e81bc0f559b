"""A batch on a shard."""

import json
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from udq.index.packing import Rows
from udq.index.shard import Shard
from udq.index.tables import AS_ALIGNED, REWRITTEN, SHARED
from udq.reading.lines import COLUMNS
from udq.reading.schemes import Scheme
from udq.table.arrays import NONE, Ints, Mask, offsets, ranges, replaced
from udq.table.batch import Batch, Document, comment_key
from udq.table.column import Column
from udq.table.writing import Writing

_SHARED_TABLE = {key: table for table, keys in SHARED.items() for key in keys}
_AS_STORED = frozenset(COLUMNS) - {"id", "head"}


class Part(NamedTuple):
    """The rows that a batch's sentences have in one of the shard's tables."""

    rows: Rows
    starts: Ints
    """Where those of each sentence start among them."""

    def at(self, index: Ints) -> Ints:
        return index + self.rows.start if isinstance(self.rows, slice) else self.rows[index]


class IndexedBatch(Batch):
    """Every field is read when it is first asked for."""

    def __init__(self, shard: Shard, sentences: Ints, files: Column, *, has_frames: bool) -> None:
        """`sentences` are the shard's, in corpus order."""
        self.shard, self.files = shard, files
        self.has_frames = has_frames
        """Whether the stored frames are those that this search's settings give."""
        self._sentences = sentences
        self._is_one_run = len(sentences) > 0 and bool((np.diff(sentences) == 1).all())
        self._last_read: dict[str, tuple[Ints, Column]] = {}
        self._words = self.part("words")
        self.starts = self._words.starts

    def part(self, table: str) -> Part:
        stored, sentences = self.shard[f"sentences.{table}"], self._sentences
        if self._is_one_run:
            starts = stored.numbers(slice(int(sentences[0]), int(sentences[-1]) + 2))
            return Part(slice(int(starts[0]), int(starts[-1])), starts - starts[0])
        starts, stops = stored.numbers(sentences), stored.numbers(sentences + 1)
        return Part(ranges(starts, stops)[1], offsets(stops - starts))

    def numbers(self, key: str, rows: Ints | None = None) -> Ints:
        """A field of these words, or of all."""
        table, stored = self._locate(key, rows)
        return self.shard[f"{table}.{key}"].numbers(stored)

    def strings(self, key: str, rows: Ints | None = None) -> Column:
        table, stored = self._locate(key, rows)
        return self.shard[f"{table}.{key}"].strings(stored)

    def at(self, key: str, rows: Ints) -> Column:
        if key not in _AS_STORED:
            return super().at(key, rows)
        # A word's form is also asked for as its text and its name.
        last = self._last_read.get(key)
        if not (last and len(last[0]) == len(rows) and (last[0] == rows).all()):
            last = self._last_read[key] = rows, self.strings(key, rows)
        return last[1]

    @cached_property
    def is_word(self) -> Mask:
        return np.ones(len(self), bool) if self.shard["words.is_empty"].is_constant else self.numbers("is_empty") == 0

    @cached_property
    def id(self) -> Ints:
        counted = offsets(self.is_word)
        return counted[1:] - counted[self.starts[:-1]].repeat(self.starts[1:] - self.starts[:-1])

    @cached_property
    def head(self) -> Ints:
        head = self.numbers("head")
        has_none = (head == 0).nonzero()[0]
        head += np.arange(len(self))
        head[has_none] = NONE
        return head

    @cached_property
    def is_from_spacy(self) -> Mask:
        return self.numbers("is_from_spacy") > 0

    @cached_property
    def lines(self) -> Ints:
        return self.shard["sentences.line"].numbers(self._sentences)

    @cached_property
    def schemes(self) -> Ints:
        return self.shard["sentences.scheme"].numbers(self._sentences) + Scheme.UD2

    @cached_property
    def in_english_file(self) -> Mask:
        is_english: Mask = self.shard["sentences.is_foreign"].numbers(self._sentences) == 0
        return is_english

    @cached_property
    def documents(self) -> list[Document]:
        described = self.shard["sentences.document"].strings(self._sentences)
        documents = [Document(*json.loads(value)) for value in described.values]
        return [documents[code] for code in described.codes.tolist()]

    @cached_property
    def writing(self) -> Writing:
        pieces, token_start = self.strings("piece"), np.arange(len(self))
        if not self.shard["trait.token_before"].is_constant:
            token_start -= self.numbers("token_before")
        text, starts = "".join(pieces.to_list()), offsets(pieces.numbers(len))
        return Writing(text, starts, token_start, self.starts, self._exceptional("unaligned"))

    @cached_property
    def written(self) -> list[list[str]]:
        columns = []
        for key in COLUMNS:
            column = self[key]
            if key in REWRITTEN and (differs := ~(own := self.strings(f"written_{key}")).isin("")).any():
                column = column.put(differs, own[differs])
            columns.append(column)
        nodes = list(map("\t".join, zip(*(column.to_list() for column in columns), strict=True)))
        comments = list(
            map(str.__add__, self._prefixes.to_list(), self._values(np.arange(self._comments.starts[-1])), strict=True)
        )
        stretches = zip(pairwise(self._comments.starts.tolist()), pairwise(self.starts.tolist()), strict=True)
        written = [comments[first:last] + nodes[start:stop] for (first, last), (start, stop) in stretches]
        tokens = self.strings("token")
        for row in np.flatnonzero(~tokens.isin("")).tolist():
            written[self.sentence[row]].insert(row - self.starts[self.sentence[row] + 1], tokens.at(row))
        for sentence, verbatim in self._exceptional("verbatim").items():
            written[sentence] = json.loads(verbatim).split("\n")
        return written

    def comment(self, key: str, sentences: Ints) -> list[str | None]:
        has_key = self._prefixes.where(
            lambda prefix: "=" in prefix and comment_key(prefix[1:].partition("=")[0]) == key
        )
        owner, index = ranges(self._comments.starts[sentences], self._comments.starts[sentences + 1])
        owner, index = owner[has_key[index]], index[has_key[index]]
        found: list[str | None] = [None] * len(sentences)
        for place, value in zip(owner.tolist(), self._values(index), strict=True):
            found[place] = value or found[place]
        return found

    def _column(self, name: str) -> Column:
        if name != "id":
            return self.strings(name)
        own = self.strings("written_id")
        return Column.of_numbers(self.id).put(differs := ~own.isin(""), own[differs])

    def _subset(self, sentences: Ints, rows: Ints, new_row: Ints) -> Self:
        return type(self)(self.shard, self._sentences[sentences], self.files[sentences], has_frames=self.has_frames)

    def _locate(self, key: str, rows: Ints | None) -> tuple[str, Rows]:
        stored = self._words.rows if rows is None else self._words.at(rows)
        table = _SHARED_TABLE.get(key)
        return (table, self.shard[f"words.{table}"].numbers(stored)) if table else ("words", stored)

    def _exceptional(self, key: str) -> dict[int, str]:
        """A field of sentences, where it is not empty."""
        column = self.shard[f"sentences.{key}"].strings(self._sentences)
        sentences = np.flatnonzero(~column.isin(""))
        return dict(zip(sentences.tolist(), column[sentences].to_list(), strict=True))

    @cached_property
    def _comments(self) -> Part:
        return self.part("comments")

    @cached_property
    def _prefixes(self) -> Column:
        return self.shard["comments.prefix"].strings(self._comments.rows)

    def _values(self, comments: Ints) -> list[str]:
        values = self.shard["comments.value"].strings(self._comments.at(comments))
        if not len(as_aligned := np.flatnonzero(values.isin(AS_ALIGNED))):
            return values.to_list()
        sentences = self._comments.starts.searchsorted(comments[as_aligned], "right") - 1
        return replaced(values.to_list(), as_aligned, self.writing.aligned(sentences))
