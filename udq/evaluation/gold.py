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
    verb, roles = _field(record, "verb", str, None), _field(record, "roles", list, None)
    return Answer(
        line,
        str(_field(record, "sent_id", str | int)),
        _field(record, "file", str, None),
        _field(record, "id", int),
        _field(record, "kind", str, None),
        verb and stem_of(american(verb.lower().replace(" ", "_"))),
        _field(record, "eventive", bool, None),
        list(map(_argument, _field(record, "args", list))),
        _ids(_field(record, "ignore", list, [])),
        None if roles is None else frozenset(map(_role, roles)),
    )


def _argument(record: object) -> tuple[str, frozenset[int]]:
    """`udq frames` writes one `id`."""
    return _role(_field(record, "role", str)), _ids(_field(record, "ids", list, None) or [_field(record, "id", int)])


def _role(role: object) -> str:
    name, colon, preposition = str(role).lower().partition(":")
    name = {"dobj": "obj", "nmod": "obl"}.get(name, name)
    if not (name == "obl" or (name in ("nsubj", "obj", "iobj", "ccomp", "xcomp") and not colon)):
        raise ValueError(f"there is no role {role!r}; the roles are nsubj, obj, iobj, obl:PREPOSITION, ccomp and xcomp")
    return name + colon + preposition


def _ids(ids: list[object]) -> frozenset[int]:
    if others := [one for one in ids if type(one) is not int]:
        raise ValueError(f"a word's id is a whole number, not {json.dumps(others[0])}")
    return frozenset(one for one in ids if isinstance(one, int))


def _field(record: object, key: str, kind: Any, *default: object) -> Any:
    if not isinstance(record, dict):
        raise ValueError(f"expected JSON objects, as in {_EXAMPLE}")
    if (value := record.get(key)) is None and default:
        return default[0]
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise ValueError(
            f'"{key}" is missing; a line is like {_EXAMPLE}'
            if value is None
            else f'"{key}" cannot be {json.dumps(value)}'
        )
    return value
