"""Scores and times udq nominalize, and the way back: python -m benchmarks.nominalize DATA"""

import argparse
import json
import re
import time
from collections.abc import Iterable
from itertools import cycle, islice
from pathlib import Path

import udq
from benchmarks.paraphrase_cases import own_rows
from benchmarks.timing import print_header, print_row
from udq.clauses.sources import sources_of
from udq.lexicon.pronouns import BY_FORM
from udq.nominalizing.clause import Clause
from udq.nominalizing.main_clauses import main_clauses
from udq.nominalizing.results import METHODS
from udq.reading.inputs import read_text

CLAUSES_TIMED = {"frequency": 6400, "masked": 64}
# A parser would take a verb at the start of a text for a noun.
NOBODY = "we"


def frames(clauses: list[str]) -> list[tuple | None]:
    """The verb of each main clause, and the role and head of each argument."""
    corpus = udq.Corpus(text=[f"{clause}." for clause in clauses], labeler="none")
    found = {}
    for _, part in corpus.match("?root[deprel=root]").selection.with_whole_sentences().rendered(_frames):
        found |= part
    return [found.get(str(number)) for number in range(len(clauses))]


def _frames(found) -> dict[str, tuple]:
    documents = found.analysis.batch.at("meta.doc", found.rows("root")).to_list()
    pairs = zip(documents, main_clauses(found.analysis, found.sentences), strict=True)
    return {document: (one.lemma, _arguments(one)) for document, one in pairs if isinstance(one, Clause)}


def _arguments(clause: Clause) -> set[tuple[str, str]]:
    return _roles((one.role, one.word) for one in clause.constituents if one.text != NOBODY)


def _roles(pairs: Iterable[tuple[str, udq.Word]]) -> set[tuple[str, str]]:
    forms = ((role, word.form.lower()) for role, word in pairs if role.startswith(("nsubj", "obj", "obl:")))
    return {(role, BY_FORM[form].subject if form in BY_FORM else form) for role, form in forms}


def way_back(results: list[udq.Nominalization]) -> list[tuple[tuple | None, str]]:
    """The frame that the paraphrase puts into words, and those words."""
    found = {}
    for _, part in udq.Corpus(text=[one.phrase or "" for one in results]).paraphrases().selection.rendered(_readings):
        found |= part
    return [found.get((str(number), one.noun), (None, "")) for number, one in enumerate(results)]


def _readings(found) -> dict[tuple[str, str], tuple[tuple, str]]:
    readings, rows = {}, found.rows("V")
    for document, source in zip(
        found.analysis.batch.at("meta.doc", rows).to_list(), sources_of(found.analysis, rows), strict=True
    ):
        reading = source.best_reading()
        roles, clause = _roles((one.role, one.part.word) for one in reading.choices), source.clause(reading)
        subject = "" if "nsubj" in dict(roles) else f"{NOBODY} "
        readings[document, source.noun.word.form] = (source.noun.verb, roles), subject + clause
    return readings


def published_records(data: Path, split: str) -> list[dict]:
    return list(map(json.loads, read_text(data / f"nominalize/clauses-{split}.jsonl").splitlines()))


def own_records() -> list[dict]:
    """Their phrases mostly have an adjective for a noun of the clause, so none is listed. A noun may be plural."""
    return [
        {"clause": clause, "nouns": [noun, noun.removesuffix("s"), re.sub("ies$", "y", noun)], "phrases": []}
        for _, _, noun, *_, clause in own_rows()
    ]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--split", default="dev")
    options.add_argument("--own", action="store_true", help="score the clauses of benchmarks/paraphrases.tsv instead")
    options.add_argument("--errors", action="store_true", help="print each clause that fails")
    arguments = options.parse_args()
    records = own_records() if arguments.own else published_records(arguments.data, arguments.split)
    clauses = [record["clause"] for record in records]
    print_header("Method", "Noun is listed", "Phrase is listed", "Same frame", "Parsed again", "Clauses a second")
    for method in METHODS:
        results = udq.nominalize(clauses, method=method)
        timed = list(islice(cycle(clauses), CLAUSES_TIMED[method]))
        start = time.perf_counter()
        speed = len(udq.nominalize(timed, method=method)) / (time.perf_counter() - start)
        read, back = zip(*way_back(results), strict=True)
        first, again = frames(clauses), frames(back)
        marks = []
        for number, (one, record) in enumerate(zip(results, records, strict=True)):
            is_same = [bool(first[number]) and first[number] == later[number] for later in (read, again)]
            marks.append((one.noun in record["nouns"], one.phrase in record["phrases"], *is_same))
        print_row(
            f"`{method}`", *(f"{100 * sum(own) / len(own):.1f}" for own in zip(*marks, strict=True)), f"{speed:,.0f}"
        )
        for one, clause, (is_listed, _, is_same, _) in zip(results, back, marks, strict=True):
            if arguments.errors and not (is_listed and is_same):
                print(f"    {one.clause} / {one.phrase}{'' if is_listed else '*'} / {clause}{'' if is_same else '*'}")


if __name__ == "__main__":
    main()
