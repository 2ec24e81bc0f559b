"""Parses five million words of NLTK's text into UD v2, for a corpus that does not repeat itself:
python -m benchmarks.parse_text FOLDER [CORPUS...]"""

import argparse
import io
import re
from collections.abc import Iterator
from pathlib import Path

import nltk.corpus

import udq

CORPORA = ("reuters", "brown", "abc", "state_union", "movie_reviews")
_LINES_AT_ONCE = 60
_NOT_IN_TREEBANKS = re.compile(rb"NER=[^|]*\||\|?TokenRange=\d+:\d+|# (line|meta::id) = .*\n")


def documents(name: str) -> Iterator[str]:
    corpus = getattr(nltk.corpus, name)
    for file in corpus.fileids():
        lines = list(map(" ".join, corpus.sents(file))) if name == "brown" else corpus.raw(file).splitlines()
        for start in range(0, len(lines), _LINES_AT_ONCE):
            yield " ".join(" ".join(lines[start : start + _LINES_AT_ONCE]).split())


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folder", type=Path)
    options.add_argument("corpora", nargs="*", default=CORPORA)
    arguments = options.parse_args()
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for name in arguments.corpora:
        if not (path := arguments.folder / f"{name}.conllu").exists():
            udq.Corpus(text=documents(name)).parse(parsed := io.BytesIO())
            path.write_bytes(_NOT_IN_TREEBANKS.sub(b"", parsed.getvalue()).replace(b"\t\n", b"\t_\n"))


if __name__ == "__main__":
    main()
