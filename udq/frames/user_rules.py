"""A user's own rules, which add predicates and arguments after patterns/verbs.udq."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from udq.engine.constraints import Arc, Has, keys_of, on_enhanced_edges, walk
from udq.engine.rules import Conclusion, Rule, Stage, compile_rules
from udq.errors import PatternError
from udq.frames.rulebook import RULE_FILES, compiled, needed_for
from udq.language.limits import MAX_FILE_BYTES
from udq.language.parser import errors_in
from udq.language.vocabulary import FRAME_KEYS, ROLES, did_you_mean, role_named
from udq.lexicon.spelling import american
from udq.reading.inputs import read_text

_OPEN_TO_USERS = {"predicate", "negated", "particle", *ROLES}


@dataclass(frozen=True)
class UserRules:
    stages: tuple[Stage, ...] = ()
    verbs: frozenset[str] = frozenset()
    """The verbs that rules give to other words, without their particles."""
    texts: tuple[str, ...] = ()

    @property
    def keys(self) -> set[str]:
        return {key for stage in self.stages for rule in stage.rules for key in keys_of(rule.constraints)}

    @property
    def read_metadata(self) -> bool:
        return any(key.startswith("meta.") for key in self.keys)


def read_rules(paths: Iterable[str | os.PathLike[str]]) -> UserRules:
    files = [(os.fspath(path), read_text(path, MAX_FILE_BYTES)) for path in paths]
    if not files:
        return UserRules()
    word_lists = dict(compiled("verbs")[1])
    by_file = []
    for path, text in files:
        with errors_in(text, path):
            stages = compile_rules(text, word_lists)
            by_file.append([replace(stage, rules=tuple(map(_with_predicates, stage.rules))) for stage in stages])
    every_stage = tuple(stage for stages in by_file for stage in stages)
    for (path, text), stages in zip(files, by_file, strict=True):
        with errors_in(text, path):
            _check_names(stages, every_stage)
    verbs = (name.removeprefix("verb=") for name in _concluded(every_stage) if name.startswith("verb="))
    stems = frozenset(american(verb).partition("_")[0] for verb in verbs)
    return UserRules(every_stage, stems, tuple(text for _, text in files))


def _with_predicates(rule: Rule) -> Rule:
    """Roles get their UD v2 names, and a word that gains a role or a verb becomes a predicate."""
    conclusions = []
    for conclusion in rule.conclusions:
        role = role_named(conclusion.name, conclusion.at) if len(conclusion.variables) == 2 else None
        conclusions.append(replace(conclusion, name=role.removesuffix(":*")) if role else conclusion)
        if role or "=" in conclusion.name:
            conclusions.append(Conclusion("predicate", conclusion.variables[:1], conclusion.at))
    return replace(rule, conclusions=tuple(conclusions))


def _check_names(stages: list[Stage], every_stage: Iterable[Stage]) -> None:
    """A misspelt link or mark would do nothing, and one of udq's own would come too late for the rules that use it."""
    readable = _concluded(stage for name in needed_for("verbs") for stage in compiled(name)[0]) | _concluded(
        every_stage
    )
    reserved = _concluded(stage for name in RULE_FILES for stage in compiled(name)[0]) - _OPEN_TO_USERS
    read = {name for stage in every_stage for rule in stage.rules for name, _ in _names_read(rule)}
    for rule in (rule for stage in stages for rule in stage.rules):
        for name, at in _names_read(rule):
            if name not in readable:
                raise PatternError(f"no rule concludes {name}.{did_you_mean(name, readable)}", at)
        for conclusion in rule.conclusions:
            name = conclusion.name
            if name in reserved or not (name in _OPEN_TO_USERS | read or "=" in name or name.startswith("obl:")):
                raise PatternError(
                    f"{name} would have no effect.{did_you_mean(name, ROLES)} "
                    "Conclude a role, as in ?v ~[obj]~> ?o, or a new name that another of your rules uses.",
                    conclusion.at,
                )


def _concluded(stages: Iterable[Stage]) -> set[str]:
    return {conclusion.name for stage in stages for rule in stage.rules for conclusion in rule.conclusions}


def _names_read(rule: Rule) -> Iterator[tuple[str, int]]:
    if keys_of(rule.constraints) & FRAME_KEYS:
        advice = "a rule makes frames, so it cannot search them; before =>, write links such as ?v ~[nsubj]~> ?s."
        raise PatternError(advice, rule.conclusions[0].at)
    if on_enhanced_edges(rule.constraints):
        raise PatternError(
            "frames come from the tree, so a rule cannot use =[…]=>; write -[…]->.", rule.conclusions[0].at
        )
    for constraint in walk(rule.constraints):
        if isinstance(constraint, Arc) and constraint.edge.layer == "link":
            yield from ((str(label), constraint.edge.at) for label in constraint.edge.labels)
        if isinstance(constraint, Has) and constraint.test and constraint.test.key == "is":
            yield from ((str(mark), constraint.test.at) for mark in constraint.test.values)
