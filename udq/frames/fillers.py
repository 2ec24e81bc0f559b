"""From the word in a slot to the arguments that it yields, by the links of patterns/phrases.udq."""

from dataclasses import replace

import numpy as np

from udq.engine.layers import Layers
from udq.frames.tables import Arguments
from udq.table.arrays import NONE, Ints, follow
from udq.table.column import Column
from udq.table.pairs import Pairs

_LONGEST_PREPOSITION = 5


def fill(slots: Arguments, conjuncts: Pairs, stand_in: Ints, preposition: Column) -> Arguments:
    """One argument for each conjunct, with relative pronouns replaced and `obl` named after its preposition."""
    slot, rows, marked = fillers(slots.predicate, slots.row, conjuncts, stand_in, preposition)
    arguments = replace(slots[slot], row=rows)
    role = arguments.role.combine(
        preposition[marked], lambda role, word: f"obl:{word}" if role == "obl" and word else role
    )
    arguments = replace(arguments, role=role)
    return _in_order_once(arguments[arguments.row != arguments.predicate])


def fillers(
    predicates: Ints, slots: Ints, conjuncts: Pairs, stand_in: Ints, preposition: Column
) -> tuple[Ints, Ints, Ints]:
    """For each word that fills a slot: the slot's index, the word, and the word that has its preposition."""
    filler = stand_in[slots]
    slot, conjunct = conjuncts.join(filler)
    # In "firms that IBM bought and banks", IBM bought no banks.
    is_cut_off = (filler[slot] < predicates[slot]) & (predicates[slot] <= conjunct)
    slot, conjunct = slot[~is_cut_off], conjunct[~is_cut_off]
    has_its_own = ~preposition[conjunct].isin("") & (slots == filler)[slot]
    marked = np.concatenate([slots, np.where(has_its_own, conjunct, slots[slot])])
    return np.concatenate([np.arange(len(slots)), slot]), np.concatenate([filler, conjunct]), marked


def standing_for(layers: Layers) -> Ints:
    """For each word, the one that takes its place as an argument: mostly itself."""
    other = layers.links["stands_for"].first_targets(len(layers.batch))
    return follow(np.where(other == NONE, np.arange(len(other)), other))


def prepositions(layers: Layers) -> Column:
    """The preposition of each word's phrase in lower case, such as `for` or `in_front_of`."""
    size, word = len(layers.batch), layers.batch["word"]
    phrases, first = layers.links["preposition"].sources, layers.links["preposition"].targets
    parts = layers.links["preposition_part"].closure()
    last = np.arange(size)
    np.maximum.at(last, parts.sources, parts.targets)
    spelled = word[first]
    longest = int((last[first] - first).max(initial=0)) + 1
    for offset in range(1, min(longest, _LONGEST_PREPOSITION)):
        following = word[np.minimum(first + offset, size - 1)].put(first + offset > last[first], "")
        spelled = spelled.combine(following, lambda start, more: f"{start}_{more}" if more else start)
    return Column.filled(size).put(phrases, spelled.compact())


def _in_order_once(arguments: Arguments) -> Arguments:
    """Of equal arguments, the one with the best score stays."""
    rank_of = {role: rank for rank, role in enumerate(sorted(arguments.role.values))}
    role_rank = arguments.role.numbers(rank_of.__getitem__)
    arguments = arguments[np.lexsort((-arguments.score, role_rank, arguments.row, arguments.predicate))]
    is_new = np.ones(len(arguments.row), bool)
    is_new[1:] = np.any([np.diff(key) for key in (arguments.predicate, arguments.row, arguments.role.codes)], axis=0)
    return arguments[is_new]
