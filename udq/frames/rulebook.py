"""The rule files in patterns/, each compiled when it is first needed."""

from udq import resources
from udq.engine.rules import Stage, compile_rules
from udq.language.parser import WordLists
from udq.lazy import computed_once

# Each file, and the one whose links, marks and word lists it builds on.
RULE_FILES = {
    "words": None,
    "names": "words",
    "phrases": "names",
    "clauses": "phrases",
    "verbs": "clauses",
    "negation": "clauses",
    "referents": "clauses",
    "nouns": "verbs",
}


def needed_for(name: str) -> list[str]:
    """The files to apply in turn, this one last."""
    base = RULE_FILES[name]
    return [*needed_for(base), name] if base else [name]


@computed_once
def compiled(name: str) -> tuple[list[Stage], WordLists]:
    base = RULE_FILES[name]
    word_lists = dict(compiled(base)[1]) if base else {}
    text = (resources.PATTERNS / f"{name}.udq").read_text(encoding="utf-8")
    return compile_rules(text, word_lists), word_lists
