"""Lines up a source's labels with the labeler's own nouns and candidates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from training.clauses import Clause
from training.gold import Argument, Gold, Source, places
from udq.lexicon.spelling import american
from udq.nominal.candidates import INSIDE_RELATIONS, RELATIONS, find_candidates, find_readings
from udq.nominal.features import Features
from udq.nominal.knowledge import Knowledge
from udq.nominal.network import Inputs, Network
from udq.nominal.preferences import PREFERENCES, PREPOSITIONS, preference_inputs, preference_number, preferences
from udq.nominal.roles import CLASSES
from udq.nominal.weighing import choose_verbs
from udq.table.column import Column


@dataclass(frozen=True)
class Examples:
    """Rows of one `group` are scored together. `right` marks the answers that the labels allow.

    Rows of one `habit` share a bias, unless it is 0.
    """

    wide: np.ndarray
    deep: np.ndarray
    vectors: np.ndarray
    group: np.ndarray
    right: np.ndarray
    weight: np.ndarray
    habit: np.ndarray

    @staticmethod
    def of(
        inputs: Inputs, group: np.ndarray, right: dict[int, list[bool]], weight: float, habit: np.ndarray | int = 0
    ) -> Examples:
        rows = np.array(sorted(right), np.int64)
        answers, habits = np.array([right[row] for row in rows]), np.broadcast_to(habit, len(group))[rows]
        return Examples(*_arrays(inputs, rows), group[rows], answers, np.full(len(rows), weight), habits)

    @staticmethod
    def concat(parts: list[Examples]) -> Examples:
        parts = [part for part in parts if len(part.group)]
        group = np.cumsum(np.concatenate([np.diff(part.group, prepend=-1) != 0 for part in parts])) - 1
        joined = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
        return Examples(**joined | {"group": group})


def _arrays(inputs: Inputs, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Dropout needs a vector of its own in each row."""
    vectors = np.concatenate([part.distinct.astype(np.float16)[part.codes[rows]] for part in inputs.vectors], axis=1)
    return inputs.wide[rows], inputs.deep[rows], vectors


@dataclass(frozen=True)
class _Candidate:
    index: int
    relation: str
    preposition: str
    ids: set[int]
    """Its own, and that of its referent."""
    is_pronoun: bool
    names_a_thing: bool
    """As a noun does, and an adjective such as "economic", but not "rapid"."""


def preference_examples(clauses: list[Clause], knowledge: Knowledge) -> Examples:
    seen = [
        (clause.verb, word.lemma.lower(), preference_number(role))
        for clause in clauses
        for role, word in clause.arguments.items()
        if word.upos in ("NOUN", "PROPN") and role.startswith(("nsubj", "obj", "obl:"))
    ]
    verbs, words, roles = zip(*seen, strict=True)
    right = np.eye(len(PREFERENCES), dtype=bool)[list(roles)]
    inputs = preference_inputs(knowledge, Column.of(verbs), Column.of(words))
    rows = np.arange(len(seen))
    return Examples(*_arrays(inputs, rows), rows, right, np.ones(len(rows)), np.zeros_like(rows))


def verb_examples(source: Source, knowledge: Knowledge) -> Iterator[Examples]:
    for analysis in source.analyses if source.weights.verb else ():
        place, readings = places(analysis.batch), find_readings(analysis)
        wanted = [american(gold.verb or "") if (gold := source.gold.get(place[row])) else "" for row in readings.row]
        is_right = np.array(wanted) == np.array(readings.verb.to_list())
        is_open = (np.bincount(readings.row) > 1) & (np.bincount(readings.row, is_right) > 0)
        right = {index: [is_right[index]] for index in np.flatnonzero(is_open[readings.row])}
        inputs = Features(analysis, knowledge, readings).of_verbs()
        yield Examples.of(inputs, readings.row, right, source.weights.verb)


