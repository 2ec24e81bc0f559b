"""Everything that udq raises or reports."""

from dataclasses import dataclass

_AROUND = 120
"""The characters of a long line that are shown on each side of a mistake."""


class UdqError(Exception):
    """The root of udq's exceptions."""


class InputError(UdqError):
    """A file is missing, or does not hold what it should."""

    def __init__(self, path: str, cause: str, line: int | None = None) -> None:
        super().__init__(path, cause, line)
        self.problem = Problem(path, line, cause)

    def __str__(self) -> str:
        return str(self.problem)


class OutputError(UdqError):
    """Results cannot be written where they should go."""


class LimitError(UdqError):
    """A search would need more memory than any sensible one does, or more time than a server gives it."""


class WorkerError(UdqError):
    """A worker process or a cluster cannot do its part."""


class PatternError(UdqError):
    """A mistake in a pattern or rule. `offset` counts characters from the start of `pattern`, the text of `file`."""

    def __init__(self, message: str, offset: int, pattern: str = "", file: str | None = None) -> None:
        super().__init__(message, offset)
        self.message = message
        self.offset = offset
        self.pattern = pattern
        self.file = file

    @property
    def line(self) -> int:
        return self.pattern.count("\n", 0, self.offset) + 1

    @property
    def column(self) -> int:
        return self.offset - self.pattern.rfind("\n", 0, self.offset)

    def __str__(self) -> str:
        line = self.pattern.split("\n")[self.line - 1].removesuffix("\r").replace("\t", " ")
        start, stop = max(self.column - 1 - _AROUND, 0), self.column + _AROUND
        before = "…" * (start > 0) + line[start : self.column - 1]
        shown = before + line[self.column - 1 : stop] + "…" * (stop < len(line))
        caret = " " * len(before) + "^"
        place = f"{self.file or 'pattern'}, line {self.line}, column {self.column}"
        return f"{place}: {self.message}\n  {shown}\n  {caret}"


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
