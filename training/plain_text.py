"""Text from NLTK's data, in which to count what verbs take as subject and object."""

import re
from collections.abc import Callable, Iterable, Iterator

from nltk.corpus import abc, brown, europarl_raw, rte, state_union, wordnet

from training.framenet import annotations_by_text
from training.parsing import Sentence

_LONGEST_SENTENCE = 400


def _running_text(text: str) -> Iterable[str]:
    return re.split(r"(?<=[a-z][.?!])\s+(?=[A-Z])", text)


CORPORA: dict[str, Callable[[], Iterable[str]]] = {
    "wordnet": lambda: (example for synset in wordnet.all_synsets() for example in synset.examples()),
    "brown": lambda: map(" ".join, brown.sents()),
    "abc": lambda: _running_text(abc.raw()),
    "state-union": lambda: _running_text(state_union.raw()),
    "rte": lambda: _running_text(" ".join(dict.fromkeys(pair.text for pair in rte.pairs(rte.fileids())))),
    "europarl": lambda: europarl_raw.english.raw().splitlines(),
    "framenet": annotations_by_text,
}


def plain_sentences(corpus: str) -> Iterator[Sentence]:
    for number, text in enumerate(CORPORA[corpus]()):
        if 0 < len(text.strip()) <= _LONGEST_SENTENCE:
            yield f"{corpus}-{number}", text
