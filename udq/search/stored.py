"""Patterns that are kept in `.udq` files, such as the library that ships with udq."""

import os
import re
import textwrap
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path

from udq import resources
from udq.errors import PatternError, UdqError
from udq.language.limits import MAX_FILE_BYTES
from udq.language.parser import errors_in, parse_stored
from udq.language.pasted import cleaned
from udq.language.syntax import Block, Named
from udq.language.vocabulary import did_you_mean
from udq.reading.inputs import read_text

_EXAMPLE = "example:"


@dataclass(frozen=True)
class StoredPattern:
    name: str
    description: str
    examples: tuple[str, ...]
    """Sentences with each capture in brackets: `[buyer IBM] acquired [target Lotus].`"""
    text: str
    file: str
    file_text: str = field(repr=False)
    body: Block = field(repr=False)


def stored_patterns(file: str | os.PathLike[str] | None = None) -> list[StoredPattern]:
    """The patterns of a file, or of udq's library."""
    path = os.fspath(file or resources.PATTERNS / "library.udq")
    text = read_text(path, MAX_FILE_BYTES)
    patterns: dict[str, StoredPattern] = {}
    with errors_in(text, path):
        after = 0
        for named in parse_stored(text):
            pattern, after = _described(named, path, text, after), named.end - 1
            if patterns.setdefault(pattern.name, pattern) is not pattern:
                raise PatternError(f"the file has @{pattern.name} already; rename one of the two.", named.at)
    return list(patterns.values())


def referred_to(reference: str) -> list[StoredPattern]:
    """What `name`, `file.udq` or `file.udq:name` stands for."""
    if re.fullmatch(r"[\w-]+", reference):
        file, name = None, reference
    elif parts := re.fullmatch(r"(.+):([\w-]+)", reference):
        file, name = parts.groups()
    else:
        return stored_patterns(reference)
    patterns = {pattern.name: pattern for pattern in stored_patterns(file)}
    if name not in patterns:
        listing = f"udq patterns {file}" if file else "udq patterns"
        raise UdqError(f"there is no pattern @{name}.{did_you_mean(name, patterns)} `{listing}` lists them.")
    return [patterns[name]]


def _described(named: Named, path: str, text: str, after: int) -> StoredPattern:
    """The comment lines right above a pattern describe it. The one before it closes at `after`."""
    if named.name:
        lines = cleaned(text[after : named.at]).split("\n")[-2::-1]
        comments = list(takewhile(_is_comment, lines))[::-1]
        body = text[text.index("{", named.at) + 1 : named.end - 1]
    else:
        lines = cleaned(text).strip().split("\n")
        comments = list(takewhile(_is_comment, lines))
        body = "\n".join(lines[len(comments) :])
    comments = [comment.strip().removeprefix("#").strip() for comment in comments]
    examples = tuple(comment.removeprefix(_EXAMPLE).strip() for comment in comments if comment.startswith(_EXAMPLE))
    description = " ".join(comment for comment in comments if not comment.startswith(_EXAMPLE))
    name = named.name or Path(path).stem
    return StoredPattern(name, description, examples, textwrap.dedent(body).strip(), path, text, named.body)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")
