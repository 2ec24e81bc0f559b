"""Parses the training text that comes without trees."""

from collections.abc import Iterable
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc

Sentence = tuple[str, list[str] | str]
"""An id, and the words or the plain text."""


def parse_once(sentences: Iterable[Sentence], parser: Language, path: Path) -> Path:
    """A finished file is kept, so that a later run need not parse again."""
    if path.exists():
        return path
    unparsed = ((_one_sentence(parser, text), sent_id) for sent_id, text in sentences)
    unfinished = path.with_suffix(".part")
    with unfinished.open("w", encoding="utf-8") as out:
        for doc, sent_id in parser.pipe(unparsed, as_tuples=True, disable=["ner"]):
            print(f"# sent_id = {sent_id}", file=out)
            for word in doc:
                head = 0 if word.head == word else word.head.i + 1
                row = [word.i + 1, word, word.lemma_, word.pos_, word.tag_, "_", head, word.dep_, "_", "_"]
                print(*row, sep="\t", file=out)
            print(file=out)
    return unfinished.replace(path)


def _one_sentence(parser: Language, text: list[str] | str) -> Doc:
    words = text if isinstance(text, list) else [word.text for word in parser.make_doc(" ".join(text.split()))]
    return Doc(parser.vocab, words=words, sent_starts=[n == 0 for n in range(len(words))])
