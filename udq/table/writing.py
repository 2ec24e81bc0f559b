"""Where each word stands in the text of its sentence."""

from itertools import pairwise

import numpy as np
import polars as pl

from udq.table.arrays import Ints, Mask, offsets, ranges
from udq.table.batch import Batch, item_value
from udq.table.column import Column

_WHITE_SPACE = [code for code in range(0x3001) if chr(code).isspace()]


class Writing:
    """Phrases are cut from `# text`. Where that is missing or is not the words, SpaceAfter rebuilds it."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        written, self._token_start, glued = _written_forms(batch)
        letters = written.map(_without_spaces)
        comments = batch.store.comment("text", batch.stored_sentences)
        texts = [comment or "" for comment in comments]
        expected = _by_sentence(batch, letters)
        if unusable := [n for n, text in enumerate(texts) if _without_spaces(text) != expected[n]]:
            spaced = written.map(lambda form: form and f"{form} ").put(glued, written[glued])
            rebuilt = _by_sentence(batch, spaced)
            for n in unusable:
                texts[n] = rebuilt[n].strip()
        self.aligned = pl.Series(texts, dtype=pl.String)
        """Each sentence's text that `characters` counts in."""
        self.text = pl.Series([comment or text for comment, text in zip(comments, texts, strict=True)])
        self._letters_before = offsets(letters.numbers(len))
        self._text_start = offsets(np.array([len(text) for text in texts], np.int64))
        code_points = np.frombuffer("".join([*texts, "."]).encode("utf-32-le"), np.uint32)
        self._letter_at = np.flatnonzero(~np.isin(code_points, _WHITE_SPACE, kind="table"))

    def characters(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """Where these runs of words start and stop in the `aligned` text."""
        origin = self._text_start[self._batch.sentence[first]]
        start = self._letter_at[self._letters_before[self._token_start[first]]]
        stop = self._letter_at[self._letters_before[last + 1] - 1] + 1
        is_blank = self._letters_before[self._token_start[first]] == self._letters_before[last + 1]
        return np.where(is_blank, 0, start - origin), np.where(is_blank, 0, stop - origin)

    def phrases(self, first: Ints, last: Ints) -> pl.Series:
        """The text of these runs of words. A single word is its form, even inside a contraction."""
        start, stop = self.characters(first, last)
        texts = self.aligned.gather(self._batch.sentence[first])
        phrases = texts.str.slice(pl.lit(pl.Series(start)), pl.lit(pl.Series(stop - start)))
        return phrases.zip_with(pl.Series(first < last), self._batch["form"].to_series().gather(first))


def _written_forms(batch: Batch) -> tuple[Column, Ints, Mask]:
    """What each row adds to the text, the row at which that starts, and whether no space follows.

    The words of "IBM's" each add their own letters. Those of French "du" cannot, so the first adds them all.
    """
    written = batch["form"].put(~batch.is_word, "")
    glued = batch["misc"].where(_has_no_space_after)
    tokens = batch.store.tokens(batch.stored_words)
    words = np.flatnonzero(batch.is_word)
    first = words.searchsorted(tokens.first)
    stop = first + tokens.last_id - batch.id[tokens.first] + 1
    owner, members = ranges(first, stop)
    members = words[members]
    spelled = pl.DataFrame({"token": owner, "form": written.to_series().gather(members)})
    spelled = spelled.group_by("token", maintain_order=True).agg(pl.col("form").str.join(""))
    fused = (spelled["form"] != tokens.form.to_series()).to_numpy()

    token_start = np.arange(len(batch))
    token_start[members[fused[owner]]] = tokens.first[owner[fused[owner]]]
    written = written.put(members[fused[owner]], "").put(tokens.first[fused], tokens.form[fused])
    glued[members] = True
    glued[token_start[words[stop - 1]]] = tokens.misc.where(_has_no_space_after)
    return written, token_start, glued


def _by_sentence(batch: Batch, pieces: Column) -> list[str]:
    joined = pieces.to_series().str.join("").item()
    bounds = offsets(pieces.numbers(len))[batch.starts].tolist()
    return [joined[start:stop] for start, stop in pairwise(bounds)]


def _has_no_space_after(misc: str) -> bool:
    return item_value(misc, "SpaceAfter") == "No"


def _without_spaces(text: str) -> str:
    return "".join(text.split())
