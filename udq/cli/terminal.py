"""Results on standard output; problems and progress on standard error."""

import os
import sys
from typing import TYPE_CHECKING, NoReturn

import click

from udq.errors import Problem
from udq.results.text import printable

if TYPE_CHECKING:
    from tqdm import tqdm

FOUND, NOTHING_FOUND, ERROR = range(3)
_SECONDS_BEFORE_PROGRESS = 0.7


class Terminal:
    def __init__(self) -> None:
        self.problems = 0
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(self, *_: object) -> None:
        if self._bar is not None:
            self._bar.close()

    def write(self, text: str) -> None:
        if sys.stdout.isatty():
            self._clear_bar()
        click.echo(text.encode(), nl=False)

    def report(self, problem: Problem) -> None:
        self.problems += 1
        self._clear_bar()
        click.echo(printable(str(problem)), err=True)

    def show_progress(self, done: int, total: int | None) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None:
            from tqdm import tqdm  # Only a terminal pays for the import.

            self._bar = tqdm(total=total, unit="B", unit_scale=True, leave=False, delay=_SECONDS_BEFORE_PROGRESS)
        self._bar.update(done - self._bar.n)

    def exit_code(self, found: int) -> int:
        return ERROR if self.problems else FOUND if found else NOTHING_FOUND

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()


def wants_colour(choice: str) -> bool:
    return choice == "always" or (choice == "auto" and sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
