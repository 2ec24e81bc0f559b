"""Refuses a text that is too large, before anything recurses into it or compares each of its parts with each."""

from collections import Counter
from collections.abc import Iterator

from lark import Token, Tree

from udq.errors import PatternError

MAX_PATTERN_LENGTH = 100_000
MAX_FILE_LENGTH = 1_000_000
MAX_FILE_BYTES = 4 * MAX_FILE_LENGTH
"""More than this is too long in any script, and need not be read."""
MAX_DEPTH = 30
MAX_NODES = 100
MAX_PARTS = 1000
MAX_REGEXES = 100
MAX_REGEXES_IN_FILE = 1000

_UNITS = ("pattern", "named", "unnamed", "rule")
_PARTS = ("term", "test", "comparison", "metadata", "block")


def check_length(text: str, *, is_file: bool) -> None:
    what, most = ("a file of patterns or rules", MAX_FILE_LENGTH) if is_file else ("a pattern", MAX_PATTERN_LENGTH)
    if len(text) > most:
        raise PatternError(f"{what} has at most {most:,} characters.", most)


def check_size(root: Tree[Token]) -> None:
    in_unit, regexes = Counter[str](), 0
    pending = [(root, 0)]
    while pending:
        tree, depth = pending.pop()
        if tree.data in _UNITS:
            in_unit.clear()
        depth += tree.data == "block"
        own = sum(isinstance(child, Token) and child.type == "REGEX" for child in tree.children)
        in_unit.update(parts=int(tree.data in _PARTS), regexes=own)
        regexes += own
        if excess := _excess(depth, in_unit, regexes):
            raise PatternError(excess, next(tokens_of(tree)).start_pos or 0)
        pending += [(child, depth) for child in reversed(tree.children) if isinstance(child, Tree)]


def tokens_of(root: Tree[Token]) -> Iterator[Token]:
    """Unlike Lark's `scan_values`, it does not recurse."""
    for tree in root.iter_subtrees_topdown():  # type: ignore[no-untyped-call]
        yield from (child for child in tree.children if isinstance(child, Token))


def _excess(depth: int, in_unit: Counter[str], regexes: int) -> str | None:
    if depth > MAX_DEPTH:
        return f"blocks are nested at most {MAX_DEPTH} deep."
    if in_unit["parts"] > MAX_PARTS:
        return f"a pattern has at most {MAX_PARTS:,} nodes, roles, tests and blocks in all; join values as in a|b."
    if in_unit["regexes"] > MAX_REGEXES or regexes > MAX_REGEXES_IN_FILE:
        limits = f"a pattern has at most {MAX_REGEXES} regular expressions, and a file {MAX_REGEXES_IN_FILE:,}"
        return f"{limits}; join them as in /a|b/."
    return None
