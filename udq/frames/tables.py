"""The frames of a batch, as two tables."""

from dataclasses import dataclass

import numpy as np

from udq.table.arrays import Floats, Ints, Mask, ranges
from udq.table.column import Column
from udq.table.pairs import Pairs

SCORE_DIGITS = 2


@dataclass(frozen=True)
class Predicates:
    row: Ints
    verb: Column
    """With its particle, if it has one: `take_over`."""
    via: Column
    score: Floats

    def __add__(self, other: Predicates) -> Predicates:
        return Predicates(
            np.concatenate([self.row, other.row]),
            Column.concat([self.verb, other.verb]),
            Column.concat([self.via, other.via]),
            np.concatenate([self.score, other.score]),
        )

    def __getitem__(self, index: Mask) -> Predicates:
        return Predicates(self.row[index], self.verb[index], self.via[index], self.score[index])


@dataclass(frozen=True)
class Arguments:
    predicate: Ints
    role: Column
    row: Ints
    score: Floats

    def __add__(self, other: Arguments) -> Arguments:
        return Arguments(
            np.concatenate([self.predicate, other.predicate]),
            Column.concat([self.role, other.role]),
            np.concatenate([self.row, other.row]),
            np.concatenate([self.score, other.score]),
        )

    def __getitem__(self, index: Ints | Mask) -> Arguments:
        return Arguments(self.predicate[index], self.role[index], self.row[index], self.score[index])

    def in_role(self, role: str) -> Arguments:
        return self[self.role.isin(role)]

    def under(self, predicates: Ints) -> tuple[Ints, Arguments]:
        """The arguments of these predicates, and before that, the index of each one's. They must be in order."""
        owner, index = ranges(self.predicate.searchsorted(predicates), self.predicate.searchsorted(predicates, "right"))
        return owner, self[index]

    def bounds(self, predicates: Ints, rows: Ints) -> tuple[Ints, Ints]:
        """Where the roles of each word under its predicate start and stop. The arguments must be in order."""
        keys, wanted = self.predicate << 32 | self.row, predicates << 32 | rows
        return keys.searchsorted(wanted), keys.searchsorted(wanted, "right")


@dataclass(frozen=True)
class Frames:
    predicates: Predicates
    arguments: Arguments

    def completed_by(self, other: Frames) -> Frames:
        """Both. Where they have the same predicate, `other` only adds new words in new roles."""
        predicates, arguments = other.predicates, other.arguments
        if (is_shared := np.isin(predicates.row, self.predicates.row)).any():
            own, both = self.arguments, self.arguments + arguments
            same_role = Pairs.of(own.predicate, both.role.codes[: len(own.row)])
            is_taken = same_role.contains(arguments.predicate, both.role.codes[len(own.row) :])
            is_taken |= Pairs.of(own.predicate, own.row).contains(arguments.predicate, arguments.row)
            predicates, arguments = predicates[~is_shared], arguments[~is_taken]
        return Frames(self.predicates + predicates, self.arguments + arguments)
