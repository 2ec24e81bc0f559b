"""The surface forms of Saberi and Lee (2019): "the entry of the clown", "the clown's entry" and "his entry"."""

from collections.abc import Iterator
from typing import NamedTuple

from udq.clauses.number import is_plural, names_a_people
from udq.lexicon.pronouns import BY_FORM, BY_SUBJECT
from udq.lexicon.wording import adjective_of
from udq.nominal.model import class_of
from udq.nominalizing.clause import Clause, Constituent

_TRAILING = ("obl", "xcomp", "ccomp", "advcl", "iobj", "advmod")
# These link the clause to its context, or stress a word, and have no place in a noun phrase.
_OF_DISCOURSE = {"also", "however", "then", "thus", "therefore", "even", "just", "still", "already", "so", "too", "now"}
_OF_DISCOURSE |= {"only", "very", "quite", "rather", "yet", "moreover", "instead", "perhaps", "maybe", "more", "most"}
_OWNERS = ("noun.person", "noun.group", "noun.animal", "noun.location")
_LONGEST_GENITIVE = 4


class Form(NamedTuple):
    """What stands around the noun."""

    name: str
    before: str
    after: str
    weight: float


def forms(clause: Clause, preposition: str, other_preposition: str | None = None) -> list[Form]:
    """The best first. The prepositions are those of the object; the second leaves "of" to the subject."""
    adjectives = ", ".join(filter(None, map(_adjective, clause.constituents)))
    found = sorted(_forms(clause, preposition, other_preposition), key=lambda form: -form.weight)
    total = sum(form.weight for form in found)
    rest = [_trailing(one, clause) for one in clause.constituents if _is_trailing(one)]
    return [
        Form(name, f"{before} {adjectives}".strip(), " ".join(filter(None, [after, *rest])), weight / total)
        for name, before, after, weight in found
    ]


def omitted(clause: Clause) -> list[str]:
    core = [clause.first("nsubj"), clause.first("obj")]
    return [one.text for one in clause.constituents if not (one in core or _adjective(one) or _is_trailing(one))]


def _forms(clause: Clause, preposition: str, other_preposition: str | None) -> Iterator[Form]:
    subject, object_ = clause.first("nsubj"), clause.first("obj")
    of_object = f"{preposition} {_as_object(object_)}" if object_ else ""
    if not subject:
        yield Form("of", "the", of_object, 0.7)
        if object_ and clause.is_passive:
            yield from _possessives(clause, object_, "", 0.3)
        return
    weight = 0.1 if _is_pronoun(subject) else 0.4
    if object_ and preposition == "of":
        yield Form("of", "the", f"{of_object} by {_as_object(subject)}", weight)
        if other_preposition and not _is_pronoun(subject):
            yield Form("of", "the", f"of {_as_object(subject)} {other_preposition} {_as_object(object_)}", weight / 2)
    elif not _is_pronoun(subject):
        yield Form("of", "the", f"of {_as_object(subject)} {of_object}".strip(), weight)
    # A passive puts the agent last for a reason.
    yield from _possessives(clause, subject, of_object, 0.3 if clause.is_passive else 1)


def _possessives(clause: Clause, owner: Constituent, after: str, weight: float) -> Iterator[Form]:
    word, text = owner.word, owner.text
    if _is_pronoun(owner):
        yield Form("pronoun", BY_FORM[text.lower()].possessive, after, 1)
        return
    is_many, is_name = is_plural(word, clause.words), word.upos == "PROPN"
    kind = class_of(word.lemma.lower())
    if names_a_people(word, clause.words) and len(text.split()) == 2:
        yield Form("genitive", word.form, after, 0.6 * weight)
    elif word.upos != "PRON" or word.form.lower().endswith(("one", "body")):
        # Beside an object even a thing takes the genitive, since two phrases after the noun are easily misread.
        is_apt = _takes_genitive(clause, owner, bool(after) or kind in _OWNERS)
        genitive = f"{text}'" if is_many and text.endswith("s") else f"{text}'s"
        yield Form("genitive", genitive, after, (0.6 if is_apt else 0.15) * weight)
    # It leaves the owner to the context, so it always comes last.
    yield Form("pronoun", "their" if is_many or is_name or kind == "noun.person" else "its", after, 0.03 * weight)


def _takes_genitive(clause: Clause, owner: Constituent, may_own: bool) -> bool:
    """In "older people's", a reader may take "older" for the noun's, so a longer phrase needs a determiner."""
    word, size = owner.word, len(owner.text.split())
    is_short = size <= _LONGEST_GENITIVE and owner.text.endswith(word.form)
    if word.upos == "PROPN":
        return is_short or owner.text.istitle()
    has_determiner = bool(clause.words.below(word, "det", "nmod:poss"))
    return is_short and may_own and (has_determiner or size == 1)


def _is_pronoun(one: Constituent) -> bool:
    return one.word.upos == "PRON" and one.text.lower() in BY_FORM


def _as_object(one: Constituent) -> str:
    """Also "he and his wife" and "Ann and I"."""
    words = one.text.split(" ")
    for place, word in enumerate(words):
        is_member = place == 0 or (words[place - 1] in ("and", "or") and place == len(words) - 1)
        if is_member and word in BY_SUBJECT:
            words[place] = BY_SUBJECT[word].object
    return " ".join(words)


def _adjective(one: Constituent) -> str | None:
    """With the adverb's own modifiers: "very rapid"."""
    adverb = one.word.form.lower()
    if one.role != "advmod" or adverb in _OF_DISCOURSE:
        return None
    text = one.text.removeprefix("and ").removesuffix(" and")
    adjective = adjective_of(adverb)
    if not adjective or not text.lower().endswith(("ly", adverb)):
        return None
    words = text.split()
    head = text.lower().split().index(adverb) if one.word.form in words else len(words) - 1
    return " ".join([*words[:head], adjective, *(adjective_of(word) or word for word in words[head + 1 :])])


def _is_trailing(one: Constituent) -> bool:
    return one.role.startswith(_TRAILING) and not _adjective(one) and one.text.lower() not in _OF_DISCOURSE


def _trailing(one: Constituent, clause: Clause) -> str:
    """As in "a gift to Ann", "his election as president" and "a rise by 5%"."""
    if one.role == "iobj":
        return f"to {_as_object(one)}"
    below = {word.deprel for word in clause.words.below(one.word)}
    is_complement = one.role == "xcomp" and one.word.upos != "VERB" and below.isdisjoint(("mark", "cop", "case"))
    if is_complement and clause.first("obj"):
        return f"as {one.text}"
    is_bare = one.role.startswith("obl") and not one.word.preposition
    is_measure = is_bare and "nummod" in below and class_of(one.word.lemma.lower()) != "noun.time"
    return f"by {one.text}" if is_measure else one.text
