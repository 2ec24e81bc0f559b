"""The fields that `--columns` and `--group-by` name: `file`, `meta.genre`, `s.name`, `V.verb`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
lazy import polars as pl

from udq.errors import PatternError, UdqError
from udq.language.vocabulary import FRAME_KEYS, checked_key, did_you_mean
from udq.results.cells import Cells, table_of
from udq.results.found import PATTERN, Found, Shape
from udq.results.words import DERIVED_KEYS, WORD_KEYS, Words
from udq.table.arrays import Ints
from udq.table.column import Column

Names = str | Iterable[str]
"""Titles of fields, in a list or between commas."""

_OF_THE_MATCH = ("pattern", "file", "line", "sent_id", "doc", "text")
_SHOWN_BY_DEFAULT = ("text", "name", "id", "form", "lemma", "upos", "referent")


@dataclass(frozen=True)
class Field:
    title: str
    capture: str | None
    """None for a field of the sentence or the match."""
    key: str

    @property
    def is_metadata(self) -> bool:
        return self.key == "file" or self.key.startswith("meta.")


def titles_in(names: Names) -> list[str]:
    text = names if isinstance(names, str) else ",".join(names)
    if not (titles := [_without_mark(title) for title in text.replace(",", " ").split()]):
        raise UdqError("name at least one field, as in s.name,V.verb")
    return list(dict.fromkeys(titles))


def parse_fields(names: Names, shape: Shape) -> list[Field]:
    """A capture alone stands for its name."""
    return [_field(title, shape) for title in titles_in(names)]


def default_fields(shape: Shape) -> list[Field]:
    names = list(shape.leading_keys)
    for capture in shape.captures:
        keys = (*_SHOWN_BY_DEFAULT, *shape.more_keys(capture))
        names += [f"{capture}.{key}" for key in keys]
    return parse_fields([*names, "text"], shape)


def keys_needed(fields: Iterable[Field], shape: Shape) -> frozenset[str]:
    """The keys that a search has not provided for by itself."""
    return frozenset(one.key for one in fields if not (one.key in FRAME_KEYS and one.capture in shape.predicates))


class Fields:
    def __init__(self, found: Found) -> None:
        self._found = found
        self._words: dict[str, Words] = {}

    def table(self, fields: Iterable[Field]) -> pl.DataFrame:
        return table_of({one.title: self.cells(one) for one in fields})

    def cells(self, field: Field) -> Cells:
        return self.of(field.capture)[field.key] if field.capture else self[field.key]

    def of(self, capture: str) -> Words:
        if capture not in self._words:
            found, shape = self._found, self._found.shape
            self._words[capture] = Words(
                found.analysis,
                found.rows(capture),
                found.predicates_of(capture),
                are_predicates=capture in shape.predicates,
                may_be_empty_nodes=capture in shape.may_be_empty_nodes,
            )
        return self._words[capture]

    def shown_of(self, capture: str) -> dict[str, Cells]:
        """What `jsonl` and the objects have of a capture."""
        words = self.of(capture)
        return {key: words[key] for key in (*WORD_KEYS, *self._found.shape.more_keys(capture))}

    def __getitem__(self, key: str) -> Cells:
        """A field of the sentence or the match."""
        found, batch = self._found, self._found.analysis.batch
        if key == "pattern":
            return Cells.or_null(Column.of(query.name or "" for query in found.shape.queries)[found.matches[PATTERN]])
        if key == "line":
            return Cells(batch.lines[found.sentences])
        if key == "file":
            return Cells(batch.files[found.sentences])
        if key not in ("text", "sent_id"):
            return Cells.or_null(batch.at("meta.doc" if key == "doc" else key, batch.starts[found.sentences]))
        distinct, index = self._sentences
        if key == "text":
            return Cells(Column.of(batch.writing.texts(distinct))[index])
        return Cells(Column.of(batch.sent_ids(distinct))[index])

    @cached_property
    def _sentences(self) -> tuple[Ints, Ints]:
        return np.unique(self._found.sentences, return_inverse=True)


def _without_mark(title: str) -> str:
    """`?text` is the capture of that name, and `text` the sentence's."""
    return f"{title[1:]}.name" if title[0] == "?" and title[1:] in _OF_THE_MATCH else title.removeprefix("?")


def _field(title: str, shape: Shape) -> Field:
    capture, _, key = title.partition(".")
    is_metadata = capture == "meta" and key and capture not in shape.captures
    if title in _OF_THE_MATCH or is_metadata:
        return Field(title, None, "meta.doc" if title == "doc" else title)
    if capture not in shape.captures:
        known = [*shape.captures, *_OF_THE_MATCH]
        raise UdqError(
            f"{title} is not a field.{did_you_mean(capture, known)} Fields are {', '.join(_OF_THE_MATCH)}, meta.KEY, "
            f"and CAPTURE.KEY with the captures {', '.join(shape.captures)}."
        )
    try:
        if key == "is":
            raise PatternError("marks exist only in rule files.", 0)
        return Field(title, capture, key if key in DERIVED_KEYS else checked_key(key or "name", 0))
    except PatternError as error:
        raise UdqError(f"{title} is not a field: {error.message} Tables add {', '.join(DERIVED_KEYS)}.") from None