def event_and_role_examples(
    source: Source, knowledge: Knowledge, preference: Network, verbs: Network
) -> Iterator[tuple[Examples, Examples]]:
    for analysis in source.analyses:
        batch, place = analysis.batch, places(analysis.batch)
        nouns = choose_verbs(analysis, knowledge, verbs)
        gold = {noun: source.gold[place[row]] for noun, row in enumerate(nouns.row) if place[row] in source.gold}
        candidates = find_candidates(analysis, nouns)
        candidates = candidates[np.isin(candidates.noun, [noun for noun in gold if gold[noun].is_event])]
        features = Features(analysis, knowledge, nouns)

        by_noun = defaultdict(list)
        is_pronoun, referent = batch["upos"].isin("PRON"), analysis.referents(np.arange(len(batch)))
        names_a_thing = ~batch["upos"].isin("ADJ") | ~knowledge.fact("pertains", batch["base"]).isin("")
        for index, (noun, row) in enumerate(zip(candidates.noun, candidates.row, strict=True)):
            ids = {batch.id[word] for word in (row, analysis.standing_for[row], referent[row]) if word >= 0}
            relation, preposition = candidates.relation.at(index), analysis.preposition.at(row)
            by_noun[noun].append(_Candidate(index, relation, preposition, ids, is_pronoun[row], names_a_thing[row]))
        roles = {
            index: answer for noun in by_noun for index, answer in _answers(gold[noun], by_noun[noun], source).items()
        }
        events = {noun: [answer.is_event] for noun, answer in gold.items() if source.weights.event}
        inputs = features.of_roles(candidates, partial(preferences, knowledge, preference))
        has_habit = source.habit != 0 and (candidates.relation.isin(*INSIDE_RELATIONS) | (not source.sets_outside))
        habits = np.where(has_habit, source.habit * len(RELATIONS) + candidates.relation.codes, 0)
        yield (
            Examples.of(features.of_events(), nouns.row, events, source.weights.event, source.habit),
            Examples.of(inputs, candidates.noun, roles, source.weights.role, habits),
        )


def _answers(gold: Gold, candidates: list[_Candidate], source: Source) -> dict[int, list[bool]]:
    """For each candidate that the source judges, the classes and then the prepositions that it allows."""
    judged = [one for one in candidates if one.relation in source.judged]
    allowed = {one.index: _unlabelled_classes(gold, one) for one in judged}
    prepositions, taken = {}, set()
    for argument in gold.arguments:
        inside = [one for one in candidates if one.ids & argument.ids and one.index not in taken]
        inside.sort(key=lambda one: (one.relation not in ("possessor", "phrase"), RELATIONS.index(one.relation)))
        for position, candidate in enumerate(inside):
            classes = _classes(argument, candidate)
            # A span may cover several candidates, and does not say which is its head.
            allowed[candidate.index] = classes | {"none"} if position or len(inside) > 2 else classes
            prepositions[candidate.index] = _prepositions(argument, candidate)
            taken.add(candidate.index)
    unknown = [True] * (len(PREPOSITIONS) + 1)
    return {
        index: [name in classes for name in CLASSES] + (prepositions.get(index) or unknown)
        for index, classes in allowed.items()
    }


def _prepositions(argument: Argument, candidate: _Candidate) -> list[bool]:
    """The last stands for the word's own or, if it has none, for any other."""
    named = {role.removeprefix("obl:") for role in argument.roles if role.startswith("obl:")}
    if candidate.preposition in named or (named and not candidate.preposition and named.isdisjoint(PREPOSITIONS)):
        return [False] * len(PREPOSITIONS) + [True]
    return [] if named.isdisjoint(PREPOSITIONS) else [word in named for word in PREPOSITIONS] + [False]


def _classes(argument: Argument, candidate: _Candidate) -> set[str]:
    if "none" in argument.roles:
        return {"none"}
    core = argument.roles & {"nsubj", "obj"}
    if candidate.preposition and f"obl:{candidate.preposition}" in argument.roles:
        return {"obl"} | (core if candidate.preposition == "of" else set())
    if core:
        return set(core)
    if candidate.relation in ("phrase", "shared_phrase"):
        return {"none", "obl"} if candidate.preposition == "of" and "obl" in argument.roles else {"obl"}
    is_named = "obl" not in argument.roles
    is_modifier = candidate.relation in ("compound", "adjective", "time") and (candidate.names_a_thing or is_named)
    return {"obl"} if is_modifier else {"none"}


def _unlabelled_classes(gold: Gold, candidate: _Candidate) -> set[str]:
    if candidate.relation in ("possessor", "supporter") and candidate.is_pronoun and gold.arguments:
        return set(CLASSES)  # The label may well be on the pronoun's antecedent.
    if candidate.relation == "phrase" and candidate.ids & gold.unsure:
        return {"obl"} if candidate.preposition != "of" else {"none", "obl"}
    return {"none"}
