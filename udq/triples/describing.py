"""The words, names and qualifiers of the tuples in a batch."""

from dataclasses import dataclass

import numpy as np

from udq.frames.tables import SCORE_DIGITS
from udq.lazy import lazy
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
from udq.triples.wording import Wording, gathered, joined, linked, phrase_words, regrouped, with_antecedents, worded

_VIA = {
    drafts.APPOSITION: "apposition",
    drafts.TITLE: "title",
    drafts.POSSESSIVE: "possessive",
    drafts.CAPTURED: "pattern",
}
_NAMELESS = ("VERB", "AUX", "NUM", "SYM", "ADJ", "ADV", "ADP")
"""The lemma of a clause, an amount or a comparison would not tell it from others."""
_CONTRACTED = {"ca": "can", "wo": "will", "sha": "shall", "'ll": "will", "'d": "would"}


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
        self.anchor, self._kind, self._marked = (found.matches.get(name) for name in (ANCHOR, KIND, MARKED))
        self._is_clause: Mask = self._kind == drafts.CLAUSE
        self._is_stated: Mask = self._is_clause | (self._kind == drafts.NOMINAL) | (self._kind == drafts.CAPTURED)
        self._by_pattern = bool(found.shape.captures)
        self._stated = np.where(self._is_stated, self.anchor, NONE)

    @lazy
    def subject(self) -> Phrases:
        return self._phrases(self.found.matches.get(SUBJECT), self.anchor)

    @lazy
    def object(self) -> Phrases:
        return self._phrases(self.found.matches.get(OBJECT), self.anchor)

    @lazy
    def relation(self) -> Wording:
        words = Pairs.union([self._relation_words, self._middle_words])
        found = joined(worded(self._batch, words, self._size, without_quotes=True), self._preposition)
        labels = [layout_of(query).label for query in self.found.shape.queries] if self._by_pattern else [""]
        implied = Column(self.found.matches[PATTERN], labels) if self._by_pattern else Column.filled(self._size, "be")
        implied = implied.put(self._kind == drafts.POSSESSIVE, "has")
        wordless = np.flatnonzero(found.first == NONE)
        return found._replace(texts=replaced(found.texts, wordless, implied[wordless].to_list()))

    @lazy
    def extras(self) -> tuple[Ints, Phrases]:
        """Each with its preposition, and before them, their tuples."""
        slots = self._captured_extras() if self._by_pattern else self._linked_extras()
        slots = slots.where(slots.targets != self.object.heads[slots.sources])
        owner, marked = slots.sources, slots.targets
        found = self._phrases(self._analysis.standing_for[marked], self.anchor[owner], whole=not self._by_pattern)
        own = with_own_preposition(self._analysis, with_shared_preposition(self._analysis, marked), self.anchor[owner])
        lead_in = worded(self._batch, linked(self._links["lead_in"], own), len(marked))
        return owner, Phrases(
            found.heads, joined(lead_in, found.wording), found.names, found.referents, self._kinds(marked)
        )

    @lazy
    def via(self) -> Column:
        via = self._analysis.at("via", self.anchor)
        via = via.put(self._is_clause & ~via.isin("active", "passive"), "copula")
        for kind, name in _VIA.items():
            via = via.put(self._kind == kind, name)
        return via

    @lazy
    def middle(self) -> Phrases:
        """The first phrase inside the relation."""
        return self._phrases(self.found.matches.get(MIDDLE), self.anchor)

    @lazy
    def prepositions(self) -> tuple[Column, Column]:
        """Those of the middle and of the object."""
        inner = self._worded(linked(self._links["lead_in"], self._first_middle))
        return Column.of(inner.texts).map(str.lower), Column.of(self._preposition.texts).map(str.lower)

    @lazy
    def qualifiers(self) -> dict[str, Cells]:
        marks, conditions = self._analysis.marks, linked(self._links["condition"], self._stated)
        clauses = self._with_lead_in(conditions.targets, np.full(len(conditions), NONE))
        return {
            "negated": Cells(marks["negated"][self.anchor] & self._is_stated),
            "modality": Cells.or_null(Column.of(self._worded(self._modal_words).texts).map(_spelled_out)),
            "condition": self._listed(conditions.sources, worded(self._batch, clauses, len(conditions)).texts),
            "question": Cells(marks["asked"][self.anchor] & self._is_stated),
            "attribution": self._attribution(),
        }

    @lazy
    def is_bare_noun(self) -> Mask:
        """A noun is no relation by itself. The style compact gives it the "of" that makes it one."""
        return np.asarray(
            (self._kind == drafts.NOMINAL) & ~mask_of(self._links["joins"].sources, len(self._batch))[self.anchor]
        )

    @lazy
    def shows_negation(self) -> Mask:
        return np.asarray(self._is_clause & self._analysis.marks["says_no"][self.anchor])

    @lazy
    def shows_modality(self) -> Mask:
        """Whether the relation has all its words."""
        modal = self._modal_words
        hidden = modal.sources[~self._relation_words.contains(modal.sources, modal.targets)]
        return ~mask_of(hidden, self._size)

    @property
    def confidence(self) -> Cells:
        return Cells(self.found.matches.get(CONFIDENCE) / 10**SCORE_DIGITS)

    @lazy
    def _relation_words(self) -> Pairs:
        is_end = (self.anchor == self.object.heads) | (self.anchor == self.subject.heads)
        is_word = (self._kind == drafts.CAPTURED) & ~is_end
        said = linked(self._links["says"], np.where(self._is_clause | is_word, self.anchor, NONE))
        has_none = ~mask_of(said.sources, self._size)
        alone = np.flatnonzero(self._is_stated & has_none & ~is_end)
        joining = linked(self._links["joins"], np.where(self._kind == drafts.NOMINAL, self.anchor, NONE))
        return Pairs.union([said, joining, Pairs.of(alone, self.anchor[alone])])

    @lazy
    def _modal_words(self) -> Pairs:
        return linked(self._links["modal"], self._stated)

    @lazy
    def _preposition(self) -> Wording:
        return self._worded(linked(self._links["lead_in"], self._marked))

    @lazy
    def _middles(self) -> Pairs:
        """The phrases inside each relation, by their first conjuncts."""
        slot = first_conjuncts(self._links["splits"], self._marked)
        return linked(self._links["middle"], np.where(self.found.matches.get(MIDDLE) == NONE, NONE, slot))

    @lazy
    def _first_middle(self) -> Ints:
        return self._middles.first_targets(self._size)

    @lazy
    def _middle_words(self) -> Pairs:
        middles = self._middles
        others = middles.where(middles.targets != self._first_middle[middles.sources])
        found = Pairs.union(
            [
                linked(self._links["lead_in"], self._first_middle),
                phrase_words(self._analysis, self.found.matches.get(MIDDLE), self.anchor),
                regrouped(self._with_lead_in(others.targets, self.anchor[others.sources]), others.sources),
            ]
        )
        return found.where(found.targets < self._batch.subtrees[0][self._marked[found.sources]])

    @lazy
    def verbs(self) -> Column:
        verbs = self._analysis.phrasal_verbs(self.anchor).map(lambda verb: verb.replace("_", " "))
        is_word = (self._kind == drafts.CAPTURED) & (self.relation.first != NONE)
        is_label = (self._kind == drafts.CAPTURED) & ~is_word
        verbs = verbs.put(self.via.isin("copula", "apposition", "title"), "be").put(
            self._kind == drafts.POSSESSIVE, "have"
        )
        is_lemma = is_word & ~self._analysis.marks["clause"][self.anchor]
        verbs = verbs.put(is_lemma, self._batch["base"][self.anchor[is_lemma]])
        return verbs.put(is_label, Column.of(self.relation.texts)[is_label])

    def _attribution(self) -> Cells:
        sources = linked(self._links["source"], self._stated)
        reporters, index = np.unique(sources.targets, return_inverse=True)
        speakers = linked(self._links["speaker"], reporters)
        anchors = np.where(speakers.targets == reporters[speakers.sources], NONE, reporters[speakers.sources])
        named = regrouped(phrase_words(self._analysis, speakers.targets, anchors, whole=True), speakers.sources)
        words = Pairs.union([named, linked(self._links["credit"], reporters)])
        return self._listed(
            sources.sources, Column.of(worded(self._batch, words, len(reporters)).texts)[index].to_list()
        )

    def _linked_extras(self) -> Pairs:
        """A noun may be both an event and what a copula says."""
        kinds = ("extra", self._is_clause), ("circumstance", self._kind == drafts.NOMINAL)
        return Pairs.union(linked(self._links[name], np.where(is_own, self.anchor, NONE)) for name, is_own in kinds)

    def _captured_extras(self) -> Pairs:
        found = []
        for number, query in enumerate(self.found.shape.queries):
            for name in set(query.captures) - set(layout_of(query)[:3]):
                rows = self.found.rows(name)
                own = np.flatnonzero((self.found.matches[PATTERN] == number) & (rows != NONE))
                found.append(Pairs.of(own, rows[own]))
        return Pairs.union(found)

    def _listed(self, owners: Ints, texts: list[str]) -> Cells:
        return Cells.or_null(Column.of(gathered(owners, texts, self._size, ", ")))

    def _with_lead_in(self, heads: Ints, anchors: Ints) -> Pairs:
        return Pairs.union(
            [phrase_words(self._analysis, heads, anchors, whole=True), linked(self._links["lead_in"], heads)]
        )

    def _worded(self, words: Pairs) -> Wording:
        return worded(self._batch, words, self._size)

    def _phrases(self, heads: Ints, anchors: Ints, *, whole: bool = False) -> Phrases:
        words = phrase_words(self._analysis, heads, anchors, whole=whole)
        wording = with_antecedents(self._analysis, heads, words, worded(self._batch, words, len(heads)))
        has_name = (heads != NONE) & ~self._batch["upos"].isin(*_NAMELESS)[heads]
        has_name &= ~self._analysis.marks["needs_modifiers"][heads] & ~is_whole_clause(self._analysis, heads, anchors)
        unsplit = self._links["splits"].sources
        unsplit = unsplit if whole else np.setdiff1d(unsplit, splits(self._analysis).sources)
        has_name &= ~mask_of(unsplit, len(self._batch))[heads]
        named, referents = np.flatnonzero(has_name), np.full(len(heads), NONE)
        referents[named] = self._analysis.referents(heads[named])
        names = replaced(wording.texts[:], named, self._analysis.names(heads[named], referents[named]))
        return Phrases(heads, wording, names, referents, self._kinds(heads))

    def _kinds(self, rows: Ints) -> Column:
        marks = self._analysis.marks
        return Column(np.where(rows == NONE, 0, marks["when"][rows] + 2 * marks["where"][rows]), ["", "time", "place"])


def _spelled_out(modality: str) -> str:
    words = modality.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'").split()
    return " ".join(_CONTRACTED.get(word.lower(), word) for word in words)
