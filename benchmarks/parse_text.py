"""Parses five million words of NLTK's text into UD v2, for a corpus that does not repeat itself:
python -m benchmarks.parse_text FOLDER [CORPUS...]"""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nltk.corpus
import spacy

import udq

CORPORA = ("reuters", "brown", "abc", "state_union", "movie_reviews")
_LINES_AT_ONCE = 60


def documents(name: str) -> Iterator[str]:
    corpus = getattr(nltk.corpus, name)
    for file in corpus.fileids():
        lines = list(map(" ".join, corpus.sents(file))) if name == "brown" else corpus.raw(file).splitlines()
        for start in range(0, len(lines), _LINES_AT_ONCE):
            yield " ".join(" ".join(lines[start : start + _LINES_AT_ONCE]).split())


def parsed(name: str) -> Iterator[str]:
    parser = spacy.load("en_core_web_sm", exclude=["ner"])
    sentences = (sentence for doc in parser.pipe(documents(name), batch_size=16) for sentence in doc.sents)
    for number, sentence in enumerate(sentences, 1):
        yield f"# sent_id = {name}-{number}\n# text = {sentence.text}\n"
        for word in sentence:
            head = 0 if word.head == word else word.head.i - sentence.start + 1
            misc = "_" if word.whitespace_ or word == sentence[-1] else "SpaceAfter=No"
            row = [word.i - sentence.start + 1, word, word.lemma_, word.pos_, word.tag_, str(word.morph) or "_"]
            yield "\t".join(map(str, [*row, head, word.dep_, "_", misc])) + "\n"
        yield "\n"


def in_ud2(path: Path) -> Iterator[str]:
    """The peer knows no other labels."""
    for match in udq.Corpus(path).match("?first[id=1]"):
        yield from (f"# {comment}\n" for comment in match.sentence.comments)
        yield from ("\t".join(word.values()) + "\n" for word in match.sentence.words)
        yield "\n"


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("corpora", nargs="*", default=CORPORA)
    arguments = options.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.corpora:
        if not (path := arguments.folder / f"{name}.conllu").exists():
            with tempfile.NamedTemporaryFile("w", encoding="utf-8") as draft:
                draft.writelines(parsed(name))
                draft.flush()
                path.write_text("".join(in_ud2(Path(draft.name))), encoding="utf-8")


if __name__ == "__main__":
    main()
