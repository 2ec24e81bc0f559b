"""Results on standard output; problems and progress on standard error."""

import os
import signal
import sys
from pathlib import Path
from typing import NoReturn

import click
lazy from tqdm import tqdm

from udq.errors import Problem
from udq.printing import printable

FOUND, NOTHING_FOUND, ERROR = range(3)
_SECONDS_BEFORE_PROGRESS = 0.7


class Stopped(BaseException):
    """Unwinds the stack before udq ends by this signal, so that no draft of an output file is left."""


class Terminal:
    def __init__(self) -> None:
        self.problems = 0
        self.paths = set[Path]()
        """Those that are searched."""
        self._bar: tqdm[NoReturn] | None = None

    def __enter__(self) -> Terminal:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if self._bar is not None:
            self._bar.close()
        # As grep does, end in silence on a closed pipe. SIGPIPE itself would also end udq when a worker dies.
        if error and BrokenPipeError in map(type, (error, error.__cause__)) and hasattr(signal, "SIGPIPE"):
            raise Stopped(signal.SIGPIPE)

    def write(self, data: bytes) -> None:
        if sys.stdout.isatty():
            self._clear_bar()
        click.echo(data, nl=False)

    def report(self, problem: Problem) -> None:
        self.problems += 1
        self._say(str(problem))

    def advise(self, note: str) -> None:
        self._say(f"udq: {note}")

    def announce(self, address: str) -> None:
        self._clear_bar()
        click.echo(f"udq is at {address} (Ctrl-C stops it)")

    def _say(self, message: str) -> None:
        self._clear_bar()
        click.echo(printable(message), err=True)

    def show_progress(self, done: int, total: int | None) -> None:
        if not sys.stderr.isatty():
            return
        if self._bar is None:
            self._bar = tqdm(total=total, unit="B", unit_scale=True, leave=False, delay=_SECONDS_BEFORE_PROGRESS)
        if done < self._bar.n or total != self._bar.total:  # Another pass has begun.
            self._bar.reset(total)
        self._bar.update(done - self._bar.n)

    def exit_code(self, found: int) -> int:
        return ERROR if self.problems else FOUND if found else NOTHING_FOUND

    def _clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()


def wants_colour(choice: str, *, to_file: bool) -> bool:
    is_on_screen = sys.stdout.isatty() and not to_file
    return choice == "always" or (choice == "auto" and is_on_screen and not os.environ.get("NO_COLOR"))
