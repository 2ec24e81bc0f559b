"""The parts of a noun phrase, and the words that each would have in a clause."""

import re
from typing import NamedTuple

from udq.lexicon.inflection import plural
from udq.lexicon.pronouns import BY_FORM
from udq.lexicon.wording import Counterpart, article_of, counterparts
from udq.nominal.interface import Candidate, Noun, Word, Words

OWN_RELATIONS = ("possessor", "compound", "adjective", "phrase", "time")
WHEN = "when"

_MAX_WORDS = 4
_INSIDE_PHRASE = ("det", "amod", "compound", "nummod", "nmod:poss", "case", "flat", "punct")
_PLURALS = {"i", "we", "you", "they", "these", "those", "both", "many", "several", "few", "people", "police", "cattle"}
# A name in -s is mostly one thing, as General Motors is, unless it names the members of a group.
_OF_MEMBERS = re.compile(r"(ans|ists|ites|crats|tives|als|ics|ims|ews|[lq]is|eks|urks|viets|rabs)$").search
_LIKE_A_PLURAL = re.compile(r"[^siu]s$").search
_SHARES = ("all", "some", "most", "half", "any", "none", "lot", "rest", "percent", "%")
_OF_A_PEOPLE = re.compile(r"[A-Z]\w+(ish|ese|ch|iss)$").match


class Phrase(NamedTuple):
    text: str
    kind: str
    """`singular`, `plural` or `adverb`."""


class Part(NamedTuple):
    word: Word
    relation: str
    """As in `Candidate`."""
    chances: dict[str, float]
    """Of each role, if the noun is an event."""
    text: str
    """As written, with its conjuncts."""
    phrases: list[Phrase]
    """What it can be in a clause, the best first."""

    @property
    def is_modifier(self) -> bool:
        return self.relation in ("compound", "adjective", "time", "shared_compound", "outer_modifier")

    @property
    def is_name(self) -> bool:
        return self.word.upos == "PROPN" or self.text[:1].isupper()


def part_of(noun: Noun, candidate: Candidate, text: str | None = None) -> Part:
    """Without a text, it gets a few words, which serve a language model as well as all."""
    word, words = candidate.word, noun.words
    chances = {role: score / max(noun.score, 0.01) for role, score in candidate.scores.items()}
    text = as_inside_sentence(text or _short_text(words, word), word, words)
    part = Part(word, candidate.relation, chances, text, [])
    members = [word, *(one for one in words.below(word, "conj") if one.form in text)]
    if candidate.relation == WHEN:
        return part._replace(phrases=[Phrase(text, "adverb")])
    if word.upos == "ADJ" and part.is_modifier:
        return part._replace(phrases=_of_adjectives(text, members, candidate.meaning))
    if word.upos == "NOUN" and part.is_modifier and word.form[1:] == word.form[1:].lower():
        return part._replace(phrases=[_of_compounds(text, members)])
    return part._replace(phrases=[Phrase(text, "plural" if is_plural(word, words) else "singular")])


def is_plural(word: Word, words: Words) -> bool:
    """Whether its verb has no -s."""
    form = word.form.lower()
    conjuncts = words.below(word, "conj")
    is_alternative = any(one.form.lower() in ("or", "nor") for conjunct in conjuncts for one in words.below(conjunct))
    if conjuncts and not is_alternative:
        return True
    if (BY_FORM[form].subject.lower() if form in BY_FORM else form) in _PLURALS:
        return True
    if form in _SHARES:
        return any(one.preposition == "of" and is_plural(one, words) for one in words.below(word))
    if word.upos == "NOUN":
        return bool(_LIKE_A_PLURAL(form)) if word.lemma == "_" else form != word.lemma.lower()
    is_team = [one.form.lower() for one in words.below(word, "det", "compound", "amod")] == ["the"]
    is_group = word.upos == "PROPN" and (_OF_MEMBERS(word.form) or (is_team and _LIKE_A_PLURAL(form)))
    return names_a_people(word, words) or bool(is_group)


