"""The accuracy and speed of tuples, and of parsing: python -m benchmarks.triples DATA TEXT"""

import gzip
import os
import sys
import tempfile
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import numpy as np

import udq
from benchmarks import carb
from benchmarks.timing import median_runs, parse_arguments, print_header, print_row, udq_arguments

PIPELINES = {"en_core_web_sm": 1, "en_core_web_md": 1, "en_core_web_lg": 1, "en_core_web_trf": 20}
"""With how many times less text each is timed."""
_SPACY_ALONE = """
import sys, spacy
paragraphs = open(sys.argv[2], encoding="utf-8").read().split("\\n\\n")
print(sum(map(len, spacy.load(sys.argv[1]).pipe(paragraphs, batch_size=64, n_process=int(sys.argv[3])))))
"""


def report_accuracy(data: Path, scratch: Path) -> None:
    print_header("Sentences", "Tuples", "Precision", "Recall", "F1", "Best F1", "AUC")
    for name, sentences in carb.sentences(data).items():
        (path := scratch / "carb.conllu").write_text("".join(sentences), encoding="utf-8")
        gold, triples = carb.gold_tuples(data, sentences), udq.Corpus(path).triples()
        found = carb.guesses(triples)
        print_row(f"{name}, {len(sentences)}", len(found), *(f"{one:.1f}" for one in carb.score(gold, found).values()))

    triples = udq.Corpus(path).triples(min_confidence=0)
    earned = np.array(carb.precisions(gold, carb.guesses(triples, with_context=False)))
    confidence = np.array([np.nan if triple.via == "nominal" else triple.confidence for triple in triples])
    print()
    print_header("Confidence, held out", "Tuples", "Mean", "Precision")
    for low, high in pairwise((0, 0.35, 0.5, 0.65, 0.75, 1)):
        own = (low <= confidence) & (confidence < high)
        print_row(f"{low} to {high}", own.sum(), f"{confidence[own].mean():.2f}", f"{earned[own].mean():.2f}")


def report_parsed(text: Path, repeats: int) -> None:
    words = udq.Corpus(text, index=False).check().words
    options = [["--format", name] for name in ("text", "tsv", "jsonl", "carb")]
    options += [
        ["--style", "compact", "--format", "tsv"],
        ["--merge", "--format", "tsv"],
        ["--format", "tsv", "-j", "1"],
    ]
    commands = [udq_arguments("triples", text, "--no-index", "-o", os.devnull, *more) for more in options]
    print_header(f"{words:,} parsed words", "Seconds", "Words a second", "Memory, MB")
    for more, run in zip(options, median_runs(commands, repeats), strict=True):
        print_row(f"`{' '.join(more)}`", f"{run.seconds:.1f}", f"{words / run.seconds:,.0f}", f"{run.megabytes:,.0f}")


def report_raw(data: Path, scratch: Path, repeats: int) -> None:
    paragraphs, path, pipeline = _paragraphs(data), scratch / "raw.txt", next(iter(PIPELINES))
    print_header("Raw words", "Cores", "spaCy alone, s", "`udq triples`, s", "Added", "`udq parse`, s", "Added")
    for share, cores in ((20, 1), (1, 1), (1, 2)):
        path.write_text("\n\n".join(paragraphs[::share]), encoding="utf-8")
        own = [udq_arguments(command, path, "-o", os.devnull, "-j", cores) for command in ("triples", "parse")]
        alone, *runs = median_runs([_spacy_alone(pipeline, path, cores), *own], repeats)
        cells = ((f"{run.seconds:.1f}", f"{run.seconds / alone.seconds - 1:.0%}") for run in runs)
        print_row(f"{int(alone.output):,}", cores, f"{alone.seconds:.1f}", *(cell for both in cells for cell in both))
    print()
    print_header("Pipeline", "Words a second")
    for name, share in ((name, share) for name, share in PIPELINES.items() if find_spec(name)):
        path.write_text("\n\n".join(paragraphs[::share]), encoding="utf-8")
        [run] = median_runs([udq_arguments("check", path, "--parser", name)], 1)
        print_row(f"`{name}`", f"{int(run.output.split()[3].rstrip(',')) / run.seconds:,.0f}")


def _spacy_alone(pipeline: str, path: Path, cores: int) -> list[str]:
    return [sys.executable, "-c", _SPACY_ALONE, pipeline, str(path), str(cores)]


def _paragraphs(data: Path) -> list[str]:
    found: list[list[str]] = []
    with gzip.open(data / "treebanks" / "en_gum.conllu.gz", "rt", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith(("# newpar\n", "# newpar id", "# newdoc")):
                found.append([])
            elif line.startswith("# text = "):
                found[-1].append(line.removeprefix("# text = ").strip())
    return [" ".join(sentences) for sentences in found if sentences]


def main() -> None:
    arguments = parse_arguments(__doc__, with_text=True)
    with tempfile.TemporaryDirectory() as scratch:
        report_accuracy(arguments.data, Path(scratch))
        print()
        report_parsed(arguments.text, arguments.repeats)
        print()
        report_raw(arguments.data, Path(scratch), arguments.repeats)


if __name__ == "__main__":
    main()
