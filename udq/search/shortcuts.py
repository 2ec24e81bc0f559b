"""What a pattern rules out from the start: sentences that lack its words, and the nouns of other verbs."""

import re
from collections.abc import Callable
from functools import partial

from udq.engine.constraints import Arc, Conjunction, Either, Has, Same, bodies, walk
from udq.engine.layers import has_label, has_value
from udq.frames.analysis import Setup
from udq.index.postings import verb_keys, word_keys
from udq.language.syntax import Test
from udq.language.vocabulary import FRAME_KEYS, QUOTED_WORD
from udq.lexicon.nouns import nouns_of
from udq.lexicon.spelling import american, spellings
from udq.reading.sieve import Requirement
from udq.table.arrays import Mask
from udq.table.batch import item_value
from udq.table.column import Column

Needles = frozenset[str]
"""A sentence must contain at least one of these."""

_MAX_SETS = 3
# Longer lists skip little, and their regular expression may be too large to compile.
_MAX_CHARACTERS = 20_000
_OF_A_FIELD = ("form", "lemma", "word", "base")
_SIFTED_COLUMNS = ("deprel", "upos", "xpos", "lemma", "form", "feats")


def required_needles(constraints: Conjunction, setup: Setup) -> list[Needles]:
    """Strings of the text."""
    found = _required(constraints, partial(_needles_of_test, setup=setup))
    return [needles for needles in found if sum(map(len, needles)) <= _MAX_CHARACTERS][:_MAX_SETS]


def required_keys(constraints: Conjunction, setup: Setup, *, has_frames: bool) -> list[Needles]:
    """Keys of an index's postings."""
    return _required(constraints, partial(_keys_of_test, setup=setup, has_frames=has_frames))


def _required(constraints: Conjunction, of_test: Callable[[Test], Needles | None]) -> list[Needles]:
    """Long needles first, since those tend to be rare."""
    found = set()
    for constraint in constraints:
        if isinstance(constraint, Either):
            if all(branches := [_required(branch, of_test) for branch in constraint.branches]):
                found.add(frozenset().union(*(branch[0] for branch in branches)))
        elif isinstance(constraint, Has) and constraint.test and _is_literal(constraint.test):
            found.update(filter(None, [of_test(constraint.test)]))
    return sorted(found, key=lambda needles: (-min(len(needle.strip()) for needle in needles), sorted(needles)))


def _keys_of_test(test: Test, setup: Setup, has_frames: bool) -> Needles | None:
    values = [str(value) for value in test.values]
    if test.key == "verb" and has_frames:
        return frozenset(key for verb in values for spelled in (verb, american(verb)) for key in verb_keys(spelled))
    if test.key == "verb" and not _stems(test) & setup.rules.verbs:
        values = [lemma for verb in values for lemma in _lemmas(verb, setup)]
    elif test.key not in (*_OF_A_FIELD, "name", QUOTED_WORD):
        return None
    longest = [max(word_keys(value), key=len, default="") for value in values]
    return frozenset(longest) if all(longest) else None


def _needles_of_test(test: Test, setup: Setup) -> Needles | None:
    values = [str(value) for value in test.values]
    if test.key in _OF_A_FIELD:
        return frozenset(map(_as_field, values))
    if test.key == "verb":
        if _stems(test) & setup.rules.verbs:
            return None
        return frozenset(_as_field(lemma) for verb in values for lemma in _lemmas(verb, setup))
    # A name is several words, with whatever spaces the text has between them.
    runs = [max(re.findall(r"[^\W_]+", value), key=len, default="") for value in values]
    return frozenset(runs) if test.key in ("name", QUOTED_WORD) and all(runs) else None


def _lemmas(verb: str, setup: Setup) -> set[str]:
    stem = verb.partition("_")[0] or verb
    lemmas, wanted = {verb, stem} | spellings(american(stem)), american(stem)
    if not setup.labeler and not setup.rules.stages:
        return lemmas
    added = (noun for noun, found in setup.lexicon.items() for one in found if one.verb.partition("_")[0] == wanted)
    return lemmas.union(nouns_of(wanted), added)


def _stems(test: Test) -> set[str]:
    return {american(str(verb)).partition("_")[0] for verb in test.values}


def _as_field(value: str) -> str:
    """A leading tab slows the scan, so only words that may well end longer ones get it."""
    return f"{value}\t" if len(value) > 4 else f"\t{value}\t"


def requirements(constraints: Conjunction) -> list[Requirement]:
    """The labels, tags and values that every match has, in the order in which their columns are cheap to decode."""
    found = []
    for one in constraints:
        if isinstance(one, Arc) and one.edge.layer == "tree" and one.edge.steps.least and "*" not in one.edge.labels:
            found.append(Requirement("deprel", partial(has_label, edge=one.edge)))
        elif isinstance(one, Has) and one.test and one.test.operator == "=":
            if one.test.key in _SIFTED_COLUMNS:
                found.append(Requirement(one.test.key, partial(has_value, test=one.test)))
            elif one.test.key[0].isupper():
                found.append(Requirement("feats", partial(_has_feature, test=one.test)))
    return sorted(found, key=lambda requirement: _SIFTED_COLUMNS.index(requirement.column))


def _has_feature(feats: Column, test: Test) -> Mask:
    return has_value(feats.map(lambda items: item_value(items, test.key)), test)


def wanted_verbs(constraints: Conjunction, setup: Setup) -> frozenset[str] | None:
    """The only verbs whose frames matter, without their particles, or None if any may."""
    blocks = [constraints, *(body for constraint in walk(constraints) for body in bodies(constraint))]
    if any(isinstance(same, Same) and {same.left_key, same.right_key} & FRAME_KEYS for same in walk(constraints)):
        return None
    wanted: set[str] = set()
    for block in blocks:
        tests = [(has.node, has.test) for has in block if isinstance(has, Has) and has.test]
        verbs = {node: test for node, test in tests if test.key == "verb" and _is_literal(test)}
        if any(test.key in FRAME_KEYS and node not in verbs for node, test in tests):
            return None
        wanted.update(*map(_stems, verbs.values()))
    return None if wanted & setup.rules.verbs else frozenset(wanted)


def _is_literal(test: Test) -> bool:
    return test.operator == "=" and all(isinstance(value, str) and value != "_" for value in test.values)
