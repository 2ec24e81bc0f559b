"""Tables of partial matches."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from udq.table.arrays import NONE, Ints, Mask

SENTENCE = "_ sentence"


@dataclass(frozen=True)
class Bindings:
    """For each variable, the batch row that it has in each partial match. SENTENCE is always a column."""

    columns: dict[str, Ints]

    @staticmethod
    def concat(tables: Sequence[Bindings]) -> Bindings:
        if len(tables) == 1:
            return tables[0]
        names = dict.fromkeys(name for table in tables for name in table.columns)
        return Bindings({name: np.concatenate([table.get(name) for table in tables]) for name in names})

    def __len__(self) -> int:
        return len(self.columns[SENTENCE])

    def __getitem__(self, name: str) -> Ints:
        return self.columns[name]

    def get(self, name: str) -> Ints:
        return self.columns[name] if name in self.columns else np.full(len(self), NONE)

    def take(self, matches: Ints | Mask) -> Bindings:
        indices = np.flatnonzero(matches) if matches.dtype == bool else matches
        return Bindings({name: rows[indices] for name, rows in self.columns.items()})

    def bind(self, name: str, rows: Ints) -> Bindings:
        return Bindings({**self.columns, name: rows})

    def only(self, names: Collection[str]) -> Bindings:
        return Bindings({name: rows for name, rows in self.columns.items() if name in names or name == SENTENCE})

    def distinct(self, names: Sequence[str] | None = None) -> Bindings:
        """Each assignment of these variables, or of all, once and in corpus order."""
        table = Bindings({name: self.get(name) for name in (SENTENCE, *(self.columns if names is None else names))})
        return table.take(_first_of_equal_rows(list(table.columns.values())))

    def unordered_distinct(self) -> Bindings:
        """The first of the matches that bind the same words, under whatever names."""
        words = [rows for name, rows in self.columns.items() if name != SENTENCE]
        return self.take(np.sort(_first_of_equal_rows([self[SENTENCE], *np.sort(words, axis=0)])))


def _first_of_equal_rows(columns: list[Ints]) -> Ints:
    """In the order of their values."""
    order = np.lexsort(columns[::-1])
    differs = np.zeros(len(order), bool)
    differs[:1] = True
    for column in columns:
        differs[1:] |= np.diff(column[order]) != 0
    return order[differs]
