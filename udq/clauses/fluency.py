"""Has a language model weigh the readings of a noun phrase, by how likely it would write each clause for it."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from udq.clauses.parts import Part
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
# Fitted on benchmarks/paraphrases.tsv and the dev split. The last are what a modifier gains for the words that it adds.
_OWN_WEIGHT, _MODEL_WEIGHT = 0.7, 0.48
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
    texts = [_text(group, reading) for group in groups if group.readings[1:] for reading in group.readings]
    fluency, found = iter(model.log_probabilities(texts) if texts else ()), []
    for _, _, readings in groups:
        logs = list(islice(fluency, len(readings))) if readings[1:] else [0.0] * len(readings)
        new, total = shares(list(map(_combined, readings, logs, strict=True))), sum(one.chance for one in readings)
        found.append([one._replace(chance=total * share) for one, share in zip(readings, new, strict=True)])
    return found


def shares(logs: Sequence[float]) -> list[float]:
    weights = [math.exp(log - max(logs)) for log in logs]
    return [weight / sum(weights) for weight in weights]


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
    is_genitive = choice.part.relation == "possessor" and word.upos != "PRON"
    return word.id, f"{word.preposition.replace('_', ' ')} {text}".lstrip() + "'s" * is_genitive


def _start(text: str) -> str:
    return " ".join(text.split()[:_MAX_WORDS])
