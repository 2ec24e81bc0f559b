"""Times the writing of a million matches, and enriching: python -m benchmarks.outputs DATA"""

import sys
import tempfile
from pathlib import Path

from benchmarks import timing

PATTERN = "?head -[amod|compound|nmod]-> ?modifier"


def main() -> None:
    arguments = timing.parse_arguments(__doc__)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name, "corpus")
        words = timing.write_corpus(arguments.data, timing.ENGLISH, folder, arguments.words)
        matches = int(timing.median_runs([timing.udq_command(PATTERN, folder)], 1)[0].output)
        print(f"`{PATTERN}`: {matches:,} matches in {words:,} words\n")
        timing.print_header("Format", "Seconds", "Matches a second", "Peak MB")
        for format_ in ("tsv", "csv", "parquet", "jsonl", "html"):
            command = timing.udq_command(PATTERN, folder, "--format", format_, "-o", str(Path(name, "out")))
            [run] = timing.median_runs([command], arguments.repeats)
            rate = "" if format_ == "html" else f"{round(matches / run.seconds, -3):,.0f}"
            timing.print_row(f"`{format_}`", f"{run.seconds:.1f}", rate, f"{run.megabytes:.0f}")
        [run] = timing.median_runs([[sys.executable, "-m", "udq", "enrich", str(folder), "-o", f"{name}/out"]], 1)
        print(f"\nudq enrich: {run.seconds:.0f} seconds, {run.megabytes:.0f} MB")


if __name__ == "__main__":
    main()
