"""Times the index beside treesearch-ud and pybart, on a corpus and on ten times as much:
python -m benchmarks.index DATA TEXT --peer PYTHON"""

import os
import random
import shutil
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from pybart.api import convert_bart_conllu

import udq
from benchmarks import timing
from udq.lexicon.tables import verbs

RARE_VERBS = 5
# In each million words, as a verb or as a noun.
RARE_USES = (10, 40)
SEED = 2027
PYBART_SHARE = 0.002
EVERY_CLAUSE, EVERY_TREE = "?s nsubj V dobj ?o", "?v[upos=VERB] -[nsubj]-> ?s; ?v -[obj]-> ?o"
OTHER_PATTERNS = ("@causation", '"IBM" nsubj V', "?n[lemma=price] -[amod]-> ?a", "?w[form=/.*ing/] < ?n[upos=NOUN]")

Rows = Iterator[tuple[str, str]]


def write_corpus(arguments, folder: Path, copies: int) -> None:
    """The parsed text once, filled up with copies of the treebanks; all of that so many times."""
    shutil.copytree(arguments.text, first := folder / "first", ignore=shutil.ignore_patterns(".*"))
    timing.write_corpus(
        arguments.data, timing.ENGLISH, first, max(arguments.words - udq.Corpus(first).check().words, 0)
    )
    for copy in range(copies):
        for file in first.iterdir():
            shutil.copyfile(file, folder / f"{copy}-{file.name}")
    shutil.rmtree(first)
    os.sync()


def pybart_speed(folder: Path) -> float:
    """Words a second, on sentences from all over the corpus. It refuses multiword tokens."""
    sample = []
    for file in folder.glob("0-*.conllu"):
        sentences = file.read_text(encoding="utf-8").split("\n\n")[:-1]
        sample += random.Random(file.name).sample(sentences, round(len(sentences) * PYBART_SHARE))
    words = [[line for line in sentence.split("\n") if line.partition("\t")[0].isdigit()] for sentence in sample]
    start = time.perf_counter()
    convert_bart_conllu("".join("\n".join(lines) + "\n\n" for lines in words), ud_version=2)
    return sum(map(len, words)) / (time.perf_counter() - start)


def draw_verbs(corpus: udq.Corpus, words: int) -> list[str]:
    """Verbs that nobody chose, each with some matches."""
    uses = dict(corpus.match("V").group_by("V.verb").select("V.verb", "count").rows())
    rare = sorted(verb for verb in verbs() & uses.keys() if RARE_USES[0] <= uses[verb] * 1e6 / words <= RARE_USES[1])
    random.Random(SEED).shuffle(rare)
    found = (verb for verb in rare if verb.isalpha() and corpus.match(f"nsubj {verb} dobj").count())
    return [next(found) for _ in range(RARE_VERBS)]


