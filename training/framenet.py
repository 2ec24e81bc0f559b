"""FrameNet's annotated sentences as a labelled corpus."""

import xml.etree.ElementTree as ElementTree
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from nltk.corpus import framenet

from training.gold import Argument, Gold, Place, Proposition, RoleMap
from udq.lexicon.nouns import readings
from udq.lexicon.spelling import american
from udq.table.batch import Batch

Span = tuple[int, int]
"""Counted in letters, without spaces, so that it holds for any tokenizer."""


@dataclass(frozen=True)
class Annotation:
    frame: str
    lemma: str
    part_of_speech: str
    target: Span
    elements: list[tuple[str, Span]]


@cache
def annotations_by_text() -> dict[str, list[Annotation]]:
    """NLTK's own reader would spend minutes on layers that are not needed."""
    found = defaultdict(list)
    for file in sorted(Path(framenet.root, "lu").glob("*.xml")):
        unit = ElementTree.parse(file).getroot()
        lemma, _, part_of_speech = unit.get("name").lower().rpartition(".")
        for sentence in unit.iterfind(".//{*}sentence"):
            text = sentence.findtext("{*}text")
            labelled = (
                (_spans(one, "Target", text), _spans(one, "FE", text)) for one in sentence.iterfind("{*}annotationSet")
            )
            found[text] += [
                Annotation(unit.get("frame"), lemma, part_of_speech, targets[0][1], elements)
                for targets, elements in labelled
                if targets
            ]
    return found


def framenet_propositions(batches: list[Batch]) -> dict[Place, tuple[Annotation, Proposition]]:
    """A proposition's roleset is its frame and lemma."""
    by_number = list(annotations_by_text().values())
    found = {}
    for sent_id, ends in _word_ends(batches):
        for annotation in by_number[int(sent_id.rpartition("-")[2])]:
            arguments = [(name, frozenset(_ids(ends, span))) for name, span in annotation.elements]
            proposition = Proposition(f"{annotation.frame} {american(annotation.lemma)}", arguments)
            found[sent_id, _ids(ends, annotation.target)[0]] = annotation, proposition
    return found


def framenet_gold(propositions: dict[Place, tuple[Annotation, Proposition]], role_map: RoleMap) -> dict[Place, Gold]:
    """A noun is an event in a frame that has its verb, and none in a frame that has no verbs."""
    verbs = defaultdict(set)
    for annotation, _ in propositions.values():
        if annotation.part_of_speech == "v":
            verbs[annotation.frame].add(american(annotation.lemma))
    gold = {}
    for place, (annotation, proposition) in propositions.items():
        if annotation.part_of_speech != "n":
            continue
        if shared := [one.verb for one in readings(annotation.lemma) if one.verb in verbs[annotation.frame]]:
            roleset = f"{annotation.frame} {shared[0]}"
            arguments = [
                Argument(frozenset(role_map.usual_roles(roleset, name) or ["obl"]), ids)
                for name, ids in proposition.arguments
            ]
            gold[place] = Gold(shared[0], True, arguments)
        elif not verbs[annotation.frame]:
            gold[place] = Gold(None, False)
    return gold


def _spans(annotation: ElementTree.Element, layer: str, text: str) -> list[tuple[str, Span]]:
    def letters(stop: int) -> int:
        return len("".join(text[:stop].split()))

    labels = annotation.iterfind(f"{{*}}layer[@name='{layer}'][@rank='1']/{{*}}label[@start]")
    return [
        (label.get("name"), (letters(int(label.get("start"))), letters(int(label.get("end")) + 1))) for label in labels
    ]


def _word_ends(batches: list[Batch]) -> Iterator[tuple[str, np.ndarray]]:
    for batch in batches:
        lengths = np.split(batch["form"].numbers(len), batch.starts[1:-1])
        yield from zip(batch.comment("sent_id", np.arange(batch.sentence_count)), map(np.cumsum, lengths), strict=True)


def _ids(ends: np.ndarray, span: Span) -> range:
    first = int(ends.searchsorted(span[0], "right")) + 1
    return range(first, max(first, int(ends.searchsorted(span[1])) + 1) + 1)
