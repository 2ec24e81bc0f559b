"""What a corpus holds, and how far it is indexed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from udq.index.catalogue import Catalogue, Lookup
from udq.index.manifest import FORMAT, Manifest
from udq.index.verifying import damaged_shards
from udq.reading.schemes import Scheme
from udq.reading.stream import Demand
from udq.search.scanner import Scanner
from udq.table.batch import Batch
from udq.table.column import Column

_SCHEMES = {Scheme.UD2: "UD v2", Scheme.UD1: "UD v1", Scheme.SPACY: "spaCy"}


@dataclass(frozen=True)
class IndexInfo:
    """An index of the corpus, and how far it is up to date."""

    folder: str
    format: int
    bytes: int
    files: dict[str, int]
    """How many are `current`, `new`, `changed`, `removed`, `unfinished`, `unreadable`, `damaged` or made with
    `other settings`."""
    parsers: dict[str, int]
    """The raw files, by their pipeline and any column that was named."""


@dataclass(frozen=True)
class Info:
    """What a corpus holds. Each count comes with the commonest first, and labels and tags are those of UD v2."""

    files: int
    bytes: int
    sentences: int
    words: int
    schemes: dict[str, int]
    """The sentences, by their file's label scheme."""
    labels: dict[str, int]
    tags: dict[str, int]
    indexes: list[IndexInfo]


def corpus_info(scanner: Scanner) -> Info:
    totals = [Counter[str]() for _ in range(3)]
    for counts in scanner.map(_counts, Demand()):
        for total, more in zip(totals, counts, strict=True):
            total.update(more)
    schemes, labels, tags = (dict(sorted(total.items(), key=lambda item: (-item[1], item[0]))) for total in totals)
    size = sum(input_.size or 0 for input_ in scanner.inputs)
    indexes = list(_indexes(scanner, scanner.catalogue)) if scanner.catalogue else []
    return Info(len(scanner.inputs), size, sum(schemes.values()), sum(tags.values()), schemes, labels, tags, indexes)


def _counts(batch: Batch) -> list[dict[str, int]]:
    schemes = Column.of_numbers(batch.schemes).compact().map(lambda scheme: _SCHEMES[Scheme(int(scheme))])
    columns = (schemes, batch["deprel"][batch.is_word].compact(), batch["upos"][batch.is_word].compact())
    return [dict(zip(column.values, np.bincount(column.codes).tolist(), strict=True)) for column in columns]


def _indexes(scanner: Scanner, catalogue: Catalogue) -> Iterator[IndexInfo]:
    lookups = catalogue.look_up(scanner.inputs, scanner.on_note)
    for folder, manifest in {one.manifest.folder: one.manifest for one in lookups if one.manifest}.items():
        own = [one for one in lookups if one.manifest and one.manifest.folder == folder]
        states = _states(manifest, own, damaged_shards(manifest, scanner.workers))
        parsers = Counter(
            " ".join(one.parsed_with[1:3]).strip() for one in manifest.entries.values() if one.parsed_with
        )
        yield IndexInfo(str(folder), FORMAT, manifest.size, dict(states), dict(parsers))


def _states(manifest: Manifest, lookups: list[Lookup], damaged: set[str]) -> Counter[str]:
    def is_damaged(lookup: Lookup) -> bool:
        return bool(lookup.entry and any(stretch.shard in damaged for stretch in lookup.entry.stretches))

    states = Counter[str]("damaged" if is_damaged(lookup) else lookup.state for lookup in lookups)
    present = (manifest.key(lookup.input.place) for lookup in lookups if lookup.input.place)
    return states + Counter(removed=len(manifest.removed(present)))
