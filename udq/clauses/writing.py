"""Puts a reading into words: an active clause in the simple present, with no subject where it has none."""

from collections.abc import Sequence

from udq.clauses.parts import Part
from udq.clauses.phrases import Phrase
from udq.clauses.readings import ADVERB, ATTRIBUTE, HEAD, OMITTED, Choice, is_argument
from udq.lexicon.inflection import third_person
from udq.lexicon.pronouns import BY_FORM


def write_clause(verb: str, choices: Sequence[Choice], *, is_negated: bool = False) -> str:
    choices = _attached(choices)
    stem, _, particle = verb.partition("_")

    def texts(*roles: str) -> list[str]:
        return [_in_case(one) for role in roles for one in choices if one.role == role]

    subject = next((one for one in choices if one.role == "nsubj"), None)
    auxiliary, finite = _finite(stem, subject, is_negated=is_negated)
    objects, adverbs = texts("iobj", "obj"), texts(ADVERB)
    # What followed the noun is closer to the verb than what a modifier said: "travel to Greece for business".
    obliques = sorted((one for one in choices if one.role.startswith("obl")), key=lambda one: one.part.is_modifier)
    early = [one for one in adverbs if one.endswith("ly") and (objects or obliques)]
    words = [*texts("nsubj"), auxiliary, *early, finite]
    words += [*objects, particle] if any(text in BY_FORM for text in objects) else [particle, *objects]
    words += [f"{one.role.partition(':')[2].replace('_', ' ')} {_in_case(one)}".lstrip() for one in obliques]
    words += [*(one for one in adverbs if one not in early), *texts("xcomp", "ccomp")]
    return " ".join(filter(None, words))


def expressed(choices: Sequence[Choice]) -> list[Part]:
    lost = (OMITTED,) if _host(choices) else (OMITTED, ATTRIBUTE)
    return [one.part for one in choices if one.role not in lost]


def as_sentence(clause: str) -> str:
    return f"{clause[:1].upper()}{clause[1:]}."


def _finite(stem: str, subject: Choice | None, *, is_negated: bool) -> tuple[str, str]:
    """What goes before an adverb, and what after it."""
    is_singular = subject is not None and subject.phrase.kind == "singular"
    if stem == "be" and subject:
        copula = "is" if is_singular else "am" if _in_case(subject) == "I" else "are"
        return "", f"{copula} not" if is_negated else copula
    if is_negated:
        return "does not" if is_singular else "do not", stem
    return "", third_person(stem) if is_singular else stem


def _attached(choices: Sequence[Choice]) -> list[Choice]:
    """With attributes on the last modifier, and that joined with its of-phrase."""
    found = [one for one in choices if one.role not in (OMITTED, ATTRIBUTE)]
    if not (host := _host(choices)):
        return found
    place = found.index(host)
    owner = _owner(host, found[place + 1 :])
    words = [one.phrase.text for one in choices if one.role == ATTRIBUTE]
    if not (owner or words):
        return found
    words.append(host.phrase.text.removeprefix("the "))
    if owner or host.phrase.text.startswith("the "):
        words.insert(0, "the")
    if owner:
        words += ["of", _in_case(owner)]
        found.remove(owner)
    whole = owner if owner and host.role == HEAD else host
    found[place] = whole._replace(phrase=Phrase(" ".join(words), host.phrase.kind))
    return found


def _owner(host: Choice, later: list[Choice]) -> Choice | None:
    """The "aircraft" of "the safety of the aircraft"."""
    may_be_owned = host.role != "nsubj" and not host.part.is_name
    phrases = (one for one in later if one.part.relation == "phrase")
    return next((one for one in phrases if host.role == HEAD or (may_be_owned and one.role == "obl:of")), None)


def _host(choices: Sequence[Choice]) -> Choice | None:
    """The last modifier that becomes a noun phrase."""
    hosts = (one for one in reversed(choices) if one.part.is_modifier and (is_argument(one.role) or one.role == HEAD))
    return next(hosts, None)


def _in_case(choice: Choice) -> str:
    text = choice.phrase.text
    if choice.part.word.upos == "PRON" and (pronoun := BY_FORM.get(text.lower())):
        return pronoun.subject if choice.role == "nsubj" else pronoun.object
    return text
