"""Sorts the items of a clause into its predicate, roles and nodes."""

from dataclasses import dataclass, replace
from typing import Literal

from udq.errors import PatternError
from udq.language.syntax import Chain, Clause, Node, Slot, Test
from udq.language.vocabulary import PREDICATE_NAME, ROLES, did_you_mean, role_named

_ROLE_LIST = "nsubj, obj, iobj, obl, obl:X, ccomp and xcomp"


@dataclass(frozen=True)
class Term:
    """A node, role or predicate as it was typed."""

    kind: Literal["node", "role", "name", "lemmas"]
    """`name` is V or V2, which may be a predicate or a node; `lemmas` is a predicate, named or not."""
    node: Node
    text: str
    roles: tuple[str, ...] = ()
    is_forbidden: bool = False


@dataclass(frozen=True)
class Group:
    """A role in parentheses, which is optional."""

    terms: list[Term]


def bare_term(words: list[str], tests: tuple[Test, ...], at: int) -> Term:
    text = "|".join(words)
    if text == "_":
        return Term("node", Node(None, tests, at), text)
    if PREDICATE_NAME.fullmatch(text):
        return Term("name", Node(text, tests, at), text)
    roles = [role for word in words if (role := role_named(word, at))]
    if len(roles) == len(words):
        return Term("role", Node(text, tests, at), text, tuple(roles))
    name, colon, first = words[0].rpartition(":")
    if roles or ":" in "".join(words[1:]) or (colon and not PREDICATE_NAME.fullmatch(name)):
        raise PatternError(f"{text} is neither a role nor a verb. Roles are {_ROLE_LIST}.", at)
    verbs = Test("verb", "=", tuple(word.lower() for word in [first, *words[1:]]), at)
    return Term("lemmas", Node(name or None, (verbs, *tests), at), text)


def as_node(term: Term) -> Node:
    if term.kind == "role" or (term.kind == "lemmas" and term.node.name is None):
        raise PatternError(
            f'a node is expected here; write ?{term.text}, "{term.text}" or _[lemma={term.text}].',
            term.node.at,
        )
    return term.node


def build_clause(items: list[Term | Group]) -> Clause | Chain:
    if len(items) == 1 and isinstance(items[0], Term) and items[0].kind == "node":
        return Chain((items[0].node,), ())
    errors = []
    for position, predicate in _possible_predicates(items):
        try:
            left = _slots(items[:position], is_left=True)
            return Clause(predicate.node, (*left, *_slots(items[position + 1 :], is_left=False)))
        except PatternError as error:
            errors.append(error)
    raise errors[0]


def _possible_predicates(items: list[Term | Group]) -> list[tuple[int, Term]]:
    terms = [(position, item) for position, item in enumerate(items) if isinstance(item, Term)]
    bare = [(position, term) for position, term in terms if term.kind == "lemmas" and term.node.name is None]
    if len(bare) > 1:
        raise _two_bare_words([term for _, term in bare])
    named = [(position, term) for position, term in terms if term.kind in ("lemmas", "name")]
    if not named:
        raise _no_predicate(items)
    return bare or named


def _slots(items: list[Term | Group], *, is_left: bool) -> list[Slot]:
    """Read away from the predicate, each role is followed by its node on both sides."""
    pending = items[:] if is_left else items[::-1]
    slots = []
    while pending:
        item = pending.pop()
        if isinstance(item, Group):
            slots.append(_optional_slot(item))
            continue
        if item.kind != "role":
            shape = f"{item.text} nsubj" if is_left else f"obj {item.text}"
            raise PatternError(
                f"{item.text} has no role. Write NODE ROLE before the predicate and ROLE NODE after it, as in {shape}.",
                item.node.at,
            )
        node = pending[-1] if pending and isinstance(pending[-1], Term) and pending[-1].kind != "role" else None
        if node:
            pending.pop()
        slots.append(_slot(item, node))
    return slots[::-1] if is_left else slots


def _slot(role: Term, node: Term | None) -> Slot:
    if node and role.node.tests:
        raise PatternError(f"put the tests after the node: {node.text}[…].", role.node.at)
    if role.is_forbidden:
        return Slot(role.roles, as_node(node) if node else replace(role.node, name=None), "forbidden", False)
    return Slot(role.roles, as_node(node) if node else role.node, "required", node is None)


def _optional_slot(group: Group) -> Slot:
    roles = [term for term in group.terms if term.kind == "role"]
    nodes = [term for term in group.terms if term.kind != "role"]
    if len(roles) != 1 or len(nodes) > 1:
        raise PatternError("parentheses hold one role and its node: (obl:from ?seller)?", group.terms[0].node.at)
    return replace(_slot(roles[0], nodes[0] if nodes else None), presence="optional")


def _two_bare_words(terms: list[Term]) -> PatternError:
    for term in terms:
        if hint := did_you_mean(term.text, [*ROLES, "dobj"], 0.75):
            return PatternError(f"{term.text} is not a role.{hint} Roles are {_ROLE_LIST}.", term.node.at)
    argument = next((term for term in terms if not term.text.islower()), terms[1])
    return PatternError(
        f'a clause has one bare word, its verb; quote the argument: "{argument.text}". '
        "A phrasal verb is written take_over, and a preposition obl:for.",
        argument.node.at,
    )


def _no_predicate(items: list[Term | Group]) -> PatternError:
    terms = [term for item in items for term in (item.terms if isinstance(item, Group) else [item])]
    between_roles = [
        term
        for before, term, after in zip(terms, terms[1:], terms[2:], strict=False)
        if (before.kind, term.kind, after.kind) == ("role", "node", "role")
    ]
    if between_roles:
        term = between_roles[0]
        return PatternError(
            f"the clause has no predicate; write V or a bare verb in place of {term.text}, as in ?s nsubj V dobj ?o.",
            term.node.at,
        )
    return PatternError(
        "the clause has no predicate; add V or a verb, as in ?s nsubj V dobj ?o. Separate statements with ;.",
        terms[0].node.at,
    )
