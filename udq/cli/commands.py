"""Each command calls one public function and renders its result."""

import gc
import signal
import sys
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any, NoReturn, TypeVar

import click

from udq.cli import options
from udq.cli.terminal import ERROR, FOUND, Stopped, Terminal, wants_colour
from udq.corpus import Corpus
from udq.errors import OutputError, UdqError
from udq.matches import Frames, Matches, Triples
from udq.output.files import Target
from udq.output.formats import MATCH_FORMATS, TABLE_FORMATS
from udq.output.summaries import adaptation_summary, build_summary, evaluation_json, evaluation_tables, info_lines
from udq.output.text import pattern_listing, printable
from udq.output.triples import TRIPLE_FORMATS
from udq.reading.formats import BY_SUFFIX
from udq.search.stored import referred_to, stored_patterns
from udq.triples.search import DEFAULT_MIN_CONFIDENCE, STYLES

R = TypeVar("R", Matches, Frames, Triples)


@dataclass(frozen=True)
class _Wanted:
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
    def popped_from(settings: dict[str, Any]) -> "_Wanted":
        return _Wanted(*(settings.pop(field.name) for field in fields(_Wanted)))

    def target(self, terminal: Terminal) -> Target:
        if self.format_ == "parquet" and self.output in (None, "-") and sys.stdout.isatty():
            raise click.UsageError("Parquet is not for a terminal; add -o FILE.")
        if self.output and (self.columns or self.output.lower().endswith(".txt")):
            written = Path(self.output).resolve()
            if written.suffix.lower() in BY_SUFFIX and not terminal.paths.isdisjoint(written.parents):
                terminal.advise(f"{self.output} is in the corpus, so later searches may read it as text")
        return _target(self.output, terminal)

    def write(self, results: R, terminal: Terminal, **more: Any) -> int:
        results = results if self.sample is None else results.sample(self.sample, self.seed)
        results = results if self.limit is None else results.limit(self.limit)
        if self.count:
            _refuse_with("--count", output=self.output)
            terminal.write(f"{(total := results.count())}\n".encode())
            return total
        colour = wants_colour(self.color, to_file=self.output not in (None, "-"))
        return results.write(self.target(terminal), self.format_, columns=self.columns or None, colour=colour, **more)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="udq")
def udq() -> None:
    """Search Universal Dependencies corpora for verbs and their nouns with one pattern.

    A PATH is a file of CoNLL-U or raw text, a folder, a glob, a URL, or - for standard input. The exit
    code is 0 with results, 1 with none, and 2 if anything could not be read.
    """


@udq.command()
@click.argument("arguments", metavar="PATTERN PATH...", nargs=-1)
@click.option("-e", "--pattern", "patterns", multiple=True, help="One of several patterns, in place of PATTERN.")
@click.option("--unique", is_flag=True, help="Give matches of the same words once.")
@click.option("--group-by", multiple=True, metavar="FIELDS", help="Count by fields such as s.name,V.verb.")
@click.option("--keyword", metavar="CAPTURE", help="What the format kwic aligns.")
@click.option("--explain", is_flag=True, help="Print the plan in place of the matches.")
@options.results(MATCH_FORMATS)
@options.raw_text
@options.frames
@options.graph
@options.index
@options.workers
def match(
    arguments: tuple[str, ...],
    patterns: tuple[str, ...],
    unique: bool,
    group_by: tuple[str, ...],
    keyword: str | None,
    explain: bool,
    **settings: Any,
) -> None:
    """Search for a pattern, a stored @name, or those of @file.udq.

    \b
      udq match "nsubj acquire dobj" corpus/
      udq match "?s nsubj buy|take_over dobj ?o (obl:for ?price)?" corpus/ -o deals.csv
      udq match "?n[upos=NOUN] -[amod]-> ?a" corpus/ --group-by a.lemma,n.lemma
      udq match @acquisitions,@founding corpus/
    """
    patterns, paths = (patterns, arguments) if patterns else (arguments[:1], arguments[1:])
    if not patterns:
        raise click.UsageError("Missing argument 'PATTERN'.")
    wanted = _Wanted.popped_from(settings)
    with Terminal() as terminal:
        matches = _corpus(paths, terminal, settings, may_be_empty=explain).match(patterns)
        matches = matches.unique() if unique else matches
        if explain:
            _refuse_with("--explain", output=wanted.output)
            terminal.write(matches.explain().encode(errors="replace"))
            found = 1
        elif group_by:
            _refuse_with("--group-by", count=wanted.count, sample=wanted.sample, columns=wanted.columns)
            found = matches.write_groups(wanted.target(terminal), group_by, wanted.format_, top=wanted.limit)
        else:
            found = wanted.write(matches, terminal, keyword=keyword)
        for hint in matches.hints() if not found else ():
            terminal.advise(hint)
    sys.exit(terminal.exit_code(found))


