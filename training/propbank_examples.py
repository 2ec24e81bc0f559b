"""PropBank's example sentences as a labelled corpus."""

import re
from collections.abc import Iterator

from training.gold import Place, Proposition
from training.parsing import Sentence
from training.propbank import Example, Roleset

_TRACE = re.compile(r"\*.*|0|\[|\]|-NONE-")


def example_propositions(rolesets: list[Roleset]) -> dict[Place, Proposition]:
    propositions = {}
    for sent_id, roleset, example in _examples(rolesets):
        ids = {position: id_ for id_, position in enumerate(_kept(example), 1)}
        arguments = [(name, frozenset(ids[n] for n in span if n in ids)) for name, span in example.arguments]
        propositions[sent_id, ids[example.predicate]] = Proposition(roleset.name, arguments)
    return propositions


def example_sentences(rolesets: list[Roleset]) -> Iterator[Sentence]:
    return ((sent_id, [example.words[n] for n in _kept(example)]) for sent_id, _, example in _examples(rolesets))


def _examples(rolesets: list[Roleset]) -> Iterator[tuple[str, Roleset, Example]]:
    for roleset in rolesets:
        for number, example in enumerate(roleset.examples):
            if example.predicate in _kept(example):
                yield f"{roleset.name}-{number}", roleset, example


def _kept(example: Example) -> list[int]:
    return [position for position, word in enumerate(example.words) if not _TRACE.fullmatch(word)]
