"""Reads a gold file: JSON Lines, with one predicate and its right arguments in each."""

import json
from dataclasses import dataclass
from typing import Any

from udq.errors import InputError
from udq.lexicon.spelling import american, stem_of
from udq.reading.inputs import read_text

_EXAMPLE = '{"sent_id": "s1", "id": 3, "args": [{"role": "obj", "ids": [5]}]}'


@dataclass(frozen=True)
class Answer:
    line: int
    sent_id: str
    file: str | None
    id: int
    kind: str | None
    verb: str | None
    is_event: bool | None
    arguments: list[tuple[str, frozenset[int]]]
    """Each role with the words that count as right for it."""
    ignored: frozenset[int]
    roles: frozenset[str] | None
    """The only ones that were labelled."""


def read_gold(path: str) -> list[Answer]:
    answers = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if not line.strip():
            continue
        try:
            answers.append(_answer(json.loads(line), number))
        except (json.JSONDecodeError, RecursionError) as error:
            raise InputError(path, f"expected one JSON object a line, such as {_EXAMPLE}", number) from error
        except ValueError as error:
            raise InputError(path, str(error), number) from error
    if not answers:
        raise InputError(path, f"there are no predicates; a line is like {_EXAMPLE}")
    return answers


def _answer(record: object, line: int) -> Answer:
    verb, roles = _optional(record, "verb", str), _optional(record, "roles", list)
    return Answer(
        line,
        str(_required(record, "sent_id", str | int)),
        _optional(record, "file", str),
        _required(record, "id", int),
        _optional(record, "kind", str),
        verb and stem_of(american(verb.lower().replace(" ", "_"))),
        _optional(record, "eventive", bool),
        list(map(_argument, _required(record, "args", list))),
        _ids(_optional(record, "ignore", list) or []),
        None if roles is None else frozenset(map(_role, roles)),
    )


def _argument(record: object) -> tuple[str, frozenset[int]]:
    """`udq frames` writes one `id`."""
    role = _role(_required(record, "role", str))
    return role, _ids(_optional(record, "ids", list) or [_required(record, "id", int)])


def _role(role: object) -> str:
    name, colon, preposition = str(role).lower().partition(":")
    name = {"dobj": "obj", "nmod": "obl"}.get(name, name)
    if name != "obl" and name + colon not in ("nsubj", "obj", "iobj", "ccomp", "xcomp"):
        raise ValueError(f"there is no role {role!r}; the roles are nsubj, obj, iobj, obl:PREPOSITION, ccomp and xcomp")
    return name + colon + preposition


def _ids(ids: list[object]) -> frozenset[int]:
    if others := [one for one in ids if type(one) is not int]:
        raise ValueError(f"a word's id is a whole number, not {json.dumps(others[0])}")
    return frozenset(one for one in ids if isinstance(one, int))


def _required(record: object, key: str, kind: Any) -> Any:
    if (value := _optional(record, key, kind)) is None:
        raise ValueError(f'"{key}" is missing; a line is like {_EXAMPLE}')
    return value


def _optional(record: object, key: str, kind: Any) -> Any:
    if not isinstance(record, dict):
        raise ValueError(f"expected JSON objects, as in {_EXAMPLE}")
    value = record.get(key)
    # To isinstance, `true` is an int.
    fits = kind is bool if isinstance(value, bool) else isinstance(value, kind)
    if value is not None and not fits:
        raise ValueError(f'"{key}" cannot be {json.dumps(value)}')
    return value
