"""Chooses the noun of a verb or adjective, and the preposition of its object."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from udq.clauses.ranking import regrouped, shares
from udq.lexicon.inflection import gerund
from udq.lexicon.nouns import nouns_of, readings
from udq.lexicon.spelling import spelled_like
from udq.lexicon.wording import Nominal, nominals
from udq.neural.language_model import LanguageModel
from udq.neural.masked import HIDDEN, Gap, MaskedModel

DEFAULT_MASKED_MODEL = "answerdotai/ModernBERT-large"
# The weights of frequency. The model knows how common a word is, but not how often a noun names the deed of this verb,
# and still less whether a preposition marks the object.
NOUN_WEIGHT, PREPOSITION_WEIGHT = 0.3, 2.0
# "His say", "his go" and "his trial" are not what he says, goes or tries.
_WITHOUT_EVENT_NOUNS = {"say", "go", "tell", "try", "come", "make", "take", "put", "keep", "see"}
_WITHOUT_EVENT_NOUNS |= {"ask", "bring", "leave"}
_FLUENCY_WEIGHT = 0.5
_CHARACTERS_AFTER = 80
_MAX_NOUNS = 5
# A gerund fits anywhere, so it serves only where no other noun is much commoner.
_MIN_SHARE, _MIN_GERUND_SHARE = 0.003, 0.2


class Slot(NamedTuple):
    """A place for one of these words, which come with their frequencies."""

    before: str
    words: dict[str, float]
    after: str
    hidden: Mapping[str, str] = frozendict()
    """What HIDDEN stands for with each word."""

    def filled(self, word: str) -> str:
        return f"{self.before} {word}{self.after[:_CHARACTERS_AFTER]}".replace(HIDDEN, self.hidden.get(word, ""))


def nouns_for(lemma: str, upos: str, form: str) -> list[Nominal]:
    """The commonest first, in the spelling of `form`. Any verb has at least its gerund."""
    stem, _, particle = lemma.partition("_")
    found = [one for one in nominals(lemma, upos) if particle in one.noun and lemma not in _WITHOUT_EVENT_NOUNS]
    if upos == "VERB":
        found = found or [Nominal(_coined(stem, particle), 1, {"of": 1})]
        ours, theirs = stem.removesuffix("e"), spelled_like(stem, form).removesuffix("e")
        found = [one._replace(noun=one.noun.replace(ours, theirs, 1)) for one in found]
    return [one for one in found if one.frequency >= found[0].frequency * _least_share(one.noun)][:_MAX_NOUNS]


def _coined(stem: str, particle: str) -> str:
    """A noun that a sure suffix gives, else the gerund."""
    guessed = (noun for noun in nouns_of(stem) if not particle and readings(noun)[0].kind == "event")
    derived = (noun for noun in guessed if noun.endswith(("fication", "ization")) or noun == f"{stem[:-1]}ion")
    return min(derived, default=f"{gerund(stem)} {particle}".strip())


def _least_share(noun: str) -> float:
    return _MIN_GERUND_SHARE if noun.endswith("ing") else _MIN_SHARE


def weigh(
    slots: Sequence[Slot],
    masked: MaskedModel | None,
    fluent: LanguageModel | None = None,
    frequency_weight: float = NOUN_WEIGHT,
) -> list[dict[str, float]]:
    """Each word's share of its slot: by frequency, or with models, in its context. The two make different mistakes."""
    rivals = [list(slot.words) if len(slot.words) > 1 else [] for slot in slots]
    asked = [(slot, word) for slot, words in zip(slots, rivals, strict=True) for word in words]
    logs = np.log([slot.words[word] for slot, word in asked])
    if masked and asked:
        gaps = [Gap(slot.before, word, slot.after) for slot, word in asked]
        logs = frequency_weight * logs + masked.log_probabilities(gaps)
    if fluent and asked:
        logs += _FLUENCY_WEIGHT * np.array(fluent.log_probabilities([slot.filled(word) for slot, word in asked]))
    by_slot = [shares(own) or [1.0] for own in regrouped(logs.tolist(), rivals)]
    return [dict(zip(slot.words, own, strict=True)) for slot, own in zip(slots, by_slot, strict=True)]
