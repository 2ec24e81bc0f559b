"""The words and names of the tuples in a batch."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from udq.frames.tables import SCORE_DIGITS
from udq.results.cells import Cells
from udq.results.found import PATTERN, Found
from udq.table.arrays import NONE, Ints, Mask, mask_of, replaced
from udq.table.column import Column
from udq.table.pairs import Pairs
from udq.triples import drafts
from udq.triples.drafts import (
    ANCHOR,
    KIND,
    MARKED,
    MIDDLE,
    OBJECT,
    SUBJECT,
    first_conjuncts,
    is_whole_clause,
    splits,
    with_own_preposition,
)
from udq.triples.patterns import layout_of, with_shared_preposition
from udq.triples.search import CONFIDENCE
from udq.triples.wording import Wording, joined, linked, phrase_words, regrouped, with_antecedents, with_lead_in, worded

_VIA = {
    drafts.APPOSITION: "apposition",
    drafts.TITLE: "title",
    drafts.POSSESSIVE: "possessive",
    drafts.CAPTURED: "pattern",
}
_NAMELESS = ("VERB", "AUX", "NUM", "SYM", "ADJ", "ADV", "ADP")
"""The lemma of a clause, an amount or a comparison would not tell it from others."""


@dataclass(frozen=True)
class Phrases:
    """A row that is NONE stands for no phrase."""

    heads: Ints
    wording: Wording
    names: list[str]
    referents: Ints
    kinds: Column


class Described:
    def __init__(self, found: Found) -> None:
        self.found, self._analysis, self._batch = found, found.analysis, found.analysis.batch
        self._links, self._size = found.analysis.links, len(found)
        self.anchor, self.kind, self._marked = (found.matches.get(name) for name in (ANCHOR, KIND, MARKED))
        self.is_clause: Mask = self.kind == drafts.CLAUSE
        self.is_stated: Mask = self.is_clause | (self.kind == drafts.NOMINAL) | (self.kind == drafts.CAPTURED)
        self._by_pattern = bool(found.shape.captures)

    @cached_property
    def subject(self) -> Phrases:
        return self._phrases(self.found.matches.get(SUBJECT), self.anchor)

    @cached_property
    def object(self) -> Phrases:
        return self._phrases(self.found.matches.get(OBJECT), self.anchor)

    @cached_property
    def relation(self) -> Wording:
        words = Pairs.union([self.relation_words, self._middle_words])
        found = joined(worded(self._batch, words, self._size, without_quotes=True), self._preposition)
        if self._by_pattern:
            labels = [layout_of(query).label for query in self.found.shape.queries]
            implied = Column(self.found.matches[PATTERN], labels)
        else:
            implied = Column.filled(self._size, "be").put(self.kind == drafts.POSSESSIVE, "has")
        wordless = np.flatnonzero(found.first == NONE)
        return found._replace(texts=replaced(found.texts, wordless, implied[wordless].to_list()))

    @cached_property
    def extras(self) -> tuple[Ints, Phrases]:
        """Each with its preposition, and before them, their tuples."""
        slots = self._captured_extras() if self._by_pattern else self._linked_extras()
        slots = slots.where(slots.targets != self.object.heads[slots.sources])
        owner, marked = slots.sources, slots.targets
        found = self._phrases(self._analysis.standing_for[marked], self.anchor[owner], whole=not self._by_pattern)
        own = with_own_preposition(self._analysis, with_shared_preposition(self._analysis, marked), self.anchor[owner])
        lead_in = worded(self._batch, linked(self._links["lead_in"], own), len(marked))
        return owner, replace(found, wording=joined(lead_in, found.wording), kinds=self._kinds(marked))

    @cached_property
    def via(self) -> Column:
        via = self._analysis.at("via", self.anchor)
        via = via.put(self.is_clause & ~via.isin("active", "passive"), "copula")
        for kind, name in _VIA.items():
            via = via.put(self.kind == kind, name)
        return via

    @cached_property
    def middle(self) -> Phrases:
        """The first phrase inside the relation."""
        return self._phrases(self.found.matches.get(MIDDLE), self.anchor)

    @cached_property
    def prepositions(self) -> tuple[Column, Column]:
        """Those of the middle and of the object."""
        inner = self._worded(linked(self._links["lead_in"], self._first_middle))
        return Column.of(inner.texts).map(str.lower), Column.of(self._preposition.texts).map(str.lower)

    @cached_property
    def is_bare_noun(self) -> Mask:
        """A noun is no relation by itself. The style compact gives it the "of" that makes it one."""
        has_of = mask_of(self._links["joins"].sources, len(self._batch))[self.anchor]
        return np.asarray((self.kind == drafts.NOMINAL) & ~has_of)

    @property
    def confidence(self) -> Cells:
        return Cells(self.found.matches.get(CONFIDENCE) / 10**SCORE_DIGITS)

    @cached_property
    def relation_words(self) -> Pairs:
        is_end = (self.anchor == self.object.heads) | (self.anchor == self.subject.heads)
        is_word = (self.kind == drafts.CAPTURED) & ~is_end
        said = linked(self._links["says"], np.where(self.is_clause | is_word, self.anchor, NONE))
        has_none = ~mask_of(said.sources, self._size)
        alone = np.flatnonzero(self.is_stated & has_none & ~is_end)
        joining = linked(self._links["joins"], np.where(self.kind == drafts.NOMINAL, self.anchor, NONE))
        return Pairs.union([said, joining, Pairs.of(alone, self.anchor[alone])])

    @cached_property
    def _preposition(self) -> Wording:
        return self._worded(linked(self._links["lead_in"], self._marked))

    @cached_property
    def _middles(self) -> Pairs:
        """The phrases inside each relation, by their first conjuncts."""
        slot = first_conjuncts(self._links["splits"], self._marked)
        return linked(self._links["middle"], np.where(self.found.matches.get(MIDDLE) == NONE, NONE, slot))

    @cached_property
    def _first_middle(self) -> Ints:
        return self._middles.first_targets(self._size)

    @cached_property
    def _middle_words(self) -> Pairs:
        middles = self._middles
        others = middles.where(middles.targets != self._first_middle[middles.sources])
        found = Pairs.union(
            [
                linked(self._links["lead_in"], self._first_middle),
                phrase_words(self._analysis, self.found.matches.get(MIDDLE), self.anchor),
                regrouped(with_lead_in(self._analysis, others.targets, self.anchor[others.sources]), others.sources),
            ]
        )
        return found.where(found.targets < self._batch.subtrees[0][self._marked[found.sources]])

    def _linked_extras(self) -> Pairs:
        """A noun may be both an event and what a copula says."""
        kinds = ("extra", self.is_clause), ("circumstance", self.kind == drafts.NOMINAL)
        return Pairs.union(linked(self._links[name], np.where(is_own, self.anchor, NONE)) for name, is_own in kinds)

    def _captured_extras(self) -> Pairs:
        found = []
        for number, query in enumerate(self.found.shape.queries):
            for name in set(query.captures) - set(layout_of(query).captures):
                rows = self.found.rows(name)
                own = np.flatnonzero((self.found.matches[PATTERN] == number) & (rows != NONE))
                found.append(Pairs.of(own, rows[own]))
        return Pairs.union(found)

    def _worded(self, words: Pairs) -> Wording:
        return worded(self._batch, words, self._size)

    def _phrases(self, heads: Ints, anchors: Ints, *, whole: bool = False) -> Phrases:
        words = phrase_words(self._analysis, heads, anchors, whole=whole)
        wording = with_antecedents(self._analysis, heads, words, worded(self._batch, words, len(heads)))
        has_name = (heads != NONE) & ~self._batch["upos"].isin(*_NAMELESS)[heads]
        has_name &= ~self._analysis.marks["needs_modifiers"][heads] & ~is_whole_clause(self._analysis, heads, anchors)
        unsplit = self._links["splits"].sources
        if not whole:
            unsplit = np.setdiff1d(unsplit, splits(self._analysis).sources)
        has_name &= ~mask_of(unsplit, len(self._batch))[heads]
        named, referents = np.flatnonzero(has_name), np.full(len(heads), NONE)
        referents[named] = self._analysis.referents(heads[named])
        names = replaced(wording.texts[:], named, self._analysis.names(heads[named], referents[named]))
        return Phrases(heads, wording, names, referents, self._kinds(heads))

    def _kinds(self, rows: Ints) -> Column:
        """A phrase that the rules mark as both, such as "until here", is a time."""
        marks = self._analysis.marks
        codes = np.select([rows == NONE, marks["when"][rows], marks["where"][rows]], [0, 1, 2])
        return Column(codes, ["", "time", "place"])
