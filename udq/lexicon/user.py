"""A user's own noun-verb pairs."""

import os
import re
import unicodedata

from udq.errors import InputError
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
_EVIDENCE = "Wp"


def read_lexicon(path: str | os.PathLike[str]) -> Lexicon:
    lexicon: Lexicon = {}
    for number, line in enumerate(unicodedata.normalize("NFC", read_text(path)).lower().split("\n"), 1):
        content = " ".join(re.findall(r'[^\s,;"]+', line.partition("#")[0]))
        if not content or content in _HEADERS:
            continue
        if not (pair := _PAIR.fullmatch(content)):
            cause = "expected a noun and its verb, one word each, and optionally event or agent, as in: buyout buy_out"
            raise InputError(os.fspath(path), cause, number)
        noun, verb, kind = pair.groups(_KINDS[0])
        if (meant := verb_meant(verb)) and verb != noun:
            raise InputError(os.fspath(path), f"{verb} is not the lemma of a verb; the line is NOUN {meant}", number)
        lexicon[noun] = (*lexicon.get(noun, ()), Reading(american(verb), kind, _EVIDENCE))
    return lexicon
