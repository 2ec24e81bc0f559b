"""A clause, taken apart."""

from typing import NamedTuple

from udq.nominal.interface import Word, Words


class Constituent(NamedTuple):
    role: str
    """That of the frame, else the label in the tree."""
    word: Word
    text: str


class Clause(NamedTuple):
    words: Words
    predicate: Word
    lemma: str
    """A verb's is in American spelling, with its particle."""
    is_passive: bool
    constituents: list[Constituent]

    def first(self, role: str) -> Constituent | None:
        return next((one for one in self.constituents if one.role == role), None)


class Declined(NamedTuple):
    reason: str
