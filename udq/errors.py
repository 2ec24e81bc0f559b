"""Everything that udq raises or reports."""

from dataclasses import dataclass


class UdqError(Exception):
    """The root of udq's exceptions."""


class InputError(UdqError):
    """A path holds no corpus."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(path, cause)
        self.problem = Problem(path, None, cause)

    def __str__(self) -> str:
        return str(self.problem)


class LimitError(UdqError):
    """A search would need more memory than any sensible one does."""


class PatternError(UdqError):
    """A mistake in a pattern. `offset` counts characters from the start of `pattern`."""

    def __init__(self, message: str, offset: int, pattern: str = "") -> None:
        super().__init__(message, offset)
        self.message = message
        self.offset = offset
        self.pattern = pattern

    @property
    def line(self) -> int:
        return self.pattern.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.pattern.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        shown = self.pattern.split("\n")[self.line - 1].replace("\t", " ")
        caret = "^".rjust(self.column)
        return f"pattern, line {self.line}, column {self.column}: {self.message}\n  {shown}\n  {caret}"


class CorpusWarning(UserWarning):
    """Part of a corpus could not be read, and the search went on without it."""


@dataclass(frozen=True)
class Problem:
    """A sentence or file that could not be read. `line` is None where the whole file is meant."""

    file: str
    line: int | None
    cause: str

    def __str__(self) -> str:
        place = self.file if self.line is None else f"{self.file}:{self.line}"
        return f"{place}: {self.cause}"
