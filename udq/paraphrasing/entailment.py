"""The method of Lee, Lim and Webster (2021): candidates in every word order, chosen by entailment and fluency."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, product
from typing import NamedTuple

from udq.clauses.fluency import shares
from udq.clauses.parts import Part, Phrase
from udq.clauses.sources import Source
from udq.clauses.writing import as_sentence
from udq.lexicon.inflection import past_participle, plural, third_person
from udq.lexicon.pronouns import BY_FORM
from udq.neural.entailment import EntailmentModel
from udq.neural.gap_filler import Draft, GapFiller
from udq.neural.language_model import LanguageModel
from udq.paraphrasing.ranking import Wording, by_frame

GAP_MODEL, ENTAILMENT_MODEL, LANGUAGE_MODEL = (
    "google-t5/t5-base",
    "FacebookAI/roberta-large-mnli",
    "openai-community/gpt2",
)
PREPOSITIONS = (
    *("of", "in", "to", "for", "with", "on", "at", "from", "by", "about", "as", "into", "through", "against"),
    *("over", "between", "during", "within", "under"),
)
# In a passive, v is the participle and b the word "by". Each comes with the order of its active clause.
ORDERS = {"MVO": "MVO", "OVM": "OVM", "VMO": "VMO", "VOM": "VOM", "MOV": "MOV"}
ORDERS |= {"OvbM": "MVO", "MvbO": "OVM", "OvM": "VOM", "MvO": "VMO"}
_SHORTLIST = 3
_MAX_VERBS = 3
_DETERMINERS = ("", "the", "a", "an")


class Option(NamedTuple):
    """A candidate paraphrase."""

    text: str
    """As the models see it, which may be passive."""
    active: str
    order: str
    verb: str


@dataclass(frozen=True)
class ByEntailment:
    gap_filler: GapFiller
    entailment: EntailmentModel
    language_model: LanguageModel

    def __call__(self, sources: Sequence[Source]) -> list[list[Wording]]:
        options = candidates(self.gap_filler, sources)
        return self.ranked(sources, options, entailed(self.entailment, sources, options))

    def ranked(
        self, sources: Sequence[Source], options: list[list[Option]], entailment: list[list[float]]
    ) -> list[list[Wording]]:
        shortlists = [
            [one for _, one in heapq.nlargest(_SHORTLIST, zip(scores, own, strict=True))]
            for own, scores in zip(options, entailment, strict=True)
        ]
        fluency = iter(self.language_model.log_probabilities([as_sentence(o.text) for own in shortlists for o in own]))
        ranked = []
        for source, own in zip(sources, shortlists, strict=True):
            used = list(arguments_of(source).values())
            scores = shares(list(islice(fluency, len(own))))
            wordings = [Wording(one.active, one.verb, score, used) for one, score in zip(own, scores, strict=True)]
            ranked.append(_distinct(wordings) or by_frame([source])[0])
        return ranked


def _distinct(wordings: list[Wording]) -> list[Wording]:
    """A passive and its active are one clause."""
    found: dict[str, Wording] = {}
    for one in wordings:
        found[one.clause] = one._replace(score=one.score + (found[one.clause].score if one.clause in found else 0))
    return sorted(found.values(), key=lambda one: -one.score)


def arguments_of(source: Source) -> dict[str, Part]:
    """M is the last part before the noun, and O the first prepositional phrase after it."""
    before = [part for part in source.parts if part.word.id < source.noun.word.id and _nouns(part)]
    after = [part for part in source.parts if part.word.id > source.noun.word.id and part.word.preposition]
    return {letter: parts[0] for letter, parts in (("M", before[-1:]), ("O", after)) if parts}


def candidates(filler: GapFiller, sources: Sequence[Source]) -> list[list[Option]]:
    plans = [list(_plans(arguments_of(source), [source.verb, *source.other_verbs][:_MAX_VERBS])) for source in sources]
    fillers = iter(filler.fillers([plan.draft() for own in plans for plan in own]))
    return [list({(found := plan.filled(next(fillers))).text: found for plan in own}.values()) for own in plans]


def entailed(model: EntailmentModel, sources: Sequence[Source], options: Sequence[list[Option]]) -> list[list[float]]:
    premises = [text for text, own in zip(map(premise, sources), options, strict=True) for _ in own]
    scores = iter(model.probabilities(premises, [as_sentence(one.text) for own in options for one in own]))
    return [list(islice(scores, len(own))) for own in options]


def premise(source: Source) -> str:
    return " ".join(word.form for word in source.noun.words)


class _Plan(NamedTuple):
    order: str
    verb: str
    phrases: dict[str, Phrase]
    """Those of M and O."""

    @property
    def _opening(self) -> str:
        """Without it, the models would take a verb such as "influence" for the noun."""
        return "to" if self.order[0] == "V" else ""

    def draft(self) -> Draft:
        texts, choices = [self._opening], []
        for place, letter in enumerate(self.order):
            if letter in self.phrases:
                texts.append("")
                choices.append(_function_words(self.order[:place], self.phrases[letter].text, is_object=letter == "O"))
            texts[-1] += f" {self._words(letter, self.order)}"
        return Draft((*texts[:-1], f"{texts[-1]}."), tuple(choices))

    def filled(self, fillers: list[str]) -> Option:
        before = dict(zip((letter for letter in self.order if letter in self.phrases), fillers, strict=True))
        active = ORDERS.get(self.order, self.order)
        texts = (
            " ".join(f"{before.get(letter, '')} {self._words(letter, order)}".strip() for letter in order)
            for order in (self.order, active)
        )
        return Option(f"{self._opening} {next(texts)}".lstrip(), next(texts), active, self.verb)

    def _words(self, letter: str, order: str) -> str:
        if letter in self.phrases:
            text = self.phrases[letter].text
            pronoun = BY_FORM.get(text.lower())
            return text if not pronoun else pronoun.subject if letter == order[0] else pronoun.object
        stem, _, particle = self.verb.partition("_")
        is_singular = order[0] in self.phrases and self.phrases[order[0]].kind == "singular"
        passive = f"{'is' if is_singular else 'are'} {past_participle(stem)} {particle}"
        return {"V": f"{third_person(stem) if is_singular else stem} {particle}", "v": passive, "b": "by"}[
            letter
        ].strip()


def _plans(arguments: dict[str, Part], verbs: list[str]) -> Iterator[_Plan]:
    orders = ORDERS if len(arguments) == 2 else [order for one in arguments for order in (f"{one}V", f"V{one}")]
    for order, verb, phrases in product(orders, verbs, product(*map(_nouns, arguments.values()))):
        yield _Plan(order, verb, dict(zip(arguments, phrases, strict=True)))


def _nouns(part: Part) -> list[Phrase]:
    """A modifier's have no article, which is left to T5, and come in both numbers."""
    phrases = [phrase for phrase in part.phrases if phrase.kind != "adverb"]
    if not part.is_modifier:
        return phrases
    phrases = [Phrase(text.removeprefix("the "), kind) for text, kind in phrases[:2]]
    phrases += [Phrase(part.text, "singular")] * (part.word.form == part.word.lemma and part.relation == "compound")
    singular = [text for text, kind in phrases if kind == "singular" and text.islower() and plural(text) != text]
    return list({one.text: one for one in [*phrases, *(Phrase(plural(text), "plural") for text in singular)]}.values())


def _function_words(before: str, text: str, *, is_object: bool) -> tuple[str, ...]:
    """Up to a preposition and a determiner. `before` has the letters that precede the argument."""
    has_determiner = text.split()[0].lower() in (*_DETERMINERS, *BY_FORM) or (is_object and "'s" in text)
    prepositions: tuple[str, ...] = ("",) if before[-1:] in ("", "b") else ("", *PREPOSITIONS)
    if before.endswith("v"):
        prepositions = tuple(word for word in PREPOSITIONS if word != "by")
    return tuple(f"{a} {b}".strip() for a in prepositions for b in (("",) if has_determiner else _DETERMINERS))
