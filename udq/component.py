"""The spaCy component: `nlp.add_pipe("udq")` fills `doc._.frames` and `token._.frame`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import udq

_KEY = "udq_frames"


@dataclass(frozen=True)
class DocArgument:
    role: str
    token: Token
    span: Span
    name: str
    referent: Token | None
    score: float


@dataclass(frozen=True)
class DocFrame:
    token: Token
    verb: str
    particle: str | None
    via: str
    negated: bool
    score: float
    args: list[DocArgument]


class FrameFinder:
    """A Doc gets plain values, so that it can still be saved and sent to other processes."""

    def __init__(self, settings: dict[str, Any]) -> None:
        self._settings = settings
        udq.Corpus([], **settings)  # A mistake shows now, and not at the first text.

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 256) -> Iterator[Doc]:
        waiting = iter(docs)
        while some := list(islice(waiting, batch_size)):
            frames = udq.Corpus(some, index=False, jobs=1, **self._settings).frames()
            by_doc = {name: list(own) for name, own in groupby(frames, lambda frame: frame.sentence.doc)}
            for number, doc in enumerate(some):
                words = [token for token in doc if token.text.split()]
                place = {token.idx: place for place, token in enumerate(words)}
                doc.user_data[_KEY] = [_plain(frame, words, place) for frame in by_doc.get(str(number), ())]
                yield doc


def _plain(frame: "udq.Frame", words: list[Token], place_of_character: dict[int, int]) -> list[Any]:
    def index(id_: int) -> int:
        return words[place_of_character[frame.start_char or 0] + id_ - frame.id].i

    arguments = [
        [one.role, index(one.id), *map(index, one.span), one.name, one.referent and index(one.referent), one.score]
        for one in frame.args
    ]
    return [index(frame.id), frame.verb, frame.particle, frame.via, frame.negated, frame.score, arguments]


def _frames(doc: Doc) -> list[DocFrame]:
    return [_frame(doc, *values) for values in doc.user_data.get(_KEY, ())]


def _frame_of(token: Token) -> DocFrame | None:
    return next((_frame(token.doc, *one) for one in token.doc.user_data.get(_KEY, ()) if one[0] == token.i), None)


def _frame(
    doc: Doc, index: int, verb: str, particle: str, via: str, negated: bool, score: float, args: Any
) -> DocFrame:
    arguments = [
        DocArgument(role, doc[word], doc[first : last + 1], name, None if referent is None else doc[referent], chance)
        for role, word, first, last, name, referent, chance in args
    ]
    return DocFrame(doc[index], verb, particle, via, negated, score, arguments)


@Language.factory(
    "udq",
    requires=["token.dep", "token.pos", "token.lemma"],
    assigns=["doc._.frames", "token._.frame"],
    default_config={"labeler": None, "min_score": None, "rules": None, "lexicon": None},
)
def make_component(
    nlp: Language,
    name: str,
    labeler: str | None,
    min_score: float | None,
    rules: str | list[str] | None,
    lexicon: str | list[str] | None,
) -> FrameFinder:
    Doc.set_extension("frames", getter=_frames, force=True)
    Token.set_extension("frame", getter=_frame_of, force=True)
    given = {"labeler": labeler, "min_score": min_score, "rules": rules, "lexicon": lexicon}
    return FrameFinder({key: value for key, value in given.items() if value is not None})
