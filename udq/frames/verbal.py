"""Collects the frames that patterns/verbs.udq and a user's rules have found."""

from collections.abc import Callable, Sequence

import numpy as np

from udq.engine.layers import Layers
from udq.frames.tables import Arguments, Frames, Predicates
from udq.language.vocabulary import ROLES
from udq.lexicon.spelling import american
from udq.lexicon.tables import Reading
from udq.table.arrays import NONE, Ints, Mask
from udq.table.column import Column


def verbal_frames(layers: Layers, is_english: Mask, readings: Callable[[str], Sequence[Reading]]) -> Frames:
    """Rules are not weighed, so every score is 1."""
    rows = np.flatnonzero(layers.marks["predicate"])
    base = layers.batch["base"]
    verb = base[rows].compact()
    verb = verb.put(is_english[rows], verb[is_english[rows]].map(american))
    via = Column(layers.marks["passive"][rows].astype(np.int64), ["active", "passive"])
    if (is_noun := layers.batch["upos"].isin("NOUN", "PROPN")[rows]).any():
        nouns = base[rows[is_noun]].compact()
        verb = verb.put(is_noun, nouns.map(lambda noun: next((one.verb for one in readings(noun)), noun)))
        via = via.put(is_noun, "nominal")
    particle = layers.links["particle"].first_targets(len(base))[rows]
    verb = verb.combine(base[particle].put(particle == NONE, ""), lambda verb, word: f"{verb}_{word}" if word else verb)
    verb, via = _as_concluded("verb", verb, rows, layers), _as_concluded("via", via, rows, layers)

    roles = [*ROLES, *sorted(name for name in layers.links if name.startswith("obl:"))]
    links = [layers.links[role] for role in roles]
    role = Column(np.repeat(np.arange(len(roles)), [len(pairs) for pairs in links]), roles)
    predicates = np.concatenate([pairs.sources for pairs in links])
    slots = np.concatenate([pairs.targets for pairs in links])
    return Frames(
        Predicates(rows, verb, via, np.ones(len(rows), np.float32)),
        Arguments(predicates, role, slots, np.ones(len(slots), np.float32)),
    )


def _as_concluded(key: str, column: Column, rows: Ints, layers: Layers) -> Column:
    """A conclusion such as `?v[verb=acquire]` leaves a mark of that name."""
    for name in sorted(name for name in layers.marks if name.startswith(f"{key}=")):
        column = column.put(layers.marks[name][rows], american(name.partition("=")[2]))
    return column
