"""The parts of a noun phrase, and the words that each would have in a clause."""

from typing import NamedTuple

from udq.clauses.number import is_plural
from udq.clauses.phrases import Phrase, phrase_of_compounds, phrases_of_adjectives
from udq.lexicon.wording import counterparts
from udq.nominal.interface import Candidate, Noun, Word, Words

OWN_RELATIONS = ("possessor", "compound", "adjective", "phrase", "time")
WHEN = "when"

_MAX_WORDS = 4
_INSIDE_PHRASE = ("det", "amod", "compound", "nummod", "nmod:poss", "case", "flat", "punct")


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
    def noun_phrases(self) -> list[Phrase]:
        return [phrase for phrase in self.phrases if not phrase.is_adverb]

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
        return part._replace(phrases=phrases_of_adjectives(text, members, candidate.meaning))
    has_inner_capital = word.form[1:] != word.form[1:].lower()
    if word.upos == "NOUN" and part.is_modifier and not has_inner_capital:
        return part._replace(phrases=[phrase_of_compounds(text, members)])
    return part._replace(phrases=[Phrase(text, "plural" if is_plural(word, words) else "singular")])


def as_inside_sentence(text: str, head: Word, words: Words) -> str:
    """The text of a word's phrase, without a capital that it has only because it comes first."""
    first = words.opening
    form = first.form
    may_open_sentence = text.startswith(form) and head.id - first.id < len(text)
    if not may_open_sentence or not form.istitle() or form == "I":
        return text
    is_name = first.upos == "PROPN" or (first.upos not in ("DET", "PRON") and first.lemma[0].isupper())
    is_of_name = first.upos == "ADJ" and any(not one.text.islower() for one in counterparts(form.lower())[:1])
    return text if is_name or is_of_name else form.lower() + text[len(form) :]


def _short_text(words: Words, head: Word) -> str:
    """The head with the modifiers just before it, and the rest of its name."""
    phrase = [head]
    for word in reversed(words[max(0, head.id - _MAX_WORDS) : head.id - 1]):
        is_preposition = word.deprel == "case" and word.head == head.id
        is_inside = word.deprel in _INSIDE_PHRASE and word.id - 1 <= word.head <= head.id
        if is_preposition or not is_inside:
            break
        phrase.insert(0, word)
    following = words[head.id : head.id + _MAX_WORDS]
    phrase += [word for word in following if word.head == head.id and word.deprel.startswith("flat")]
    return " ".join(word.form for word in phrase).replace(" - ", "-").replace(" 's", "'s")
