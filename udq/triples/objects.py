"""The Python objects of tuples."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from udq.results.fields import Fields
from udq.results.found import Found
from udq.results.objects import Sentence, SentenceValues
from udq.triples.qualifiers import QUALIFIERS
from udq.triples.tables import nested


@dataclass(slots=True)
class Slot:
    """A phrase or relation. `id` is its head, and it lies within `span`. A relation without words has neither."""

    text: str
    id: int | None
    span: list[int] | None
    start_char: int | None = None
    end_char: int | None = None
    name: str | None = None
    referent: int | None = None
    kind: str | None = None
    """`time`, `place` or None."""


class Normal(NamedTuple):
    subject: str | None
    verb: str
    object: str | None
    detail: str | None


@dataclass(slots=True)
class Triple:
    sentence: Sentence
    subject: Slot | None
    relation: Slot
    object: Slot | None
    extras: list[Slot]
    normal: Normal
    via: str
    negated: bool
    modality: str | None
    condition: str | None
    question: bool
    attribution: str | None
    confidence: float


class TripleValues:
    """The values are worked out at once, and the objects as they are asked for."""

    def __init__(self, found: Found) -> None:
        self._sentences = SentenceValues(found, Fields(found))
        self._table = nested(found).drop(*found.shape.place, "text")

    def __iter__(self) -> Iterator[Triple]:
        return map(_triple, self._sentences, self._table.iter_rows(named=True), strict=True)


def _triple(sentence: Sentence, row: dict[str, Any]) -> Triple:
    return Triple(
        sentence,
        row["subject"] and Slot(**row["subject"]),
        Slot(**row["relation"]),
        row["object"] and Slot(**row["object"]),
        [Slot(**extra) for extra in row["extras"]],
        Normal(**row["normal"]),
        *(row[key] for key in ("via", *QUALIFIERS, "confidence")),
    )
