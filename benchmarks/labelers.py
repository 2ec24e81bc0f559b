"""Scores and times each labeler and baseline: python -m benchmarks.labelers DATA --nomlex FILE [--text TEXT]"""

import argparse
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import spacy

import udq
from benchmarks.accuracy import PARAPHRASE_MIN_SCORE, evaluate
from benchmarks.timing import print_header, print_row
from udq.neural.encoder import Place
from udq.reading.inputs import read_text

REFERENCES = (
    *("treebanks/en_ewt-ud-train", "treebanks/en_gum", "treebanks/reuters-acq.spacy", "frames/qanom-train"),
    *("treebanks/en_ewt-ud-dev", "frames/qanom-dev", "openie/carb-dev"),
)
SIMILARITY_THRESHOLDS = (0.56, 0.4, 0.2)
# A quick labeler is timed on so many copies of the sentences.
COPIES = 1000


class StaticVectors:
    """In the place of an encoder, a vector for each word whatever its sentence."""

    identity = "en_core_web_lg"

    def __init__(self) -> None:
        self._vocabulary = spacy.load(self.identity).vocab

    def vectors(self, places: Sequence[Place]) -> np.ndarray:
        found = np.array([self._vocabulary.get_vector(text[start:stop]) for text, start, stop in places])
        return found / np.maximum(np.linalg.norm(found, axis=1, keepdims=True), 1e-9)


def always(role: str) -> udq.Labeler:
    return lambda nouns: [udq.Label(noun, word, role) for noun in nouns for word in noun.dependents]


def similarity_labeler(method: str, references: list[Path], encoder: StaticVectors | None) -> udq.Labeler:
    """As a function, it reads its references once for all thresholds."""
    labeler = udq.Corpus(labeler=method, references=references, on_note=lambda _: None)._setup.labeler.labeler
    return replace(labeler, encoder=encoder or labeler.encoder)


def words_a_second(folder: Path, options: dict, copies: int) -> float:
    """All frames of the sentences of paraphrase, with the model loaded."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "copies.conllu").write_text(read_text(folder / "paraphrase-dev.conllu.gz") * copies, "utf-8")
        corpus = udq.Corpus(name, **options)
        return corpus.check().words / seconds(corpus.frames().count)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report_similarity(name: str, folder: Path, labeler: udq.Labeler) -> None:
    """The other sets would need references for a thousand verbs. The time is with all references cached."""
    words = udq.Corpus(folder / "paraphrase-dev.conllu.gz").check().words
    for least in SIMILARITY_THRESHOLDS:
        run = partial(evaluate, folder, "paraphrase-dev", min_score=least, labeler=labeler)
        found = run()["noun"]
        speed = f"{words / seconds(run):,.0f}" if least == SIMILARITY_THRESHOLDS[0] else ""
        print_row(name, least, f"{found.arguments.f1} / {found.exact}", "", "", speed)


def report(name: str, folder: Path, options: dict) -> None:
    found = evaluate(folder, "paraphrase-dev", min_score=PARAPHRASE_MIN_SCORE, **options)["noun"]
    speed = words_a_second(folder, options, {"embedded": COPIES, "clause": 1}.get(name, COPIES // 10))
    qanom, ewt = (evaluate(folder, f"{one}-dev", **options)["noun"] for one in ("qanom", "ewt"))
    figures = f"{found.arguments.f1} / {found.exact}", f"{qanom.arguments.f1} / {qanom.events.f1}", ewt.arguments.f1
    print_row(name, PARAPHRASE_MIN_SCORE, *figures, f"{speed:,.0f}")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--nomlex", type=Path, required=True, help="NOMLEX-plus.1.0, from NomBank")
    options.add_argument("--text", type=Path, action="append", default=[], help="more references")
    options.add_argument("--only", action="append", help="the name of a row")
    arguments = options.parse_args()
    folder = arguments.data / "frames"
    print_header("Labeler", "Least score", "paraphrase F1 / exact", "qanom F1 / events", "ewt nouns", "Words a second")
    references = [arguments.data / f"{name}.conllu.gz" for name in REFERENCES] + arguments.text
    others = {
        "embedded": {},
        "clause": {"labeler": "clause"},
        "nomlex": {"labeler": "nomlex", "lexicon": arguments.nomlex},
        "all subject": {"labeler": always("nsubj")},
        "all object": {"labeler": always("obj")},
    }
    for name in arguments.only or [*others, "knn", "average", "knn static", "average static"]:
        if name in others:
            report(name, folder, others[name])
        else:
            method, _, is_static = name.partition(" ")
            report_similarity(
                name, folder, similarity_labeler(method, references, StaticVectors() if is_static else None)
            )


if __name__ == "__main__":
    main()
