"""The tables that `training/build_wording.py` writes, for moving words between clauses and noun phrases."""

from functools import cache
from typing import NamedTuple

from udq.lexicon.inflection import is_countable
from udq.lexicon.tables import rows_of


class Counterpart(NamedTuple):
    """What an adjective becomes in a clause."""

    kind: str
    """`singular` or `plural` for a noun phrase, `adverb`, or `nothing`."""
    text: str


class Nominal(NamedTuple):
    noun: str
    frequency: float
    prepositions: dict[str, float]
    """The shares of those that mark its object, the commonest first."""


def counterparts(adjective: str) -> list[Counterpart]:
    """The best first."""
    listed = _adjectives().get(adjective)
    return listed or ([Counterpart("adverb", _adverbs()[adjective])] if adjective in _adverbs() else [])


def adjective_of(adverb: str) -> str | None:
    return _adjectives_by_adverb().get(adverb)


def article_of(noun: str) -> str:
    """How a noun mostly stands in a clause: `the`, `plural` or `bare`."""
    return _articles().get(noun) or ("plural" if is_countable(noun) else "bare")


def nominals(word: str, upos: str) -> list[Nominal]:
    """The nouns of a verb or adjective, the commonest first."""
    found = []
    for noun, frequency, prepositions in _nominals().get((word, upos), ()):
        shares = {name: float(share) for name, _, share in (one.partition(":") for one in prepositions.split())}
        found.append(Nominal(noun, float(frequency), shares))
    return sorted(found, key=lambda one: -one.frequency)


@cache
def _adjectives() -> dict[str, list[Counterpart]]:
    found: dict[str, list[Counterpart]] = {}
    for adjective, kind, text in rows_of("adjectives.tsv"):
        found.setdefault(adjective, []).append(Counterpart(kind, text))
    return found


@cache
def _adverbs() -> dict[str, str]:
    return {row[0]: row[1] for row in rows_of("adverbs.tsv")}


@cache
def _adjectives_by_adverb() -> dict[str, str]:
    """Of "economic" and "economical", the shorter."""
    found = {adverb: adjective for adjective, adverb in sorted(_adverbs().items(), reverse=True)}
    return found | {
        "often": "frequent",
        "again": "renewed",
        "together": "joint",
        "always": "constant",
        "almost": "near",
        "nearly": "near",
    }


@cache
def _articles() -> dict[str, str]:
    return {row[0]: row[1] for row in rows_of("articles.tsv")}


@cache
def _nominals() -> dict[tuple[str, str], list[list[str]]]:
    found: dict[tuple[str, str], list[list[str]]] = {}
    for word, upos, *row in rows_of("nominals.tsv"):
        found.setdefault((word, upos), []).append(row)
    return found
