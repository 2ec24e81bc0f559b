"""Measures spaCy's converted trees against EWT's: python -m benchmarks.conversion DATA [MODEL...]"""

import argparse
import gzip
import tempfile
from pathlib import Path

import spacy
from spacy.tokens import Doc
from udtools.validator import Validator

import udq

Words = list[list[str]]
"""The ten columns of each word of a sentence."""

ID, FORM, UPOS, HEAD, DEPREL = 0, 1, 3, 6, 7


def read_words(path: Path) -> list[Words]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        blocks = file.read().strip().split("\n\n")
    return [[row for line in block.split("\n") if (row := line.split("\t"))[ID].isdigit()] for block in blocks]


def write_words(sentences: list[Words], path: Path) -> Path:
    with path.open("w", encoding="utf-8") as out:
        for number, words in enumerate(sentences):
            print(f"# sent_id = {number}\n# text = {' '.join(word[FORM] for word in words)}", file=out)
            print(*("\t".join([*word[: DEPREL + 1], "_", "_"]) for word in words), "", sep="\n", file=out)
    return path


def parse(gold: list[Words], model: str) -> list[Words]:
    """The words and sentence boundaries are the treebank's."""
    parser = spacy.load(model, exclude=["ner"])
    forms = ([word[FORM] for word in words] for words in gold)
    docs = (Doc(parser.vocab, words, sent_starts=[n == 0 for n in range(len(words))]) for words in forms)
    return [
        [
            [
                *(str(word.i + 1), word.text, word.lemma_, word.pos_, word.tag_, str(word.morph) or "_"),
                *(str(0 if word.head == word else word.head.i + 1), word.dep_),
            ]
            for word in doc
        ]
        for doc in parser.pipe(docs)
    ]


def converted(path: Path) -> list[Words]:
    """The file's words with the tags, heads and labels that udq gives them."""
    sentences = read_words(path)
    for words, match in zip(sentences, udq.Corpus(path, jobs=1).match("_[id=1]"), strict=True):
        for row, word in zip(words, match.sentence.words, strict=True):
            row[UPOS], row[HEAD], row[DEPREL] = word["upos"], str(word["head"]), word["deprel"]
    return sentences


def word_scores(gold: list[Words], found: list[Words]) -> list[float]:
    """UPOS, UAS and LAS as in CoNLL 2018: with punctuation, and without subtypes."""
    pairs = [pair for both in zip(gold, found, strict=True) for pair in zip(*both, strict=True)]
    tagged = sum(right[UPOS] == word[UPOS] for right, word in pairs)
    attached = [(right[DEPREL], word[DEPREL]) for right, word in pairs if right[HEAD] == word[HEAD]]
    labelled = sum(right.partition(":")[0] == label.partition(":")[0] for right, label in attached)
    return [count / len(pairs) for count in (tagged, len(attached), labelled)]


def arguments_in(path: Path) -> set[tuple[str, int, str, int]]:
    frames = udq.Corpus(path, jobs=1).frames()
    return {(frame.sentence.sent_id, frame.id, one.role, one.id) for frame in frames for one in frame.args}


def validator_errors(path: Path) -> list[tuple[str, str]]:
    """The sentence and the test of each error up to level 3."""
    state = Validator(lang="en", level=3, output=None).validate_files([str(path)])
    return [(incident.sentid, incident.testid) for incident in state.error_tracker if incident.is_error()]


def report(data: Path, split: str, models: list[str], parses: Path, scratch: Path) -> None:
    gold = read_words(data / "treebanks" / f"en_ewt-ud-{split}.conllu.gz")
    right = arguments_in(write_words(gold, scratch / "gold.conllu"))
    print("| Model | UPOS | UAS | LAS | Frame F1 | Valid sentences |\n" + "| --- " * 6 + "|")
    for model in models:
        parsed = parses / f"{model}-{split}.conllu"
        if not parsed.exists():
            write_words(parse(gold, model), parsed)
        trees, found = converted(parsed), arguments_in(parsed)
        invalid = dict(validator_errors(write_words(trees, scratch / "converted.conllu")))
        frame_f1 = 2 * len(right & found) / (len(right) + len(found))
        figures = [*word_scores(gold, trees), frame_f1, 1 - len(invalid) / len(gold)]
        print(f"| `{model}` | {' | '.join(f'{100 * figure:.1f}' for figure in figures)} |")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("models", nargs="*", default=["en_core_web_sm", "en_core_web_md", "en_core_web_trf"])
    options.add_argument("--split", default="dev")
    options.add_argument("--parses", type=Path, help="a folder that keeps spaCy's trees for later runs")
    arguments = options.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parses = arguments.parses or Path(scratch)
        parses.mkdir(parents=True, exist_ok=True)
        report(arguments.data, arguments.split, arguments.models, parses, Path(scratch))


if __name__ == "__main__":
    main()
