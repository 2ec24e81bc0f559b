"""Chooses the noun of a verb or adjective, and the preposition of its object."""

from collections.abc import Mapping, Sequence
from itertools import islice
from types import MappingProxyType
from typing import NamedTuple

import numpy as np

from udq.clauses.fluency import shares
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
_WITHOUT_EVENT_NOUNS = {
    "say",
    "go",
    "tell",
    "try",
    "come",
    "make",
    "take",
    "put",
    "keep",
    "see",
    "ask",
    "bring",
    "leave",
}
_FLUENCY_WEIGHT, _CHARACTERS_AFTER = 0.5, 80
# A gerund fits anywhere, so it serves only where no other noun is much commoner.
_MAX_NOUNS, _MIN_SHARE, _MIN_GERUND_SHARE = 5, 0.003, 0.2


class Slot(NamedTuple):
    """A place for one of these words, which come with their frequencies."""

    before: str
    words: dict[str, float]
    after: str
    hidden: Mapping[str, str] = MappingProxyType({})
    """What HIDDEN stands for with each word."""

    def filled(self, word: str) -> str:
        return f"{self.before} {word}{self.after[:_CHARACTERS_AFTER]}".replace(HIDDEN, self.hidden.get(word, ""))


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
    least = [found[0].frequency * (_MIN_GERUND_SHARE if one.noun.endswith("ing") else _MIN_SHARE) for one in found]
    return [one for one, own in zip(found, least, strict=True) if one.frequency >= own][:_MAX_NOUNS]


def weigh(
    slots: Sequence[Slot],
    masked: MaskedModel | None,
    fluent: LanguageModel | None = None,
    frequency_weight: float = NOUN_WEIGHT,
) -> list[dict[str, float]]:
    """Each word's share of its slot: by frequency, or with models, in its context. The two make different mistakes."""
    asked = [(slot, word) for slot in slots if len(slot.words) > 1 for word in slot.words]
    logs = np.log([slot.words[word] for slot, word in asked])
    if masked and asked:
        logs = frequency_weight * logs + masked.log_probabilities(
            [Gap(one.before, word, one.after) for one, word in asked]
        )
    if fluent and asked:
        logs += _FLUENCY_WEIGHT * np.array(fluent.log_probabilities([slot.filled(word) for slot, word in asked]))
    rest = iter(logs.tolist())
    by_slot = (shares(list(islice(rest, len(slot.words)))) if len(slot.words) > 1 else [1.0] for slot in slots)
    return [dict(zip(slot.words, own, strict=True)) for slot, own in zip(slots, by_slot, strict=True)]
