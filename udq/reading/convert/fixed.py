"""Expressions of several words that act as one function word."""

import numpy as np

from udq.reading.editor import TreeEditor
from udq.table.arrays import NONE

# An expression, the labels by which spaCy shows that it acts as one word, and its label in UD.
_EXPRESSIONS = (
    ("as well as", ("cc",), "cc"),
    ("as well", ("advmod",), "advmod"),
    ("rather than", ("cc",), "cc"),
    ("so that", ("mark",), "mark"),
    ("of course", ("advmod", "prep", "intj"), "advmod"),
    ("kind of", ("advmod",), "advmod"),
    ("sort of", ("advmod",), "advmod"),
    ("more than", ("quantmod", "advmod"), "advmod"),
    ("less than", ("quantmod", "advmod"), "advmod"),
    ("up to", ("quantmod",), "advmod"),
)


def join_adverbs_and_conjunctions(tree: TreeEditor) -> None:
    for expression, old_labels, label in _EXPRESSIONS:
        first, *others = expression.split()
        rows = np.flatnonzero(tree.spelled(first)[: -len(others)])
        for distance, word in enumerate(others, 1):
            rows = rows[tree.batch["word"][rows + distance].isin(word)]
        rows = rows[np.diff(rows, append=len(tree.rows) + len(others)) > len(others)]
        words = rows[:, None] + np.arange(len(others) + 1)
        heads = tree.head[words]
        leaves_it = (heads < words[:, :1]) | (heads > words[:, -1:])
        head = np.where(leaves_it, heads, NONE).max(axis=1)
        is_unit = (~leaves_it | (heads == head[:, None])).all(axis=1) & (head != NONE)
        is_unit &= (leaves_it & tree.deprel[words].isin(*old_labels)).any(axis=1)
        words = words[is_unit]
        tree.head[words] = words[:, :1]
        tree.head[words[:, 0]] = head[is_unit]
        tree.relabel(words, "fixed")
        tree.relabel(words[:, 0], label)


def join_in_order(tree: TreeEditor) -> None:
    """The verb of "in order to sell" heads an adverbial clause."""
    is_in = tree.spelled("in") & tree.labelled("case") & (tree.head == tree.rows + 1)
    is_order = tree.spelled("order") & tree.after(is_in) & tree.labelled("prep")
    if not is_order.any():
        return
    order = tree.promote(is_order, tree.first_child(tree.labelled("acl") & tree.follows_head))
    tree.relabel(tree.head[order], "advcl")
    tree.relabel(order - 1, "mark")
    tree.relabel(order, "fixed")
    tree.head[order] = order - 1
