"""Prints the accuracy figures of docs/benchmarks.md: python -m benchmarks.accuracy DATA"""

import argparse
import gzip
import json
from collections import Counter
from pathlib import Path

import udq
from benchmarks.scoring import score
from udq.nominal.labeler import DEFAULT_MIN_SCORE

PARAPHRASE_MIN_SCORE = 0.15
RUNS = [
    ("ewt", "verb", DEFAULT_MIN_SCORE),
    ("ewt", "noun", DEFAULT_MIN_SCORE),
    ("qanom", "noun", DEFAULT_MIN_SCORE),
    ("paraphrase", "noun", PARAPHRASE_MIN_SCORE),
    ("paraphrase", "noun", DEFAULT_MIN_SCORE),
]
PRONOUNS = {"i", "we", "you", "he", "she", "it", "they", "my", "our", "your", "his", "her", "its", "their"}
PRONOUNS |= {"who", "which", "that"}


def read_gold(folder: Path, name: str) -> list[dict]:
    [path] = folder.glob(f"{name}.gold.jsonl*")
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def report_frames(folder: Path, split: str) -> None:
    print("| Set | Least score | Precision | Recall | F1 | Verb right | Event F1 |\n" + "| --- " * 7 + "|")
    for name, kind, min_score in RUNS:
        gold = [answer for answer in read_gold(folder, f"{name}-{split}") if answer["kind"] == kind]
        frames = udq.Corpus(folder / f"{name}-{split}.conllu.gz", min_score=min_score).frames()
        figures = [f"{figure:.1f}" if figure else "" for figure in score(gold, frames).values()]
        print(f"| `{name}` {kind}s | {min_score} | {' | '.join(figures)} |")


def report_counts(folder: Path) -> None:
    for name in ("en_ewt-v1.4-dev", "en_ewt-ud-dev"):
        print(f"{name}: {udq.Corpus(folder / f'{name}.conllu.gz').match('?s nsubj V dobj ?o').count()} matches")
    reuters = udq.Corpus(folder / "reuters-acq.spacy.conllu.gz")
    matches = list(reuters.match("nsubj acquire dobj"))
    print(
        f"Reuters: {len(matches)} acquisitions {dict(Counter(match['V'].via for match in matches))},",
        f"{sum(match['nsubj'].name.lower() in PRONOUNS for match in matches)} with a pronoun as the buyer's name;",
        f"the tree alone gives {reuters.match('?v[lemma=acquire] -[nsubj]-> ?s; ?v -[obj]-> ?o').count()}",
    )


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--split", default="dev")
    arguments = options.parse_args()
    report_frames(arguments.data / "frames", arguments.split)
    print()
    report_counts(arguments.data / "treebanks")


if __name__ == "__main__":
    main()
