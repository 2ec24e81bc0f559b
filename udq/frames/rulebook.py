"""The rule files in patterns/, each compiled when it is first needed."""

from functools import cache

from udq import resources
from udq.engine.layers import Layers
from udq.engine.rules import Stage, apply_rules, compile_rules
from udq.language.parser import WordLists

# The files whose links, marks and word lists each file builds on.
_NEEDS: dict[str, tuple[str, ...]] = {
    "words": (),
    "names": ("words",),
    "phrases": ("names",),
    "clauses": ("phrases",),
    "verbs": ("clauses",),
    "negation": ("clauses",),
    "referents": ("clauses",),
    "nouns": ("verbs",),
}


def apply_rule_file(name: str, layers: Layers, applied: set[str]) -> None:
    """Applies a file after those that it builds on, and none that is in `applied` already."""
    if name not in applied:
        for needed in _NEEDS[name]:
            apply_rule_file(needed, layers, applied)
        apply_rules(_compiled(name)[0], layers)
        applied.add(name)


@cache
def _compiled(name: str) -> tuple[list[Stage], WordLists]:
    word_lists = {key: words for needed in _NEEDS[name] for key, words in _compiled(needed)[1].items()}
    text = (resources.PATTERNS / f"{name}.udq").read_text(encoding="utf-8")
    return compile_rules(text, word_lists), word_lists
