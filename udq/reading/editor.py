"""Restructures many trees at once."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from udq.reading.batch import TextBatch
from udq.table.arrays import NONE, Ints, Mask, follow, lookup


class TreeEditor:
    """The heads, labels and tags of a batch while it is converted. Only rows in `scope` are ever selected."""

    def __init__(self, batch: TextBatch, scope: Mask) -> None:
        self.batch = batch
        self.scope = scope
        self.rows = np.arange(len(batch))
        self.head = batch.head.copy()
        self.deprel = batch["deprel"]
        self.upos = batch["upos"]

    def finish(self) -> TextBatch:
        return replace(self.batch, head=self.head, rewritten={"deprel": self.deprel, "upos": self.upos})

    def labelled(self, *labels: str) -> Mask:
        return self.deprel.isin(*labels) & self.scope

    def tagged(self, *tags: str) -> Mask:
        return self.upos.isin(*tags) & self.scope

    def under(self, heads: Mask) -> Mask:
        """The words whose head is one of these."""
        return np.append(heads, False)[self.head]

    def first_child(self, children: Mask) -> Ints:
        """For each word, its leftmost child among these, or NONE."""
        rows = np.flatnonzero(children & (self.head != NONE))
        return lookup(self.head[rows], rows, len(self.rows))

    def has_child(self, children: Mask) -> Mask:
        return self.first_child(children) >= 0

    def best_child(self, *preferences: Mask) -> Ints:
        """The first child of the first kind that a word has."""
        best = np.full(len(self.rows), NONE)
        for children in preferences:
            best = np.where(best == NONE, self.first_child(children), best)
        return best

    def relabel(self, words: Mask | Ints, label: str) -> None:
        self.deprel = self.deprel.put(words, label)

    def rename(self, names: Mapping[str, str]) -> None:
        renamed = self.deprel.map(lambda label: names.get(label, label))
        self.deprel = self.deprel.put(self.scope, renamed[self.scope])

    def promote(self, words: Mask, heirs: Ints) -> Ints:
        """Puts each word's heir, a child, in its place and the word under it. Returns the demoted words.

        The heir takes over the word's head, label and children. An heir may have an heir of its own.
        """
        demoted = np.flatnonzero(words & (heirs != NONE))
        heir = self.rows.copy()
        heir[demoted] = heirs[demoted]
        final = np.append(follow(heir), NONE)
        topmost = demoted[(self.head[demoted] == NONE) | (heir[self.head[demoted]] != demoted)]
        self.deprel = self.deprel.put(final[topmost], self.deprel[topmost])
        self.head[final[topmost]] = self.head[topmost]
        self.head[demoted] = demoted
        self.head = final[self.head]
        return demoted
