"""Punctuation marks: they head nothing, and belong to the phrase that they set off."""

import numpy as np

from udq.reading.editor import TreeEditor
from udq.table.arrays import NONE, Ints, Mask, extents, offsets

_PUNCTUATION = r"^[\p{P}<>`--[%&#§@]]+$"
_BRACKETS_AND_QUOTES = tuple('<>()[]{}"')
_PAIRS = ((("(", "[", "{", "<"), (")", "]", "}", ">")), (("“", "``"), ("”", "''")))


def looks_like_mark(tree: TreeEditor) -> Mask:
    return tree.batch["form"].search(_PUNCTUATION) & tree.scope


def attach_final_names(tree: TreeEditor) -> None:
    """Where "Inc." ends a sentence, spaCy takes it for the full stop. The word before the name shows its place."""
    names = np.flatnonzero(tree.labelled("punct") & tree.tagged("PROPN") & tree.follows_head & ~looks_like_mark(tree))
    if not len(names):
        return
    first = extents(tree.head)[0][names]
    is_bare = ~tree.has_child(tree.scope)
    for label, opens, head in (
        ("pobj", tree.labelled("prep", "agent") & is_bare, first - 1),
        ("conj", tree.labelled("cc") & tree.follows_head, tree.head[first - 1]),
        ("appos", tree.spelled(",") & tree.after(tree.tagged("PROPN", "NOUN")), first - 2),
    ):
        fits = tree.after(opens)[first]
        tree.head[names[fits]] = head[fits]
        tree.relabel(names[fits], label)


def demote_marks(tree: TreeEditor) -> None:
    """A mark that heads a phrase hands it to a word of that phrase, and a stray one to its own head."""
    is_mark = tree.tagged("PUNCT") | looks_like_mark(tree) | tree.labelled("punct")
    if tree.under(is_mark).any():
        tree.lift_children(tree.labelled("punct"))
        holds_word = ~is_mark | tree.has_child(~is_mark)
        content = tree.tagged("VERB", "PROPN", "NOUN")
        among = tree.under(is_mark)
        heirs = tree.best_child(among & content & ~is_mark, among & ~is_mark, among & holds_word)
        tree.relabel(tree.promote(is_mark, heirs), "punct")
        tree.lift_children(is_mark)
    tree.relabel(tree.spelled(*_BRACKETS_AND_QUOTES) & (tree.head != NONE), "punct")


def attach_marks(tree: TreeEditor) -> None:
    """A mark goes to the largest phrase that ends or starts at it, and of two, to the one further from their head.

    A pair of brackets goes to what it encloses. Only phrases without gaps are considered, so no arcs cross.
    """
    is_mark = tree.labelled("punct")
    marks = np.flatnonzero(is_mark)
    if not len(marks):
        return
    # From here on, words are numbered without the marks.
    is_word = tree.scope & ~is_mark
    words, number = np.flatnonzero(is_word), offsets(is_word)
    parent = np.where(tree.head[words] == NONE, NONE, number[tree.head[words]])
    first, last = _gapless_extents(parent)
    sentence, sentence_of_word = tree.batch.sentence[marks], np.append(tree.batch.sentence[words], NONE)
    left, right = number[marks] - 1, number[marks]
    has_left, has_right = sentence_of_word[left] == sentence, sentence_of_word[right] == sentence

    opens, closes, partner = _pairs(tree, marks)
    opens &= has_right
    closes &= has_left
    low = np.where(closes, right[partner], 0)
    high = np.where(opens, right[partner], len(words))
    ended = _climb(parent, last, np.where(has_left, left, right), low, high)
    started = _climb(parent, first, np.where(has_right, right, left), low, high)
    goes_left = (parent[ended] > left) & (last[ended] == left)
    goes_left |= first[started] != right
    goes_left = (goes_left | closes | ~has_right) & has_left & ~opens
    heads = np.where(goes_left, ended, started)
    tree.head[marks] = words[_nested(heads, left, left + sentence, len(words))]


def _gapless_extents(parent: Ints) -> tuple[Ints, Ints]:
    """The first and last word of each phrase, or NONE if it has a gap."""
    first, last, size = np.arange(len(parent)), np.arange(len(parent)), np.ones(len(parent), np.int64)
    ancestor = parent.copy()
    below = np.flatnonzero(ancestor != NONE)
    while len(below):
        above = ancestor.take(below)
        np.minimum.at(first, above, first.take(below))
        np.maximum.at(last, above, last.take(below))
        np.add.at(size, above, size.take(below))
        ancestor[below] = further = ancestor.take(above)
        below = below[further != NONE]
    has_gap = last - first >= size
    first[has_gap] = last[has_gap] = NONE
    return first, last


def _climb(parent: Ints, edge: Ints, words: Ints, low: Ints, high: Ints) -> Ints:
    """For each word, the highest head from `low` to before `high` of a phrase with that word at its edge."""
    best, current, climbing = words.copy(), words, np.arange(len(words))
    while len(climbing):
        current = parent[current]
        at_edge = edge[current] == words[climbing]
        goes_on = (at_edge | (edge[current] == NONE)) & (low[climbing] <= current) & (current < high[climbing])
        best[climbing[goes_on & at_edge]] = current[goes_on & at_edge]
        current, climbing = current[goes_on], climbing[goes_on]
    return best


def _pairs(tree: TreeEditor, marks: Ints) -> tuple[Mask, Mask, Ints]:
    """The marks that open and that close a pair, and the index of each one's partner."""
    form, sentence = tree.batch["form"][marks], tree.batch.sentence[marks]
    is_quote = form.isin('"')
    quotes_before = offsets(is_quote)
    is_even = (quotes_before[:-1] - quotes_before[sentence.searchsorted(sentence)]) % 2 == 0
    kinds = [(form.isin(*opening), form.isin(*closing)) for opening, closing in _PAIRS]
    index = np.arange(len(marks))
    partner = index.copy()
    for opening, closing in [*kinds, (is_quote & is_even, is_quote & ~is_even)]:
        # In the order of their depth, the two of a pair are neighbours.
        both = np.flatnonzero(opening | closing)
        depth = np.cumsum(np.where(opening[both], 1, -1)) + closing[both]
        both = both[np.argsort(depth, kind="stable")]
        one, other = both[:-1], both[1:]
        paired = opening[one] & closing[other] & (sentence[one] == sentence[other]) & (one < other)
        partner[one[paired]], partner[other[paired]] = other[paired], one[paired]
    return partner > index, partner < index, partner


def _nested(heads: Ints, left: Ints, run: Ints, size: int) -> Ints:
    """Where the arcs of two marks in a run would cross, the earlier mark takes the later one's head."""
    # Arcs nest if their heads move leftwards from the word before the run, and then come in from the far right.
    order = run * size + (left - heads) % size
    nested: Ints = (left - np.minimum.accumulate(order[::-1])[::-1]) % size
    return nested
