"""Tuples as rows of word numbers, before they have any text."""

from collections.abc import Iterator

import numpy as np

from udq.engine.bindings import SENTENCE, Bindings
from udq.frames.analysis import Analysis
from udq.frames.fillers import fillers
from udq.table.arrays import NONE, Ints, Mask, ranges
from udq.table.pairs import Pairs

ANCHOR, KIND, SUBJECT, OBJECT, MARKED, MIDDLE = "_ anchor", "_ kind", "_ subject", "_ object", "_ marked", "_ middle"
"""ANCHOR is the word that a tuple is about, and MARKED the one that has the object's preposition. MIDDLE is the
conjunct that stands for the first phrase inside the relation."""
CLAUSE, NOMINAL, APPOSITION, TITLE, POSSESSIVE, CAPTURED = range(6)

MAX_SPLITS = 30
"""A longer list stays whole, since two of them would give a tuple for each pair."""
_WORDLESS = {APPOSITION: "is_a", TITLE: "titled", POSSESSIVE: "owns"}


def drafts(analysis: Analysis) -> Bindings:
    """In corpus order."""
    found = Bindings.concat([_of_clauses(analysis), _of_nouns(analysis), *_without_words(analysis)])
    # In another language, the rules would miss a condition or a "perhaps", and assert too much.
    found = found.take(analysis.is_english[found[ANCHOR]] & (found[SUBJECT] != found[OBJECT]))
    return found.distinct([ANCHOR, KIND, SUBJECT, OBJECT, MIDDLE, MARKED])


def splits(analysis: Analysis) -> Pairs:
    links = analysis.links["splits"]
    return links.where(np.bincount(links.sources)[links.sources] < MAX_SPLITS)


def holds_anchor(analysis: Analysis, words: Ints, anchors: Ints) -> Mask:
    """Such a word is taken as a noun, without the clause and preposition that the tree may hang on it."""
    lowest, highest = analysis.batch.subtrees
    return np.asarray((lowest[words] <= anchors) & (anchors <= highest[words]) & ~analysis.marks["inserted"][anchors])


def is_whole_clause(analysis: Analysis, words: Ints, anchors: Ints) -> Mask:
    return analysis.marks["clause"][words] & ~holds_anchor(analysis, words, anchors)


def with_own_preposition(analysis: Analysis, words: Ints, anchors: Ints) -> Ints:
    """NONE for a word whose preposition is not the slot's: "lives in the house Bo built", "says Bo is in Oslo"."""
    is_foreign = holds_anchor(analysis, words, anchors) | analysis.marks["clause"][words]
    return np.where(is_foreign & (words != anchors), NONE, words)


def first_conjuncts(conjuncts: Pairs, words: Ints) -> Ints:
    start, stop = conjuncts.inverse.bounds(np.maximum(words, 0))
    return np.where((start < stop) & (words != NONE), np.append(conjuncts.inverse.targets, NONE)[start], words)


def _of_clauses(analysis: Analysis) -> Bindings:
    first = analysis.links["first"]
    table = _table(analysis, first.sources, CLAUSE)
    table, _ = _filled(analysis, table, SUBJECT, first.targets)
    table, slot = _joined(table, analysis.links["second"], table[ANCHOR])
    middle = analysis.links["middle"].first_targets(len(analysis.batch) + 1)[slot]
    table, marked = _filled(analysis, table.bind(MIDDLE, middle), OBJECT, slot)
    table = table.bind(MARKED, with_own_preposition(analysis, marked, table[ANCHOR]))
    return _filled(analysis, table, MIDDLE, table[MIDDLE])[0]


def _of_nouns(analysis: Analysis) -> Bindings:
    doer, done = analysis.links["doer"], analysis.links["done"]
    table = _table(analysis, np.union1d(doer.sources, done.sources), NOMINAL)
    table, subject = _joined(table, doer, table[ANCHOR])
    table, object_ = _joined(table.bind(SUBJECT, subject), done, table[ANCHOR])
    is_marked = analysis.marks["in_place_of_object"][object_] & (object_ != NONE)
    return table.bind(OBJECT, object_).bind(MARKED, np.where(is_marked, object_, NONE))


def _without_words(analysis: Analysis) -> Iterator[Bindings]:
    """Of the two ends, the one that hangs on the other is the anchor."""
    for kind, name in _WORDLESS.items():
        first, second = analysis.links[name].sources, analysis.links[name].targets
        table = _table(analysis, np.where(analysis.batch.head[first] == second, first, second), kind)
        table, _ = _filled(analysis, table.bind(OBJECT, second), SUBJECT, first)
        yield _filled(analysis, table, OBJECT, table[OBJECT])[0]


def _table(analysis: Analysis, anchors: Ints, kind: int) -> Bindings:
    return Bindings({SENTENCE: analysis.batch.sentence[anchors], ANCHOR: anchors, KIND: np.full(len(anchors), kind)})


def _joined(table: Bindings, links: Pairs, sources: Ints) -> tuple[Bindings, Ints]:
    """A row for each link, or one with NONE where there is none."""
    start, stop = links.bounds(sources)
    owner, index = ranges(start, np.maximum(stop, start + 1))
    return table.take(owner), np.where((start < stop)[owner], np.append(links.targets, NONE)[index], NONE)


def _filled(analysis: Analysis, table: Bindings, name: str, slots: Ints) -> tuple[Bindings, Ints]:
    """A row for each word that fills the slot, and the words that have their prepositions."""
    present, absent = np.flatnonzero(slots != NONE), np.flatnonzero(slots == NONE)
    anchors = table[ANCHOR][present]
    slot, rows, marked = fillers(anchors, slots[present], splits(analysis), analysis.standing_for, analysis.preposition)
    first = analysis.standing_for[slots[present[slot]]]
    kept = (rows == first) | ~is_whole_clause(analysis, first, anchors[slot])
    slot, rows, marked = slot[kept], rows[kept], marked[kept]
    order = np.concatenate([present[slot], absent])
    return table.take(order).bind(name, np.append(rows, slots[absent])), np.append(marked, slots[absent])
