"""Has a language model weigh the readings of a noun phrase, by how likely it would write each clause for it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from udq.clauses.parts import Part
from udq.clauses.ranking import regrouped, shares
from udq.clauses.readings import ADVERB, HEAD, OMITTED, Choice, Reading
from udq.clauses.writing import write_clause
from udq.neural.language_model import LanguageModel
from udq.nominal.interface import Noun

DEFAULT_LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-360M"
MAX_RIVALS = 10

_PROMPT = """Each noun phrase is rewritten as a clause with the same meaning.

parliamentary approval of the treaty = the parliament approves the treaty
surgical removal of the tumor = remove the tumor by surgery
oil exports of Norway = Norway exports oil
structural inspection of the bridge = inspect the structure of the bridge
industrial demand for copper = industry demands copper
winter migration of the herds = the herds migrate in winter
textbook treatment of the war = textbooks treat the war
refugee resettlement in Canada = resettle refugees in Canada
financial support from the state = the state supports with finance
scientific explanation of the tides = science explains the tides
literary achievements of the author = the author achieves in literature
commercial use of the images = use the images for commerce
"""
# Fitted on benchmarks/paraphrases.tsv and the dev split.
_OWN_WEIGHT, _MODEL_WEIGHT = 0.7, 0.48
# What a modifier gains for the words that it adds.
_ALLOWANCE = {"obl": 0.8, HEAD: 0.9, ADVERB: -1.8}
_MAX_WORDS = 8


class Rivals(NamedTuple):
    """Readings that express the same parts. Others cannot be compared, since fewer words are always likelier."""

    noun: Noun
    verb: str
    readings: list[Reading]


def needs_weighing(parts: Sequence[Part]) -> bool:
    """Without a modifier and a second part, the grammar tells more than the language model does."""
    return len(parts) > 1 and any(part.is_modifier for part in parts)


def reweighed(model: LanguageModel, groups: Sequence[Rivals]) -> list[list[Reading]]:
    """The readings of each group share their chance anew."""
    texts = [[_text(group, one) for one in group.readings] if len(group.readings) > 1 else [] for group in groups]
    asked = [text for own in texts for text in own]
    fluencies = regrouped(model.log_probabilities(asked) if asked else (), texts)
    return [
        _shared_anew(group.readings, own) if own else group.readings
        for group, own in zip(groups, fluencies, strict=True)
    ]


def _shared_anew(readings: list[Reading], fluencies: list[float]) -> list[Reading]:
    total = sum(one.chance for one in readings)
    new = shares(list(map(_combined, readings, fluencies, strict=True)))
    return [one._replace(chance=total * share) for one, share in zip(readings, new, strict=True)]


def _combined(reading: Reading, fluency: float) -> float:
    allowance = sum(_ALLOWANCE.get(one.role.partition(":")[0], 0) for one in reading.choices if one.part.is_modifier)
    return _OWN_WEIGHT * math.log(max(reading.chance, 1e-300)) + _MODEL_WEIGHT * fluency + allowance


def _text(group: Rivals, reading: Reading) -> str:
    choices = [one for one in reading.choices if one.role != OMITTED]
    written = sorted([(group.noun.word.id, group.noun.word.form.lower()), *map(_as_written, choices)])
    short = [one._replace(phrase=one.phrase._replace(text=_start(one.phrase.text))) for one in choices]
    return f"{_PROMPT}{' '.join(text for _, text in written)} = {write_clause(group.verb, short)}\n"


def _as_written(choice: Choice) -> tuple[int, str]:
    word, text = choice.part.word, _start(choice.part.text)
    if choice.part.relation == "possessor" and word.upos != "PRON":
        text += "'s"
    return word.id, f"{word.preposition.replace('_', ' ')} {text}".lstrip()


def _start(text: str) -> str:
    return " ".join(text.split()[:_MAX_WORDS])
