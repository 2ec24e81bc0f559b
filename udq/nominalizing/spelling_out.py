"""A parser takes "exports" for a noun in "Iran exports oil", and not in "Iran will export oil"."""

from itertools import pairwise

from udq.lexicon.inflection import gerund
from udq.lexicon.suggestions import is_known_verb, lemma_of
from udq.nominal.model import class_of

_MAX_WORDS = 30
_MAX_VARIANTS = 3
_NO_SUBJECTS = {"a", "an", "the", "of", "in", "on", "at", "to", "for", "with", "by", "from", "and", "or", "this"}
_NO_SUBJECTS |= {"my", "our", "your", "his", "her", "its", "their", "is", "are", "was", "were", "not"}
_OF_DEEDS = ("", "noun.act", "noun.event", "noun.process", "noun.quantity")


def plainer_variants(clause: str) -> list[str]:
    """The clause with each word that may be its verb spelled out as one, the likeliest first."""
    words = clause.rstrip(".").split()
    if len(words) > _MAX_WORDS:
        return []
    with_to, of_inflected, of_bare = [], [], []
    if len(words) > 1 and (verb := lemma_of(words[0].lower())) and gerund(verb) == words[0].lower():
        with_to.append(["to", verb, *words[1:]])
    for place, (before, word) in enumerate(pairwise(words), 1):
        rest = words[place + 1 :]
        if before.lower() in _NO_SUBJECTS or rest[:1] == ["of"]:
            continue
        if word.endswith(("s", "ed")) and (verb := lemma_of(word)):
            of_inflected += _with_will(words[:place], verb, rest)
        elif is_known_verb(word) and before.endswith(("s", "people")):
            of_bare += _with_will(words[:place], word, rest)
    return [f"{' '.join(own)}." for own in [*with_to, *of_inflected, *of_bare][:_MAX_VARIANTS]]


def _with_will(subject: list[str], verb: str, rest: list[str]) -> list[list[str]]:
    """None where the last word may as well name a thing: "the kitchen tables" is no clause."""
    return [[*subject, "will", verb, *rest]] if rest or class_of(verb) in _OF_DEEDS else []
