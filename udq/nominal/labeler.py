"""Finds the frames of nouns with the embedded model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from udq.frames.analysis import Analysis
from udq.frames.tables import SCORE_DIGITS, Arguments, Frames, Predicates
from udq.nominal.candidates import Readings, find_candidates, find_readings
from udq.nominal.features import Features
from udq.nominal.knowledge import Knowledge
from udq.nominal.model import Model, load_model
from udq.nominal.network import Network
from udq.nominal.preferences import PREFERENCES, PREPOSITIONS
from udq.nominal.roles import OBLIQUE, choose_roles, role_probabilities
from udq.table.arrays import Floats, first_of_each, mask_of
from udq.table.column import Column

DEFAULT_MIN_SCORE = 0.25
_MIN_EVENT_SCORE = 0.3


@dataclass(frozen=True)
class EmbeddedLabeler:
    """An argument's score is the chance that the noun is an event and the word has that role in it."""

    min_score: float = DEFAULT_MIN_SCORE
    model: Model | None = None

    def __call__(self, analysis: Analysis) -> Frames:
        model = self.model or load_model()
        nouns = choose_verbs(analysis, model.knowledge, model.verb)
        candidates = find_candidates(analysis, nouns)
        features = Features(analysis, model.knowledge, nouns)
        is_event = 1 / (1 + np.exp(-model.event.scores(features.of_events())[:, 0]))
        is_event[analysis.marks["concrete"][nouns.row]] = 0
        # No argument scores higher than its noun.
        candidates = candidates[_rounded(is_event)[candidates.noun] >= np.float32(self.min_score)]
        inputs, preferences = features.of_roles(candidates, model.preference)
        chances = role_probabilities(model.role.scores(inputs), candidates.noun)
        preposition, is_that_one = _prepositions(analysis.preposition[candidates.row], preferences)
        chances[:, OBLIQUE] *= is_that_one
        scores = _rounded(chances * is_event[candidates.noun, None])
        chosen, role, score = choose_roles(scores, candidates, preposition, self.min_score)

        noun = candidates.noun[chosen]
        events = np.flatnonzero((is_event >= _MIN_EVENT_SCORE) | mask_of(noun, len(is_event)))
        via = Column.filled(len(events), "nominal")
        predicates = Predicates(nouns.row[events], nouns.verb[events], via, _rounded(is_event[events]))
        arguments = Arguments(nouns.row[noun], role, candidates.row[chosen], score)
        return Frames(predicates, arguments + _clauses(analysis, predicates, self.min_score))


def choose_verbs(analysis: Analysis, knowledge: Knowledge, network: Network) -> Readings:
    """The best reading of each noun that has one."""
    readings = find_readings(analysis)
    ambiguous = np.flatnonzero(np.bincount(readings.row)[readings.row] > 1)
    score = np.zeros(len(readings.row), np.float32)
    score[ambiguous] = network.scores(Features(analysis, knowledge, readings[ambiguous]).of_verbs())[:, 0]
    return readings[first_of_each(readings.row, np.argsort(-score, kind="stable"))]


def _prepositions(own: Column, preferences: Floats) -> tuple[Column, Floats]:
    """Each candidate's preposition if it is an oblique, and the chance of that one.

    A word without one takes the verb's likeliest, so that "market participation" is participating in a market.
    """
    obliques = preferences[:, PREFERENCES.index("obj") + 1 :]
    named, is_bare = obliques[:, : len(PREPOSITIONS)], own.isin("")
    chance = np.where(is_bare, named.max(axis=1) / obliques.sum(axis=1), 1)
    return own.put(is_bare, Column(named.argmax(axis=1), PREPOSITIONS)[is_bare]), chance


def _clauses(analysis: Analysis, predicates: Predicates, min_score: float) -> Arguments:
    """The clause of "the decision to buy" is an argument as surely as the noun is an event."""
    sure = np.flatnonzero(predicates.score >= np.float32(min_score))
    found = []
    for role in ("ccomp", "xcomp"):
        noun, clause = analysis.links[f"noun_{role}"].join(predicates.row[sure])
        noun = sure[noun]
        found.append(Arguments(predicates.row[noun], Column.filled(len(noun), role), clause, predicates.score[noun]))
    return found[0] + found[1]


def _rounded(scores: NDArray[np.floating]) -> Floats:
    """Thresholds then hold for the scores that users see. A score of 1 is left to the rules."""
    return np.asarray(np.round(np.minimum(scores, 0.99, dtype=np.float64), SCORE_DIGITS), np.float32)
