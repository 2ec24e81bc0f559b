"""Restructures many trees at once."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

import numpy as np

from udq.reading.batch import TextBatch
from udq.table.arrays import NONE, Ints, Mask, follow, mask_of
from udq.table.column import Column


class TreeEditor:
    """The heads, labels and tags of a batch while it is converted. Only rows in `scope` are ever selected."""

    def __init__(self, batch: TextBatch, scope: Mask) -> None:
        self.batch = batch
        self.scope = scope
        self.rows = np.arange(len(batch))
        self.head = batch.head.copy()
        self.deprel = _copy(batch["deprel"])
        self.upos = _copy(batch["upos"])

    def finish(self) -> TextBatch:
        return replace(self.batch, head=self.head, rewritten={"deprel": self.deprel, "upos": self.upos})

    def labelled(self, *labels: str) -> Mask:
        return self.deprel.isin(*labels) & self.scope

    def tagged(self, *tags: str) -> Mask:
        return self.upos.isin(*tags) & self.scope

    def spelled(self, *words: str) -> Mask:
        return self.batch["word"].isin(*words) & self.scope

    def forms_of(self, *lemmas: str) -> Mask:
        return self.batch["base"].isin(*lemmas) & self.scope

    def after(self, words: Mask) -> Mask:
        """The words that directly follow one of these in their sentence."""
        return np.append(False, words[:-1] & self._has_next)

    def before(self, words: Mask) -> Mask:
        return np.append(words[1:] & self._has_next, False)

    @cached_property
    def _has_next(self) -> Mask:
        return ~mask_of(self.batch.starts[1:] - 1, len(self.rows))[:-1]

    @property
    def follows_head(self) -> Mask:
        follows: Mask = (self.rows > self.head) & (self.head != NONE)
        return follows

    @property
    def precedes_head(self) -> Mask:
        return self.rows < self.head

    def under(self, heads: Mask) -> Mask:
        """The words whose head is one of these."""
        return np.asarray(np.append(heads, False).take(self.head))

    def first_child(self, children: Mask) -> Ints:
        """For each word, its leftmost child among these, or NONE."""
        return self.best_child(children)

    def has_child(self, children: Mask) -> Mask:
        return mask_of(self.head[children], len(self.rows) + 1)[:-1]

    def best_child(self, *preferences: Mask) -> Ints:
        """The first child of the first kind that a word has."""
        best = np.full(len(self.rows) + 1, NONE)
        for children in reversed(preferences):
            rows = np.flatnonzero(children)
            best[self.head[rows]] = len(best)
            np.minimum.at(best, self.head[rows], rows)
        return best[:-1]

    def relabel(self, words: Mask | Ints, label: str) -> None:
        self.deprel = _overwrite(self.deprel, words, label)

    def retag(self, words: Mask | Ints, tag: str) -> None:
        self.upos = _overwrite(self.upos, words, tag)

    def copy_labels(self, sources: Ints, targets: Ints) -> None:
        self.deprel.codes[targets] = self.deprel.codes[sources]

    def rename(self, names: Mapping[str, str]) -> None:
        renamed = self.deprel.map(lambda label: names.get(label, label))
        self.deprel = renamed if self.scope.all() else self.deprel.put(self.scope, renamed[self.scope])

    def lift_children(self, words: Mask, staying: Mask | None = None) -> None:
        """Hands the children of these words to the nearest ancestor that is none of them, or else the root."""
        words = words & (self.head != NONE)
        moved = np.flatnonzero(self.under(words) if staying is None else self.under(words) & ~staying)
        if len(moved):
            self.head[moved] = follow(np.where(words, self.head, self.rows))[self.head[moved]]

    def promote(self, words: Mask, heirs: Ints, staying: Mask | None = None) -> Ints:
        """Puts each word's heir, a child, in its place and the word under it. Returns the demoted words.

        The heir takes over the word's head, label and children, except those `staying`. An heir may have
        an heir of its own.
        """
        demoted = np.flatnonzero(words & (heirs != NONE))
        if not len(demoted):
            return demoted
        final = np.append(self.rows, NONE)
        final[demoted] = heirs[demoted]
        topmost = demoted[final[self.head[demoted]] != demoted]
        _follow_from(final, demoted)
        new_head = final.take(self.head) if staying is None else np.where(staying, self.head, final.take(self.head))
        self.copy_labels(topmost, final[topmost])
        new_head[final[topmost]] = new_head[topmost]
        new_head[demoted] = final[demoted]
        self.head = new_head
        return demoted


def word_list(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def _follow_from(pointers: Ints, rows: Ints) -> None:
    """Like `follow`, in place, where only these rows point elsewhere."""
    while not np.array_equal(further := pointers[pointers[rows]], pointers[rows]):
        pointers[rows] = further


def _copy(column: Column) -> Column:
    return column.with_codes(column.codes.copy())


def _overwrite(column: Column, rows: Mask | Ints, value: str) -> Column:
    """In place, since a copy for each of the many small edits would cost more than all else."""
    if value not in column.values:
        column = Column(column.codes, [*column.values, value])
    column.codes[rows] = column.values.index(value)
    return column
