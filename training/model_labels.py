"""The phrases and sentence labels in training/labels, which a language model wrote."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from training.gold import Argument, Gold, Place
from training.parsing import Sentence

FOLDER = Path(__file__).parent / "labels"

_ROLES = {"s": "nsubj", "o": "obj", "none": "none"}
# Once the modifier is the object, "of" can mark any role: "insulin production of the cells".
_AFTER_OBJECT = re.compile(r"(/O \w+) (?:(?:by|from)(?= .*/S$)|(in|for|at|to)(?= .*/\2$))")
# In none of these can a parser attach the noun's phrases to a verb.
_STARTS = ("The", "The", "The", "", "After the", "Despite the", "In the", "With", "Because of the", "Through")
_ENDS = ("was important", "continued", "has been studied", "became a problem", "took years", "led to changes")
_MAIN_CLAUSES = (", things changed", ", it was over", ", much remains unclear", ", this became possible")


def lines_of(path: Path) -> Iterator[str]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line for line in lines if not line.startswith("#"))


def _role(mark: str) -> frozenset[str]:
    return frozenset([_ROLES.get(mark.lower(), f"obl:{mark}")])


def _phrases() -> Iterator[tuple[str, str, str, list[str]]]:
    """Each as a sentence of marked words, after its id, noun and verb."""
    for number, line in enumerate(lines_of(FOLDER / "phrases.txt")):
        if line.startswith("="):
            _, noun, verb = line.split()
            continue
        yield f"phrase-{number}", noun, verb, _sentence(line)
        if (with_of := _AFTER_OBJECT.sub(r"\1 of", line)) != line:
            yield f"phrase-{number}-of", noun, verb, _sentence(with_of)


def _sentence(phrase: str) -> list[str]:
    choose = random.Random(phrase).choice
    start = choose(_STARTS)
    end = choose(_ENDS if start in ("The", "") else _MAIN_CLAUSES)
    start = start.removesuffix("The").removesuffix("the") if "'" in phrase or phrase.startswith("the ") else start
    text = f"{start} {phrase} {end} .".strip()
    return (text[0].upper() + text[1:]).split()


def phrase_sentences() -> Iterator[Sentence]:
    return ((sent_id, [word.partition("/")[0] for word in words]) for sent_id, _, _, words in _phrases())


def phrase_gold() -> dict[Place, Gold]:
    gold = {}
    for sent_id, noun, verb, words in _phrases():
        marks = {id_: word.partition("/")[2] for id_, word in enumerate(words, 1)}
        forms = (noun, f"{noun}s", f"{noun}es", f"{noun[:-1]}ies", f"{noun[:-2]}es")
        if ids := [id_ for id_, word in enumerate(words, 1) if word.lower() in forms]:
            arguments = [Argument(_role(mark), frozenset([id_])) for id_, mark in marks.items() if mark]
            gold[sent_id, ids[0]] = Gold(verb, True, arguments)
    return gold


def read_labels(path: Path) -> dict[Place, Gold]:
    """A line has a sentence's id, and for each noun its word id, then `-` for no event, or else its arguments."""
    gold = {}
    for line in lines_of(path):
        sent_id, *nouns = line.split("\t")
        for id_, *labels in map(str.split, nouns):
            pairs = (label.split("=") for label in labels if label != "-")
            arguments = [Argument(_role(mark), frozenset(map(int, ids.split("/")))) for mark, ids in pairs]
            gold[sent_id, int(id_)] = Gold(None, labels != ["-"], arguments)
    return gold
