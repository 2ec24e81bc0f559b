"""Prints the accuracy figures of docs/benchmarks.md: python -m benchmarks.accuracy DATA"""

import argparse
import json
from collections import Counter
from pathlib import Path

import udq
from udq.nominal.labeler import DEFAULT_MIN_SCORE
from udq.reading.inputs import read_text

PARAPHRASE_MIN_SCORE = 0.05
RUNS = [
    ("ewt", "verb", DEFAULT_MIN_SCORE),
    ("ewt", "noun", DEFAULT_MIN_SCORE),
    ("qanom", "noun", DEFAULT_MIN_SCORE),
    ("paraphrase", "noun", PARAPHRASE_MIN_SCORE),
    ("paraphrase", "noun", DEFAULT_MIN_SCORE),
]
SCORE_BINS = (0.25, 0.4, 0.6, 0.8, 0.9)
PRONOUNS = {"i", "we", "you", "he", "she", "it", "they", "my", "our", "your", "his", "her", "its", "their"}
PRONOUNS |= {"who", "which", "that"}


def gold_file(folder: Path, name: str) -> Path:
    [path] = folder.glob(f"{name}.gold.jsonl*")
    return path


def evaluate(folder: Path, name: str, **options) -> dict[str, udq.Evaluation]:
    return udq.Corpus(folder / f"{name}.conllu.gz", **options).evaluate(gold_file(folder, name))


def report_frames(folder: Path, split: str) -> None:
    print("| Set | Least score | Precision | Recall | F1 | Exact | Verb right | Event F1 |\n" + "| --- " * 8 + "|")
    for name, kind, min_score in RUNS:
        found = evaluate(folder, f"{name}-{split}", min_score=min_score)[kind]
        scores, events = found.arguments, found.events.f1 if found.events else ""
        figures = [scores.precision, scores.recall, scores.f1, found.exact, found.verb_right, events]
        print(f"| `{name}` {kind}s | {min_score} | {' | '.join(map(str, figures))} |")


def report_calibration(folder: Path, split: str) -> None:
    """QANom marks a pronoun's antecedent and not the pronoun, so its pronouns are counted apart."""
    print(f"| Score from | {' | '.join(map(str, SCORE_BINS))} |\n" + "| --- " * (len(SCORE_BINS) + 1) + "|")
    rows = {}
    for name in ("ewt", "qanom"):
        records = map(json.loads, read_text(gold_file(folder, f"{name}-{split}")).splitlines())
        gold = {(record["sent_id"], record["id"]): record for record in records}
        for frame in udq.Corpus(folder / f"{name}-{split}.conllu.gz").frames():
            answer = gold.get((frame.sentence.sent_id, frame.id))
            for one in frame.args if answer and frame.score < 1 else ():
                is_right = any(own["role"] == one.role and one.id in own["ids"] for own in answer["args"])
                is_scored = one.role in answer["roles"] if "roles" in answer else one.role.startswith(("nsubj", "ob"))
                if is_right or (is_scored and one.id not in answer["ignore"]):
                    title = f"`{name}`, pronouns" if name == "qanom" and one.text.lower() in PRONOUNS else f"`{name}`"
                    bins = rows.setdefault(title, [[] for _ in SCORE_BINS])
                    bins[sum(one.score >= least for least in SCORE_BINS) - 1].append(is_right)
    for title, bins in rows.items():
        print(f"| {title} | {' | '.join(f'{sum(own) / max(len(own), 1):.0%} of {len(own)}' for own in bins)} |")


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
    report_calibration(arguments.data / "frames", arguments.split)
    print()
    report_counts(arguments.data / "treebanks")


if __name__ == "__main__":
    main()
