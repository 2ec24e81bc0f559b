"""Each command calls one public function and renders its result."""

import sys
from typing import Any

import click

from udq.cli import completion, options, rewording
from udq.cli.settings import Wanted, open_corpus, refuse_with, target_of
from udq.cli.summaries import adaptation_summary, build_summary, evaluation_json, evaluation_tables, info_lines
from udq.cli.terminal import ERROR, FOUND, Terminal
from udq.output.formats import MATCH_FORMATS, TABLE_FORMATS
from udq.output.text import pattern_listing
from udq.output.triples import TRIPLE_FORMATS
from udq.printing import printable
from udq.search.stored import referred_to, stored_patterns
from udq.triples.search import DEFAULT_MIN_CONFIDENCE, STYLES
lazy from udq.explorer import server


@click.group(context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="udq")
def udq() -> None:
    """Search Universal Dependencies corpora for verbs and their nouns with one pattern.

    A PATH is a file of CoNLL-U or raw text, a folder, a glob, a URL, or - for standard input. The exit
    code is 0 with results, 1 with none, and 2 if anything could not be read.
    """


udq.add_command(rewording.paraphrase)
udq.add_command(rewording.nominalize)


@udq.command()
@click.argument("arguments", metavar="PATTERN PATH...", shell_complete=completion.patterns_or_files, nargs=-1)
@options.patterns(help="One of several patterns, in place of PATTERN.")
@click.option("--like", metavar="EXAMPLE", help="Make the pattern from a sentence with [name marked words].")
@click.option("--unique", is_flag=True, help="Give matches of the same words once.")
@click.option("--paraphrase", is_flag=True, help="Show the clause of each noun.")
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
    like: str | None,
    unique: bool,
    paraphrase: bool,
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
      udq match --like "[buyer IBM] acquired [target Lotus]" corpus/
      udq match @acquisitions,@founding corpus/
    """
    if like is not None:
        refuse_with("--like", pattern=patterns)
    patterns, paths = (patterns, arguments) if patterns or like is not None else (arguments[:1], arguments[1:])
    if not patterns and like is None:
        raise click.UsageError("Missing argument 'PATTERN'.")
    wanted = Wanted.popped_from(settings)
    with Terminal() as terminal:
        is_empty = not (paths or settings["text"])
        corpus = open_corpus(paths, terminal, settings, may_be_empty=explain or like is not None)
        if like is not None:
            patterns = (corpus.pattern_like(like),)
            if is_empty and not explain:
                return terminal.write(f"{printable(patterns[0])}\n".encode())
            terminal.advise(f"searching for: {patterns[0]}")
        matches = corpus.match(patterns)
        matches = matches.unique() if unique else matches
        matches = matches.paraphrased() if paraphrase else matches
        if explain:
            refuse_with("--explain", output=wanted.output)
            terminal.write(matches.explain().encode(errors="replace"))
            found = 1
        elif group_by:
            refuse_with("--group-by", count=wanted.count, sample=wanted.sample, columns=wanted.columns)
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
    wanted = Wanted.popped_from(settings)
    with Terminal() as terminal:
        found = wanted.write(open_corpus(paths, terminal, settings).frames(), terminal)
    sys.exit(terminal.exit_code(found))


@udq.command()
@options.paths
@click.option("--style", type=click.Choice(STYLES), help="full, the default, or one short fact for each triple.")
@options.patterns(help="Make a tuple of each match of this.")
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
    wanted = Wanted.popped_from(settings)
    with Terminal() as terminal:
        tuples = open_corpus(paths, terminal, settings).triples(
            patterns or None, style=style, min_confidence=min_confidence
        )
        if merge and wanted.count:
            refuse_with("--count", output=wanted.output, sample=wanted.sample)
            terminal.write(f"{(found := len(tuples.merge()[: wanted.limit]))}\n".encode())
        elif merge:
            refuse_with("--merge", sample=wanted.sample)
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
        sentences = open_corpus(paths, terminal, settings).parse(target_of(output, terminal))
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
        corpus = open_corpus(paths, terminal, settings)
        corpus.enrich(target_of(output, terminal), ud=ud)
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@click.argument("paths", metavar="PATH...", shell_complete=completion.files, nargs=-1)
@options.raw_files
@options.frames
@options.index_folder
@options.workers
def index(paths: tuple[str, ...], **settings: Any) -> None:
    """Make later searches instant, or bring the index up to date."""
    with Terminal() as terminal:
        terminal.write("".join(map(build_summary, open_corpus(paths, terminal, settings).index())).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@options.paths
@options.frames
@options.index
@options.workers
def info(paths: tuple[str, ...], **settings: Any) -> None:
    """Show the size and labels of a corpus, and the state of its index."""
    with Terminal() as terminal:
        found = open_corpus(paths, terminal, settings).info()
        terminal.write("".join(info_lines(found)).encode())
    sys.exit(terminal.exit_code(found.sentences))


@udq.command()
@options.paths
@options.path_option("-o", "--output", required=True, metavar="FILE", help="Write to this file.")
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
        adapted = open_corpus(paths, terminal, settings).adapt(target_of(output, terminal))
        if output != "-":
            terminal.write(adaptation_summary(output, adapted).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@options.paths
@options.path_option("--gold", required=True, metavar="FILE", help="The right frames, as JSON Lines.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), default="text", help="Tables or JSON.")
@options.frames
@options.index
@options.workers
def evaluate(paths: tuple[str, ...], gold: str, format_: str, **settings: Any) -> None:
    """Score the frames against a gold file.

    The output of udq frames --format jsonl, once corrected, is a gold file.
    """
    with Terminal() as terminal:
        found = open_corpus(paths, terminal, settings).evaluate(gold)
        terminal.write((evaluation_json(found) if format_ == "json" else evaluation_tables(found)).encode())
    sys.exit(ERROR if terminal.problems else FOUND)


@udq.command()
@options.paths
@click.option("--port", type=click.IntRange(0, 65535), default=8000, help="0 takes any that is free.")
@click.option(
    "--time-limit", type=click.FloatRange(0, min_open=True), default=30, metavar="SECONDS", help="Of a query."
)
@options.path_option("--patterns", multiple=True, metavar="FILE", help="Stored patterns to offer beside the library's.")
@options.frames
@options.graph
@options.index
@options.workers
def serve(paths: tuple[str, ...], port: int, time_limit: float, patterns: tuple[str, ...], **settings: Any) -> None:
    """Explore a corpus in the browser, on this machine alone."""
    with Terminal() as terminal:
        corpus = open_corpus(paths, terminal, settings)
        server.serve(corpus, port=port, time_limit=time_limit, patterns=patterns, on_ready=terminal.announce)


@udq.command()
@click.argument("name", metavar="[NAME|FILE]", shell_complete=completion.patterns_or_files, required=False)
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
        size = open_corpus(paths, terminal, settings).check()
        terminal.write(f"sentences: {size.sentences}, words: {size.words}, problems: {terminal.problems}\n".encode())
    sys.exit(terminal.exit_code(size.sentences))
