"""Puts a reading into words: an active clause in the simple present, with no subject where it has none."""

from collections.abc import Sequence

from udq.clauses.parts import Part, Phrase
from udq.clauses.readings import ADVERB, ATTRIBUTE, HEAD, OMITTED, Choice, is_argument
from udq.lexicon.inflection import third_person
from udq.lexicon.pronouns import BY_FORM


def write_clause(verb: str, choices: Sequence[Choice], *, is_negated: bool = False) -> str:
    choices = _attached(choices)
    stem, _, particle = verb.partition("_")

    def texts(*roles: str) -> list[str]:
        return [_in_case(one) for role in roles for one in choices if one.role == role]

    is_singular = any(one.role == "nsubj" and one.phrase.kind == "singular" for one in choices)
    auxiliary = ("does not" if is_singular else "do not") * is_negated
    finite = third_person(stem) if is_singular and not is_negated else stem
    if stem == "be" and (subjects := texts("nsubj")):
        auxiliary, finite = "", ("is" if is_singular else "am" if subjects == ["I"] else "are") + " not" * is_negated
    objects, adverbs = texts("iobj", "obj"), texts(ADVERB)
    # What followed the noun is closer to the verb than what a modifier said: "travel to Greece for business".
    obliques = sorted((one for one in choices if one.role.startswith("obl")), key=lambda one: one.part.is_modifier)
    early = [one for one in adverbs if one.endswith("ly") and (objects or obliques)]
    words = [*texts("nsubj"), auxiliary, *early, finite]
    words += [*objects, particle] if any(text in BY_FORM for text in objects) else [particle, *objects]
    words += [f"{one.role[4:].replace('_', ' ')} {_in_case(one)}".lstrip() for one in obliques]
    words += [*(one for one in adverbs if one not in early), *texts("xcomp", "ccomp")]
    return " ".join(filter(None, words))


def expressed(choices: Sequence[Choice]) -> list[Part]:
    lost = (OMITTED,) if _host(choices) else (OMITTED, ATTRIBUTE)
    return [one.part for one in choices if one.role not in lost]


def as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _attached(choices: Sequence[Choice]) -> list[Choice]:
    """With attributes on the last modifier, and that joined with its of-phrase."""
    found = [one for one in choices if one.role not in (OMITTED, ATTRIBUTE)]
    if not (host := _host(choices)):
        return found
    place, (text, kind) = found.index(host), host.phrase
    is_head, may_own = host.role == HEAD, host.role != "nsubj" and not host.part.is_name
    phrases = [one for one in found[place + 1 :] if one.part.relation == "phrase"]
    owners = [one for one in phrases if is_head or (may_own and one.role == "obl:of")][:1]
    attributes = [one.phrase.text for one in choices if one.role == ATTRIBUTE]
    if owners or attributes:
        article = ["the"] * bool(owners or text.startswith("the "))
        words = [*article, *attributes, text.removeprefix("the "), *(f"of {_in_case(one)}" for one in owners)]
        whole = owners[0] if is_head and owners else host
        found[place] = whole._replace(phrase=Phrase(" ".join(words), kind))
    return [one for number, one in enumerate(found) if number == place or one not in owners]


def _host(choices: Sequence[Choice]) -> Choice | None:
    hosts = (one for one in reversed(choices) if one.part.is_modifier and (is_argument(one.role) or one.role == HEAD))
    return next(hosts, None)


def _in_case(choice: Choice) -> str:
    text = choice.phrase.text
    if choice.part.word.upos == "PRON" and (pronoun := BY_FORM.get(text.lower())):
        return pronoun.subject if choice.role == "nsubj" else pronoun.object
    return text
