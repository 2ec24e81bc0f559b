"""What `udq index` and `udq info` print."""

import textwrap
from collections.abc import Iterator, Mapping

from udq.index.build import Indexed
from udq.info import Info
from udq.output.text import printable

_WIDTH, _INDENT = 100, 11


def build_summary(indexed: Indexed) -> str:
    counts = f"files: {indexed.files:,} ({indexed.files_read:,} read now), words: {indexed.words:,}"
    return f"{printable(indexed.folder)}: {counts}, size: {_size(indexed.bytes)}\n"


def info_lines(info: Info) -> Iterator[str]:
    rows = [
        ("files", f"{info.files:,} ({_size(info.bytes)})"),
        ("sentences", f"{info.sentences:,}"),
        ("words", f"{info.words:,}"),
        ("schemes", _counts(info.schemes)),
        ("labels", _counts(info.labels)),
        ("tags", _counts(info.tags)),
    ]
    for index in info.indexes:
        rows += [
            ("index", f"{index.folder} (format {index.format}, {_size(index.bytes)})"),
            ("its files", _counts(index.files)),
            *([("parsed by", _counts(index.parsers))] if index.parsers else []),
        ]
    for title, text in rows if info.indexes else [*rows, ("index", "none")]:
        first, others = f"{title}:".ljust(_INDENT), " " * _INDENT
        lines = textwrap.wrap(
            printable(text) or "none",
            _WIDTH,
            initial_indent=first,
            subsequent_indent=others,
            break_long_words=False,
            break_on_hyphens=False,
        )
        yield from (line.replace("\N{NO-BREAK SPACE}", " ") + "\n" for line in lines)


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count:,}".replace(" ", "\N{NO-BREAK SPACE}") for name, count in counts.items())


def _size(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.1f} kB"
