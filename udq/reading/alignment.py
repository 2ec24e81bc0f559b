"""Finds a sentence's words in its text."""

from itertools import pairwise

import numpy as np

from udq.reading.store import Tokens
from udq.table.arrays import Ints, offsets, ranges
from udq.table.batch import Batch, item_value
from udq.table.column import Column
from udq.table.writing import Writing

# By code point, up to the first one after the last kind of space.
_IS_LETTER = np.array([not chr(code).isspace() for code in range(0x3002)])


def align(batch: Batch, tokens: Tokens) -> Writing:
    """Phrases are cut from `# text`. Where that is missing or is not the words, SpaceAfter rebuilds it."""
    written, token_start = _written_forms(batch, tokens)
    # Few forms have a space in them, so one look at them all mostly spares a look at each.
    letters = written.map(_without_spaces) if len("".join([".", *written.values, "."]).split()) > 1 else written
    letters_before = offsets(letters.numbers(len))
    texts = [comment or "" for comment in batch.comment("text", np.arange(batch.sentence_count))]
    expected = _by_sentence(batch, letters, letters_before)
    unaligned = {n: text for n, text in enumerate(texts) if _without_spaces(text) != expected[n]}
    if unaligned:
        rebuilt = _rebuilt_texts(batch, tokens, written, token_start)
        texts = [rebuilt[n] if n in unaligned else text for n, text in enumerate(texts)]
    text = "".join(texts)
    code_points = np.frombuffer(f"{text}.".encode("utf-32-le"), np.uint32)
    letter_at = np.flatnonzero(_IS_LETTER.take(code_points, mode="clip"))
    given = {n: text for n, text in unaligned.items() if text}
    return Writing(text, letter_at[letters_before], token_start, batch.starts, given)


def _written_forms(batch: Batch, tokens: Tokens) -> tuple[Column, Ints]:
    """What each row adds to the text, and the row at which that starts.

    The words of "IBM's" each add their own letters. Those of French "du" cannot, so the first adds them all.
    """
    written, token_start = batch["form"], np.arange(len(batch))
    if not batch.is_word.all():
        written = written.put(~batch.is_word, "")
    owner, members = _members(batch, tokens)
    spelled = [""] * len(tokens.first)
    for token, form in zip(owner.tolist(), written[members].to_list(), strict=True):
        spelled[token] += form
    fused = np.array([own != form for own, form in zip(spelled, tokens.form.to_list(), strict=True)], bool)
    if fused.any():
        token_start[members[fused[owner]]] = tokens.first[owner[fused[owner]]]
        written = written.put(members[fused[owner]], "").put(tokens.first[fused], tokens.form[fused])
    return written, token_start


def _rebuilt_texts(batch: Batch, tokens: Tokens, written: Column, token_start: Ints) -> list[str]:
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
    joined = "".join(pieces.to_list())
    return [joined[start:stop] for start, stop in pairwise(letters_before[batch.starts].tolist())]


def _has_no_space_after(misc: str) -> bool:
    return item_value(misc, "SpaceAfter") == "No"


def _without_spaces(text: str) -> str:
    return "".join(text.split())
