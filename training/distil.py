"""Has the clause labeler label nouns of plain text, for the embedded model to learn from."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from training.gold import Source, Weights, places
from training.model_labels import read_labels
from udq.clauses.fluency import DEFAULT_LANGUAGE_MODEL
from udq.frames.analysis import Analysis, Setup
from udq.labelers.clause import ClauseLabeler
from udq.neural.language_model import LanguageModel
from udq.nominal.interface import Label, Noun
from udq.nominal.labeler import NounFrames
from udq.nominal.model import Model
from udq.table.batch import Batch

NOUNS = 3000
_MIN_SCORE = 0.4
_MARKS = {"nsubj": "s", "obj": "o"}


def distilled(first_model: Callable[[], Model], batches: list[Batch], path: Path) -> Source:
    """A finished file of labels is kept, so that a later run need not ask again."""
    if not path.exists():
        frames = NounFrames(_MIN_SCORE, _Teacher(), model=first_model())
        lines = [line for batch in batches for line in _lines(frames, batch)]
        path.write_text("".join(lines), encoding="utf-8")
    return Source(batches, read_labels(path), Weights(0, 0, 0.15), habit=7, judged=())


class _Teacher:
    """The language model is slow, so it gets each modifier of a noun once, and only where the student is unsure."""

    def __init__(self) -> None:
        self._labeler = ClauseLabeler(LanguageModel(DEFAULT_LANGUAGE_MODEL), _MIN_SCORE)
        self._seen = set()

    def __call__(self, nouns: Sequence[Noun]) -> Iterator[Label]:
        return self._labeler([noun for noun in nouns if self._is_worth_asking(noun)])

    def _is_worth_asking(self, noun: Noun) -> bool:
        for one in noun.candidates if len(self._seen) < NOUNS else ():
            total, pair = sum(one.scores.values()), (one.meaning, noun.verb)
            is_unsure = total >= _MIN_SCORE and max(one.scores.values()) < 0.85 * total
            if one.relation in ("compound", "adjective") and is_unsure and pair not in self._seen:
                self._seen.add(pair)
                return True
        return False


def _lines(frames: NounFrames, batch: Batch) -> Iterator[str]:
    arguments, place, by_noun = frames(Analysis(batch, Setup())).arguments, places(batch), {}
    for noun, role, row in zip(arguments.predicate, arguments.role.to_list(), arguments.row, strict=True):
        if role.startswith(("nsubj", "ob")):
            by_noun.setdefault(place[noun], []).append(f"{_MARKS.get(role, role.removeprefix('obl:'))}={place[row][1]}")
    return (f"{sent_id}\t{id_} {' '.join(labels)}\n" for (sent_id, id_), labels in by_noun.items())
