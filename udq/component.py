"""The spaCy component: `nlp.add_pipe("udq")` fills `doc._.frames` and `token._.frame`."""

import os
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import batched, groupby
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import udq
from udq.labelers.choice import BY_SIMILARITY

_PENDING = "udq_pending"
_polars_would_hang = False
"""Its threads do not survive a fork, so such a process leaves the frames to the one that asks for them."""


@dataclass(frozen=True)
class DocArgument:
    """An `Argument` whose words are those of a Doc."""

    role: str
    token: Token
    span: Span
    name: str
    referent: Token | None
    score: float


@dataclass(frozen=True)
class DocFrame:
    """A `Frame` whose words are those of a Doc."""

    token: Token
    verb: str
    particle: str | None
    via: str
    negated: bool
    score: float
    args: list[DocArgument]


class FrameFinder:
    """A Doc gets plain values, placed by characters, so that it can still be saved, cut, joined and retokenized."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        udq.Corpus([], **settings)  # A mistake shows now, and not at the first text.

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        for some in batched(docs, batch_size, strict=False):
            if _polars_would_hang:
                for doc in some:
                    doc.user_data[_PENDING] = True
            else:
                self._annotate(list(some))
            yield from some

    def frames(self, doc: Doc) -> list[DocFrame]:
        return list(filter(None, map(self.frame, doc)))

    def frame(self, token: Token) -> DocFrame | None:
        if token.doc.user_data.pop(_PENDING, False):
            self._annotate([token.doc])
        if not (stored := token.doc.user_data.get(_key(token.idx))):
            return None
        verb, particle, via, negated, score, arguments = stored
        found = (_argument(token, *values) for values in arguments)
        return DocFrame(token, verb, particle, via, negated, score, list(filter(None, found)))

    def _annotate(self, docs: list[Doc]) -> None:
        frames = udq.Corpus(docs, index=False, jobs=1, **self._settings).frames()
        for number, own in groupby(frames, lambda frame: frame.sentence.doc):
            doc = docs[int(number or 0)]
            starts = [token.idx for token in doc if token.text.split()]
            doc.user_data.update({_key(frame.start_char or 0): _plain(frame, starts) for frame in own})


def _key(character: int) -> Any:
    """As for spaCy's own extensions of tokens, which it moves along with them."""
    return "._.", "udq_frame", character, None


def _plain(frame: udq.Frame, starts: list[int]) -> list[Any]:
    """`starts` are those of the Doc's words. An argument's words are placed by their distance from the predicate."""
    predicate = bisect_left(starts, frame.start_char or 0)

    def distance(id_: int | None) -> int | None:
        return id_ and starts[predicate + id_ - frame.id] - starts[predicate]

    arguments = [
        [one.role, one.name, one.score, *map(distance, (one.id, *one.span, one.referent))] for one in frame.args
    ]
    return [frame.verb, frame.particle, frame.via, frame.negated, frame.score, arguments]


def _argument(predicate: Token, role: str, name: str, score: float, *distances: int | None) -> DocArgument | None:
    """None if its words are no longer in the Doc."""

    def word(distance: int | None) -> Token | None:
        if distance is None or (start := predicate.idx + distance) < 0:
            return None
        span = predicate.doc.char_span(start, start + 1, alignment_mode="expand")
        return span[0] if span else None

    head, first, last, referent = map(word, distances)
    if head is None or first is None or last is None:
        return None
    return DocArgument(role, head, predicate.doc[first.i : last.i + 1], name, referent, score)


def _notice_fork() -> None:
    global _polars_would_hang
    _polars_would_hang = "polars" in sys.modules


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_notice_fork)


@Language.factory(
    "udq",
    requires=["token.dep", "token.pos", "token.lemma"],
    assigns=["doc._.frames", "token._.frame"],
    default_config=dict.fromkeys(["labeler", "min_score", "model", "rules", "lexicon"]),
)
def make_component(
    nlp: Language,
    name: str,
    labeler: str | None,
    min_score: float | None,
    model: str | None,
    rules: str | list[str] | None,
    lexicon: str | list[str] | None,
) -> FrameFinder:
    if labeler in BY_SIMILARITY:
        raise udq.UdqError(f"the labeler {labeler} needs a whole corpus; give your Docs to udq.Corpus")
    given = {"labeler": labeler, "min_score": min_score, "model": model, "rules": rules, "lexicon": lexicon}
    finder = FrameFinder({key: value for key, value in given.items() if value is not None})
    Doc.set_extension("frames", getter=finder.frames, force=True)
    Token.set_extension("frame", getter=finder.frame, force=True)
    return finder