@udq.command()
@options.paths
@options.results(TABLE_FORMATS)
@options.frames
@options.index
@options.workers
def frames(paths: tuple[str, ...], **settings: Any) -> None:
    """List every frame: each verb and event noun with its arguments."""
    wanted = _Wanted.popped_from(settings)
    with Terminal() as terminal:
        found = wanted.write(_corpus(paths, terminal, settings).frames(), terminal)
    sys.exit(terminal.exit_code(found))


@udq.command()
@options.paths
@click.option("--style", type=click.Choice(STYLES), help="full, the default, or one short fact for each triple.")
@click.option("-e", "--pattern", "patterns", multiple=True, help="Make a tuple of each match of this.")
@click.option("--min-confidence", type=float, metavar="0..1", help=f"By default {DEFAULT_MIN_CONFIDENCE}.")
@click.option("--merge", is_flag=True, help="Count equal facts, with their sources.")
@options.results(TRIPLE_FORMATS)
@options.frames
@options.index
@options.workers
def triples(
    paths: tuple[str, ...],
    style: str | None,
    patterns: tuple[str, ...],
    min_confidence: float | None,
    merge: bool,
    **settings: Any,
) -> None:
    """Extract OpenIE tuples from verbs, nouns, copulas, appositions, titles and possessives.

    \b
      udq triples --text "IBM's acquisition of Lotus surprised rivals."
      udq triples news/ --style compact -o facts.csv
      udq triples news/ --pattern "nsubj acquire|buy dobj" --merge
    """
    wanted = _Wanted.popped_from(settings)
    with Terminal() as terminal:
        tuples = _corpus(paths, terminal, settings).triples(
            patterns or None, style=style, min_confidence=min_confidence
        )
        if merge:
            _refuse_with("--merge", count=wanted.count, sample=wanted.sample)
            target = wanted.target(terminal)
            found = tuples.write_merged(target, wanted.format_, columns=wanted.columns or None, top=wanted.limit)
        else:
            found = wanted.write(tuples, terminal)
        for hint in tuples.hints() if not found else ():
            terminal.advise(hint)
    sys.exit(terminal.exit_code(found))


@udq.command()
@options.paths
@options.treebank
@options.index
@options.workers
def parse(paths: tuple[str, ...], output: str | None, **settings: Any) -> None:
    """Write raw text as CoNLL-U in UD v2, so that it is parsed only once."""
    with Terminal() as terminal:
        sentences = _corpus(paths, terminal, settings).parse(_target(output, terminal))
    sys.exit(terminal.exit_code(sentences))


