"""A sentence's lines, from its columns. The few that would come out otherwise are stored as they are."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from udq.table.arrays import Ints
from udq.table.column import Column

AS_ALIGNED = " "
"""The value of a comment that is the sentence's text. No real value has spaces at its ends."""
REWRITTEN = ("id", "upos", "head", "deprel")
"""The columns that a batch may have otherwise than the file."""


def spelled(
    comments: list[str], comment_starts: Ints, columns: Sequence[Column], tokens: Column, starts: Ints
) -> list[str]:
    """`tokens` has the line of the multiword token that comes before a word, if any."""
    lines = list(map("\t".join, zip(*(column.to_list() for column in columns), strict=True)))
    for row in np.flatnonzero(~tokens.isin("")).tolist():
        lines[row] = f"{tokens.at(row)}\n{lines[row]}"
    stretches = zip(pairwise(comment_starts.tolist()), pairwise(starts.tolist()), strict=True)
    return ["\n".join(comments[first:last] + lines[start:stop]) for (first, last), (start, stop) in stretches]
