"""Where each word stands in the text of its sentence."""

from itertools import pairwise

import numpy as np
import polars as pl

from udq.table.arrays import Ints, offsets, ranges
from udq.table.batch import Batch, Tokens, item_value
from udq.table.column import Column

# By code point, up to the first one after the last kind of space.
_IS_LETTER = np.array([not chr(code).isspace() for code in range(0x3002)])


class Writing:
    """Phrases are cut from `# text`. Where that is missing or is not the words, SpaceAfter rebuilds it."""

    def __init__(self, batch: Batch) -> None:
        self._batch = batch
        written, self._token_start = _written_forms(batch)
        # Few forms have a space in them, so one look at them all mostly spares a look at each.
        letters = written.map(_without_spaces) if len("".join([".", *written.values, "."]).split()) > 1 else written
        self._letters_before = offsets(letters.numbers(len))
        comments = batch.store.comment("text", batch.stored_sentences)
        texts = [comment or "" for comment in comments]
        expected = _by_sentence(batch, letters, self._letters_before)
        if unusable := [n for n, text in enumerate(texts) if _without_spaces(text) != expected[n]]:
            for n, text in zip(unusable, _rebuilt_texts(batch.select(np.array(unusable))[0]), strict=True):
                texts[n] = text
        self.aligned = pl.Series(texts, dtype=pl.String)
        """Each sentence's text that `characters` counts in."""
        self.text = pl.Series([comment or text for comment, text in zip(comments, texts, strict=True)])
        self._text_start = offsets(np.fromiter(map(len, texts), np.int64))
        code_points = np.frombuffer("".join([*texts, "."]).encode("utf-32-le"), np.uint32)
        self._letter_at = np.flatnonzero(_IS_LETTER.take(code_points, mode="clip"))

    def characters(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """Where these runs of words start and stop in the `aligned` text."""
        origin = self._text_start[self._batch.sentence[first]]
        start = self._letter_at[self._letters_before[self._token_start[first]]]
        stop = self._letter_at[self._letters_before[last + 1] - 1] + 1
        is_blank = self._letters_before[self._token_start[first]] == self._letters_before[last + 1]
        return start - origin, np.where(is_blank, start, stop) - origin

    def phrases(self, first: Ints, last: Ints) -> pl.Series:
        """The text of these runs of words. A single word is its form, even inside a contraction."""
        start, stop = self.characters(first, last)
        texts = self.aligned.gather(self._batch.sentence[first])
        phrases = texts.str.slice(pl.lit(pl.Series(start)), pl.lit(pl.Series(stop - start)))
        return phrases.zip_with(pl.Series(first < last), self._batch["form"].to_series().gather(first))


def _written_forms(batch: Batch) -> tuple[Column, Ints]:
    """What each row adds to the text, and the row at which that starts.

    The words of "IBM's" each add their own letters. Those of French "du" cannot, so the first adds them all.
    """
    written, token_start = batch["form"], np.arange(len(batch))
    if not batch.is_word.all():
        written = written.put(~batch.is_word, "")
    tokens = batch.store.tokens(batch.stored_words)
    owner, members = _members(batch, tokens)
    spelled = [""] * len(tokens.first)
    for token, form in zip(owner.tolist(), written[members].to_list(), strict=True):
        spelled[token] += form
    fused = np.array([own != form for own, form in zip(spelled, tokens.form.to_list(), strict=True)], bool)
    if fused.any():
        token_start[members[fused[owner]]] = tokens.first[owner[fused[owner]]]
        written = written.put(members[fused[owner]], "").put(tokens.first[fused], tokens.form[fused])
    return written, token_start


def _rebuilt_texts(batch: Batch) -> list[str]:
    written, token_start = _written_forms(batch)
    tokens = batch.store.tokens(batch.stored_words)
    glued = batch["misc"].where(_has_no_space_after)
    glued[_members(batch, tokens)[1]] = True
    last = batch.word_at(tokens.first, tokens.last_id - batch.id[tokens.first])
    glued[token_start[last]] = tokens.misc.where(_has_no_space_after)
    spaced = written.map(lambda form: form and f"{form} ").put(glued, written[glued])
    return [text.strip() for text in _by_sentence(batch, spaced, offsets(spaced.numbers(len)))]


def _members(batch: Batch, tokens: Tokens) -> tuple[Ints, Ints]:
    """The words of multiword tokens, and before them, which token each is of."""
    owner, place = ranges(np.zeros_like(tokens.first), tokens.last_id - batch.id[tokens.first] + 1)
    return owner, batch.word_at(tokens.first[owner], place)


def _by_sentence(batch: Batch, pieces: Column, letters_before: Ints) -> list[str]:
    joined = pieces.to_series().str.join("").item()
    return [joined[start:stop] for start, stop in pairwise(letters_before[batch.starts].tolist())]


def _has_no_space_after(misc: str) -> bool:
    return item_value(misc, "SpaceAfter") == "No"


def _without_spaces(text: str) -> str:
    return "".join(text.split())
