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
_COPIES = 6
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


def report_parsed(text: Path, with_offsets: Path, repeats: int) -> None:
    options = [["--format", name] for name in ("text", "tsv", "jsonl", "carb")]
    options += [["--style", "compact"], ["--merge"], ["--format", "tsv", "--jobs", "1"]]
    cases = [*((text / "brown.conllu", more) for more in options), (with_offsets, ["--format", "tsv"])]
    commands = [udq_arguments("triples", path, "--no-index", "-o", os.devnull, *more) for path, more in cases]
    print_header("Corpus", "Words", "Options", "Words a second", "Peak MB")
    for (path, more), run in zip(cases, median_runs(commands, repeats), strict=True):
        words = udq.Corpus(path, index=False).check().words
        print_row(
            path.stem, f"{words:,}", f"`{' '.join(more)}`", f"{words / run.seconds:,.0f}", f"{run.megabytes:,.0f}"
        )


def report_raw(paragraphs: list[str], path: Path, repeats: int) -> None:
    pipeline, every_core = next(iter(PIPELINES)), os.sched_getaffinity(0)
    print_header("Words", "Cores", "spaCy alone", "`udq triples`", "`udq parse`")
    for share, cores in ((20, 1), (2, 1), (1, len(every_core))):
        path.write_text("\n\n".join(paragraphs[::share]), encoding="utf-8")
        own = [udq_arguments(command, path, "-o", os.devnull) for command in ("triples", "parse")]
        os.sched_setaffinity(0, sorted(every_core)[:cores])
        alone, *runs = median_runs([_spacy_alone(pipeline, path, cores), *own], repeats)
        os.sched_setaffinity(0, every_core)
        cells = (f"{run.seconds:.1f} s, {run.seconds / alone.seconds - 1:+.0%}" for run in runs)
        print_row(f"{int(alone.output):,}", cores, f"{alone.seconds:.1f} s", *cells)


def report_pipelines(paragraphs: list[str], path: Path) -> None:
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
        paragraphs = _paragraphs(arguments.data)
        (raw := Path(scratch, "gum.txt")).write_text("\n\n".join(paragraphs), encoding="utf-8")
        udq.Corpus(raw).parse(parsed := raw.with_suffix(".conllu"))
        parsed.write_bytes(parsed.read_bytes() * _COPIES)
        report_parsed(arguments.text, parsed, arguments.repeats)
        print()
        report_raw(paragraphs, raw, arguments.repeats)
        print()
        report_pipelines(paragraphs, raw)


if __name__ == "__main__":
    main()
