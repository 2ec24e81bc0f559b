"""The labeler's weights, stored as plain arrays."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import numpy as np

from udq import resources
from udq.lazy import computed_once
from udq.nominal.knowledge import Knowledge
from udq.nominal.network import Network

EMBEDDED_MODEL = resources.DATA / "labeler.npz"


@dataclass(frozen=True)
class Model:
    knowledge: Knowledge
    preference: Network
    verb: Network
    event: Network
    role: Network

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {}
        for part, holder in vars(self).items():
            for field in fields(holder):
                array = getattr(holder, field.name)
                arrays[f"{part}.{field.name}"] = array.astype(np.float16) if array.dtype.kind == "f" else array
        np.savez(path, allow_pickle=False, **arrays)


@computed_once
def load_model(path: Path = EMBEDDED_MODEL) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        knowledge = Knowledge(*(arrays[f"knowledge.{field.name}"] for field in fields(Knowledge)))
        networks = [
            Network(*(arrays[f"{part}.{field.name}"].astype(np.float32) for field in fields(Network)))
            for part in ("preference", "verb", "event", "role")
        ]
    return Model(knowledge, *networks)
