"""The word tables that `training/build_lexicon.py` writes."""

from functools import cache
from typing import NamedTuple

from udq import resources


class Reading(NamedTuple):
    """A verb that a noun can stand for."""

    verb: str
    """In American spelling. A phrasal verb is joined to its particle by `_`."""
    kind: str
    """`event` for acquisition, `agent` for acquirer, `thing` for building, which mostly names an object."""
    evidence: str
    """`p` PropBank; `w` a link in WordNet, `W` from the noun's commonest sense; `h` just the same spelling;
    `s` a suffix rule."""


@cache
def readings_by_noun() -> dict[str, list[Reading]]:
    """The likeliest reading comes first."""
    readings: dict[str, list[Reading]] = {}
    for noun, verb, kind, evidence in rows_of("nouns.tsv"):
        readings.setdefault(noun, []).append(Reading(verb, kind, evidence))
    return readings


@cache
def nouns_by_verb() -> dict[str, list[str]]:
    """A phrasal verb's nouns are listed under its first word."""
    nouns: dict[str, list[str]] = {}
    for noun, readings in readings_by_noun().items():
        for reading in readings:
            nouns.setdefault(reading.verb.partition("_")[0], []).append(noun)
    return nouns


@cache
def other_nouns() -> frozenset[str]:
    """Nouns that only look derived, such as "corner" and "plantation"."""
    return frozenset(row[0] for row in rows_of("other_nouns.tsv"))


@cache
def verbs() -> frozenset[str]:
    return frozenset(row[0] for row in rows_of("verbs.tsv"))


@cache
def irregular_forms() -> dict[str, str]:
    return {form: verb for verb, *forms in rows_of("verbs.tsv") for form in forms}


@cache
def american_by_british() -> dict[str, str]:
    return {row[0]: row[1] for row in rows_of("spellings.tsv")}


def rows_of(name: str) -> list[list[str]]:
    lines = (resources.DATA / name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
