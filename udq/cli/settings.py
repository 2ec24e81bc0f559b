"""From the values of the shared options to a corpus, a target and written results."""

import sys
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

import click

from udq.cli.terminal import Terminal, wants_colour
from udq.corpus import Corpus
from udq.errors import OutputError
from udq.matches import Frames, Matches, Paraphrases, Triples
from udq.output.files import Target
from udq.reading.formats import BY_SUFFIX


@dataclass(frozen=True)
class Wanted:
    """The values of `options.results`."""

    format_: str | None
    output: str | None
    columns: tuple[str, ...]
    count: bool
    limit: int | None
    sample: int | None
    seed: int
    color: str

    @staticmethod
    def popped_from(settings: dict[str, Any]) -> Wanted:
        return Wanted(*(settings.pop(field.name) for field in fields(Wanted)))

    def target(self, terminal: Terminal) -> Target:
        if self.format_ == "parquet" and self.output in (None, "-") and sys.stdout.isatty():
            raise click.UsageError("Parquet is not for a terminal; add -o FILE.")
        if self.output and (self.columns or self.output.lower().endswith(".txt")):
            written = Path(self.output).resolve()
            if written.suffix.lower() in BY_SUFFIX and not terminal.paths.isdisjoint(written.parents):
                terminal.advise(f"{self.output} is in the corpus, so later searches may read it as text")
        return target_of(self.output, terminal)

    def write[R: (Matches, Frames, Triples, Paraphrases)](self, results: R, terminal: Terminal, **more: Any) -> int:
        results = results if self.sample is None else results.sample(self.sample, self.seed)
        results = results if self.limit is None else results.limit(self.limit)
        if self.count:
            refuse_with("--count", output=self.output)
            terminal.write(f"{(total := results.count())}\n".encode())
            return total
        colour = wants_colour(self.color, to_file=self.output not in (None, "-"))
        return results.write(self.target(terminal), self.format_, columns=self.columns or None, colour=colour, **more)


def open_corpus(
    paths: tuple[str, ...], terminal: Terminal, settings: dict[str, Any], *, may_be_empty: bool = False
) -> Corpus:
    if not (paths or settings.get("text") or may_be_empty):
        raise click.UsageError("Missing argument 'PATH...'.")
    folder = settings.pop("index", None)
    terminal.paths = {Path(path).resolve() for path in paths}
    return Corpus(
        paths,
        index=not settings.pop("no_index", False) and (folder or True),
        on_problem=terminal.report,
        on_progress=terminal.show_progress,
        on_note=terminal.advise,
        **settings,
    )


def target_of(output: str | None, terminal: Terminal) -> Target:
    if output is None or output == "-":
        return terminal
    # With a mistyped path, a good file would be replaced by one that passes for the results of the whole corpus.
    if terminal.problems:
        raise OutputError(f"{output} was not written, because part of the input is missing")
    return output


def refuse_with(option: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"{option} does not go with --{name}.")
