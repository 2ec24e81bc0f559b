"""Why a search may have found nothing, judged by the start of the corpus."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from udq.engine.constraints import Arc, tests_of, walk
from udq.engine.layers import Layers, has_label
from udq.language.syntax import Test
from udq.language.vocabulary import did_you_mean
from udq.lexicon.suggestions import lemma_of
from udq.reading.stream import Demand
from udq.results.objects import metadata_of
from udq.search.scanner import Scanner
from udq.search.search import Search
from udq.table.batch import Batch

_CLOSE = 0.65


def hints(search: Search, scanner: Scanner) -> list[str]:
    quiet = replace(scanner, on_problem=lambda _: None, on_progress=None)
    if any(input_.size is None for input_ in scanner.inputs):
        return []
    batch = next(quiet.map(lambda batch: batch, Demand(with_documents=True)), None)
    return list(dict.fromkeys(_hints(search, batch))) if batch else []


def _hints(search: Search, batch: Batch) -> Iterator[str]:
    constraints = [constraint for query in search.queries for constraint in query.constraints]
    for test in tests_of(constraints):
        if test.operator == "=":
            yield from _about_test(test, batch)
    for arc in walk(constraints):
        if isinstance(arc, Arc) and arc.edge.layer == "tree" and not has_label(batch["deprel"], arc.edge).any():
            yield from _about_values(
                "label", [label for label in arc.edge.labels if isinstance(label, str)], batch["deprel"].values
            )


def _about_test(test: Test, batch: Batch) -> Iterator[str]:
    words = [value for value in test.values if isinstance(value, str)]
    if test.key in ("lemma", "base") and not Layers(batch).passing(test).any():
        yield from (
            f"Lemmas are not inflected. Did you mean {verb} for {word}?" for word in words if (verb := lemma_of(word))
        )
    elif test.key[0].isupper() or test.key.startswith(("misc.", "meta.")) or test.key == "xpos":
        if batch[test.key].isin("", "_").all():
            yield f"The first sentences have no {test.key}.{did_you_mean(test.key, _keys(test.key, batch), _CLOSE)}"
        elif not Layers(batch).passing(test).any():
            yield from _about_values(test.key, words, batch[test.key].values)


def _about_values(what: str, wanted: Iterable[str], present: Iterable[str]) -> Iterator[str]:
    for value in wanted:
        if hint := did_you_mean(value, present, _CLOSE):
            yield f"The first sentences have no {what} {value}.{hint}"


def _keys(like: str, batch: Batch) -> set[str]:
    if like.startswith("meta."):
        return {
            f"meta.{key}" for sentence in range(min(batch.sentence_count, 200)) for key in metadata_of(batch, sentence)
        }
    column, prefix = ("misc", "misc.") if like.startswith("misc.") else ("feats", "")
    return {prefix + item.partition("=")[0] for items in batch[column].values for item in items.split("|")}
