"""The candidates of Lee, Lim and Webster (2021): each word order, with function words from T5.

An order has a letter for the modifier (M), the verb (V) and the prepositional object (O). In a passive, v is the
participle and b the word "by".
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from udq.clauses.parts import Part
from udq.clauses.phrases import Phrase
from udq.clauses.ranking import regrouped
from udq.clauses.sources import Source
from udq.lexicon.inflection import past_participle, plural, third_person
from udq.lexicon.pronouns import BY_FORM
from udq.neural.gap_filler import Draft, GapFiller

PREPOSITIONS = (
    *("of", "in", "to", "for", "with", "on", "at", "from", "by", "about", "as", "into", "through", "against"),
    *("over", "between", "during", "within", "under"),
)
_ACTIVE_BY_PASSIVE = {"OvbM": "MVO", "MvbO": "OVM", "OvM": "VOM", "MvO": "VMO"}
_ORDERS = ("MVO", "OVM", "VMO", "VOM", "MOV", *_ACTIVE_BY_PASSIVE)
_MAX_VERBS = 3
_DETERMINERS = ("", "the", "a", "an")


class Option(NamedTuple):
    """A candidate paraphrase."""

    text: str
    """As the models see it, which may be passive."""
    active: str
    order: str
    verb: str


def arguments_of(source: Source) -> dict[str, Part]:
    """M is the last part before the noun, and O the first prepositional phrase after it."""
    before = [part for part in source.parts if part.word.id < source.noun.word.id and _noun_phrases(part)]
    after = [part for part in source.parts if part.word.id > source.noun.word.id and part.word.preposition]
    return {letter: parts[0] for letter, parts in (("M", before[-1:]), ("O", after)) if parts}


def candidates(filler: GapFiller, sources: Sequence[Source]) -> list[list[Option]]:
    by_source = [list(_plans(source)) for source in sources]
    plans = [plan for own in by_source for plan in own]
    options = map(_Plan.filled, plans, filler.fillers([plan.draft() for plan in plans]), strict=True)
    return [list({one.text: one for one in own}.values()) for own in regrouped(options, by_source)]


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

        def text(order: str) -> str:
            return " ".join(f"{before.get(letter, '')} {self._words(letter, order)}".strip() for letter in order)

        active = _ACTIVE_BY_PASSIVE.get(self.order, self.order)
        return Option(f"{self._opening} {text(self.order)}".lstrip(), text(active), active, self.verb)

    def _words(self, letter: str, order: str) -> str:
        if letter == "b":
            return "by"
        if letter in self.phrases:
            text = self.phrases[letter].text
            if pronoun := BY_FORM.get(text.lower()):
                return pronoun.subject if letter == order[0] else pronoun.object
            return text
        stem, _, particle = self.verb.partition("_")
        is_singular = order[0] in self.phrases and self.phrases[order[0]].kind == "singular"
        if letter == "v":
            return f"{'is' if is_singular else 'are'} {past_participle(stem)} {particle}".strip()
        return f"{third_person(stem) if is_singular else stem} {particle}".strip()


def _plans(source: Source) -> Iterator[_Plan]:
    arguments, verbs = arguments_of(source), [source.verb, *source.other_verbs][:_MAX_VERBS]
    orders = _ORDERS if len(arguments) == 2 else [order for one in arguments for order in (f"{one}V", f"V{one}")]
    for order, verb, phrases in product(orders, verbs, product(*map(_noun_phrases, arguments.values()))):
        yield _Plan(order, verb, dict(zip(arguments, phrases, strict=True)))


def _noun_phrases(part: Part) -> list[Phrase]:
    """A modifier's have no article, which is left to T5, and come in both numbers."""
    if not part.is_modifier:
        return part.noun_phrases
    phrases = [Phrase(text.removeprefix("the "), kind) for text, kind in part.noun_phrases[:2]]
    if part.relation == "compound" and part.word.form == part.word.lemma:
        phrases.append(Phrase(part.text, "singular"))
    countable = [text for text, kind in phrases if kind == "singular" and text.islower() and plural(text) != text]
    phrases += [Phrase(plural(text), "plural") for text in countable]
    return list({one.text: one for one in phrases}.values())


def _function_words(before: str, text: str, *, is_object: bool) -> tuple[str, ...]:
    """Up to a preposition and a determiner. `before` has the letters that precede the argument."""
    if not before or before.endswith("b"):
        prepositions = [""]
    elif before.endswith("v"):
        prepositions = [word for word in PREPOSITIONS if word != "by"]
    else:
        prepositions = ["", *PREPOSITIONS]
    has_determiner = text.split()[0].lower() in (*_DETERMINERS, *BY_FORM) or (is_object and "'s" in text)
    return tuple(" ".join(pair).strip() for pair in product(prepositions, [""] if has_determiner else _DETERMINERS))
