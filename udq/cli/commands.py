"""Each command calls one method of `Corpus` and renders its result."""

import signal
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from udq.cli.terminal import ERROR, Terminal, wants_colour
from udq.corpus import LABELERS, Corpus, Results
from udq.errors import UdqError
from udq.nominal.labeler import DEFAULT_MIN_SCORE
from udq.results.tables import Found
from udq.results.text import TextWriter

T = TypeVar("T")
Command = Callable[..., None]

_paths = click.argument("paths", metavar="PATH...", nargs=-1, required=True)
_SEARCH_OPTIONS = [
    click.option(
        "--format",
        "format_",
        type=click.Choice(["text", "jsonl"]),
        default="text",
        help="How to write results.",
    ),
    click.option("--count", is_flag=True, help="Print only the number of results."),
    click.option("--limit", type=click.IntRange(0), metavar="N", help="Stop after N results."),
    click.option("--labeler", type=click.Choice(LABELERS), default=LABELERS[0], help="What finds the frames of nouns."),
    click.option(
        "--min-score",
        type=float,
        default=DEFAULT_MIN_SCORE,
        metavar="0..1",
        help="The least score of an argument.",
    ),
    click.option(
        "--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="When to colour text."
    ),
]


def _search_options(command: Command) -> Command:
    for option in reversed(_SEARCH_OPTIONS):
        command = option(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="udq")
def udq() -> None:
    """Search Universal Dependencies corpora for verbs and their nouns with one pattern.

    A PATH is a CoNLL-U file, a folder, a glob, or - for standard input. The exit code is 0 with results,
    1 with none, and 2 if anything could not be read.
    """


@udq.command()
@click.argument("pattern")
@_paths
@_search_options
def match(pattern: str, **options: Any) -> None:
    """Search for a pattern.

    \b
      udq match "nsubj acquire dobj" corpus/
      udq match "?s nsubj buy|take_over dobj ?o (obl:for ?price)?" corpus/
      udq match "?n[upos=NOUN] -[amod]-> ?a" corpus/ --count
    """
    _search(lambda corpus: corpus.match(pattern), TextWriter.matches, **options)


@udq.command()
@_paths
@_search_options
def frames(**options: Any) -> None:
    """List every frame: each verb and event noun with its arguments."""
    _search(Corpus.frames, TextWriter.frames, **options)


@udq.command()
@_paths
def check(paths: tuple[str, ...]) -> None:
    """Read everything and report each broken sentence."""
    with Terminal() as terminal:
        size = Corpus(paths, on_problem=terminal.report, on_progress=terminal.show_progress).check()
        terminal.write(f"sentences: {size.sentences}, words: {size.words}, problems: {terminal.problems}\n")
    sys.exit(terminal.exit_code(size.sentences))


def _search(
    search: Callable[[Corpus], Results[T]],
    as_text: Callable[[TextWriter, Found], Iterable[str]],
    *,
    paths: tuple[str, ...],
    format_: str,
    count: bool,
    limit: int | None,
    labeler: str,
    min_score: float,
    color: str,
) -> None:
    with Terminal() as terminal:
        corpus = Corpus(
            paths,
            labeler=labeler,
            min_score=min_score,
            on_problem=terminal.report,
            on_progress=terminal.show_progress,
        )
        results = search(corpus) if limit is None else search(corpus).limit(limit)
        if count:
            terminal.write(f"{(total := results.count())}\n")
        else:
            total, writer = 0, TextWriter(in_colour=wants_colour(color))
            for found in results.batches():
                terminal.write(found.table.write_ndjson() if format_ == "jsonl" else "".join(as_text(writer, found)))
                total += len(found)
    sys.exit(terminal.exit_code(total))


def main() -> None:
    # As grep does, end at once and in silence on a closed pipe or Ctrl-C.
    for name in ("SIGPIPE", "SIGINT"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    try:
        udq(prog_name="udq")
    except (UdqError, OSError) as error:
        click.echo(f"udq: {error}", err=True)
        sys.exit(ERROR)
