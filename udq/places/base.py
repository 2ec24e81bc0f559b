"""What udq needs of a file system. Every failure is an OSError."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import IO, NamedTuple, Self


class Stamp(NamedTuple):
    size: int
    version: str
    """Changes with the content, and is empty where the file system has nothing that does."""
    is_settled: bool
    """False while the file is so new that another change could leave the version as it is."""


@dataclass(frozen=True)
class Place(ABC):
    address: str

    def __str__(self) -> str:
        return self.address

    def __truediv__(self, name: str) -> Self:
        return replace(self, address=f"{self.address.removesuffix('/')}/{name}")

    @property
    @abstractmethod
    def key(self) -> str:
        """The address in one spelling, with `/` between folders and without any password."""

    @property
    @abstractmethod
    def parent(self) -> Self | None: ...

    @abstractmethod
    def stamp(self) -> Stamp: ...

    @abstractmethod
    def open(self) -> AbstractContextManager[IO[bytes]]: ...

    @abstractmethod
    def write(self, blocks: Iterable[bytes | memoryview]) -> None:
        """Whole or not at all, where the file system allows that."""

    @abstractmethod
    def names(self) -> list[str]: ...

    @abstractmethod
    def make_folder(self) -> None: ...

    @abstractmethod
    def delete(self) -> None: ...
