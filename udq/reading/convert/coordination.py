"""Conjuncts and conjunctions."""

import numpy as np

from udq.reading.editor import TreeEditor
from udq.table.arrays import NONE, follow


def attach_conjunctions(tree: TreeEditor) -> None:
    """A conjunction or comma belongs to the conjunct after it."""
    is_conjunct = tree.labelled("conj")
    rows = np.flatnonzero(tree.under(tree.has_child(is_conjunct)) & tree.follows_head)
    siblings = rows[np.argsort(tree.head[rows], kind="stable")]
    has_next = np.diff(tree.head[siblings], append=NONE) == 0
    joins = (tree.labelled("cc") | (tree.labelled("punct") & tree.batch["form"].isin(",", ";")))[siblings]
    following = siblings[follow(np.arange(len(siblings)) + (has_next & joins))]
    moved = joins & is_conjunct[following]
    tree.head[siblings[moved]] = following[moved]


def name_rejected_conjuncts(tree: TreeEditor) -> None:
    """In "shares rather than bonds", spaCy makes the second noun an object of the conjunction."""
    conjuncts = tree.labelled("pobj", "pcomp") & tree.under(tree.labelled("cc") & tree.follows_head)
    tree.head[conjuncts] = tree.head[tree.head[conjuncts]]
    tree.relabel(conjuncts, "conj")


def flatten_conjuncts(tree: TreeEditor) -> None:
    is_conjunct = tree.labelled("conj")
    tree.lift_children(is_conjunct, staying=~is_conjunct)
