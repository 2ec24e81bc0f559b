"""Tells CoNLL-U from raw text, JSON Lines and tables."""

import re
from collections.abc import Iterable

CONLLU, TEXT, JSONL, CSV, TSV = FORMATS = ("conllu", "text", "jsonl", "csv", "tsv")
BY_SUFFIX = {".txt": TEXT, ".jsonl": JSONL, ".ndjson": JSONL, ".csv": CSV, ".tsv": TSV}
"""The raw files of a folder."""

_TEXT_COLUMNS = ("text", "body", "content", "article", "abstract", "sentence")
_NAMED_ALONE = {"": TEXT, ".text": TEXT, ".md": TEXT, ".json": JSONL}
# Also what is wrong in the usual ways, which must be reported and not parsed as prose.
_LIKE_A_WORD = rb"([ \t]+\S+){3,6}[ \t]+([0-9]+|_)[ \t]+\S.*"
_CONLLU_LINE = re.compile(
    rb"(?m)(^|\r)(\xef\xbb\xbf)?(# ?(sent_id|text|newdoc id|global\.columns) ?="
    rb"|1(\t[^\t\r\n]*){7}|1( +\S+){6,8} +_\s*$|1%s\n2%s)" % (_LIKE_A_WORD, _LIKE_A_WORD)
)
_JSON = re.compile(rb'(\xef\xbb\xbf)?\s*+\[?\s*+\{\s*"')
_TITLE = re.compile(r"([^\s,;]+( [^\s,;]+){0,3})?")
_RESULTS = re.compile(rb'(pattern.)?file.line.sent_id\W|\{("pattern":.*)?"file":.*"line":\d+,"sent_id":')
_OFFSETS = re.compile(rb"[\t|](TokenRange|start_char)=\d")


def format_by_name(suffix: str) -> str:
    return BY_SUFFIX.get(suffix) or _NAMED_ALONE.get(suffix, CONLLU)


def format_by_content(head: bytes, column: str | None) -> str:
    """Of a pipe, or of a file whose name says no more than that it is text."""
    first_line = head[:2000].decode("utf-8-sig", "replace").partition("\n")[0].rstrip("\r")
    for separator in "\t,;":
        titles = [title.strip('"') for title in first_line.split(separator)]
        if titles[1:] and all(map(_TITLE.fullmatch, titles)) and text_column(titles, column):
            return TSV if separator == "\t" else CSV
    return JSONL if _JSON.match(head) else CONLLU if _CONLLU_LINE.search(head) else TEXT


def starts_like_conllu(head: bytes) -> bool:
    return bool(_CONLLU_LINE.match(head))


def text_column(titles: Iterable[str], wanted: str | None) -> str | None:
    spelled = {title.lower(): title for title in titles}
    return next((spelled[name] for name in ([wanted.lower()] if wanted else _TEXT_COLUMNS) if name in spelled), None)


def holds_results(head: bytes) -> bool:
    """udq's own tables have a column `text`, too."""
    return bool(_RESULTS.match(head[:2000]))


def has_offsets(head: bytes) -> bool:
    return bool(_OFFSETS.search(head))
