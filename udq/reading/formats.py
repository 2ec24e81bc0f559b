"""Tells CoNLL-U from raw text, JSON Lines and tables."""

import re

CONLLU, TEXT, JSONL, CSV, TSV = FORMATS = ("conllu", "text", "jsonl", "csv", "tsv")
BY_SUFFIX = {".txt": TEXT, ".jsonl": JSONL, ".ndjson": JSONL, ".csv": CSV, ".tsv": TSV}
"""The raw files of a folder."""

_NAMED_ALONE = {"": TEXT, ".text": TEXT, ".md": TEXT, ".json": JSONL}
# Also what is wrong in the usual ways, which must be reported and not parsed as prose.
_CONLLU_LINE = re.compile(
    rb"(?m)(^|\r)(\xef\xbb\xbf)?(# ?(sent_id|text|newdoc id|global\.columns) ?="
    rb"|1(\t[^\t\r\n]*){7}|1( +\S+){6,8} +_\s*$)"
)
_RECORD = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"')
_HEADER = re.compile(rb'(?i)(\xef\xbb\xbf)?(?=.*([,;\t]))("?[\w.-]*"?\2)*"?text"?(\2"?[\w.-]*"?)*\r?\n')
_RESULTS = re.compile(rb'(pattern.)?file.line.sent_id\W|\{("pattern":.*)?"file":.*"line":\d+,"sent_id":')
_OFFSETS = re.compile(rb"[\t|](TokenRange|start_char)=\d")


def format_by_name(suffix: str) -> str:
    return BY_SUFFIX.get(suffix) or _NAMED_ALONE.get(suffix, CONLLU)


def format_by_content(head: bytes) -> str:
    """Of a pipe, or of a file whose name says no more than that it is text."""
    if header := _HEADER.match(head[:2000]):
        return TSV if header[2] == b"\t" else CSV
    return JSONL if _RECORD.match(head) else CONLLU if _CONLLU_LINE.search(head) else TEXT


def holds_results(head: bytes) -> bool:
    """udq's own tables have a column `text`, too."""
    return bool(_RESULTS.match(head[:2000]))


def has_offsets(head: bytes) -> bool:
    return bool(_OFFSETS.search(head))
