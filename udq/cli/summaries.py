"""What `udq index`, `info`, `adapt` and `evaluate` print."""

import json
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import asdict

from udq.adapting import Adapted
from udq.evaluation.scores import Evaluation
from udq.index.build import Indexed
from udq.info import Info
from udq.printing import printable

_WIDTH, _INDENT = 100, 11


def build_summary(indexed: Indexed) -> str:
    counts = f"files: {indexed.files:,} ({indexed.files_read:,} read now), words: {indexed.words:,}"
    return f"{printable(indexed.folder)}: {counts}, size: {_size(indexed.bytes)}\n"


def adaptation_summary(file: str, adapted: Adapted) -> str:
    counts = f"verbs: {adapted.verbs:,}, arguments: {adapted.arguments:,}, new nouns: {len(adapted.nouns):,}"
    return f"{printable(file)}: {counts}\n"


def evaluation_json(by_kind: Mapping[str, Evaluation]) -> str:
    return json.dumps({kind: asdict(found) for kind, found in by_kind.items()}) + "\n"


def evaluation_tables(by_kind: Mapping[str, Evaluation]) -> str:
    return "\n".join("".join(_evaluation_lines(printable(kind), found)) for kind, found in by_kind.items())


def _evaluation_lines(kind: str, found: Evaluation) -> Iterator[str]:
    figures = {
        "Relation-F1": found.arguments.f1,
        "exact match": found.exact,
        "verb right": found.verb_right,
        "event F1": found.events and found.events.f1,
    }
    shown = [f"{name}: {figure:.1f}" for name, figure in figures.items() if figure is not None]
    yield f"{kind} predicates: {found.predicates:,}, {', '.join(shown)}\n"
    rows = [(printable(role), scores) for role, scores in [*found.roles.items(), ("all", found.arguments)]]
    width = max(len("role"), *(len(role) for role, _ in rows))
    yield f"  {'role':{width}}  precision  recall     F1     gold  predicted\n"
    for role, one in rows:
        shares = f"{one.precision:10.1f} {one.recall:7.1f} {one.f1:6.1f}"
        yield f"  {role:{width}} {shares} {one.gold:8,} {one.predicted:10,}\n"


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
