"""The file of `udq adapt`, and how its counts change what the model expects of a verb.

The file has counts and no weights, so that it serves any later model.
"""

import json
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest

from udq.errors import InputError
from udq.lexicon.spelling import american
from udq.lexicon.tables import Reading
from udq.lexicon.user import Lexicon
from udq.nominal.model import load_model
from udq.nominal.preferences import PREFERENCES, preference_number
from udq.reading.inputs import read_text
from udq.table.arrays import Floats
from udq.table.column import Column

FORMAT = 1

_TITLE = "udq adapted labeler"
_EXAMPLES = '{"noun": "sale", "verb": "sell"} or {"verb": "sell", "role": "obj", "words": {"car": 3}}'
_ROLE = re.compile("nsubj|obj|obl:.+").fullmatch
_KINDS: list[dict[str, str]] = [{}, {"kind": "event"}, {"kind": "agent"}]
# What the model expects counts as so many uses.
_PRIOR_OF_PAIR, _PRIOR_OF_ROLE = 3, 3
_FLOOR = 0.01


class Use(NamedTuple):
    verb: str
    role: str
    word: str


@dataclass(frozen=True)
class Domain:
    """Workers get the text, which is quicker to send than the tables that they make of it."""

    digest: str
    text: str = field(repr=False, compare=False)

    def leanings(self, verbs: Column, words: Column) -> Floats:
        """For each verb and word, what to add to the log-odds of subject, object and oblique."""
        usual = load_model().preferences(verbs, words)
        own, expected = (
            np.add.reduceat(one, [0, 1, 2], axis=1) for one in (_tables(self).adapt(usual, verbs, words), usual)
        )
        return np.asarray(np.log((own + _FLOOR) / (expected + _FLOOR)), np.float32)


def domain_file(uses: Mapping[Use, int], nouns: Mapping[str, Reading]) -> bytes:
    """JSON Lines: a heading, the new nouns, and for each verb and role the counts of its words."""
    by_slot: dict[tuple[str, str], dict[str, int]] = {}
    for (verb, role, word), count in uses.items():
        by_slot.setdefault((verb, role), {})[word] = count
    lines: list[dict[str, object]] = [{"file": _TITLE, "format": FORMAT}]
    lines += [{"noun": noun, "verb": reading.verb, "kind": reading.kind} for noun, reading in nouns.items()]
    lines += [{"verb": verb, "role": role, "words": by_slot[verb, role]} for verb, role in sorted(by_slot)]
    return "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines).encode()


def read_domain(path: str) -> tuple[Domain, Lexicon]:
    text = unicodedata.normalize("NFC", read_text(path)).lower()
    heading, *lines = map(_record, text.split("\n"))
    if not (isinstance(heading, dict) and heading.get("file") == _TITLE and isinstance(heading.get("format"), int)):
        raise InputError(path, "this is not a file of udq adapt", 1)
    if heading["format"] != FORMAT:
        raise InputError(path, f"its format is {heading['format']}, which needs a newer udq", 1)
    lexicon: Lexicon = {}
    for number, line in enumerate(lines, 2):
        match line:
            case {"verb": str(), "role": str(role), "words": dict(words)} if all(map(_is_count, words.values())):
                if not _ROLE(role):
                    raise InputError(
                        path, f"there is no role {role}; the roles are nsubj, obj and obl:PREPOSITION", number
                    )
            case {"noun": str(noun), "verb": str(verb), **rest} if noun and verb and rest in _KINDS:
                lexicon[noun] = (Reading(american(verb), str(rest.get("kind", "event")), "h" if noun == verb else "s"),)
            case _ if line != {}:
                raise InputError(path, f"this line is damaged; expected one like {_EXAMPLES}", number)
    return Domain(xxh3_64_hexdigest(text.encode()), text), lexicon


def _record(line: str) -> Any:
    try:
        return json.loads(line) if line.strip() else {}
    except ValueError, RecursionError:
        return None


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**53


class _Tables:
    """How much more often than expected each verb and each word has each role, and the counts of the pairs."""

    def __init__(self, domain: Domain) -> None:
        slots = [line for line in map(_record, domain.text.split("\n")[1:]) if "words" in line]
        uses = [
            (american(one["verb"]), word, one["role"], count) for one in slots for word, count in one["words"].items()
        ]
        self._pairs = {pair: number for number, pair in enumerate(dict.fromkeys(use[:2] for use in uses))}
        self._counts = np.zeros((len(self._pairs) + 1, len(PREFERENCES)), np.float32)
        for verb, word, role, count in uses:
            self._counts[self._pairs[verb, word], preference_number(role)] += count
        verbs, words = (Column.of(pair[side] for pair in self._pairs) for side in (0, 1))
        seen = self._counts[:-1]
        expected = load_model().preferences(verbs, words) * seen.sum(axis=1, keepdims=True)
        self._lifts = [_lifts(column, seen, expected) for column in (verbs, words)]

    def adapt(self, usual: Floats, verbs: Column, words: Column) -> Floats:
        chances = usual.copy()
        for column, (numbers, lifts) in zip((verbs, words), self._lifts, strict=True):
            chances *= lifts[[numbers.get(value, -1) for value in column.to_list()]]
        pairs = zip(verbs.to_list(), words.to_list(), strict=True)
        counts = self._counts[[self._pairs.get(pair, -1) for pair in pairs]]
        weights = counts + _PRIOR_OF_PAIR * chances / chances.sum(axis=1, keepdims=True)
        return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float32)


def _lifts(column: Column, seen: Floats, expected: Floats) -> tuple[dict[str, int], Floats]:
    """The last row is for all other values."""
    totals = np.full((2, len(column.values) + 1, len(PREFERENCES)), _PRIOR_OF_ROLE, np.float32)
    np.add.at(totals[0], column.codes, seen)
    np.add.at(totals[1], column.codes, expected)
    return {value: number for number, value in enumerate(column.values)}, totals[0] / totals[1]


_tables = lru_cache(maxsize=2)(_Tables)
