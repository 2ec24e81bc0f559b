"""A user's own noun-verb pairs."""

import re
import unicodedata

from udq.errors import InputError
from udq.language.pasted import cleaned
from udq.lexicon.nomlex import Entry, is_nomlex, read_nomlex
from udq.lexicon.spelling import american
from udq.lexicon.suggestions import verb_meant
from udq.lexicon.tables import Reading
from udq.reading.inputs import read_text

Lexicon = dict[str, tuple[Reading, ...]]

_KINDS = ("event", "agent")
_WORD = r"\w[\w'-]*"
_PAIR = re.compile(rf"({_WORD}) ({_WORD})(?: ({'|'.join(_KINDS)}))?")
_HEADERS = ("noun verb", "noun verb kind")
# The user's word counts as much as that of WordNet and PropBank together.
OWN_EVIDENCE = "Wp"


def read_lexicon(path: str) -> tuple[Lexicon, list[Entry]]:
    """The pairs of a list or a NOMLEX file, and the entries of the latter."""
    text = unicodedata.normalize("NFC", cleaned(read_text(path))).lower()
    if "\0" in text:
        raise InputError(path, "the text is not UTF-8; it may be UTF-16")
    if not is_nomlex(text):
        return _pairs(text, path), []
    entries, lexicon = read_nomlex(text, path), Lexicon()
    for noun, verb, kind, _ in entries:
        lexicon[noun] = tuple(dict.fromkeys([*lexicon.get(noun, ()), Reading(verb, kind, OWN_EVIDENCE)]))
    return lexicon, entries


def _pairs(text: str, path: str) -> Lexicon:
    lexicon: Lexicon = {}
    for number, line in enumerate(text.split("\n"), 1):
        content = " ".join(re.findall(r'[^\s,;"“”„]+', line.partition("#")[0]))
        if not content or content in _HEADERS:
            continue
        if not (pair := _PAIR.fullmatch(content)):
            cause = "expected a noun and its verb, one word each, and optionally event or agent, as in: buyout buy_out"
            raise InputError(path, cause, number)
        noun, verb, kind = pair.groups(_KINDS[0])
        if (meant := verb_meant(verb)) and verb != noun:
            raise InputError(path, f"{verb} is not the lemma of a verb; the line is NOUN {meant}", number)
        lexicon[noun] = (*lexicon.get(noun, ()), Reading(american(verb), kind, OWN_EVIDENCE))
    return lexicon
