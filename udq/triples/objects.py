"""The Python objects of tuples."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from udq.drawing.blocks import drawn
from udq.drawing.picture import WIDTH, Mark, hues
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
    """A tuple as names around a lemma, in active order. `detail` has what else the fact needs."""

    subject: str | None
    verb: str
    object: str | None
    detail: str | None


@dataclass(slots=True)
class Triple:
    """An OpenIE tuple. The fields from `negated` to `attribution` say what keeps it from being plainly asserted."""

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

    def to_svg(self, *, width: float = WIDTH) -> str:
        """The sentence's drawing, with the slots coloured."""
        slots = {"subject": self.subject, "V": self.relation, "object": self.object}
        slots |= {f"extra {number}": extra for number, extra in enumerate(self.extras, 1)}
        hue_of = hues(slots)
        placed = ((name, slot.id, slot.span) for name, slot in slots.items() if slot and slot.id and slot.span)
        return self.sentence.to_svg([Mark(name, hue_of[name], id_, *span) for name, id_, span in placed], width=width)

    def _repr_html_(self) -> str:
        slots = (self.subject, self.relation, self.object, *self.extras)
        texts = (slot.text if slot else "\N{EN DASH}" for slot in slots)
        notes = [note for note, holds in (("negated", self.negated), ("question", self.question)) if holds]
        notes += filter(None, (self.modality, self.condition, self.attribution, f"{self.confidence:.2f}"))
        return drawn(f"({'; '.join(texts)}) {', '.join(notes)}", self.sentence.place, self.to_svg())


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
