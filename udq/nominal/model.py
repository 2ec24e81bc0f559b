"""The labeler's weights, stored as plain arrays."""

from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from udq import resources
from udq.caching import computed_once
from udq.nominal.knowledge import Knowledge
from udq.nominal.network import Network
from udq.nominal.preferences import preferences
from udq.table.arrays import Floats
from udq.table.column import Column

EMBEDDED_MODEL = resources.DATA / "labeler.npz"
_NETWORKS = ("preference", "verb", "event", "role")


@dataclass(frozen=True)
class Model:
    knowledge: Knowledge
    preference: Network
    verb: Network
    event: Network
    role: Network

    def preferences(self, verbs: Column, words: Column) -> Floats:
        return preferences(self.knowledge, self.preference, verbs, words)

    def save(self, path: Path) -> None:
        """Each table of weights is stored as bytes, with the power of two that they count."""
        arrays: dict[str, Any] = {
            f"knowledge.{field.name}": getattr(self.knowledge, field.name) for field in fields(Knowledge)
        }
        for part in _NETWORKS:
            for name in (field.name for field in fields(Network)):
                weights = getattr(getattr(self, part), name)
                unit = 2 ** np.ceil(np.log2(np.quantile(np.abs(weights), 0.9999) / 127))
                arrays[f"{part}.{name}"] = np.rint(weights / unit).clip(-127, 127).astype(np.int8)
                arrays[f"{part}.{name}.unit"] = np.float32(unit)
        np.savez(path, allow_pickle=False, **arrays)


@computed_once
def load_model(path: Path = EMBEDDED_MODEL) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        knowledge = Knowledge(*(arrays[f"knowledge.{field.name}"] for field in fields(Knowledge)))
        names = [[f"{part}.{field.name}" for field in fields(Network)] for part in _NETWORKS]
        return Model(knowledge, *(Network(*(arrays[name] * arrays[f"{name}.unit"] for name in own)) for own in names))


@lru_cache(maxsize=1 << 14)
def class_of(noun: str) -> str:
    """WordNet's class of a common noun or its regular plural, such as `noun.person`. It is empty for other words."""
    return next(filter(None, load_model().knowledge.fact("noun", Column.of([noun, noun[:-1]])).to_list()), "")
