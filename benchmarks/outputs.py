"""Times the writing of a million matches, enriching, and each output from an index:
python -m benchmarks.outputs DATA"""

import sys
import tempfile
from pathlib import Path

from benchmarks import timing

FORMATS = ("tsv", "csv", "parquet", "jsonl")
# Each pattern, and the share of the corpus in which it has about a million matches.
CASES = {"?head -> ?dependent": 0.13, "?head -[amod|compound|nmod]-> ?modifier": 1}
INDEXED_FORMATS = (*FORMATS, "text", "kwic", "conllu")
CLAUSE = "?s nsubj V dobj ?o"
_ITERATE = "import sys, udq; print(sum(1 for _ in udq.Corpus(sys.argv[1]).match(sys.argv[2])))"


def time_indexed(corpus: Path, target: Path) -> None:
    timing.median_runs([timing.udq_arguments("index", corpus)], 1)
    commands = [timing.udq_command(CLAUSE, corpus, "--format", one, "-o", str(target)) for one in INDEXED_FORMATS]
    runs = timing.median_runs([*commands, [sys.executable, "-c", _ITERATE, str(corpus), CLAUSE]], 1)
    matches = int(runs[-1].output)
    print(f"\n`{CLAUSE}` on the larger corpus with an index: {matches:,} matches\n")
    timing.print_header(*(f"`{format_}`" for format_ in INDEXED_FORMATS), "Python objects")
    timing.print_row(*(f"{round(matches / run.seconds, -3):,.0f}" for run in runs))


def time_formats(pattern: str, corpus: Path, target: Path, repeats: int) -> None:
    matches = int(timing.median_runs([timing.udq_command(pattern, corpus)], 1)[0].output)
    commands = [timing.udq_command(pattern, corpus, "--format", format_, "-o", str(target)) for format_ in FORMATS]
    runs = timing.median_runs(commands, repeats)
    rates = (f"{round(matches / run.seconds, -3):,.0f}" for run in runs)
    timing.print_row(f"`{pattern}`", f"{matches:,}", *rates, f"{max(run.megabytes for run in runs):.0f}")


def main() -> None:
    arguments = timing.parse_arguments(__doc__)
    with tempfile.TemporaryDirectory() as name:
        target, sizes = Path(name, "out"), {}
        timing.print_header("Pattern", "Matches", *(f"`{format_}`" for format_ in FORMATS), "Peak MB")
        for pattern, share in CASES.items():
            corpus = Path(name, str(share))
            sizes[corpus] = timing.write_corpus(arguments.data, timing.ENGLISH, corpus, int(arguments.words * share))
            time_formats(pattern, corpus, target, arguments.repeats)
        print(f"\nMatches a second, in {' and '.join(f'{words:,}' for words in sizes.values())} words")
        small = min(sizes, key=sizes.get)
        [run] = timing.median_runs([timing.udq_arguments("enrich", small, "-o", target)], 1)
        print(f"udq enrich: {round(sizes[small] / run.seconds, -3):,.0f} words a second, {run.megabytes:.0f} MB")
        time_indexed(max(sizes, key=sizes.get), target)


if __name__ == "__main__":
    main()
