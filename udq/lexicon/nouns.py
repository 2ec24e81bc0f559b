"""From a noun to its verbs and back: by the table, else by rules for the words that it lacks."""

from collections.abc import Iterator
from functools import lru_cache

from udq.lexicon import tables
from udq.lexicon.spelling import american, spellings
from udq.lexicon.tables import Reading

# Noun ending, verb ending, kind. These coin verbs freely, so a verb that no list has is still plausible.
_PRODUCTIVE_SUFFIXES = [
    ("ification", "ify", "event"),
    ("ization", "ize", "event"),
    ("isation", "ize", "event"),
    ("ation", "ate", "event"),
]
# These count only where the verb is known.
_OTHER_SUFFIXES = [
    ("ation", "", "event"),
    ("ation", "e", "event"),
    ("ion", "", "event"),
    ("ion", "e", "event"),
    ("ment", "", "event"),
    ("ship", "", "event"),
    ("ership", "", "event"),
    ("ing", "", "event"),
    ("ing", "e", "event"),
    ("er", "", "agent"),
    ("er", "e", "agent"),
    ("ier", "y", "agent"),
    ("or", "", "agent"),
    ("or", "e", "agent"),
]
# These count only where a corpus has the verb.
_RARE_SUFFIXES = [
    (noun_ending, verb_ending, "event")
    for noun_ending, verb_endings in {
        "tion": ("e",),
        "sion": ("d", "de"),
        "ssion": ("t",),
        "sis": ("ze", "se"),
        **dict.fromkeys(("al", "age", "ance", "ence", "ure"), ("", "e")),
    }.items()
    for verb_ending in verb_endings
]
_PARTICLES = ("up", "down", "in", "out", "on", "off", "over", "back", "through")
_PREFIXES = [
    prefix + hyphen
    for prefix in "re de co pre mis over under up down auto hyper self sub trans".split()  # noqa: SIM905
    for hyphen in ("-", "")
]
_SHORTEST_STEM = 4
_SHORTEST_COINAGE = 6


@lru_cache(maxsize=1 << 17)
def readings(noun: str) -> tuple[Reading, ...]:
    """The verbs that a lower-case noun lemma can stand for, the likeliest first."""
    if listed := tables.readings_by_noun().get(noun):
        return tuple(listed)
    return () if noun in tables.other_nouns() else tuple(guess_readings(noun))


def guess_readings(noun: str) -> list[Reading]:
    return _by_prefix(noun) or _by_suffix(noun)


def verbs_like(noun: str) -> Iterator[Reading]:
    """Whatever a noun could be made from, verb or not. Only a corpus can tell which of these exist."""
    yield Reading(american(noun), "event", "h")
    for particle in _PARTICLES:
        for stem in {noun.removeprefix(particle).lstrip("-"), noun.removesuffix(particle).rstrip("-")} - {noun}:
            yield Reading(f"{stem}_{particle}", "event", "s")
    for suffixes in (_PRODUCTIVE_SUFFIXES, _OTHER_SUFFIXES, _RARE_SUFFIXES):
        yield from _without_suffix(noun, suffixes)


def nouns_of(verb: str) -> set[str]:
    """Every noun with a reading of this verb, with or without a particle."""
    stems = {(prefix, verb.removeprefix(prefix)) for prefix in ("", *_PREFIXES) if verb.startswith(prefix)}
    guesses = {prefix + noun for prefix, stem in stems for noun in tables.nouns_by_verb().get(stem, ())}
    for spelling in spellings(verb):
        for noun_ending, verb_ending, _ in _PRODUCTIVE_SUFFIXES + _OTHER_SUFFIXES:
            if spelling.endswith(verb_ending):
                stem = spelling.removesuffix(verb_ending)
                guesses |= {stem + noun_ending, stem + stem[-1:] + noun_ending}
    return {noun for noun in guesses if any(found.verb.partition("_")[0] == verb for found in readings(noun))}


def _by_prefix(noun: str) -> list[Reading]:
    for prefix in _PREFIXES:
        if noun.startswith(prefix) and len(noun) - len(prefix) >= _SHORTEST_STEM:
            for reading in tables.readings_by_noun().get(noun.removeprefix(prefix), ()):
                is_derived = prefix + reading.verb != noun
                if "_" not in reading.verb and (is_derived or noun in tables.verbs()):
                    return [Reading(prefix + reading.verb, reading.kind, "s")]
    return []


def _by_suffix(noun: str) -> list[Reading]:
    for reading in _without_suffix(noun, _OTHER_SUFFIXES):
        if reading.verb in tables.verbs():
            return [reading]
    for noun_ending, verb_ending, kind in _PRODUCTIVE_SUFFIXES:
        stem = noun.removesuffix(noun_ending)
        if stem != noun and len(stem + verb_ending) >= _SHORTEST_COINAGE:
            return [Reading(stem + verb_ending, kind, "s")]
    return []


def _without_suffix(noun: str, suffixes: list[tuple[str, str, str]]) -> Iterator[Reading]:
    for noun_ending, verb_ending, kind in suffixes:
        stem = noun.removesuffix(noun_ending)
        if stem != noun and len(stem) >= _SHORTEST_STEM:
            undoubled = stem[:-1] if stem[-1] == stem[-2] and not verb_ending else stem
            yield from (Reading(american(start + verb_ending), kind, "s") for start in (stem, undoubled))
