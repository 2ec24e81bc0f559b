"""Lines up a source's labels with the labeler's own nouns and candidates."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from training.clauses import Clause
from training.gold import Argument, Gold, Source, places
from udq.frames.analysis import Analysis, Setup
from udq.lexicon.spelling import american
from udq.nominal.candidates import OWN_RELATIONS, RELATIONS, find_candidates, find_readings
from udq.nominal.features import Features
from udq.nominal.knowledge import Knowledge
from udq.nominal.labeler import choose_verbs
from udq.nominal.network import Inputs, Network
from udq.nominal.preferences import PREFERENCES, preference_inputs
from udq.nominal.roles import CLASSES
from udq.table.column import Column

_ALWAYS_LABELLED = (
    *OWN_RELATIONS,
    "shared_possessor",
    "shared_compound",
    "shared_phrase",
    "verb_phrase",
    "verb_object",
)


@dataclass(frozen=True)
class Examples:
    """Rows of one `group` are scored together. `right` marks the answers that the labels allow."""

    wide: np.ndarray
    deep: np.ndarray
    vectors: np.ndarray
    group: np.ndarray
    right: np.ndarray
    weight: np.ndarray

    @staticmethod
    def of(inputs: Inputs, group: np.ndarray, right: dict[int, list[bool]], weight: float) -> "Examples":
        rows = np.array(sorted(right), np.int64)
        answers = np.array([right[row] for row in rows])
        return Examples(*_arrays(inputs, rows), group[rows], answers, np.full(len(rows), weight))

    @staticmethod
    def concat(parts: list["Examples"]) -> "Examples":
        parts = [part for part in parts if len(part.group)]
        group = np.cumsum(np.concatenate([np.diff(part.group, prepend=-1) != 0 for part in parts])) - 1
        joined = {name: np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])}
        return Examples(**joined | {"group": group})


def _arrays(inputs: Inputs, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Dropout needs a vector of its own in each row."""
    vectors = np.concatenate([part.distinct[part.codes[rows]] for part in inputs.vectors], axis=1)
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
        (clause.verb, word.lemma.lower(), PREFERENCES.index(role if role in PREFERENCES else "obl"))
        for clause in clauses
        for role, word in clause.arguments.items()
        if word.upos in ("NOUN", "PROPN") and role.startswith(("nsubj", "obj", "obl:"))
    ]
    verbs, words, roles = zip(*seen, strict=True)
    right = np.eye(len(PREFERENCES), dtype=bool)[list(roles)]
    inputs = preference_inputs(knowledge, Column.of(verbs), Column.of(words))
    return Examples(*_arrays(inputs, rows := np.arange(len(seen))), rows, right, np.ones(len(seen)))


def verb_examples(source: Source, knowledge: Knowledge) -> Iterator[Examples]:
    for batch in source.batches:
        analysis, place = Analysis(batch, Setup()), places(batch)
        readings = find_readings(analysis)
        wanted = [american(gold.verb or "") if (gold := source.gold.get(place[row])) else "" for row in readings.row]
        is_right = np.array(wanted) == np.array(readings.verb.to_list())
        is_open = (np.bincount(readings.row) > 1) & (np.bincount(readings.row, is_right) > 0)
        right = {index: [is_right[index]] for index in np.flatnonzero(is_open[readings.row])}
        inputs = Features(analysis, knowledge, readings).of_verbs()
        yield Examples.of(inputs, readings.row, right, source.verb_weight)


def event_and_role_examples(
    source: Source, knowledge: Knowledge, preference: Network, verbs: Network
) -> Iterator[tuple[Examples, Examples]]:
    for batch in source.batches:
        analysis, place = Analysis(batch, Setup()), places(batch)
        nouns = choose_verbs(analysis, knowledge, verbs)
        candidates = find_candidates(analysis, nouns)
        features = Features(analysis, knowledge, nouns)
        gold = {noun: source.gold[place[row]] for noun, row in enumerate(nouns.row) if place[row] in source.gold}

        by_noun = defaultdict(list)
        is_pronoun, referent = batch["upos"].isin("PRON"), analysis.referents(np.arange(len(batch)))
        names_a_thing = ~batch["upos"].isin("ADJ") | ~knowledge.fact("pertains", batch["base"]).isin("")
        for index, (noun, row) in enumerate(zip(candidates.noun, candidates.row, strict=True)):
            ids = {batch.id[word] for word in (row, analysis.standing_for[row], referent[row]) if word >= 0}
            relation, preposition = candidates.relation.at(index), analysis.preposition.at(row)
            by_noun[noun].append(_Candidate(index, relation, preposition, ids, is_pronoun[row], names_a_thing[row]))
        roles = {
            index: [name in allowed for name in CLASSES]
            for noun, answer in gold.items()
            if answer.is_event
            for index, allowed in _allowed_classes(answer, by_noun[noun], source).items()
        }
        events = {noun: [answer.is_event] for noun, answer in gold.items()}
        yield (
            Examples.of(features.of_events(), nouns.row, events, source.event_weight),
            Examples.of(features.of_roles(candidates, preference)[0], candidates.noun, roles, source.role_weight),
        )


def _allowed_classes(gold: Gold, candidates: list[_Candidate], source: Source) -> dict[int, set[str]]:
    allowed = {}
    for argument in gold.arguments:
        inside = [one for one in candidates if one.ids & argument.ids and one.index not in allowed]
        inside.sort(key=lambda one: (one.relation not in ("possessor", "phrase"), RELATIONS.index(one.relation)))
        for position, candidate in enumerate(inside):
            classes = _classes(argument, candidate)
            # A span may cover several candidates, and does not say which is its head.
            allowed[candidate.index] = classes | {"none"} if position or len(inside) > 2 else classes
    judged = [one for one in candidates if source.labels_outside_arguments or one.relation in _ALWAYS_LABELLED]
    return {one.index: _unlabelled_classes(gold, one) for one in judged} | allowed


def _classes(argument: Argument, candidate: _Candidate) -> set[str]:
    core = argument.roles & {"nsubj", "obj"}
    if candidate.preposition and f"obl:{candidate.preposition}" in argument.roles:
        return {"obl"} | (core if candidate.preposition == "of" else set())
    if core:
        return set(core)
    if candidate.relation in ("phrase", "shared_phrase"):
        return {"none", "obl"} if candidate.preposition == "of" else {"obl"}
    is_modifier = candidate.relation in ("compound", "adjective") and candidate.names_a_thing
    return {"obl"} if is_modifier else {"none"}


def _unlabelled_classes(gold: Gold, candidate: _Candidate) -> set[str]:
    if candidate.relation in ("possessor", "supporter") and candidate.is_pronoun and gold.arguments:
        return set(CLASSES)  # The label may well be on the pronoun's antecedent.
    if candidate.relation == "phrase" and candidate.ids & gold.unsure:
        return {"obl"} if candidate.preposition != "of" else {"none", "obl"}
    return {"none"}