def names_a_people(word: Word, words: Words) -> bool:
    """As in "the British"."""
    has_article = words.form_before(word) == "the" and word.deprel != "amod"
    return has_article and bool(_OF_A_PEOPLE(word.form)) and bool(counterparts(word.form.lower()))


def as_inside_sentence(text: str, head: Word, words: Words) -> str:
    """The text of a word's phrase, without a capital that it has only because it comes first."""
    first = words.opening
    form = first.form
    if not (text.startswith(form) and form.istitle() and head.id - first.id < len(text)) or form == "I":
        return text
    is_name = first.upos == "PROPN" or (first.upos not in ("DET", "PRON") and first.lemma[0].isupper())
    is_of_name = first.upos == "ADJ" and any(not one.text.islower() for one in counterparts(form.lower())[:1])
    return text if is_name or is_of_name else form.lower() + text[len(form) :]


def _of_adjectives(text: str, members: list[Word], meaning: str) -> list[Phrase]:
    """Conjuncts follow the first: "social and economic" gives two nouns or two adverbs."""
    first, *others = map(_counterparts, members)
    if not first and meaning not in (members[0].lemma.lower(), members[0].form.lower()):
        first = [Counterpart("singular", meaning.title() if members[0].form[0].isupper() else f"the {meaning}")]
    phrases = []
    for kind, new in (one for one in first if one.kind != "nothing"):
        alike = [
            [one.text for one in own if one.text and (one.kind == "adverb") == (kind == "adverb")] for own in others
        ]
        texts = [new, *(own[0] if own else word.form for own, word in zip(alike, members[1:], strict=True))]
        phrases.append(Phrase(_reworded(text, members, texts), "plural" if others and kind != "adverb" else kind))
    return phrases


def _counterparts(adjective: Word) -> list[Counterpart]:
    """Only "Democratic" is of the Democrats."""
    found = counterparts(adjective.form.lower())
    common = [one for one in found if one.text.islower()]
    return common if adjective.form.islower() and any(one.kind != "adverb" for one in common) else found


def _of_compounds(text: str, members: list[Word]) -> Phrase:
    texts, is_many = [], len(members) > 1
    for word in members:
        lemma = word.form.lower() if word.lemma == "_" else word.lemma.lower()
        kind = (
            "as written"
            if word.form.lower() != lemma or (word.lemma == "_" and _LIKE_A_PLURAL(lemma))
            else article_of(lemma)
        )
        texts.append({"the": f"the {lemma}", "plural": plural(lemma), "bare": lemma}.get(kind, word.form.lower()))
        is_many |= kind in ("plural", "as written") or lemma in _PLURALS
    return Phrase(_reworded(text, members, texts), "plural" if is_many else "singular")


def _reworded(text: str, words: list[Word], texts: list[str]) -> str:
    """An article goes before the first word's own modifiers."""
    done, rest = "", text
    for word, new in zip(words, texts, strict=True):
        if found := re.search(rf"(?i)(?<!\w){re.escape(word.form)}(?!\w)", rest):
            before, rest = rest[: found.start()], rest[found.end() :]
            article = "the " * (not done and new.startswith("the "))
            done += article + before + new.removeprefix(article)
    return done + rest


def _short_text(words: Words, head: Word) -> str:
    """The head with the modifiers just before it, and the rest of its name."""
    phrase = [head]
    for word in reversed(words[max(0, head.id - _MAX_WORDS) : head.id - 1]):
        is_preposition = word.deprel == "case" and word.head == head.id
        if is_preposition or word.deprel not in _INSIDE_PHRASE or not word.id - 1 <= word.head <= head.id:
            break
        phrase.insert(0, word)
    following = words[head.id : head.id + _MAX_WORDS]
    phrase += [word for word in following if word.head == head.id and word.deprel.startswith("flat")]
    return " ".join(word.form for word in phrase).replace(" - ", "-").replace(" 's", "'s")
