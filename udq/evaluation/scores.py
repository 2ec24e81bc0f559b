"""Relation-F1 and exact match, as Weinstein and Goldberg (2023) define them."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from udq.evaluation.gold import Answer


class Guess(NamedTuple):
    """What udq makes of a gold file's predicate. `verb` is None if it has no frame."""

    kind: str
    verb: str | None
    arguments: set[tuple[str, int]]


@dataclass(frozen=True)
class Scores:
    """Precision, recall and F1 as percentages, and the counts that they come from."""

    precision: float
    recall: float
    f1: float
    right: int
    predicted: int
    gold: int


@dataclass(frozen=True)
class Evaluation:
    """How well the frames agree with a gold file, for one kind of predicate or for all."""

    predicates: int
    arguments: Scores
    """Its `f1` is Relation-F1."""
    exact: float
    """The percentage of predicates with all their arguments and no others."""
    verb_right: float | None
    """The percentage of found predicates that have the gold verb, where the file gives one."""
    events: Scores | None
    """For telling events from other nouns, where the file says which they are."""
    roles: dict[str, Scores]
    """The commonest first."""


def evaluations(pairs: Iterable[tuple[Answer, Guess]]) -> dict[str, Evaluation]:
    by_kind = defaultdict(list)
    for answer, guess in pairs:
        by_kind[answer.kind or guess.kind].append((answer, guess))
    if len(by_kind) > 1:
        by_kind["all"] = [*own for own in by_kind.values()]
    return {kind: _evaluation(by_kind[kind]) for kind in sorted(by_kind, key=lambda kind: (kind == "all", kind))}


def _evaluation(pairs: list[tuple[Answer, Guess]]) -> Evaluation:
    gold, right, wrong, exact = Counter[str](), Counter[str](), Counter[str](), 0
    for answer, guess in pairs:
        found, misses = _compared(answer, guess)
        gold.update(role for role, _ in answer.arguments)
        right.update(found)
        wrong.update(misses)
        exact += len(found) == len(answer.arguments) and not misses
    verbs = [answer.verb == guess.verb for answer, guess in pairs if answer.verb and guess.verb]
    predicted, roles = right + wrong, sorted(gold | wrong, key=lambda role: (-gold[role], -wrong[role], role))
    return Evaluation(
        len(pairs),
        _scores(right.total(), predicted.total(), gold.total()),
        _percent(exact, len(pairs)),
        _percent(sum(verbs), len(verbs)) if verbs else None,
        _event_scores(pairs),
        {role: _scores(right[role], predicted[role], gold[role]) for role in roles},
    )


def _event_scores(pairs: list[tuple[Answer, Guess]]) -> Scores | None:
    judged = [(answer.is_event, guess.verb is not None) for answer, guess in pairs if answer.is_event is not None]
    if not judged:
        return None
    right = sum(is_event and has_frame for is_event, has_frame in judged)
    return _scores(right, sum(has_frame for _, has_frame in judged), sum(is_event for is_event, _ in judged))


def _compared(answer: Answer, guess: Guess) -> tuple[list[str], list[str]]:
    """The roles of the gold arguments that were found, and those of the guesses that count as wrong."""
    accepted = [{(role, id_) for id_ in ids} for role, ids in answer.arguments]
    found = [role for (role, _), own in zip(answer.arguments, accepted, strict=True) if own & guess.arguments]
    misses = guess.arguments.difference(*accepted)
    return found, [role for role, id_ in misses if _is_scored(role, answer) and id_ not in answer.ignored]


def _is_scored(role: str, answer: Answer) -> bool:
    if answer.roles is not None:
        return role in answer.roles
    return role.startswith(("nsubj", "obj", "obl:")) or any(role == own for own, _ in answer.arguments)


def _scores(right: int, predicted: int, gold: int) -> Scores:
    f1 = _percent(2 * right, predicted + gold)
    return Scores(_percent(right, predicted), _percent(right, gold), f1, right, predicted, gold)


def _percent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 1)
