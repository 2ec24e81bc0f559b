"""What a modifier becomes in a clause: "economic" gives "the economy", and "car" gives "cars"."""

import re
from typing import NamedTuple

from udq.clauses.number import ALWAYS_PLURAL, is_inflected
from udq.lexicon.inflection import plural
from udq.lexicon.wording import Counterpart, article_of, counterparts
from udq.nominal.interface import Word


class Phrase(NamedTuple):
    text: str
    kind: str
    """`singular`, `plural` or `adverb`."""

    @property
    def is_adverb(self) -> bool:
        return self.kind == "adverb"


def phrases_of_adjectives(text: str, adjectives: list[Word], meaning: str) -> list[Phrase]:
    """Conjuncts follow the first: "social and economic" gives two nouns or two adverbs."""
    first, *conjuncts = adjectives
    options = _counterparts(first)
    if not options and meaning not in (first.lemma.lower(), first.form.lower()):
        options = [Counterpart("singular", meaning.title() if first.form[0].isupper() else f"the {meaning}")]
    phrases = []
    for kind, new in options:
        if kind != "nothing":
            is_adverb = kind == "adverb"
            texts = [new, *(_of_conjunct(word, as_adverb=is_adverb) for word in conjuncts)]
            is_list = bool(conjuncts) and not is_adverb
            phrases.append(Phrase(_reworded(text, adjectives, texts), "plural" if is_list else kind))
    return phrases


def phrase_of_compounds(text: str, nouns: list[Word]) -> Phrase:
    alone = [_standing_alone(noun) for noun in nouns]
    return Phrase(_reworded(text, nouns, [one.text for one in alone]), "plural" if len(nouns) > 1 else alone[0].kind)


def _counterparts(adjective: Word) -> list[Counterpart]:
    """Only "Democratic" is of the Democrats."""
    found = counterparts(adjective.form.lower())
    common = [one for one in found if one.text.islower()]
    return common if adjective.form.islower() and any(one.kind != "adverb" for one in common) else found


def _of_conjunct(adjective: Word, *, as_adverb: bool) -> str:
    fitting = (one.text for one in _counterparts(adjective) if one.text and (one.kind == "adverb") == as_adverb)
    return next(fitting, adjective.form)


def _standing_alone(noun: Word) -> Phrase:
    form = noun.form.lower()
    if is_inflected(noun):
        return Phrase(form, "plural")
    article = article_of(form)
    if article == "plural":
        return Phrase(plural(form), "plural")
    return Phrase(f"the {form}" if article == "the" else form, "plural" if form in ALWAYS_PLURAL else "singular")


def _reworded(text: str, words: list[Word], texts: list[str]) -> str:
    """An article goes before the first word's own modifiers."""
    done, rest = "", text
    for word, new in zip(words, texts, strict=True):
        if found := re.search(rf"(?i)(?<!\w){re.escape(word.form)}(?!\w)", rest):
            before, rest = rest[: found.start()], rest[found.end() :]
            article = "the " if not done and new.startswith("the ") else ""
            done += article + before + new.removeprefix(article)
    return done + rest
