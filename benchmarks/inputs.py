"""Times the same text packed and cut in different ways: python -m benchmarks.inputs TEXT"""

import argparse
import tempfile
from pathlib import Path

from benchmarks import timing
from udq.reading.archives import WRITERS

CORPORA = ("abc", "brown", "reuters")
PATTERNS = ("nsubj acquire dobj", "?v[upos=VERB] -[nsubj]-> ?s; ?v -[obj]-> ?o")
LAYOUTS = [(1, ""), (10_000, ""), (1, ".gz"), *((8, suffix) for suffix in WRITERS)]


def write_files(sentences: list[bytes], folder: Path, files: int, suffix: str) -> None:
    for number in range(files):
        part = sentences[len(sentences) * number // files : len(sentences) * (number + 1) // files]
        with (
            (folder / f"{number:05}.conllu{suffix}").open("wb") as file,
            WRITERS[suffix](file) if suffix else file as out,
        ):
            out.write(b"\n\n".join([*part, b""]))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("text", type=Path, help="the folder that benchmarks.parse_text has filled")
    folder = options.parse_args().text
    sentences = b"".join((folder / f"{name}.conllu").read_bytes() for name in CORPORA).split(b"\n\n")[:-1]
    timing.print_header("Files", "Clause", "Tree", "`udq index`", "Clause, indexed")
    for files, suffix in LAYOUTS:
        with tempfile.TemporaryDirectory() as name:
            write_files(sentences, Path(name), files, suffix)
            searches = [timing.udq_command(pattern, Path(name)) for pattern in PATTERNS]
            runs = timing.median_runs(searches, 3)
            runs += timing.median_runs([timing.udq_arguments("index", name)], 1) + timing.median_runs(searches[:1], 3)
            timing.print_row(
                f"{files:,} {f'`{suffix}`' if suffix else 'plain'}", *(f"{run.seconds:.2f}" for run in runs)
            )


if __name__ == "__main__":
    main()
