"""Reads NOMLEX (Macleod et al., 1998) and NOMLEX-plus, which list where each noun has its verb's arguments."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from udq.errors import InputError
from udq.lexicon.spelling import american

type Term = str | list["Term"]

POSSESSOR, COMPOUND = "det-poss", "n-n-mod"

_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*+"|;.*|[()"]|[^\s()";]+')
_DERIVED = ("nom", "noming")
_MAX_DEPTH = 50
_PLACES = ["across", "along", "around", "behind", "below", "inside", "off", "on", "outside", "over", "under"]
_CLASSES = {
    "p-dir": [*_PLACES, "down", "from", "into", "onto", "out_of", "past", "through", "to", "toward", "towards", "up"],
    "p-loc": [*_PLACES, "above", "among", "at", "beside", "between", "in", "near", "within"],
}
_KINDS = {"verb-nom": "event", "verb-part": "event", "subject": "agent", "subject-part": "agent"}


class Slot(NamedTuple):
    role: str
    """`obl` stands for the phrase's own preposition."""
    places: tuple[str, ...]
    """POSSESSOR, COMPOUND and prepositions."""
    is_required: bool


class Entry(NamedTuple):
    noun: str
    verb: str
    kind: str
    patterns: list[list[Slot]]
    """One for each of the verb's subcategorizations."""


def is_nomlex(text: str) -> bool:
    return bool(re.match(r"(?:\s|;.*)*+\(", text))


def read_nomlex(text: str, path: str) -> list[Entry]:
    """The text is in lower case. Nouns of adjectives and those without a related verb are left out."""
    entries = []
    for line, term in _terms(text, path):
        fields = _fields(term)
        if term[:1] and term[0] in _DERIVED:
            nouns, verbs = (_words(_items(fields.get(key)) or [fields.get(key, [])]) for key in (":orth", ":verb"))
            if not (nouns and verbs):
                raise InputError(path, "a NOM entry needs :ORTH and :VERB", line)
            entries += [_entry(noun, verb, fields) for noun in nouns for verb in verbs]
    if not entries:
        raise InputError(path, 'the file starts like NOMLEX, but has no entry such as (NOM :ORTH "sale" :VERB "sell")')
    return entries


def _terms(text: str, path: str) -> Iterator[tuple[int, list[Term]]]:
    """Each outermost list, with the line where it starts."""
    open_lists: list[list[Term]] = []
    line, start = 1, 0
    for found in _TOKEN.finditer(text):
        if (token := found[0]).startswith(";"):
            continue
        if not open_lists:
            line, start = line + text.count("\n", start, found.start()), found.start()
        if token == "(" and len(open_lists) == _MAX_DEPTH:
            raise InputError(path, "this entry lacks closing brackets", line)
        if token == "(":
            open_lists.append([])
        elif token == '"' or not open_lists:
            raise InputError(path, "a quote is not closed" if open_lists else "this is outside any entry", line)
        elif token != ")":
            open_lists[-1].append(token.strip('"'))
        elif len(open_lists) > 1:
            closed = open_lists.pop()
            open_lists[-1].append(closed)
        else:
            yield line, open_lists.pop()
    if open_lists:
        raise InputError(path, "this entry lacks a closing bracket or quote", line)


def _entry(noun: str, verb: str, fields: dict[str, Term]) -> Entry:
    types = _named(fields.get(":nom-type", [["verb-nom"]]))
    kind = next((_KINDS[name] for name in types if name in _KINDS), "thing")
    subcategorizations = [term for term in _items(fields.get(":verb-subc")) if isinstance(term, list) and term]
    particles = [word for name, own in types.items() if name.endswith("part") for word in _words(own.get(":adval"))]
    if any(name.endswith("part") for name in types):
        particles += [
            word for term in subcategorizations for word in _words(_fields(term).get(":adval")) if word in noun
        ]
    verb = "_".join([american(verb), *particles[:1]])
    patterns = [
        list(_slots(str(term[0]), _fields(term), fields.get(":verb-subj"), kind)) for term in subcategorizations
    ]
    return Entry(noun, verb, kind, patterns)


def _slots(name: str, fields: dict[str, Term], usual_subject: Term | None, kind: str) -> Iterator[Slot]:
    """NOMLEX leaves out the usual places, which NOMLEX-plus spells out."""
    required = {key for key, conditions in _named(fields.get(":required")).items() if not conditions}
    if kind != "agent":
        subject = _places(fields.get(":subject", usual_subject))
        by = () if "not-pp-by" in subject else ("by",)
        yield Slot("nsubj", subject + by, "subject" in required)
    if ":object" in fields or (kind != "thing" and re.match("nom(-part)?-np", name)):
        yield Slot("obj", _places(fields.get(":object")) or (POSSESSOR, COMPOUND, "of"), "object" in required)
    for key in (":pval", ":pval1", ":pval2"):
        if prepositions := _words(fields.get(key)):
            yield Slot("obl", prepositions, False)
    if marker := re.search("-(to|for|as)-np", name):
        yield Slot(f"obl:{marker[1]}", (marker[1], *_places(fields.get(":ind-obj"))), False)


def _places(term: Term | None) -> tuple[str, ...]:
    named = _named(term)
    return tuple(place for name in named for place in _words(named[name].get(":pval")) or [name.removeprefix("pp-")])


def _named(term: Term | None) -> dict[str, dict[str, Term]]:
    """From ((A :KEY VALUE) (B)) to the fields of A and B."""
    return {str(item[0]): _fields(item) for item in _items(term) if isinstance(item, list) and item}


def _fields(term: list[Term]) -> dict[str, Term]:
    return {key: value for key, value in zip(term[1::2], term[2::2], strict=False) if isinstance(key, str)}


def _words(term: Term | None) -> tuple[str, ...]:
    words = (item.strip().replace(" ", "_") for item in _items(term) if isinstance(item, str) and item.strip())
    return tuple(member for word in words for member in _CLASSES.get(word, [word]))


def _items(term: Term | None) -> list[Term]:
    return term if isinstance(term, list) else []
