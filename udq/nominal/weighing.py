"""What the embedded model makes of each noun: its verb, whether it is an event, and the roles of its candidates."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from udq.frames.analysis import Analysis
from udq.frames.tables import SCORE_DIGITS, Arguments
from udq.lexicon.spelling import stem_of
from udq.nominal.candidates import INSIDE_RELATIONS, Candidates, Readings, find_candidates, find_readings
from udq.nominal.domain import Domain
from udq.nominal.features import Features
from udq.nominal.knowledge import Knowledge
from udq.nominal.model import Model
from udq.nominal.network import Network, softmax
from udq.nominal.preferences import PREFERENCES, preposition_number
from udq.nominal.roles import CLASSES, NO_ROLE, OBJECT, OBLIQUE, SUBJECT, role_probabilities
from udq.table.arrays import Floats, Ints, Mask, first_of_each
from udq.table.column import Column

# A low `min_score` asks for a doubtful word right before the noun, not for guesses at all the others.
_MIN_CHANCE_INSIDE, _MIN_CHANCE_OUTSIDE = 0.3, 0.45
_NEGLIGIBLE, _ROUNDING = 0.001, 0.01
_RULED_OUT = -30
# Log-odds that calibrate the networks on the dev splits, whose annotators saw more events and more arguments before
# the noun than the training labels have, and fewer pronouns.
_EVENT_BIAS, _MODIFIER_BIAS, _PRONOUN_BIAS = 0.7, 0.5, -0.8


@dataclass(frozen=True)
class Weighed:
    nouns: Readings
    event: Floats
    is_weighed: Mask
    """The nouns that are likely enough to be events. Only these have candidates."""
    candidates: Candidates
    preposition: Column
    """That of each candidate in the sentence."""
    chances: Floats
    """For each candidate and each of PREFERENCES, the chance that the noun is an event and the word has that role."""
    features: Features

    @cached_property
    def meaning(self) -> Column:
        return self.features.meaning(self.candidates.row)

    def possible_arguments(self, min_score: float) -> tuple[Ints, Arguments]:
        """Every role that a candidate may have, and before that, the candidate's index."""
        candidate, number = np.nonzero(self.chances >= max(min_score - _ROUNDING, _NEGLIGIBLE))
        role = Column(number, PREFERENCES).combine(self.preposition[candidate], _role_name)
        noun, row = self.nouns.row[self.candidates.noun[candidate]], self.candidates.row[candidate]
        return candidate, Arguments(noun, role, row, self.chances[candidate, number])


def weigh_nouns(
    analysis: Analysis, model: Model, domain: Domain | None, min_event: float, only: Ints | None = None
) -> Weighed:
    """`only` has the rows of nouns of which even the doubtful arguments are wanted."""
    nouns = choose_verbs(analysis, model.knowledge, model.verb)
    if only is not None:
        nouns = nouns[np.flatnonzero(np.isin(nouns.row, only))]
    if (wanted := analysis.wanted_verbs) is not None:
        nouns = nouns[np.flatnonzero(nouns.verb.where(lambda verb: stem_of(verb) in wanted))]
    candidates = find_candidates(analysis, nouns)
    features = Features(analysis, model.knowledge, nouns)
    event = 1 / (1 + np.exp(-model.event.scores(features.of_events())[:, 0] - _EVENT_BIAS))
    event[analysis.marks["concrete"][nouns.row]] = 0
    is_weighed = rounded(event) >= np.float32(max(min_event, 0.01))
    candidates = candidates[is_weighed[candidates.noun]]

    scores = model.role.scores(features.of_roles(candidates, model.preferences))
    if domain:
        meaning = features.meaning(analysis.standing_for[candidates.row])
        _lean(scores[:, SUBJECT : OBLIQUE + 1], domain.leanings(nouns.verb[candidates.noun], meaning))
    scores[candidates.relation.isin("compound", "adjective", "time"), NO_ROLE] -= _MODIFIER_BIAS
    scores[analysis.batch["upos"].isin("PRON")[analysis.standing_for[candidates.row]], NO_ROLE] -= _PRONOUN_BIAS
    preposition = analysis.preposition[candidates.row].compact()
    chances = _chances(scores, candidates, preposition) * event[candidates.noun, None]
    if only is None:
        least = np.where(candidates.relation.isin(*INSIDE_RELATIONS), _MIN_CHANCE_INSIDE, _MIN_CHANCE_OUTSIDE)
        chances[(chances.sum(axis=1) < least) & (candidates.row != features.modifier[candidates.noun])] = 0
    return Weighed(nouns, rounded(event), is_weighed, candidates, preposition, chances.astype(np.float32), features)


def choose_verbs(analysis: Analysis, knowledge: Knowledge, network: Network) -> Readings:
    """The best reading of each noun that has one."""
    readings = find_readings(analysis)
    ambiguous = np.flatnonzero(np.bincount(readings.row)[readings.row] > 1)
    score = np.zeros(len(readings.row), np.float32)
    score[ambiguous] = network.scores(Features(analysis, knowledge, readings[ambiguous]).of_verbs())[:, 0]
    return readings[first_of_each(readings.row, np.argsort(-score, kind="stable"))]


def _lean(of_roles: Floats, leanings: Floats) -> None:
    """Verbs tell which role a word would have, not whether it has one, so the sum of the odds stays."""
    before = np.logaddexp.reduce(of_roles, axis=1, keepdims=True)
    of_roles += leanings
    of_roles += before - np.logaddexp.reduce(of_roles, axis=1, keepdims=True)


def _chances(scores: Floats, candidates: Candidates, preposition: Column) -> NDArray[np.float64]:
    """The network scores each class, and then each preposition that an oblique may have in the clause.

    The last of these stands for the one that the word has in the sentence.
    """
    of_classes, prepositions = scores[:, : len(CLASSES)], softmax(scores[:, len(CLASSES) :])
    of_classes[candidates.relation.isin("time"), SUBJECT:OBLIQUE] = _RULED_OUT
    classes = role_probabilities(of_classes, candidates.noun)
    rows, own = np.arange(len(scores)), preposition.numbers(preposition_number)
    as_written, prepositions[:, -1] = prepositions[:, -1] * ~preposition.isin(""), 0
    prepositions[rows, own] += as_written
    return np.column_stack([classes[:, [SUBJECT, OBJECT]], classes[:, OBLIQUE, None] * prepositions])


def _role_name(role: str, preposition: str) -> str:
    return f"obl:{preposition}" if role == "obl" else role


def rounded(scores: NDArray[np.floating]) -> Floats:
    """Thresholds then hold for the scores that users see. A score of 1 is left to the rules."""
    return np.asarray(np.round(np.minimum(scores, 0.99, dtype=np.float64), SCORE_DIGITS), np.float32)
