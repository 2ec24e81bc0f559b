"""The commands that turn noun phrases into clauses and back."""

import io
import os
import re
import sys
from typing import Any

import click

from udq import rewording
from udq.cli import completion, options
from udq.cli.settings import Wanted, open_corpus, target_of
from udq.cli.terminal import Terminal
from udq.errors import InputError
from udq.nominalizing.results import METHODS as NOUN_METHODS
from udq.output.formats import TABLE_FORMATS
from udq.output.rewording import NOMINALIZATION_FORMATS, write_nominalizations
from udq.paraphrasing.results import METHODS
from udq.paraphrasing.search import DEFAULT_MIN_EVENT

# A mistyped path with a space in it must be reported, not parsed.
_LIKE_A_PATH = re.compile(
    r"^(~|\.{0,2})[/\\]|/$|/\*|://|\.(conll[ux]?|txt|jsonl?|[ct]sv|gz|zst|xz|bz2)$", re.IGNORECASE
)
_top = click.option("--top", type=click.IntRange(1), default=1, metavar="N", help="Rank up to N alternatives.")


@click.command()
@click.argument("arguments", metavar="PHRASE...|PATH...", shell_complete=completion.files, nargs=-1)
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], help="The last two need the extra neural.")
@_top
@click.option("--min-event", default=DEFAULT_MIN_EVENT, metavar="0..1", help="How surely a noun must be an event.")
@click.option("--model", metavar="NAME", help="The language model of best or entailment.")
@click.option("--entailment-model", metavar="NAME", help="What judges the candidates of entailment.")
@click.option("--gap-model", metavar="NAME", help="The T5 that gives them their function words.")
@options.results(TABLE_FORMATS)
@options.raw_text
@options.labeler
@options.own_files
@options.index
@options.workers
def paraphrase(arguments: tuple[str, ...], **settings: Any) -> None:
    """Turn the noun phrases of events into clauses.

    \b
      udq paraphrase "American influence on global culture"
      udq paraphrase corpus/ --top 3 -o clauses.jsonl
    """
    wanted = Wanted.popped_from(settings)
    how = {key: settings.pop(key) for key in rewording.PARAPHRASE_OPTIONS}
    texts = settings["text"] = (*filter(_is_text, arguments), *settings["text"])
    paths = tuple(one for one in arguments if not _is_text(one))
    if not (paths or texts):
        raise click.UsageError("Missing argument 'PHRASE' or 'PATH'.")
    with Terminal() as terminal:
        found = wanted.write(open_corpus(paths, terminal, settings).paraphrases(**how), terminal)
        if not (found or terminal.problems or 0 in (wanted.limit, wanted.sample)):
            terminal.advise("found no noun that names an event and has an argument or a modifier")
    sys.exit(terminal.exit_code(found))


@click.command()
@click.argument("clauses", metavar="[CLAUSE]...", nargs=-1)
@click.option("--method", type=click.Choice(NOUN_METHODS), help="By default masked, if the extra neural is there.")
@_top
@click.option("--model", metavar="NAME", help="The masked language model.")
@click.option("--language-model", metavar="NAME", help="The one that reads the phrase from left to right.")
@click.option(
    "--format", "format_", type=click.Choice(NOMINALIZATION_FORMATS), help="By default FILE's suffix, else text."
)
@options.path_option("-o", "--output", metavar="FILE", help="Write to this file.")
@options.parser
@options.workers
def nominalize(clauses: tuple[str, ...], format_: str | None, output: str | None, **settings: Any) -> None:
    """Turn clauses into noun phrases. Without an argument, each line of standard input is a clause.

    \b
      udq nominalize "The British dominated India"
      udq nominalize --format jsonl < clauses.txt
    """
    if not clauses and sys.stdin.isatty():
        raise click.UsageError("Missing argument 'CLAUSE'; or give one on each line of standard input.")
    if file := next((one for one in clauses if os.path.isfile(one)), None):  # noqa: PTH113 - it may be too long for a Path
        raise click.UsageError(f"{file} is a file; to read its lines, write: udq nominalize < FILE")
    is_piped = clauses in ((), ("-",))
    with Terminal() as terminal:
        given = _lines_of_input() if is_piped else list(clauses)
        results = rewording.nominalize(
            given, on_problem=terminal.report, on_progress=terminal.show_progress, **settings
        )
        write_nominalizations(results, target_of(output, terminal), format_)
        for number, one in enumerate(results, 1):
            place = f"{'line' if is_piped else 'clause'} {number}"
            if one.reason and (one.clause.strip() or not is_piped):
                terminal.advise(f"{place} has no noun phrase: {one.reason}")
            if one.omitted:
                terminal.advise(f"the noun phrase of {place} is without: {'; '.join(one.omitted)}")
    sys.exit(terminal.exit_code(sum(not one.reason for one in results)))


def _is_text(argument: str) -> bool:
    return len(argument.split()) > 1 and not (os.path.lexists(argument) or _LIKE_A_PATH.search(argument))


def _lines_of_input() -> list[str]:
    try:
        text = io.TextIOWrapper(io.BytesIO(sys.stdin.buffer.read()), "utf-8-sig").read()
    except UnicodeDecodeError as error:
        raise InputError("<stdin>", "the text is not UTF-8", error.object.count(b"\n", 0, error.start) + 1) from error
    return text.removesuffix("\n").split("\n") if text else []
