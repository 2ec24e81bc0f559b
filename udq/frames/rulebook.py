"""The rule files in patterns/, each compiled when it is first needed."""

from typing import NamedTuple

from udq import resources
from udq.caching import computed_once
from udq.engine.rules import Stage, compile_rules
from udq.language.parser import WordLists

# Each file, and those whose links, marks and word lists it builds on.
RULE_FILES = {
    "words": [],
    "names": ["words"],
    "phrases": ["names"],
    "clauses": ["phrases"],
    "verbs": ["clauses"],
    "negation": ["clauses"],
    "referents": ["clauses"],
    "nouns": ["verbs"],
    "triples/relations": ["verbs", "negation", "referents"],
    "triples/qualifiers": ["triples/relations"],
    "triples/slots": ["triples/qualifiers"],
    "triples/full": ["triples/slots"],
    "triples/compact": ["triples/slots"],
}


class RuleFile(NamedTuple):
    stages: list[Stage]
    word_lists: WordLists
    """Its own, and those of the files that it builds on."""


def needed_for(name: str) -> list[str]:
    """The files to apply in turn, this one last."""
    return [*dict.fromkeys(*needed_for(base) for base in RULE_FILES[name]), name]


@computed_once
def compiled(name: str) -> RuleFile:
    word_lists = {**compiled(base).word_lists for base in RULE_FILES[name]}
    text = (resources.PATTERNS / f"{name}.udq").read_text(encoding="utf-8")
    return RuleFile(compile_rules(text, word_lists), word_lists)
