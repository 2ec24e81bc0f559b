"""The run of words that is shown for a word."""

from collections.abc import Callable

import numpy as np

from udq.table.arrays import NONE, Ints, Mask, mask_of, offsets
from udq.table.batch import Batch
from udq.table.pairs import Pairs

Spans = Callable[[Ints, Ints], tuple[Ints, Ints]]

_OUTSIDE = ("case", "cc", "cc:preconj", "conj", "parataxis", "discourse", "vocative", "list")
_OF_THE_CLAUSE = ("nsubj", "csubj", "cop", "aux", "mark", "advcl", "obl", "expl", "dislocated")
_ASIDES = ("appos", "acl", "acl:relcl", "advcl", "parataxis", "dep", "nmod")
_BRACKETS = {"(": ")", "[": "]", "<": ">", "{": "}", "“": "”", '"': '"', "``": "''"}


def phrase_spans(batch: Batch, words: Ints, predicates: Ints, names: tuple[Ints, Ints]) -> tuple[Ints, Ints]:
    """The first and last row of each word's phrase.

    It stops before the word's preposition or 's, its other conjuncts, and whatever holds its predicate,
    which may be NONE. `names` has the span of each word's name.
    """
    lowest, highest = batch.subtrees
    owner, child = batch.children.join(words)
    word, predicate = words[owner], predicates[owner]
    name_first, name_last = names
    in_name = (name_first[owner] <= child) & (child <= name_last[owner])
    is_outside = batch["deprel"].isin(*_OUTSIDE)[child] & ~in_name
    is_outside |= (lowest[child] <= predicate) & (predicate <= highest[child])
    is_outside |= _belongs_to_clause(batch)[child] & ~((predicate != NONE) & _is_under(batch, word, predicate))

    first, last = lowest[words], highest[words]
    left, right = is_outside & (child < word), is_outside & (child > word)
    np.maximum.at(first, owner[left], np.minimum(highest[child] + 1, word)[left])
    np.minimum.at(last, owner[right], np.maximum(lowest[child] - 1, word)[right])
    first = np.where((first <= predicates) & (predicates < words), predicates + 1, first)
    last = np.where((words < predicates) & (predicates <= last), predicates - 1, last)
    return _trimmed(batch, words, first, last)


def with_conjuncts(
    batch: Batch, conjuncts: Pairs, spans: Spans, words: Ints, predicates: Ints, *, without_asides: bool = False
) -> tuple[Ints, Ints]:
    """Whole phrases, as they move to another place. An aside is what follows a comma or bracket."""
    owner, conjunct = conjuncts.join(words)
    is_near = ~((words[owner] < predicates[owner]) & (predicates[owner] <= conjunct))
    final = words.copy()
    np.maximum.at(final, owner[is_near], conjunct[is_near])
    first, last, end = spans(words, predicates)[0], spans(final, predicates)[1], batch.subtrees[1][words]
    last = np.where((batch.head[words] == predicates) & ~batch["deprel"].isin("case")[end], end, last)
    # The "neither" of "neither Ann nor Bo", and the "not" of "a not very rapid growth", which parsers give to the noun.
    before = np.maximum(first - 1, 0)
    is_not = batch["word"].isin("not")[before] & batch["deprel"].isin("amod")[words]
    is_correlative = batch["word"].isin("neither", "either", "both")[before] & (batch.head[before] == words)
    first = np.where((is_not | is_correlative) & (batch.sentence[before] == batch.sentence[words]), before, first)
    if without_asides:
        last = np.minimum(last, _next_aside(batch)[final + 1] - 1)
    return _trimmed(batch, words, first, last)


def subtree_spans(batch: Batch, words: Ints) -> tuple[Ints, Ints]:
    """Each word with all that depends on it."""
    return _trimmed(batch, words, batch.subtrees[0][words], batch.subtrees[1][words])


def _next_aside(batch: Batch) -> Ints:
    """For each row, where the next aside starts."""
    lowest, rows = batch.subtrees[0], np.arange(len(batch) + 1)
    is_mark = batch["form"].isin(",", "(", "[", ";", ":", "--", "\N{EM DASH}")
    is_aside = batch["deprel"].isin(*_ASIDES) & (is_mark[lowest] | is_mark[lowest - 1]) & ~batch["upos"].isin("NUM")
    return _least_ahead(np.where(mask_of(lowest[is_aside], len(rows)), rows, len(batch)))


def _least_ahead(values: Ints) -> Ints:
    """For each place, the least value from there on."""
    return np.minimum.accumulate(values[::-1])[::-1]


def _is_under(batch: Batch, words: Ints, predicates: Ints) -> Mask:
    lowest, highest = batch.subtrees
    return (lowest[predicates] <= lowest[words]) & (highest[words] <= highest[predicates])


def _belongs_to_clause(batch: Batch) -> Mask:
    """In "Lotus is a firm that IBM bought", the tree hangs "Lotus is" on "firm"."""
    copulas = np.flatnonzero(batch["deprel"].isin("cop") & (batch.head != NONE))
    has_copula = mask_of(batch.head[copulas], len(batch) + 1)
    return has_copula[batch.head] & batch["deprel"].where(lambda label: label.partition(":")[0] in _OF_THE_CLAUSE)


def _trimmed(batch: Batch, words: Ints, first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Without punctuation at the ends, except a bracket or quote whose partner is inside."""
    rows = np.arange(len(batch))
    is_mark = batch["deprel"].isin("punct") | ~batch.is_word
    next_word = _least_ahead(np.where(is_mark, len(rows), rows))
    previous_word = np.maximum.accumulate(np.where(is_mark, NONE, rows))
    start, stop = np.minimum(next_word[first], words), np.maximum(previous_word[last], words)
    return with_partners(batch, start, stop, first, last)


def with_partners(batch: Batch, start: Ints, stop: Ints, first: Ints, last: Ints) -> tuple[Ints, Ints]:
    """Runs of words, each with the bracket or quote next to it that pairs with one inside, within these limits."""
    form = batch["form"]
    is_stop = form.isin(",", ".", "?", "!")
    for opening, closing in _BRACKETS.items():
        opens, closes = form.isin(opening), form.isin(closing)
        if not (opens.any() or closes.any()):
            continue
        before = offsets(opens.astype(np.int64) - (closes & ~opens))
        unclosed = before[stop + 1] - before[start]
        if opening == closing:
            lacks_closing = lacks_opening = unclosed % 2 == 1
        else:
            lacks_closing, lacks_opening = unclosed > 0, unclosed < 0
        # American style puts a comma or full stop before the closing quote.
        partner = np.minimum(stop + 1 + is_stop[np.minimum(stop + 1, last)], last)
        closed = lacks_closing & (stop < last) & closes[partner]
        stop = np.where(closed, partner, stop)
        start = start - (lacks_opening & ~closed & (start > first) & opens[start - 1])
    return start, stop
