"""Keeps the vectors of reference arguments on disk: one file for each model and verb, with hashes and no text."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest
lazy from huggingface_hub import cached_assets_path

from udq.neural.encoder import Encoder, Place
from udq.places.local import replacing
from udq.table.arrays import Floats

# An interrupted run loses no more than these.
_PLACES_AT_ONCE = 2000


def cached_vectors(encoder: Encoder, by_verb: Mapping[str, list[Place]]) -> Iterator[tuple[str, Floats]]:
    """Verbs are encoded together, because they share sentences and a model is slow on few."""
    waiting: dict[str, _Store] = {}
    for number, (verb, places) in enumerate(by_verb.items(), 1):
        waiting[verb] = _Store(_folder(encoder) / f"{xxh3_64_hexdigest(verb.encode())}.npz", places)
        if number == len(by_verb) or sum(len(store.places) for store in waiting.values()) >= _PLACES_AT_ONCE:
            missing = list({place: None for store in waiting.values() for place in store.missing})
            new = dict(zip(missing, encoder.vectors(missing) if missing else (), strict=True))
            yield from ((verb, store.completed(new)) for verb, store in waiting.items())
            waiting = {}


def _folder(encoder: Encoder) -> Path:
    return cached_assets_path("udq", "references", encoder.identity)


class _Store:
    def __init__(self, file: Path, places: list[Place]) -> None:
        self.places, self._file = places, file
        try:
            with file.open("rb") as stored, np.load(stored) as arrays:
                self._vectors = dict(zip(arrays["keys"].tolist(), arrays["vectors"], strict=True))
        except OSError, ValueError, KeyError, EOFError, BadZipFile:
            self._vectors = {}
        self.missing = [place for place in places if _key(place) not in self._vectors]

    def completed(self, new: Mapping[Place, Floats]) -> Floats:
        if self.missing:
            self._vectors |= {_key(place): new[place].astype(np.float16) for place in self.missing}
            with replacing(self._file) as file:
                np.savez(file, keys=np.array([*self._vectors], np.uint64), vectors=np.array([*self._vectors.values()]))
        return np.array([self._vectors[_key(place)] for place in self.places], np.float32)


def _key(place: Place) -> int:
    return xxh3_64_intdigest(f"{place.start} {place.stop} {place.text}".encode())
