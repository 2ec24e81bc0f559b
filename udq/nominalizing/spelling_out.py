"""A parser takes "exports" for a noun in "Iran exports oil", and not in "Iran will export oil"."""

from itertools import pairwise

from udq.lexicon.inflection import gerund
from udq.lexicon.suggestions import is_known_verb, lemma_of
from udq.nominal.model import class_of

_MAX_WORDS, _MAX_VARIANTS = 30, 3
_NO_SUBJECTS = {"a", "an", "the", "of", "in", "on", "at", "to", "for", "with", "by", "from", "and", "or", "this"}
_NO_SUBJECTS |= {"my", "our", "your", "his", "her", "its", "their", "is", "are", "was", "were", "not"}
_OF_DEEDS = ("", "noun.act", "noun.event", "noun.process", "noun.quantity")


def plainer_variants(clause: str) -> list[str]:
    """The clause with each word that may be its verb spelled out as one, the likeliest first."""
    words = clause.rstrip(".").split()
    if len(words) > _MAX_WORDS:
        return []
    variants = []
    if words[1:] and (verb := lemma_of(words[0].lower())) and gerund(verb) == words[0].lower():
        variants.append((0, ["to", verb, *words[1:]]))
    for place, (before, word) in enumerate(pairwise(words), 1):
        is_inflected = word.endswith(("s", "ed")) and bool(lemma_of(word))
        verb = (
            lemma_of(word)
            if is_inflected
            else word
            if is_known_verb(word) and before.endswith(("s", "people"))
            else None
        )
        # "the kitchen tables" is no clause.
        may_end = place + 1 < len(words) or class_of(verb or "") in _OF_DEEDS
        if verb and may_end and before.lower() not in _NO_SUBJECTS and words[place + 1 :][:1] != ["of"]:
            variants.append((1 if is_inflected else 2, [*words[:place], "will", verb, *words[place + 1 :]]))
    variants.sort(key=lambda one: one[0])
    return [f"{' '.join(own)}." for _, own in variants[:_MAX_VARIANTS]]
