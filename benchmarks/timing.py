"""Corpora of a given size, and whole processes timed on them."""

import argparse
import gzip
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event, Thread

import psutil

ENGLISH = ("en_ewt-ud-train", "en_ewt-ud-dev", "en_gum")
_PEER_SCRIPT = """
import sys, treesearch
print(sum(1 for _ in treesearch.load(sys.argv[2] + "/*.conllu").search(sys.argv[1], ordered=False)))
"""
_WORDS_IN_A_FILE = 400_000


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float
    output: str


def parse_arguments(description: str, *, with_text: bool = False) -> argparse.Namespace:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    if with_text:
        options.add_argument("text", type=Path, help="the folder that benchmarks.parse_text has filled")
    options.add_argument("--peer", default=sys.executable, help="a Python that has treesearch-ud, if not this one")
    options.add_argument("--words", type=int, default=10_000_000)
    options.add_argument("--repeats", type=int, default=3)
    return options.parse_args()


def write_corpus(data: Path, names: Sequence[str], folder: Path, words: int) -> int:
    """At least one copy of the treebanks, without DEPS or empty nodes, which the peer refuses. Returns the words."""
    folder.mkdir(exist_ok=True)
    first, in_a_file = folder / "0.conllu", 0
    with first.open("w", encoding="utf-8") as out:
        while in_a_file < max(min(words, _WORDS_IN_A_FILE), 1):
            for name in names:
                with gzip.open(data / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8") as lines:
                    for line in lines:
                        fields = line.split("\t")
                        in_a_file += fields[0].isdigit()
                        if len(fields) < 10 or "." not in fields[0]:
                            out.write("\t".join([*fields[:8], "_", fields[9]]) if len(fields) == 10 else line)
    files = max(1, round(words / in_a_file))
    for number in range(1, files):
        shutil.copyfile(first, folder / f"{number}.conllu")
    return files * in_a_file


def udq_arguments(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "udq", *map(str, arguments)]


def udq_command(pattern: str, corpus: Path, *options: str) -> list[str]:
    return udq_arguments("match", pattern, corpus, *(options or ["--count"]))


def peer_command(python: str, query: str, corpus: Path) -> list[str]:
    return [python, "-c", _PEER_SCRIPT, query, str(corpus)]


def median_runs(commands: list[list[str]], repeats: int) -> list[Run]:
    """The commands take turns, so that a slow spell of the machine hits them alike."""
    rounds = [[_run(command) for command in commands] for _ in range(repeats)]
    return [
        Run(statistics.median(one.seconds for one in runs), max(one.megabytes for one in runs), runs[0].output)
        for runs in zip(*rounds, strict=True)
    ]


def print_header(*titles: str) -> None:
    print(f"| {' | '.join(titles)} |\n{'| --- ' * len(titles)}|")


def print_row(*cells: object) -> None:
    print("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |", flush=True)


def _run(command: list[str]) -> Run:
    """Memory is that of the process and its workers together."""
    peak, ended = 0, Event()

    def watch() -> None:
        nonlocal peak
        while not ended.wait(0.25):
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in psutil.Process().children(recursive=True)))

    Thread(target=watch).start()
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    ended.set()
    if os.waitstatus_to_exitcode(status) not in (0, 1) or (status and not output):
        sys.exit(f"This failed: {command}")
    return Run(seconds, max(usage.ru_maxrss * 1024, peak) / 1e6, output)
