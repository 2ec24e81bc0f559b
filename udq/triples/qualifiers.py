"""What keeps each tuple from being plainly asserted, by the links of patterns/triples/qualifiers.udq."""

import numpy as np

from udq.results.cells import Cells
from udq.table.arrays import NONE, Ints, Mask, mask_of
from udq.table.column import Column
from udq.table.pairs import Pairs
from udq.triples.describing import Described
from udq.triples.wording import gathered, linked, phrase_words, regrouped, with_lead_in, worded

QUALIFIERS = ("negated", "modality", "condition", "question", "attribution")

_CONTRACTED = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"}


class Qualifiers:
    def __init__(self, tuples: Described) -> None:
        self._tuples, self._analysis, self._size = tuples, tuples.found.analysis, len(tuples.anchor)
        self._stated = np.where(tuples.is_stated, tuples.anchor, NONE)
        self._modal = linked(self._analysis.links["modal"], self._stated)

    def cells(self) -> dict[str, Cells]:
        modality = Column.of(self._texts(self._modal, self._size)).map(_spelled_out)
        found = (
            self._marked("negated"),
            Cells.or_null(modality),
            self._conditions(),
            self._marked("asked"),
            self._sources(),
        )
        return dict(zip(QUALIFIERS, found, strict=True))

    def shows_negation(self) -> Mask:
        """Whether a tuple's own words do."""
        return np.asarray(self._tuples.is_clause & self._analysis.marks["says_no"][self._tuples.anchor])

    def shows_modality(self) -> Mask:
        is_shown = self._tuples.relation_words.contains(self._modal.sources, self._modal.targets)
        return ~mask_of(self._modal.sources[~is_shown], self._size)

    def _marked(self, mark: str) -> Cells:
        return Cells(self._analysis.marks[mark][self._tuples.anchor] & self._tuples.is_stated)

    def _conditions(self) -> Cells:
        conditions = linked(self._analysis.links["condition"], self._stated)
        words = with_lead_in(self._analysis, conditions.targets, np.full(len(conditions), NONE))
        return self._listed(conditions.sources, self._texts(words, len(conditions)))

    def _sources(self) -> Cells:
        links = self._analysis.links
        sources = linked(links["source"], self._stated)
        reporters, index = np.unique(sources.targets, return_inverse=True)
        speakers = linked(links["speaker"], reporters)
        # In "according to Ann", the source is the speaker, and is not to be cut from its own phrase.
        anchors = np.where(speakers.targets == reporters[speakers.sources], NONE, reporters[speakers.sources])
        named = regrouped(phrase_words(self._analysis, speakers.targets, anchors, whole=True), speakers.sources)
        texts = self._texts(Pairs.union([named, linked(links["credit"], reporters)]), len(reporters))
        return self._listed(sources.sources, Column.of(texts)[index].to_list())

    def _texts(self, words: Pairs, size: int) -> list[str]:
        return worded(self._analysis.batch, words, size).texts

    def _listed(self, owners: Ints, texts: list[str]) -> Cells:
        return Cells.or_null(Column.of(gathered(owners, texts, self._size, ", ")))


def _spelled_out(modality: str) -> str:
    words = modality.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()
    return " ".join(_CONTRACTED.get(word.lower(), word) for word in words)