@udq.command()
@options.paths
@options.treebank
@click.option("--ud", type=click.Choice([1, 2]), default=2, help="The UD version of the added labels.")
@options.frames
@options.graph
@options.index
@options.workers
def enrich(paths: tuple[str, ...], output: str | None, ud: int, **settings: Any) -> None:
    """Write CoNLL-U with the arcs of all frames in DEPS."""
    with Terminal() as terminal:
        corpus = _corpus(paths, terminal, settings)
        corpus.enrich(_target(output, terminal), ud=ud)
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@click.argument("paths", metavar="PATH...", nargs=-1)
@options.raw_files
@options.frames
@options.index_folder
@options.workers
def index(paths: tuple[str, ...], **settings: Any) -> None:
    """Make later searches instant, or bring the index up to date."""
    with Terminal() as terminal:
        terminal.write("".join(map(build_summary, _corpus(paths, terminal, settings).index())).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@options.paths
@options.frames
@options.index
@options.workers
def info(paths: tuple[str, ...], **settings: Any) -> None:
    """Show the size and labels of a corpus, and the state of its index."""
    with Terminal() as terminal:
        found = _corpus(paths, terminal, settings).info()
        terminal.write("".join(info_lines(found)).encode())
    sys.exit(terminal.exit_code(found.sentences))


@udq.command()
@options.paths
@click.option("-o", "--output", required=True, metavar="FILE", help="Write to this file.")
@options.own_files
@options.index
@options.workers
def adapt(paths: tuple[str, ...], output: str, **settings: Any) -> None:
    """Learn a domain's habits from its verbs, without labels.

    \b
      udq adapt papers/ -o papers.labeler
      udq match "nsubj inhibit dobj" papers/ --labeler papers.labeler
    """
    with Terminal() as terminal:
        adapted = _corpus(paths, terminal, settings).adapt(_target(output, terminal))
        if output != "-":
            terminal.write(adaptation_summary(output, adapted).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@options.paths
@click.option("--gold", required=True, metavar="FILE", help="The right frames, as JSON Lines.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Tables or JSON.")
@options.frames
@options.index
@options.workers
def evaluate(paths: tuple[str, ...], gold: str, format_: str, **settings: Any) -> None:
    """Score the frames against a gold file.

    The output of udq frames --format jsonl, once corrected, is a gold file.
    """
    with Terminal() as terminal:
        found = _corpus(paths, terminal, settings).evaluate(gold)
        terminal.write((evaluation_json(found) if format_ == "json" else evaluation_tables(found)).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@click.argument("name", metavar="[NAME|FILE]", required=False)
def patterns(name: str | None) -> None:
    """List the library of stored patterns, or show one pattern or those of a file."""
    shown = referred_to(name.removeprefix("@")) if name else stored_patterns()
    with Terminal() as terminal:
        terminal.write("".join(pattern_listing(shown, in_full=bool(name))).encode())


@udq.command()
@options.paths
@options.workers
def check(paths: tuple[str, ...], **settings: Any) -> None:
    """Read everything and report each broken sentence."""
    with Terminal() as terminal:
        size = _corpus(paths, terminal, settings).check()
        terminal.write(f"sentences: {size.sentences}, words: {size.words}, problems: {terminal.problems}\n".encode())
    sys.exit(terminal.exit_code(size.sentences))


def _corpus(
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


def _target(output: str | None, terminal: Terminal) -> Target:
    if output is None or output == "-":
        return terminal
    # With a mistyped path, a good file would be replaced by one that passes for the results of the whole corpus.
    if terminal.problems:
        raise OutputError(f"{output} was not written, because part of the input is missing")
    return output


def _refuse_with(option: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None and value is not False and value != ():
            raise click.UsageError(f"{option} does not go with --{name}.")


def _stop(number: int, _: object) -> NoReturn:
    signal.signal(number, signal.SIG_DFL)
    raise Stopped(number)


def main() -> None:
    gc.freeze()
    gc.enable()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, _stop)
    try:
        udq(prog_name="udq")
    except Stopped as stopped:
        signal.signal(stopped.args[0], signal.SIG_DFL)
        signal.raise_signal(stopped.args[0])
    except (UdqError, OSError) as error:
        click.echo("\n".join(map(printable, f"udq: {error}".split("\n"))), err=True)
        sys.exit(ERROR)
