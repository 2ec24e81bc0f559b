"""Times the writing of a million matches, and enriching: python -m benchmarks.outputs DATA"""

import sys
import tempfile
from pathlib import Path

from benchmarks import timing

FORMATS = ("tsv", "csv", "parquet", "jsonl")
# Each pattern, and the share of the corpus in which it has about a million matches.
CASES = {"?head -> ?dependent": 0.13, "?head -[amod|compound|nmod]-> ?modifier": 1}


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
        [run] = timing.median_runs([[sys.executable, "-m", "udq", "enrich", str(small), "-o", str(target)]], 1)
        print(f"udq enrich: {round(sizes[small] / run.seconds, -3):,.0f} words a second, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
