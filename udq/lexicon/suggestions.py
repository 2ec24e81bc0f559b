"""What a user meant by a word that is no verb lemma."""

from udq.lexicon import tables
from udq.lexicon.nouns import readings
from udq.lexicon.spelling import american

_INFLECTIONS = [
    ("ies", "y"),
    ("ied", "y"),
    ("s", ""),
    ("es", ""),
    ("ed", "e"),
    ("ed", ""),
    ("ing", "e"),
    ("ing", ""),
]


def is_known_verb(word: str) -> bool:
    return american(word.partition("_")[0]) in tables.verbs()


def verb_meant(word: str) -> str | None:
    """The verb of which this is an inflection or a noun. An unknown word may well be a verb, in any language."""
    if is_known_verb(word):
        return None
    nouns = [noun for noun in (word, word.removesuffix("s")) if noun in tables.readings_by_noun()]
    return lemma_of(word) or (readings(nouns[0])[0].verb if nouns else None)


def lemma_of(word: str) -> str | None:
    """The verb of which this is an inflection."""
    if is_known_verb(word):
        return None
    first, joiner, particle = word.partition("_")
    stems = [(first.removesuffix(ending), added) for ending, added in _INFLECTIONS if first.endswith(ending)]
    lemmas = [tables.irregular_forms().get(first, ""), *(stem + added for stem, added in stems)]
    lemmas += [stem[:-1] for stem, _ in stems if stem[-1:] == stem[-2:-1]]
    return next((lemma + joiner + particle for lemma in lemmas if is_known_verb(lemma)), None)
