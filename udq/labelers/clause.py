"""Lets a language model choose among the roles that the embedded model thinks possible, by the clauses they yield."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from udq.clauses.fluency import MAX_RIVALS, Rivals, needs_weighing, reweighed
from udq.clauses.parts import OWN_RELATIONS, part_of
from udq.clauses.readings import Reading, argument_choices, joint_readings
from udq.neural.language_model import LanguageModel
from udq.nominal.interface import Label, Noun


@dataclass(frozen=True)
class ClauseLabeler:
    """The embedded model alone tells which words are arguments, and the roles of those outside the noun's phrase."""

    model: LanguageModel
    min_score: float

    def __call__(self, nouns: Sequence[Noun]) -> Iterator[Label]:
        for noun, readings in zip(nouns, reweighed(self.model, list(map(self._rivals, nouns))), strict=True):
            weighed = list(_labels(noun, readings)) if readings else []
            yield from weighed
            for one in noun.candidates:
                if all(one.word != label.word for label in weighed):
                    yield from (Label(noun, one.word, role, score) for role, score in one.scores.items())

    def _rivals(self, noun: Noun) -> Rivals:
        own = (one for one in noun.candidates if one.relation in OWN_RELATIONS)
        parts = [part_of(noun, one) for one in own if sum(one.scores.values()) >= self.min_score]
        choices = list(filter(None, map(argument_choices, parts)))
        if not needs_weighing([own[0].part for own in choices]):
            return Rivals(noun, noun.verb, [])
        return Rivals(noun, noun.verb, joint_readings(choices, 3 * MAX_RIVALS)[:MAX_RIVALS])


def _labels(noun: Noun, readings: list[Reading]) -> Iterator[Label]:
    """The likeliest roles together, each scored by the share of all readings that agree on it."""
    by_roles = defaultdict[tuple[str, ...], float](float)
    for reading in readings:
        by_roles[tuple(one.role for one in reading.choices)] += reading.chance
    best, total = max(by_roles, key=by_roles.__getitem__), sum(by_roles.values())
    for number, role in enumerate(best):
        part = readings[0].choices[number].part
        share = sum(chance for roles, chance in by_roles.items() if roles[number] == role) / total
        yield Label(noun, part.word, role, min(noun.score, noun.score * sum(part.chances.values()) * share))
