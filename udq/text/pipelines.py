"""Loads a spaCy pipeline, once in each process, and parses passages with it."""

import threading
from collections.abc import Sequence
from functools import cached_property
from importlib.util import find_spec
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh3_64_hexdigest
lazy import spacy

from udq.caching import computed_once
from udq.errors import UdqError
from udq.extras import PYTHON, has_extra, install_command
from udq.table.arrays import offsets
from udq.text.bundles import Passage
from udq.text.cleaning import cleaned
from udq.text.spacy_docs import DocWords

_PASSAGES_AT_ONCE = 64


class Parsed(NamedTuple):
    passages: list[bytes]
    """Each as CoNLL-U."""
    is_english: bool


def require_pipeline(name: str) -> None:
    """Without importing spaCy, which takes seconds."""
    steps = [] if has_extra("text") else [install_command("text")]
    if not _description(name):
        if not name.isidentifier():
            raise UdqError(f"{name} is neither the name of a spaCy pipeline nor a folder with one")
        steps.append(f"{PYTHON} -m spacy download {name}")
    if steps:
        raise UdqError(f"parsing text needs spaCy and its pipeline {name}; to install, run: {' && '.join(steps)}")


def version_of(name: str) -> str:
    """It changes when the pipeline is upgraded or trained anew."""
    description = _description(name)
    return xxh3_64_hexdigest(description.read_bytes()) if description else ""


def _description(name: str) -> Path | None:
    package = name.isidentifier() and find_spec(name)
    folders = [*([Path(package.origin).parent] if package and package.origin else []), Path(name)]
    return next((folder / "meta.json" for folder in folders if (folder / "meta.json").is_file()), None)


def parse_passages(name: str, passages: Sequence[Passage], *, with_entities: bool) -> Parsed:
    return _pipeline(name).parse(passages, with_entities)


class _Pipeline:
    def __init__(self, name: str) -> None:
        require_pipeline(name)  # The workers of a cluster may lack it.
        try:
            self._nlp = spacy.load(name)
        except Exception as error:  # A pipeline is a package, and may fail in any way.
            raise UdqError(f"the spaCy pipeline {name} cannot be loaded: {error}") from error
        if not any("token.dep" in self._nlp.get_pipe_meta(pipe).assigns for pipe in self._nlp.pipe_names):
            raise UdqError(f"the spaCy pipeline {name} has no dependency parser")
        self._own_strings = len(self._nlp.vocab.strings)
        self._lock = threading.Lock()

    def parse(self, passages: Sequence[Passage], with_entities: bool) -> Parsed:
        nlp = self._nlp
        with self._lock:
            texts = [cleaned(passage.text, self._knows) for passage in passages]
            unneeded = ["udq", *([] if with_entities else ["ner"])]
            docs = nlp.pipe((one.text for one in texts), batch_size=_PASSAGES_AT_ONCE, disable=unneeded)
            words = DocWords.of(list(docs))
        before = offsets(np.array([len(one.text) for one in texts]))[words.doc]
        start = np.concatenate([one.starts for one in texts])[before + words.start]
        stop = np.concatenate([one.stops for one in texts])[before + words.stop - 1]
        firsts, origin = words.starts[:-1], np.array([passage.start for passage in passages])[words.doc]
        placed = zip(words.numbered_sentences, start[firsts].tolist(), strict=True)
        comments = [_comments(passages[doc], number, offset) for (doc, number), offset in placed]
        labels = nlp.pipe_labels.get("parser", ())
        sentences = iter(words.sentences(comments, origin + start, origin + stop, labels))
        counts = np.bincount(words.doc[firsts], minlength=len(passages)).tolist()
        return Parsed(["".join(islice(sentences, count)).encode() for count in counts], words.is_english)

    def _knows(self, word: str) -> bool:
        return word in self._known_words or word.lower() in self._known_words

    @cached_property
    def _known_words(self) -> frozenset[str]:
        """Not those that it has met since, or results would depend on what was parsed before."""
        return frozenset(islice(self._nlp.vocab.strings, self._own_strings))


_pipeline = computed_once(_Pipeline)


def _comments(passage: Passage, number: int, offset: int) -> str:
    opening = "# newpar\n" if passage.opens_paragraph and number == 1 else ""
    return f"{opening}# sent_id = {passage.name}-{number}\n# line = {passage.line_at(offset)}\n"
