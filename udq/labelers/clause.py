"""Lets a language model choose among the roles that the embedded model thinks possible, by the clauses they yield."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from udq.labelers.neural import Transformer
from udq.nominal.interface import Candidate, Label, Noun, Word
from udq.nominal.model import load_model
from udq.table.column import Column

DEFAULT_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-360M"

_MAX_CANDIDATES, _MAX_ROLES, _MAX_RIVALS, _MAX_WORDS = 4, 6, 8, 4
# A less likely rival is not worth the language model's time.
_MIN_SHARE = 0.01
# Fitted on held-out phrases. The embedded model's log-probability has the weight 1.
_WEIGHT = 0.27
# A clause pays for a stand-in subject and for the preposition of an oblique, neither of which is in the noun phrase.
_WITHOUT = {"nsubj": 1.2, "obj": 0.8}
_INSIDE_PHRASE = ("det", "amod", "compound", "nummod", "nmod:poss", "case", "flat", "punct")
_AS_SUBJECT = {"my": "I", "me": "I", "our": "we", "us": "we", "your": "you", "his": "he", "him": "he", "her": "she"}
_AS_SUBJECT |= {"its": "it", "their": "they", "them": "they"}
_AS_OBJECT = {"I": "me", "we": "us", "he": "him", "she": "her", "they": "them"}


class Reading(NamedTuple):
    """One way to give roles to a noun's candidates, by their indexes."""

    roles: dict[int, str]
    chance: float


@dataclass(frozen=True)
class ClauseLabeler:
    """Clauses with different words cannot be compared, so only readings with the same arguments are rivals."""

    model: Transformer
    min_score: float

    def __call__(self, nouns: Sequence[Noun]) -> Iterator[Label]:
        readings = [(noun, [_rivals(group, self.min_score / 2) for group in _readings(noun)]) for noun in nouns]
        clauses = [clause(noun, one) for noun, groups in readings for rivals in groups for one in rivals]
        fluency = dict(zip(clauses, self.model.log_probabilities(clauses), strict=True))
        for noun, groups in readings:
            scores = {
                (number, role): score
                for number, one in enumerate(noun.candidates)
                for role, score in one.scores.items()
            }
            for rivals in filter(None, groups):
                logs = [math.log(one.chance) + _weighed(fluency[clause(noun, one)], one) for one in rivals]
                weights = [math.exp(log - max(logs)) for log in logs]
                shared = sum(one.chance for one in rivals) / sum(weights)
                for one, weight in zip(rivals, weights, strict=True):
                    for pair in one.roles.items():
                        scores[pair] += noun.score * (weight * shared - one.chance)
            for (number, role), score in scores.items():
                if score > 0:
                    yield Label(noun, noun.candidates[number].word, role, min(score, noun.score))


def _weighed(log_probability: float, reading: Reading) -> float:
    return _WEIGHT * log_probability + sum(_WITHOUT[role] for role in _WITHOUT if role not in reading.roles.values())


def _readings(noun: Noun) -> list[list[Reading]]:
    """Those with the same arguments are together. Their chances are given that the noun is an event."""
    likeliest = sorted(enumerate(noun.candidates), key=lambda both: -sum(both[1].scores.values()))[:_MAX_CANDIDATES]
    choices = {number: _choices(candidate, noun.score) for number, candidate in sorted(likeliest) if candidate.scores}
    readings = []
    for chosen in product(*choices.values()):
        roles = {number: role for number, (role, _) in zip(choices, chosen, strict=True) if role}
        if len(set(roles.values())) == len(roles):
            readings.append(Reading(roles, math.prod(chance for _, chance in chosen)))
    total, groups = sum(one.chance for one in readings), defaultdict(list)
    for one in readings:
        groups[tuple(one.roles)].append(one._replace(chance=one.chance / total))
    return list(groups.values())


def _choices(candidate: Candidate, event: float) -> list[tuple[str, float]]:
    roles = sorted(candidate.scores.items(), key=lambda both: -both[1])[:_MAX_ROLES]
    return [
        ("", max(0.01, 1 - sum(score for _, score in roles) / event)),
        *((role, score / event) for role, score in roles),
    ]


def _rivals(group: list[Reading], min_chance: float) -> list[Reading]:
    total = sum(one.chance for one in group)
    rivals = sorted((one for one in group if one.chance >= _MIN_SHARE * total), key=lambda one: -one.chance)
    return rivals[:_MAX_RIVALS] if total >= min_chance and len(rivals) > 1 else []


def clause(noun: Noun, reading: Reading) -> str:
    """As in "America will influence the culture." The future spares inflecting the verb."""
    phrases = {role: _phrase(noun, noun.candidates[number], role) for number, role in reading.roles.items()}
    core = [phrases.pop("nsubj", "they"), "will", noun.verb, phrases.pop("obj", "")]
    obliques = [f"{role.removeprefix('obl:')} {phrase}" for role, phrase in reversed(phrases.items())]
    text = " ".join(filter(None, core + obliques)).replace("_", " ").replace(" - ", "-").replace(" 's", "'s")
    return f"{text[0].upper()}{text[1:]}."


def _phrase(noun: Noun, candidate: Candidate, role: str) -> str:
    word = candidate.word
    if word.upos == "PRON":
        pronoun = "I" if word.form == "i" else _AS_SUBJECT.get(word.form.lower(), word.form)
        return pronoun if role == "nsubj" else _AS_OBJECT.get(pronoun, pronoun)
    if word.upos == "ADJ":
        is_name = word.form[0].isupper() and (word.id > 1 or not _is_common_noun(candidate.meaning))
        return candidate.meaning.title() if is_name else f"the {candidate.meaning}"
    text = " ".join(one.form for one in _short_phrase(noun.words, word))
    return f"the {text}" if word.deprel == "compound" and word.upos == "NOUN" else text


def _is_common_noun(word: str) -> bool:
    return bool(load_model().knowledge.fact("noun", Column.of([word])).at(0))


def _short_phrase(words: list[Word], head: Word) -> list[Word]:
    """The head with the modifiers just before it, and the rest of its name."""
    phrase = [head]
    for word in reversed(words[max(0, head.id - _MAX_WORDS) : head.id - 1]):
        is_preposition = word.deprel == "case" and word.head == head.id
        if is_preposition or word.deprel not in _INSIDE_PHRASE or not word.id - 1 <= word.head <= head.id:
            break
        phrase.insert(0, word)
    rest = words[head.id : head.id + _MAX_WORDS]
    return phrase + [word for word in rest if word.head == head.id and word.deprel.startswith("flat")]
