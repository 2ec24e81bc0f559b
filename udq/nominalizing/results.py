"""Joins nouns and surface forms into ranked noun phrases."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from udq.clauses.fluency import DEFAULT_LANGUAGE_MODEL
from udq.clauses.ranking import check_options, regrouped
from udq.errors import UdqError
from udq.extras import has_extra
from udq.frames.tables import SCORE_DIGITS
from udq.lexicon.wording import Nominal
from udq.neural.language_model import LanguageModel
from udq.neural.masked import HIDDEN, MaskedModel
from udq.nominalizing.clause import Clause, Declined
from udq.nominalizing.forms import forms, omitted
from udq.nominalizing.main_clauses import main_clauses
from udq.nominalizing.nouns import DEFAULT_MASKED_MODEL, PREPOSITION_WEIGHT, Slot, nouns_for, weigh
from udq.results.fields import Fields
from udq.results.found import Found

METHODS = ("masked", "frequency")


class NounPhrase(NamedTuple):
    noun: str
    phrase: str
    form: str
    """`of`, `genitive` or `pronoun`."""
    score: float


@dataclass
class Nominalization:
    """Where it declines, `noun` and `phrase` are None, and `reason` says why."""

    clause: str
    noun: str | None = None
    phrase: str | None = None
    form: str | None = None
    score: float | None = None
    alternatives: list[NounPhrase] = field(default_factory=list)
    omitted: list[str] = field(default_factory=list)
    """What the clause has and the phrase lacks."""
    reason: str | None = None


@dataclass(frozen=True)
class Nominalizer:
    top: int
    masked: MaskedModel | None = None
    fluent: LanguageModel | None = None

    @staticmethod
    def named(
        method: str | None, top: int, model: str | None, language_model: str | None, jobs: int | None
    ) -> Nominalizer:
        method = method or ("masked" if model or language_model or has_extra("neural") else "frequency")
        check_options(method, METHODS, top)
        if method == "masked":
            masked = MaskedModel(model or DEFAULT_MASKED_MODEL, jobs)
            return Nominalizer(top, masked, LanguageModel(language_model or DEFAULT_LANGUAGE_MODEL, jobs))
        if model or language_model:
            raise UdqError("models go with the method masked")
        return Nominalizer(top)

    def __call__(self, found: Found) -> list[tuple[str | None, Nominalization]]:
        """For each match's sentence, its document and what its main clause gives."""
        fields, clauses = Fields(found), main_clauses(found.analysis, found.sentences)
        clauses = [one if isinstance(one, Declined) or _nouns(one) else _without_noun(one) for one in clauses]
        ranked = iter(self._phrases([one for one in clauses if isinstance(one, Clause)]))
        results = []
        for text, clause in zip(fields["text"].to_list(), clauses, strict=True):
            if isinstance(clause, Declined):
                results.append(Nominalization(text, reason=clause.reason))
            else:
                best, *others = next(ranked)[: self.top]
                results.append(Nominalization(text, *best, others, omitted(clause)))
        return list(zip(fields["doc"].to_list(), results, strict=True))

    def _phrases(self, clauses: Sequence[Clause]) -> list[list[NounPhrase]]:
        nouns = weigh([_noun_slot(clause) for clause in clauses], self.masked, self.fluent)
        slots = [_preposition_slot(clause, noun) for clause, own in zip(clauses, nouns, strict=True) for noun in own]
        prepositions = regrouped(weigh(slots, self.masked, None, PREPOSITION_WEIGHT), nouns)
        return list(map(_ranked, clauses, nouns, prepositions, strict=True))


def _ranked(clause: Clause, nouns: dict[str, float], prepositions: list[dict[str, float]]) -> list[NounPhrase]:
    """The nouns come with their shares, and so do the prepositions of each."""
    phrases = [
        NounPhrase(noun, f"{form.before} {noun} {form.after}".strip(), form.name, nouns[noun] * form.weight)
        for noun, shares in zip(nouns, prepositions, strict=True)
        for form in forms(clause, *sorted(shares, key=lambda word: -shares[word])[:2])
    ]
    # The best phrase has the best noun, even if that noun's forms share their weight more evenly.
    first = max(phrases, key=lambda one: (nouns[one.noun], one.score))
    phrases.sort(key=lambda one: (one is not first, -one.score))
    return [one._replace(score=round(one.score, SCORE_DIGITS)) for one in phrases]


def _nouns(clause: Clause) -> dict[str, Nominal]:
    return {one.noun: one for one in nouns_for(clause.lemma, clause.predicate.upos, clause.predicate.form)}


def _without_noun(clause: Clause) -> Declined:
    return Declined(f"no noun is known for {clause.lemma}")


def _noun_slot(clause: Clause) -> Slot:
    """The object's preposition is hidden too, unless all the nouns mostly have the same."""
    nouns = _nouns(clause)
    usual = {noun: next(iter(one.prepositions)) for noun, one in nouns.items()}
    form = forms(clause, HIDDEN if len(set(usual.values())) > 1 else min(usual.values()))[0]
    frequencies = {noun: one.frequency for noun, one in nouns.items()}
    return Slot(_opening(form.before), frequencies, _closing(form.after), usual)


def _preposition_slot(clause: Clause, noun: str) -> Slot:
    if not clause.first("obj"):
        return Slot("", {"of": 1}, "")
    form = min(forms(clause, HIDDEN), key=lambda form: (HIDDEN not in form.after, form.name == "of"))
    before, _, after = f"{_opening(form.before)} {noun}{_closing(form.after)}".partition(f" {HIDDEN}")
    return Slot(before, _nouns(clause)[noun].prepositions, after)


def _opening(before: str) -> str:
    return f"This led to {before}"


def _closing(after: str) -> str:
    return f" {after}." if after else "."
