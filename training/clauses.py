"""The verbal frames of the training corpora, as plain records."""

from collections import defaultdict
from dataclasses import dataclass

from udq.frames.analysis import Analysis


@dataclass(frozen=True)
class Word:
    lemma: str
    upos: str


@dataclass(frozen=True)
class Clause:
    verb: str
    arguments: dict[str, Word]


def verbal_clauses(analysis: Analysis) -> list[Clause]:
    columns = [analysis.batch[key].to_list() for key in ("lemma", "upos")]
    predicates, arguments = analysis.frames.predicates, analysis.frames.arguments
    filled = defaultdict(dict)
    for predicate, role, row in zip(arguments.predicate, arguments.role.to_list(), arguments.row, strict=True):
        filled[predicate].setdefault(role, Word(*(column[row] for column in columns)))
    return [Clause(verb, filled[row]) for row, verb in zip(predicates.row, predicates.verb.to_list(), strict=True)]
