"""Where each word stands in the text of its sentence."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from udq.table.arrays import Ints, distinct, mix
from udq.table.column import Column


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
        return list(map(self.unaligned.get, sentences.tolist(), self.aligned(sentences), strict=True))

    def pieces(self, forms: Column) -> Column:
        """Nearly every piece is a form without spaces, and perhaps one after it, so few have to be cut out.

        The form must be empty where a multiword token starts, which may be spelled otherwise.
        """
        rows, spare = np.arange(len(forms)), np.diff(self.offsets) - forms.numbers(len)
        is_plain = forms.where(lambda form: form.split() == [form])
        last = np.frombuffer(f".{self.text}".encode("utf-32-le"), np.uint32)[self.offsets[1:]]
        is_plain &= (spare == 0) | ((spare == 1) & (last == ord(" ")))
        kinds = np.where(is_plain, 2 * forms.codes + spare, -1 - rows)
        examples, codes = distinct(mix(np.zeros(1, np.uint64), kinds.view(np.uint64)))
        return Column.of(self._between(examples, examples + 1))[codes]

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
