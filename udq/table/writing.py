"""Where each word stands in the text of its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from udq.table.arrays import Ints


@dataclass(frozen=True)
class Writing:
    text: str
    """The sentences of a batch, with nothing between them."""
    offsets: Ints
    """Where each row's piece of the text starts, and where the last ends. A piece includes the spaces after it."""
    token_start: Ints
    """The row that has each word's first letter. French "du" is two words, of which the first has all the letters."""
    starts: Ints
    """The first row of each sentence, and the end of the last."""
    unaligned: Mapping[int, str]
    """By sentence, each `# text` that does not spell its words."""

    def aligned(self, sentences: Ints) -> list[str]:
        """The texts that `characters` counts in."""
        return self._between(self.starts[sentences], self.starts[sentences + 1])

    def texts(self, sentences: Ints) -> list[str]:
        """Each sentence's `# text`, if it has one."""
        return list(map(self.unaligned.get, sentences.tolist(), self.aligned(sentences)))

    def pieces(self) -> list[str]:
        rows = np.arange(len(self.token_start))
        return self._between(rows, rows + 1)

    def phrases(self, first: Ints, last: Ints) -> list[str]:
        """The text of these runs of words."""
        return list(map(str.rstrip, self._between(self.token_start[first], last + 1)))

    def characters(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """Where these runs of words start and stop in their sentences."""
        origin = self.offsets[self.starts[self.starts.searchsorted(first, "right") - 1]]
        start = self.offsets[self.token_start[first]] - origin
        return start, start + np.fromiter(map(len, self.phrases(first, last)), np.int64, len(first))

    def _between(self, first: Ints, stop: Ints) -> list[str]:
        text = self.text
        return [text[a:b] for a, b in zip(self.offsets[first].tolist(), self.offsets[stop].tolist(), strict=True)]
