"""From what a user gives as patterns to checked queries."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from udq.engine.compiler import Query, compile_block
from udq.engine.constraints import tests_of
from udq.errors import PatternError, UdqError
from udq.frames.analysis import Setup
from udq.language.parser import errors_in, parse_pattern
from udq.language.pasted import cleaned
from udq.language.syntax import Block
from udq.lexicon.suggestions import verb_meant
from udq.search.stored import StoredPattern, referred_to, stored_patterns
from udq.workers.interrupts import let_ctrl_c_interrupt

Pattern = str | StoredPattern | os.PathLike[str]
Patterns = Pattern | Iterable[Pattern] | Mapping[str, str]

_REFERENCES = re.compile(r"@([^;\0]*)").fullmatch
# Without the look-behind, a run of spaces would be scanned again from each.
_BETWEEN_REFERENCES = re.compile(r"(?<![,\s])[,\s]++@|,\s*+(?=[\w-]++(?:,|$))")


def compile_patterns(patterns: Patterns, setup: Setup) -> tuple[Query, ...]:
    queries: dict[str | None, Query] = {}
    for query in _named(patterns, setup):
        if queries.setdefault(query.name, query) is not query:
            raise UdqError(f"two patterns are called {query.name}, so their matches could not be told apart")
    if not queries:
        raise UdqError("there is no pattern to search for")
    let_ctrl_c_interrupt()  # Regular expressions are checked by Polars, and a pipe may be read next.
    return tuple(queries.values())


def _named(patterns: Patterns, setup: Setup) -> Iterator[Query]:
    """Among several patterns, one without a name is called by its text."""
    if isinstance(patterns, Mapping):
        return (replace(query, name=name) for name, text in patterns.items() for query in _queries(text, setup))
    listed = list(patterns) if isinstance(patterns, Iterable) and not isinstance(patterns, str) else [patterns]
    return (
        replace(query, name=query.text) if len(listed) > 1 and query.name is None else query
        for pattern in listed
        for query in _queries(pattern, setup)
    )


def _queries(pattern: Pattern, setup: Setup) -> Iterator[Query]:
    if isinstance(pattern, StoredPattern):
        with errors_in(pattern.file_text, pattern.file):
            yield replace(_compile(pattern.body, setup), name=pattern.name, text=pattern.text)
    elif not isinstance(pattern, str):
        yield from (query for stored in stored_patterns(pattern) for query in _queries(stored, setup))
    elif references := _REFERENCES(cleaned(pattern).strip()):
        for reference in _BETWEEN_REFERENCES.split(references[1]):
            yield from (query for stored in referred_to(reference) for query in _queries(stored, setup))
    else:
        with errors_in(pattern):
            yield replace(_compile(parse_pattern(pattern), setup), text=pattern)


def _compile(block: Block, setup: Setup) -> Query:
    query = compile_block(block)
    own_verbs = setup.rules.verbs | {one.verb for found in setup.lexicon.values() for one in found}
    for test in tests_of(query.constraints):
        for word in test.values if test.key == "verb" else ():
            if isinstance(word, str) and word not in own_verbs and (verb := verb_meant(word)):
                raise PatternError(
                    f"{word} is not the lemma of a verb; write {verb}, which finds its other forms and its nouns too. "
                    f"If your corpus does have such a verb, write V[lemma={word}].",
                    test.at,
                )
    return query
