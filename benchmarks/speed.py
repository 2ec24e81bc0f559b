"""Times whole processes beside treesearch-ud: python -m benchmarks.speed DATA --peer PYTHON"""

import argparse
import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

TREEBANKS = ("en_ewt-ud-train", "en_ewt-ud-dev", "en_gum")
EXAMPLES = Path(__file__).parent.parent / "examples/corpus"
PEER_SCRIPT = """
import sys, treesearch
print(sum(1 for _ in treesearch.load(sys.argv[2] + "/*.conllu").search(sys.argv[1], ordered=False)))
"""


@dataclass(frozen=True)
class Case:
    pattern: str
    peer_verb: str
    """The peer searches for this verb with a subject and an object in the tree."""
    finds_the_same: bool


CASES = [
    Case("?v[upos=VERB] -[nsubj]-> ?s; ?v -[obj]-> ?o", 'upos="VERB"', True),
    Case("?v[lemma=acquire] -[nsubj]-> ?s; ?v -[obj]-> ?o", 'lemma="acquire"', True),
    Case("nsubj acquire dobj", 'lemma="acquire"', False),
    Case("nsubj destroy dobj", 'lemma="destroy"', False),
    Case("nsubj use dobj", 'lemma="use"', False),
    Case("?s nsubj V dobj ?o", 'upos="VERB"', False),
]


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    count: int


def write_corpus(treebanks: Path, folder: Path, words: int) -> int:
    """Copies of the treebanks without DEPS or empty nodes, which the peer refuses. Returns their words."""
    one_copy = 0
    with (folder / "0.conllu").open("w", encoding="utf-8") as out:
        for name in TREEBANKS:
            with gzip.open(treebanks / f"{name}.conllu.gz", "rt", encoding="utf-8") as lines:
                for line in lines:
                    fields = line.split("\t")
                    one_copy += fields[0].isdigit()
                    if len(fields) < 10 or "." not in fields[0]:
                        out.write("\t".join([*fields[:8], "_", fields[9]]) if len(fields) == 10 else line)
    copies = max(1, round(words / one_copy))
    for number in range(1, copies):
        shutil.copyfile(folder / "0.conllu", folder / f"{number}.conllu")
    return copies * one_copy


def run(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    return Run(time.perf_counter() - start, usage.ru_maxrss / 1024, int(output))


def median_runs(commands: list[list[str]], repeats: int) -> list[Run]:
    """The commands take turns, so that a slow spell of the machine hits them alike."""
    rounds = [[run(command) for command in commands] for _ in range(repeats)]
    return [
        Run(statistics.median(one.seconds for one in runs), max(one.megabytes for one in runs), runs[0].count)
        for runs in zip(*rounds, strict=True)
    ]


def count_command(pattern: str, corpus: Path) -> list[str]:
    return [sys.executable, "-m", "udq", "match", pattern, str(corpus), "--count"]


def compare(case: Case, corpus: Path, peer: str, repeats: int) -> str:
    query = f"MATCH {{ V [{case.peer_verb}]; S []; O []; V -[nsubj]-> S; V -[obj]-> O; }}"
    ours, theirs = median_runs(
        [count_command(case.pattern, corpus), [peer, "-c", PEER_SCRIPT, query, str(corpus)]], repeats
    )
    if case.finds_the_same and ours.count != theirs.count:
        sys.exit(f"{case.pattern}: udq finds {ours.count} matches and treesearch-ud {theirs.count}")
    return (
        f"| `{case.pattern}` | {ours.count:,} | {ours.seconds:.2f} | {ours.megabytes:.0f} "
        f"| {theirs.count:,} | {theirs.seconds:.2f} | {theirs.seconds / ours.seconds:.1f}x |"
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--peer", default=sys.executable, help="a Python 3.12+ that has treesearch-ud")
    options.add_argument("--words", type=int, default=10_000_000)
    options.add_argument("--repeats", type=int, default=5)
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        words = write_corpus(arguments.data / "treebanks", Path(folder), arguments.words)
        print(f"{words:,} words, {sum(file.stat().st_size for file in Path(folder).iterdir()) / 1e6:.0f} MB\n")
        print(
            "| Pattern | Matches | Seconds | Peak MB | Peer's matches | Peer's seconds | Speed |\n" + "| --- " * 7 + "|"
        )
        for case in CASES:
            print(compare(case, Path(folder), arguments.peer, arguments.repeats), flush=True)
    [small] = median_runs([count_command("nsubj acquire dobj", EXAMPLES)], arguments.repeats)
    print(f"\nThe example corpus: {small.seconds:.2f} seconds")


if __name__ == "__main__":
    main()
