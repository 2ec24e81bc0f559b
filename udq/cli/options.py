"""The options that several commands share."""

from collections.abc import Callable, Sequence
from functools import partial

import click

from udq.cli import completion
from udq.corpus import GRAPHS
from udq.labelers.choice import LABELERS, PAPERS_THRESHOLD
from udq.nominal.labeler import DEFAULT_MIN_SCORE
from udq.reading.formats import FORMATS
from udq.text.parser import DEFAULT_PIPELINE

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

path_option = partial(click.option, shell_complete=completion.files)
patterns = partial(
    click.option, "-e", "--pattern", "patterns", multiple=True, shell_complete=completion.patterns_or_files
)


def _together(*options: Decorator) -> Decorator:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


parser = click.option("--parser", metavar="NAME", help=f"The spaCy pipeline for raw text, if not {DEFAULT_PIPELINE}.")
raw_files = _together(
    parser,
    click.option("--text-column", metavar="NAME", help="Where JSON Lines or a table have the text."),
    click.option("--input-format", type=click.Choice(FORMATS), help="By default each file's name or start tells."),
    click.option("--encoding", metavar="NAME", help="That of the corpus, such as cp1252 or utf-16, if not UTF-8."),
)
raw_text = _together(click.option("--text", multiple=True, help="Raw text, in place of a PATH."), raw_files)
paths = _together(click.argument("paths", metavar="PATH...", shell_complete=completion.files, nargs=-1), raw_text)
treebank = path_option(
    "-o", "--output", metavar="FILE|FOLDER/", help="Write to this file, or each file into this folder."
)
graph = click.option("--graph", type=click.Choice(GRAPHS), default=GRAPHS[0], help="The enhanced graph.")
own_files = _together(
    path_option("--rules", multiple=True, metavar="FILE", help="Frame rules of your own."),
    path_option("--lexicon", multiple=True, metavar="FILE", help="Noun-verb pairs of your own, or a NOMLEX file."),
)
labeler = _together(
    path_option(
        "--labeler",
        default=LABELERS[0],
        metavar="NAME|FILE",
        help=f"What gives nouns their roles: {', '.join(LABELERS)}, or a file of udq adapt.",
    ),
    click.option(
        "--min-score",
        type=float,
        metavar="0..1",
        help=f"The least score of an argument, if not {DEFAULT_MIN_SCORE}, or {PAPERS_THRESHOLD} for knn and average.",
    ),
)
frames = _together(
    labeler,
    click.option("--model", metavar="NAME", help="The Hugging Face model of clause, knn or average."),
    path_option("--references", multiple=True, metavar="PATH", help="Where knn and average find uses of verbs."),
    own_files,
)
workers = _together(
    click.option("-j", "--jobs", type=click.IntRange(1), metavar="N", help="Use this many cores, not all."),
    click.option("--cluster", metavar="ADDRESS", help="Work on the dask scheduler at this address."),
)
index_folder = path_option("--index", envvar="UDQ_INDEX", metavar="DIR", help="The index, if it is not in PATH/.udq.")
index = _together(index_folder, click.option("--no-index", is_flag=True, help="Read the text even if it is indexed."))


def results(formats: Sequence[str]) -> Decorator:
    return _together(
        click.option("--format", "format_", type=click.Choice(formats), help="By default FILE's suffix, else text."),
        path_option("-o", "--output", metavar="FILE", help="Write to this file."),
        click.option("--columns", multiple=True, metavar="FIELDS", help="Write a table of these fields."),
        click.option("--count", is_flag=True, help="Print only the number of results."),
        click.option("--limit", type=click.IntRange(0), metavar="N", help="Stop after N results."),
        click.option("--sample", type=click.IntRange(0), metavar="N", help="Draw N results at random."),
        click.option("--seed", default=0, metavar="S", help="The same seed draws the same sample."),
        click.option("--color", type=click.Choice(["auto", "always", "never"]), default="auto", help="When to colour."),
    )
