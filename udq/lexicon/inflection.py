"""English word forms, from the lexicon and tables of pyrealb. Unlike its realizer, they serve unlisted words too."""

import warnings
from collections import Counter, defaultdict
from functools import cache, lru_cache
from typing import Any

lazy import pyrealb

from udq.caching import computed_once

_LONGEST_ENDING = 4


@lru_cache(maxsize=1 << 14)
def third_person(verb: str) -> str:
    """A modal or defective verb has none in the tables."""
    found = _conjugated(verb, "p")
    return found if found != verb and found.endswith("s") else f"{verb}s"


def past_participle(verb: str) -> str:
    return _conjugated(verb, "pp")


def gerund(verb: str) -> str:
    """The tables double the l of "distil" also where it is "distill"."""
    return _conjugated(verb, "pr").replace("lll", "ll")


@lru_cache(maxsize=1 << 14)
def plural(noun: str) -> str:
    """A mass noun stays as it is."""
    table = _table(noun, "N")
    endings = [form["val"] for form in table.get("declension", ()) if form["n"] in "px"]
    return noun.removesuffix(table["ending"]) + str(endings[0]) if endings else noun


def is_countable(noun: str) -> bool:
    """Always, as "army" is. An unlisted noun is not."""
    return bool(_lexicon().get(noun, {}).get("N", {}).get("cnt") == "yes")


def _conjugated(verb: str, tense: str) -> str:
    table = _table(verb, "V")
    endings = table.get("t", {}).get(tense)
    ending = endings[2] if isinstance(endings, list) else endings
    return verb if ending is None else verb.removesuffix(table["ending"]) + str(ending)


def _table(word: str, category: str) -> dict[str, Any]:
    """An unlisted word goes as most of those with its ending do."""
    if listed := _lexicon().get(word, {}).get(category):
        names = [listed["tab"]]
    else:
        names = [_by_ending(category).get(word[-size:]) for size in range(_LONGEST_ENDING, 0, -1)]
    tables = _library().getRules("en")["conjugation" if category == "V" else "declension"]
    return next((tables[name] for name in names if name in tables and word.endswith(tables[name]["ending"])), {})


@cache
def _by_ending(category: str) -> dict[str, str]:
    tables = defaultdict[str, Counter[str]](Counter)
    for word, entry in _lexicon().items():
        if category in entry:
            for size in range(1, _LONGEST_ENDING + 1):
                tables[word[-size:]][entry[category]["tab"]] += 1
    # One or two words may well be irregular.
    return {ending: name for ending, own in tables.items() for name, count in own.most_common(1) if count > 2}


def _lexicon() -> dict[str, Any]:
    return _library().getLexicon("en")  # type: ignore[no-any-return]


@computed_once
def _library() -> Any:
    """Importing it takes longer than a search of an index, and it leaves its files for the collector to close."""
    with warnings.catch_warnings(action="ignore", category=ResourceWarning):
        return pyrealb
