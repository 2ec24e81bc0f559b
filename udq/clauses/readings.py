"""The ways in which the parts of a noun phrase can stand in a clause together."""

import heapq
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from udq.clauses.parts import WHEN, Part
from udq.clauses.phrases import Phrase
from udq.nominal.model import class_of

CORE = ("nsubj", "obj", "iobj")
# What a part can be beside the roles of a frame.
ADVERB = "adverb"
ATTRIBUTE = "attribute"
"""It stays on the last modifier, as in "the American army"."""
HEAD = "head"
"""It takes the role of the first prepositional phrase, as in "evaluate the safety of the aircraft"."""
OMITTED = ""

_MAX_ROLES = 6
# The weights were fitted on benchmarks/paraphrases.tsv and the dev split.
_BY_RANK = (1, 0.2, 0.07)
# A modifier must be said somehow, and the labeler's doubt that it is an argument mostly means that it is an oblique.
_OF_MODIFIER = {"obj": 2.5, "obl": 4}
# An adverb seldom serves where a noun would.
_USUAL_ADVERB, _RARE_ADVERB = 0.15, 0.006
_ATTRIBUTE = 0.5
_HEAD, _HEAD_BEFORE_OF = 0.06, 0.17
_HEAD_BY_CLASS = dict.fromkeys(("noun.attribute", "noun.state", "noun.body", "noun.possession"), 4.0)
_HEAD_BY_CLASS |= dict.fromkeys(("noun.person", "noun.group", "noun.time", "noun.substance", "noun.animal"), 0.5)
_PARTITIVES = ("majority", "minority")
_SURELY, _UNLIKELY, _LAST_RESORT = 10, 0.002, 1e-6


class Choice(NamedTuple):
    part: Part
    role: str
    phrase: Phrase
    chance: float


class Reading(NamedTuple):
    choices: tuple[Choice, ...]
    """In the order of the parts."""
    chance: float


def argument_choices(part: Part) -> list[Choice]:
    """Its likeliest roles, with each noun phrase that it can be."""
    leanings = _OF_MODIFIER if part.is_modifier else {}
    weights = {role: chance * leanings.get(role.partition(":")[0], 1) for role, chance in part.chances.items()}
    roles = heapq.nlargest(_MAX_ROLES, weights.items(), key=lambda both: both[1])
    nouns = list(zip(part.noun_phrases, _BY_RANK, strict=False))
    total = sum(rank for _, rank in nouns)
    return [Choice(part, role, one, weight * rank / total) for one, rank in nouns for role, weight in roles]


def _chance_of_no_role(part: Part) -> float:
    return max(0.01, 1 - sum(part.chances.values()))


def all_choices(parts: Sequence[Part]) -> list[list[Choice]]:
    """A paraphrase says all that the noun phrase does, so a part is left out only where nothing else fits."""
    last = next((part for part in reversed(parts) if part.is_modifier), None)
    phrase = next((part for part in parts if part.relation == "phrase"), None)
    choices = []
    for part in parts:
        more = _of_modifier(part, last, phrase) if last and part.is_modifier else _of_other(part)
        omission = Choice(part, OMITTED, Phrase(part.text, "singular"), _LAST_RESORT)
        choices.append([*argument_choices(part), *more, omission])
    return choices


def _of_modifier(part: Part, last: Part, phrase: Part | None) -> Iterator[Choice]:
    """`last` is the noun's last modifier, and `phrase` its first prepositional phrase."""
    may_be_head = part is last and phrase is not None and part.word.id < phrase.word.id and not part.is_name
    is_before_of = phrase is not None and phrase.word.preposition == "of"
    for own, rank in zip(part.phrases, _BY_RANK, strict=False):
        if own.is_adverb:
            weight = _USUAL_ADVERB if own is part.phrases[0] else _RARE_ADVERB
            yield Choice(part, ADVERB, own, _chance_of_no_role(part) * weight)
        elif may_be_head and is_before_of and part.word.lemma.lower() in _PARTITIVES:
            yield Choice(part, HEAD, own, _SURELY)
        elif may_be_head:
            by_class = _HEAD_BY_CLASS.get(class_of(own.text.split()[-1].lower()), 1)
            yield Choice(part, HEAD, own, rank * (_HEAD_BEFORE_OF if is_before_of else _HEAD) * by_class)
    if part is not last and last.word.upos == "NOUN":
        is_relational = bool(part.phrases) and not part.phrases[0].is_adverb
        chance = _UNLIKELY + (_chance_of_no_role(part) if is_relational else 0)
        yield Choice(part, ATTRIBUTE, Phrase(part.text, "singular"), chance * _ATTRIBUTE)


def _of_other(part: Part) -> Iterator[Choice]:
    """A phrase that is no argument keeps its preposition."""
    preposition = part.word.preposition
    if part.relation == WHEN:
        yield Choice(part, ADVERB, part.phrases[0], 1)
    elif part.relation == "possessor":
        yield Choice(part, "nsubj", part.phrases[0], _UNLIKELY)
    elif part.relation == "phrase" and preposition == "of":
        yield from (Choice(part, role, part.phrases[0], _UNLIKELY) for role in ("obj", "obl:of"))
    elif part.relation == "phrase":
        is_doer = preposition == "by" and part.word.upos in ("PROPN", "PRON") and "nsubj" in part.chances
        yield Choice(part, "nsubj" if is_doer else f"obl:{preposition}", part.phrases[0], _chance_of_no_role(part))


def joint_readings(choices: Sequence[Sequence[Choice]], most: int) -> list[Reading]:
    """The likeliest that have at most one subject and one object."""
    readings = [Reading((), 1.0)]
    for own in choices:
        longer = (
            Reading((*reading.choices, choice), reading.chance * choice.chance)
            for reading in readings
            for choice in own
            if choice.role not in CORE or all(one.role != choice.role for one in reading.choices)
        )
        readings = heapq.nlargest(most, longer, key=lambda reading: reading.chance)
    return readings


def is_argument(role: str) -> bool:
    return role in CORE or role.startswith("obl")
