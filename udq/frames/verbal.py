"""Collects the frames that patterns/verbs.udq has found."""

import numpy as np

from udq.engine.layers import Layers
from udq.frames.tables import Arguments, Frames, Predicates
from udq.language.vocabulary import ROLES
from udq.lexicon.spelling import american
from udq.table.arrays import NONE, Mask
from udq.table.column import Column


def verbal_frames(layers: Layers, is_english: Mask) -> Frames:
    """Rules are not weighed, so every score is 1."""
    rows = np.flatnonzero(layers.marks["predicate"])
    base = layers.batch["base"]
    verb = base[rows].compact()
    verb = verb.put(is_english[rows], verb[is_english[rows]].map(american))
    particle = layers.links["particle"].first_targets(len(base))[rows]
    verb = verb.combine(base[particle].put(particle == NONE, ""), lambda verb, word: f"{verb}_{word}" if word else verb)
    via = Column(layers.marks["passive"][rows].astype(np.int64), ["active", "passive"])

    links = [layers.links[role] for role in ROLES]
    role = Column(np.repeat(np.arange(len(ROLES)), [len(pairs) for pairs in links]), ROLES)
    predicates = np.concatenate([pairs.sources for pairs in links])
    slots = np.concatenate([pairs.targets for pairs in links])
    return Frames(
        Predicates(rows, verb, via, np.ones(len(rows), np.float32)),
        Arguments(predicates, role, slots, np.ones(len(slots), np.float32)),
    )
