"""Whether a phrase is singular or plural."""

import re

from udq.lexicon.pronouns import BY_FORM
from udq.lexicon.wording import counterparts
from udq.nominal.interface import Word, Words

ALWAYS_PLURAL = {"i", "we", "you", "they", "these", "those", "both", "many", "several", "few"}
ALWAYS_PLURAL |= {"people", "police", "cattle"}
_LIKE_A_PLURAL = re.compile(r"[^siu]s$")

# A name in -s is mostly one thing, as General Motors is, unless it names the members of a group.
_OF_MEMBERS = re.compile(r"(ans|ists|ites|crats|tives|als|ics|ims|ews|[lq]is|eks|urks|viets|rabs)$")
_OF_A_PEOPLE = re.compile(r"[A-Z]\w+(ish|ese|ch|iss)$")
_PORTIONS = ("all", "some", "most", "half", "any", "none", "lot", "rest", "percent", "%")


def is_plural(word: Word, words: Words) -> bool:
    """Whether its verb has no -s."""
    form = word.form.lower()
    as_subject = BY_FORM[form].subject.lower() if form in BY_FORM else form
    if as_subject in ALWAYS_PLURAL or _is_joined_by_and(word, words):
        return True
    if form in _PORTIONS:
        return any(one.preposition == "of" and is_plural(one, words) for one in words.below(word))
    if word.upos == "NOUN":
        return is_inflected(word)
    return names_a_people(word, words) or (word.upos == "PROPN" and _names_a_group(word, words))


def is_inflected(noun: Word) -> bool:
    """Where the corpus has no lemmas, the ending must tell."""
    form = noun.form.lower()
    return bool(_LIKE_A_PLURAL.search(form)) if noun.lemma == "_" else form != noun.lemma.lower()


def names_a_people(word: Word, words: Words) -> bool:
    """As in "the British"."""
    has_article = words.form_before(word) == "the" and word.deprel != "amod"
    return bool(has_article and _OF_A_PEOPLE.match(word.form) and counterparts(word.form.lower()))


def _is_joined_by_and(word: Word, words: Words) -> bool:
    """A list without a conjunction counts too."""
    conjuncts = words.below(word, "conj")
    is_choice = any(one.form.lower() in ("or", "nor") for conjunct in conjuncts for one in words.below(conjunct))
    return bool(conjuncts) and not is_choice


def _names_a_group(name: Word, words: Words) -> bool:
    """As "Republicans" and "the Lakers" do."""
    has_article_alone = [one.form.lower() for one in words.below(name, "det", "compound", "amod")] == ["the"]
    return bool(_OF_MEMBERS.search(name.form) or (has_article_alone and _LIKE_A_PLURAL.search(name.form.lower())))
