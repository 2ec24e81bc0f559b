"""The names that patterns may use, and the messages for those they may not."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace

from udq import labels
from udq.errors import PatternError
from udq.language.syntax import Regex, Test

ROLES = ("nsubj", "obj", "iobj", "obl", "ccomp", "xcomp")
PREDICATE_NAME = re.compile(r"V[0-9]*")
FRAME_KEYS = frozenset(["verb", "particle", "via", "kind", "negated", "score"])
QUOTED_WORD = "quoted word"
"""The key of the test that a quoted word stands for. No pattern can spell it."""

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_KEYS = (*_COLUMNS, "word", "base", "name", "ent", *sorted(FRAME_KEYS), "is")
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_CHOICES = {
    "upos": _TAGS.split(),
    "via": ["active", "passive", "nominal"],
    "kind": ["event", "agent"],
    "negated": ["yes", "no"],
}
_FEATURE_NAMES = """
    Abbr Animacy Aspect Case Clusivity Definite Degree Deixis DeixisRef Evident ExtPos Foreign Gender Mood NounClass
    NumForm NumType Number Person Polarity Polite Poss PronType Reflex Style Tense Typo VerbForm Voice
"""
_RELATION_NAMES = """
    acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl fixed
    flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct ref reparandum root vocative xcomp
"""
_FEATURES, _RELATIONS = _FEATURE_NAMES.split(), _RELATION_NAMES.split()
_SUD_RELATIONS = ("comp", "mod", "subj", "udep", "unk")
# Corpora have features and labels of their own, so only a name this close to a universal one counts as a slip.
_SLIP = 0.8
_ROLE_ALIASES = {"dobj": "obj", "nmod": "obl"}
_PASSIVE = "roles are those of the active verb: write {}, and [via=passive] after the verb for passives alone"
_NOT_ROLES = {
    "nsubj:pass": _PASSIVE.format("obj"),
    "nsubjpass": _PASSIVE.format("obj"),
    "obl:agent": _PASSIVE.format("nsubj"),
    "nmod:agent": _PASSIVE.format("nsubj"),
    "nmod:poss": "a possessor is the nsubj or obj of its noun's verb",
    "pobj": "write obl:X with the preposition, such as obl:for, or obl for any",
    "subj": "write nsubj",
    "csubj": "write nsubj",
}


def did_you_mean(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str:
    by_lower_case = {choice.lower(): choice for choice in choices}
    close = difflib.get_close_matches(word.lower(), by_lower_case, 1, cutoff)
    return f" Did you mean {by_lower_case[close[0]]}?" if close else ""


def role_named(word: str, at: int) -> str | None:
    """The label of frame arcs that a word stands for, if it is a role."""
    if word in _NOT_ROLES:
        raise PatternError(f"{word} is not a role; {_NOT_ROLES[word]}.", at)
    name, _, preposition = word.partition(":")
    name = _ROLE_ALIASES.get(name, name)
    if name == "obl":
        return f"obl:{preposition.lower() or '*'}"
    return name if name in ROLES and not preposition else None


def ud2_label(label: str, at: int) -> str:
    label = label.lower()
    if label in labels.RESTRUCTURED:
        raise PatternError(f"edges have UD v2 labels, and {label} is none; {labels.RESTRUCTURED[label]}.", at)
    if label == "neg":
        raise PatternError("UD v2 has no neg; write -[advmod]-> _[lemma=not], or V[negated=yes].", at)
    name, colon, subtype = label.partition(":")
    label = labels.UD2_NAMES.get(name, name) + colon + subtype
    if name == "root":
        raise PatternError("no word is above the root; write ?x[deprel=root].", at)
    is_known = name in _RELATIONS or name in _SUD_RELATIONS or name in labels.UD2_NAMES
    if not is_known and (hint := did_you_mean(name, _RELATIONS, _SLIP)):
        raise PatternError(f"{name} is not a UD label.{hint} If your corpus does have it, write /{label}/.", at)
    return label


def checked_key(key: str, at: int) -> str:
    """The key as the tables know it."""
    if key.lower() in _COLUMNS and key.isupper():
        return key.lower()
    feature = key.removeprefix("feats.")
    if feature[0].isupper() and feature.lower() not in _KEYS and "." not in feature:
        is_slip = key == feature and feature.partition("[")[0] not in _FEATURES
        if is_slip and (hint := did_you_mean(feature, _FEATURES, _SLIP)):
            raise PatternError(f"{key} is not a UD feature.{hint} If your corpus does have it, write feats.{key}.", at)
        return feature
    if key in _KEYS or key.startswith(("misc.", "meta.")):
        return key
    hint = " Did you mean upos?" if key in ("pos", "tag") else did_you_mean(key, [*_KEYS, *_FEATURES])
    raise PatternError(
        f"{key} is not a key.{hint} Keys are the CoNLL-U columns, name, ent, via, kind, negated, score, "
        "features such as Number, and misc.X.",
        at,
    )


def checked_test(test: Test) -> Test:
    """The test with its key and values as the tables know them."""
    key = checked_key(test.key, test.at)
    if key == "score":
        if len(test.values) > 1 or not re.fullmatch(r"[01](\.[0-9]*)?|\.[0-9]+", str(test.values[0])):
            raise PatternError("score takes a number from 0 to 1, as in score>=0.8.", test.at)
    elif test.operator not in ("=", "!="):
        raise PatternError(f"only score can be compared with {test.operator}; write = or !=.", test.at)
    return replace(test, key=key, values=tuple(_checked_value(key, value, test.at) for value in test.values))


def _checked_value(key: str, value: str | Regex, at: int) -> str | Regex:
    if isinstance(value, Regex):
        return value
    if key == "deprel" and value.endswith(":*"):
        return Regex(f"^{re.escape(ud2_label(value, at)[:-2])}(:|$)", value)
    if key == "deprel":
        return "root" if value.lower() == "root" else ud2_label(value, at)
    if key == "upos" and value in ("CONJ", "_"):
        return "CCONJ" if value == "CONJ" else value
    if key in _CHOICES and value not in _CHOICES[key]:
        hint = did_you_mean(value, _CHOICES[key])
        raise PatternError(f"{key} is never {value}.{hint} It is one of {', '.join(_CHOICES[key])}.", at)
    return value.lower() if key in ("word", "base", "verb", "particle") else value
