"""What a search reads, and the plan that it follows on the first batch."""

from collections.abc import Iterator

from udq.engine.plan_text import plan_lines
from udq.engine.solver import Step, find_matches
from udq.index.catalogue import Stored
from udq.lexicon import tables
from udq.reading.stream import placeholder_batch
from udq.search.scanner import Scanner
from udq.search.search import Search

_NEEDLES_SHOWN = 12


def explain(search: Search, scanner: Scanner) -> str:
    return "".join(f"{line}\n" for line in _lines(search, scanner))


def _lines(search: Search, scanner: Scanner) -> Iterator[str]:
    parts = scanner.catalogue.plan(scanner.inputs, scanner.on_note) if scanner.catalogue else []
    if indexed := {part.input for part in parts if isinstance(part, Stored)}:
        yield f"Reads {len(indexed):,} of {len(scanner.inputs):,} files from the index."
    for needles in (required := search.demand.needles()):
        words = sorted((needle.strip() for needle in needles), key=lambda word: (not _is_listed(word), word))
        more = f" and {len(words) - _NEEDLES_SHOWN} more" if len(words) > _NEEDLES_SHOWN else ""
        yield f"Decodes only sentences with one of: {', '.join(words[:_NEEDLES_SHOWN])}{more}"
    if not required:
        yield "Decodes every sentence."
    batch = next(scanner.map(lambda batch: batch, search.demand), None)
    if batch is None:
        yield "There is no such sentence, so the order of the steps is arbitrary."
    else:
        yield f"Each batch is planned by its own sizes. The first has {batch.sentence_count:,} sentences."
    analysis = search.analyse(batch or placeholder_batch())
    for query in search.queries:
        steps: list[Step] = []
        next(find_matches(query, analysis, steps))
        yield f"\n{'rows':>10}  steps{f' of {query.name}' if query.name else ''}"
        yield from plan_lines(steps)


def _is_listed(word: str) -> bool:
    """The other needles are what suffix rules could make of a verb."""
    return word in tables.verbs() or word in tables.readings_by_noun()
