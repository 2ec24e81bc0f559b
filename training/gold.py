"""Labelled predicates, from each source in one shape."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from udq.frames.analysis import Analysis, Setup
from udq.nominal.candidates import INSIDE_RELATIONS, RELATIONS
from udq.reading.inputs import Input
from udq.reading.stream import map_batches
from udq.table.batch import Batch

Place = tuple[str, int]
"""A sentence's id and a word's."""

NEARBY = (*INSIDE_RELATIONS, "verb_phrase", "verb_object")


@dataclass(frozen=True)
class Argument:
    roles: frozenset[str]
    """Any of these is right. `obl` stands for the phrase's own preposition, and `none` for no role."""
    ids: frozenset[int]


@dataclass(frozen=True)
class Gold:
    verb: str | None
    is_event: bool
    arguments: list[Argument] = field(default_factory=list)
    unsure: frozenset[int] = frozenset()
    """Words that the source marks, but not as a subject or object."""


class Weights(NamedTuple):
    """How much a source counts for each network."""

    verb: float
    event: float
    role: float


@dataclass(frozen=True)
class Source:
    """A parsed corpus with its labels."""

    batches: list[Batch]
    gold: dict[Place, Gold]
    weights: Weights
    habit: int
    """Sources with the same number label alike. The labeler follows the habits of number 0."""
    judged: tuple[str, ...] = RELATIONS
    """An unlabelled word in another relation to its noun may or may not be an argument."""
    sets_outside: bool = False
    """Whether the labeler follows its habits too for words outside the noun's phrase."""

    @cached_property
    def analyses(self) -> list[Analysis]:
        """Of the sentences that have a labelled noun."""
        found = []
        for batch in self.batches:
            rows = np.flatnonzero(
                np.array([place in self.gold for place in places(batch)]) & batch["upos"].isin("NOUN")
            )
            if len(rows):
                found.append(Analysis(batch.select(np.unique(batch.sentence[rows]))[0], Setup()))
        return found


@dataclass(frozen=True)
class Proposition:
    """A predicate in the terms of PropBank or FrameNet."""

    roleset: str
    arguments: list[tuple[str, frozenset[int]]]


def read_batches(path: Path) -> list[Batch]:
    return [step.result for step in map_batches([Input.of_file(str(path))], lambda batch: batch) if step.result]


def read_records(path: Path) -> Iterator[dict]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def places(batch: Batch) -> list[Place]:
    """The place of each row."""
    ids = batch.comment("sent_id", np.arange(batch.sentence_count))
    return [(ids[sentence], id_) for sentence, id_ in zip(batch.sentence.tolist(), batch.id.tolist(), strict=True)]


def read_qanom(path: Path) -> dict[Place, Gold]:
    return {
        (record["sent_id"], record["id"]): Gold(
            record["verb"] if record["eventive"] else None,
            record["eventive"],
            [Argument(frozenset([argument["role"]]), frozenset(argument["ids"])) for argument in record["args"]],
            frozenset(record["ignore"]),
        )
        for record in read_records(path)
    }


def read_propositions(path: Path) -> dict[Place, Proposition]:
    return {
        (record["sent_id"], record["id"]): Proposition(
            record["roleset"], [(name, frozenset(ids)) for name, ids in record["args"].items()]
        )
        for record in read_records(path)
    }


class RoleMap:
    """Learns from a roleset's verbal uses which role of the active verb each of its arguments is."""

    def __init__(self, numbered_roles: dict[str, list[str]]) -> None:
        self._numbered_roles = numbered_roles
        self._seen: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)

    def observe(self, analysis: Analysis, propositions: dict[Place, Proposition]) -> None:
        place, arguments = places(analysis.batch), analysis.frames.arguments
        for predicate, role, row in zip(arguments.predicate, arguments.role.to_list(), arguments.row, strict=True):
            if proposition := propositions.get(place[predicate]):
                for name, ids in proposition.arguments:
                    if place[row][1] in ids:
                        self._seen[proposition.roleset, name][role] += 1

    def usual_roles(self, roleset: str, name: str) -> set[str]:
        seen = self._seen[roleset, name]
        return {
            role for role, count in seen.items() if count >= 0.25 * seen.total() and role.startswith(("nsubj", "ob"))
        }

    def gold(self, proposition: Proposition, verb: str | None) -> Gold:
        has_agent = any(name == "ARG0" for name, _ in proposition.arguments)
        arguments = [
            Argument(self._roles(proposition.roleset, name, has_agent), ids) for name, ids in proposition.arguments
        ]
        return Gold(verb, True, arguments)

    def _roles(self, roleset: str, name: str, has_agent: bool) -> frozenset[str]:
        if name == "ARG0":
            return frozenset(["nsubj"])
        if name not in ("ARG1", "ARG2"):
            return frozenset(["obl"])
        roles = self.usual_roles(roleset, name)
        can_have_agent = "ARG0" in self._numbered_roles.get(roleset, ["ARG0"])
        if has_agent or name == "ARG2":
            roles.discard("nsubj")
        if name == "ARG2":
            return frozenset(roles if "obj" in roles and not can_have_agent else roles - {"obj"} | {"obl"})
        return frozenset(roles or ["obj" if can_have_agent else "nsubj"])
