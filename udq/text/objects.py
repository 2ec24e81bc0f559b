"""Parses that come as Python objects: token lists of `conllu`, spaCy Docs and Stanza Documents."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from typing import Any

import numpy as np
lazy from spacy.tokens import Doc

from udq.errors import UdqError
from udq.reading.formats import CONLLU, JSONL
from udq.reading.inputs import Input
from udq.text.spacy_docs import DocWords

TYPED_TEXT = "<text>"
_DOCS_AT_ONCE = 1000


def is_parse(source: object) -> bool:
    return _kind(source) is not None


def inputs_of(objects: Iterable[Any], numbers: Iterator[int]) -> Iterator[Input]:
    """A document is called by its number."""
    for kind, run in groupby(((next(numbers), one) for one in objects), lambda numbered: _kind(numbered[1])):
        match kind:
            case "token lists":
                texts = (tokens.serialize() for _, tokens in run)
            case "spaCy Docs":
                texts = (text for _, same in groupby(run, lambda one: id(one[1].vocab)) for text in _of_docs(same))
            case "Stanza Documents":
                texts = (line for number, document in run for line in _of_stanza(number, document))
            case _:
                raise UdqError(
                    "a corpus is made of paths, conllu token lists, spaCy Docs or Stanza Documents, "
                    f"not of {type(next(run)[1]).__name__}"
                )
        yield Input.of_bytes(f"<{kind}>", "".join(texts).encode(errors="surrogatepass"), CONLLU)


def input_of_texts(texts: Sequence[str], numbers: Iterator[int]) -> Input:
    if others := [text for text in texts if not isinstance(text, str)]:
        raise UdqError(f"text is a string or strings, not {type(others[0]).__name__}")
    lines = (f"{json.dumps({'id': number, 'text': text})}\n" for text, number in zip(texts, numbers, strict=False))
    return Input.of_bytes(TYPED_TEXT, "".join(lines).encode(), JSONL)


def _kind(source: object) -> str | None:
    """By attributes, since none of these libraries need be installed."""
    if hasattr(source, "to_array") and hasattr(source, "vocab"):
        return "spaCy Docs"
    if hasattr(source, "iter_words") and hasattr(source, "sentences"):
        return "Stanza Documents"
    return "token lists" if hasattr(source, "serialize") else None


def _of_docs(numbered: Iterator[tuple[int, Doc]]) -> Iterator[str]:
    while some := list(islice(numbered, _DOCS_AT_ONCE)):
        docs: list[Any] = [doc for _, doc in some]
        words = DocWords.of([doc.as_doc() if hasattr(doc, "as_doc") else doc for doc in docs])
        origin = np.array([getattr(doc, "start_char", 0) for doc in docs])[words.doc]
        comments = [_comments(some[doc][0], number) for doc, number in words.numbered_sentences]
        yield from words.sentences(comments, origin + words.start, origin + words.stop)


def _of_stanza(number: int, document: Any) -> Iterator[str]:
    for place, sentence in enumerate(document.sentences, 1):
        yield _comments(number, place) + (f"# text = {' '.join(sentence.text.split())}\n" if sentence.text else "")
        for token, following in zip(sentence.tokens, [*sentence.tokens[1:], None], strict=True):
            is_glued = following and token.end_char is not None and token.end_char == following.start_char
            glue = ["SpaceAfter=No"] if is_glued else []
            if len(token.words) > 1:
                yield _line(f"{token.id[0]}-{token.id[-1]}", token.text, *[None] * 6, misc=glue)
            for word in token.words:
                placed = token if word.start_char is None else word
                misc = [f"NER={token.ner}"] * (token.ner not in (None, "O")) + glue * (len(token.words) == 1)
                misc += [f"TokenRange={placed.start_char}:{placed.end_char}"] * (placed.start_char is not None)
                fields = word.text, word.lemma, word.upos, word.xpos, word.feats, word.head, word.deprel
                yield _line(word.id, *fields, misc=misc)
        yield "\n"


def _comments(document: int, sentence: int) -> str:
    return f"# newdoc id = {document}\n" * (sentence == 1) + f"# sent_id = {document}-{sentence}\n"


def _line(*fields: object, misc: list[str]) -> str:
    cells = ("_" if field is None else " ".join(str(field).split()) or "_" for field in (*fields, None, "|".join(misc)))
    return "\t".join(cells) + "\n"
