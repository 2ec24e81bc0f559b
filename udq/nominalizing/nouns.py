"""Chooses the noun of a verb or adjective, and the preposition of its object."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from udq.clauses.fluency import shares
from udq.lexicon.inflection import gerund
from udq.lexicon.nouns import nouns_of, readings
from udq.lexicon.spelling import spelled_like
from udq.lexicon.wording import Nominal, nominals
from udq.neural.masked import Gap, MaskedModel

DEFAULT_MASKED_MODEL = "answerdotai/ModernBERT-large"
# The weights of frequency. The model knows how common a word is, but not how often a noun names the deed of this verb,
# and still less whether a preposition marks the object.
NOUN_WEIGHT, PREPOSITION_WEIGHT = 0.3, 2.0
# "His say", "his go" and "his trial" are not what he says, goes or tries.
_WITHOUT_EVENT_NOUNS = {"say", "go", "tell", "try", "come", "make", "take", "put", "keep", "see", "ask", "bring", "set"}
_MAX_NOUNS, _MIN_SHARE = 5, 0.003


class Slot(NamedTuple):
    """A place for one of these words, which come with their frequencies."""

    before: str
    words: dict[str, float]
    after: str


def nouns_for(lemma: str, upos: str, form: str) -> list[Nominal]:
    """The commonest first, in the spelling of `form`. Any verb has at least its gerund."""
    stem, _, particle = lemma.partition("_")
    found = [one for one in nominals(lemma, upos) if particle in one.noun and lemma not in _WITHOUT_EVENT_NOUNS]
    if upos == "VERB" and not found:
        guessed = sorted(noun for noun in nouns_of(stem) if not particle and readings(noun)[0].kind == "event")
        derived = [noun for noun in guessed if noun.endswith(("fication", "ization")) or noun == f"{stem[:-1]}ion"]
        found = [Nominal(next(iter(derived), f"{gerund(stem)} {particle}".strip()), 1, {"of": 1})]
    theirs = spelled_like(stem, form) if upos == "VERB" else stem
    found = [one._replace(noun=one.noun.replace(stem.removesuffix("e"), theirs.removesuffix("e"), 1)) for one in found]
    return [one for one in found[:_MAX_NOUNS] if one.frequency >= _MIN_SHARE * found[0].frequency]


def weigh(
    slots: Sequence[Slot], model: MaskedModel | None, frequency_weight: float = NOUN_WEIGHT
) -> list[dict[str, float]]:
    """Each word's share of its slot: by frequency, or with a model, in its context."""
    asked = [slot for slot in slots if len(slot.words) > 1]
    gaps = [Gap(slot.before, word, slot.after) for slot in asked for word in slot.words]
    fits, found = iter(model.log_probabilities(gaps) if model and gaps else ()), []
    for slot in slots:
        logs = [math.log(frequency) for frequency in slot.words.values()]
        if model and len(logs) > 1:
            logs = [frequency_weight * log + fit for log, fit in zip(logs, islice(fits, len(logs)), strict=True)]
        found.append(dict(zip(slot.words, shares(logs), strict=True)))
    return found