def timed(work: Callable[[], int], repeats: int = 7) -> tuple[int, float, float]:
    """The result, the seconds of the first call, and the median of the later ones."""
    seconds = []
    for _ in range(1 + repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return result, seconds[0], statistics.median(seconds[1:])


class Comparison:
    def __init__(self, arguments, folder: Path, repeats: int) -> None:
        self.folder, self.peer, self.repeats = folder, arguments.peer, repeats
        self.corpus = udq.Corpus(folder)

    def with_peer(self, verb: str, *commands: list[str]) -> list[timing.Run]:
        query = f"MATCH {{ V [{verb}]; S []; O []; V -[nsubj]-> S; V -[obj]-> O; }}"
        peer = timing.peer_command(self.peer, query, self.folder)
        if self.repeats > 1:
            return timing.median_runs([peer, *commands], self.repeats)
        return timing.median_runs([peer], 1) + timing.median_runs(list(commands), 3)

    def build(self) -> Rows:
        before = pybart_speed(self.folder)
        [run] = timing.median_runs([timing.udq_arguments("index", self.folder)], 1)
        pybart, info = (before + pybart_speed(self.folder)) / 2, self.corpus.info()
        self.words, speed = info.words, info.words / run.seconds
        yield "Words; CoNLL-U", f"{info.words:,}; {info.bytes / 1e6:,.0f} MB"
        yield "Building: time, peak memory", f"{run.seconds:.1f} s, {run.megabytes:,.0f} MB"
        yield "Building: words a second / pybart's", f"{round(speed, -3):,.0f} / {pybart:,.0f}, {speed / pybart:.0f}x"
        yield "Index size", f"{info.indexes[0].bytes / 1e6:,.0f} MB, {info.indexes[0].bytes / info.bytes:.0%}"

    def rare(self, verb: str) -> Rows:
        pattern = f"nsubj {verb} dobj"
        peer, command = self.with_peer(f'lemma="{verb}"', timing.udq_arguments("match", pattern, self.folder))
        count, first, later = timed(lambda: len(list(self.corpus.match(pattern))))
        yield f"*{verb}*: matches / the peer's; its time", f"{count:,} / {int(peer.output):,}; {peer.seconds:.2f} s"
        yield f"*{verb}*: open `Corpus`, first and later", f"{beside(first, peer)}; {beside(later, peer)}"
        yield f"*{verb}*: whole command", beside(command.seconds, peer)

    def every_clause(self) -> Rows:
        [peer] = self.with_peer('upos="VERB"')
        yield "Every subject-verb-object: the peer's count and time", f"{int(peer.output):,}; {peer.seconds:.2f} s"
        for title, pattern in (("in the tree", EVERY_TREE), ("in frames", EVERY_CLAUSE)):
            count, _, later = timed(lambda pattern=pattern: self.corpus.match(pattern).count())
            if pattern == EVERY_TREE and count != int(peer.output):
                sys.exit(f"udq counts {count} and treesearch-ud {int(peer.output)}")
            yield f"Every subject-verb-object {title}, counted", f"{count:,}; {beside(later, peer)}"

    def without_index(self) -> Rows:
        pattern = "nsubj acquire dobj"
        peer, text = self.with_peer(
            'lemma="acquire"', timing.udq_command(pattern, self.folder, "--count", "--no-index")
        )
        if int(text.output) != self.corpus.match(pattern).count():
            sys.exit("The index and the text give different counts.")
        yield (
            f"`{pattern}`, no index: matches / the peer's; its time",
            f"{int(text.output):,} / {int(peer.output):,}; {peer.seconds:.2f} s",
        )
        yield f"`{pattern}`, no index: whole command", beside(text.seconds, peer)

    def others(self) -> Rows:
        for pattern in OTHER_PATTERNS:
            count, _, later = timed(lambda pattern=pattern: self.corpus.match(pattern).count(), 3)
            yield f"`{pattern}`, counted", f"{count:,}; {later * 1000:,.0f} ms"


def beside(seconds: float, peer: timing.Run) -> str:
    ratio = peer.seconds / seconds
    return f"{seconds * 1000:,.{int(seconds < 0.02)}f} ms, {ratio:.{int(ratio < 20)}f}x"


def main() -> None:
    arguments = timing.parse_arguments(__doc__, with_text=True)
    columns, drawn = [], []
    for copies, repeats in ((1, arguments.repeats), (10, 1)):
        with tempfile.TemporaryDirectory() as name:
            write_corpus(arguments, Path(name), copies)
            comparison = Comparison(arguments, Path(name), repeats)
            rows = list(comparison.build())
            drawn = drawn or draw_verbs(comparison.corpus, comparison.words)
            rows += comparison.every_clause()
            rows += (row for verb in drawn for row in comparison.rare(verb))
            columns.append(dict([*rows, *comparison.without_index(), *comparison.others()]))
            print(*columns[-1].items(), sep="\n", file=sys.stderr)
    timing.print_header("", "The corpus", "Ten times as much")
    for title in columns[0]:
        timing.print_row(title, *(column[title] for column in columns))


if __name__ == "__main__":
    main()
