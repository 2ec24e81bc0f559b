"""Scores and times each way to paraphrase, and the paper's baselines: python -m benchmarks.paraphrase DATA"""

import argparse
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np

import udq
from benchmarks.paraphrase_cases import Case, accuracy, given_sources, own_cases, published_cases, with_gold_arguments
from benchmarks.timing import print_header, print_row
from udq.clauses.ranking import regrouped
from udq.clauses.sources import Source
from udq.clauses.writing import as_sentence
from udq.neural.encoder import Encoder, Place
from udq.paraphrasing import entailment
from udq.paraphrasing.orders import candidates
from udq.paraphrasing.results import Models, Paraphraser

SENTENCE_ENCODER = "sentence-transformers/all-mpnet-base-v2"
Chooser = Callable[[Sequence[Source]], list[str]]


def method(name: str) -> Chooser:
    rank = Paraphraser.named(name, Models(), 1, None).method
    return lambda sources: [wordings[0].clause for wordings in rank(sources)]


def papers_methods(sources: Sequence[Source]) -> Iterator[tuple[str, list[str]]]:
    """All choose among the same candidates."""
    pipeline = Paraphraser.named("entailment", Models(), 1, None).method
    options = candidates(pipeline.gap_filler, sources)
    sentences = [as_sentence(one.text) for own in options for one in own]

    def best(scores: Sequence[Sequence[float]]) -> list[str]:
        return [own[np.argmax(marks)].active if own else "" for own, marks in zip(options, scores, strict=True)]

    fluency = regrouped(pipeline.language_model.log_probabilities(sentences), options)
    vectors = Encoder(SENTENCE_ENCODER).vectors
    written = vectors([Place(source.phrase, 0, len(source.phrase)) for source in sources])
    owner = np.repeat(np.arange(len(options)), [len(own) for own in options])
    similarity = (vectors([Place(one, 0, len(one)) for one in sentences]) * written[owner]).sum(1)
    yield "Sentence similarity", best(regrouped(similarity, options))
    orders = ["MVO" if source.parts[0].word.upos == "ADJ" else "VOM" for source in sources]
    is_usual = [[one.order == order for one in own] for own, order in zip(options, orders, strict=True)]
    yield "Majority and GPT-2", best([np.where(*both, -np.inf) for both in zip(is_usual, fluency, strict=True)])
    yield "GPT-2", best(fluency)
    entailed = entailment.entailed(pipeline.entailment, sources, options)
    yield "Entailment alone", best(entailed)
    yield "`entailment`", [wordings[0].clause for wordings in pipeline.ranked(sources, options, entailed)]


def scores(sources: Sequence[Source | None], cases: Sequence[Case], *, with_paper: bool) -> dict[str, tuple]:
    """A noun that udq takes for no event counts as wrong."""
    present = [source for source in sources if source]
    rows = [
        *(papers_methods(present) if with_paper else ()),
        *((f"`{name}`", method(name)(present)) for name in ("frame", "best")),
    ]
    found = {}
    for name, clauses in rows:
        rest = iter(clauses)
        found[name] = accuracy([next(rest) if source else None for source in sources], cases)
    return found


def nouns_a_second(sentences: Path, name: str, most: int | None) -> float:
    """From the parsed file, with the models loaded."""
    paraphrases = udq.Corpus(sentences).paraphrases(method=name)
    list(paraphrases.limit(1))
    start = time.perf_counter()
    return len(list(paraphrases.limit(most) if most else paraphrases)) / (time.perf_counter() - start)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--split", default="dev")
    options.add_argument(
        "--own", action="store_true", help="score frame and best on benchmarks/paraphrases.tsv instead"
    )
    arguments = options.parse_args()
    cases, sentences = own_cases() if arguments.own else published_cases(arguments.data, arguments.split)
    sources = given_sources(cases, sentences)
    automatic = scores(sources, cases, with_paper=not arguments.own)
    gold = scores(list(map(with_gold_arguments, sources, cases, strict=True)), cases, with_paper=not arguments.own)
    print_header("Method", "Word order, gold arguments", "Automatic", "Paraphrase, gold arguments", "Automatic")
    for name, (order, whole) in automatic.items():
        print_row(name, gold[name][0], order, gold[name][1], whole)
    if arguments.own:
        return
    for name in ("frame", "best"):
        found = {(one.sentence.sent_id, one.id): one.clause for one in udq.Corpus(sentences).paraphrases(method=name)}
        print(f"{name}, with nothing given: {accuracy([found.get(case[:2]) for case in cases], cases)}")
    for name, most in (("frame", None), ("best", None), ("entailment", 30)):
        print(f"{name}: {nouns_a_second(sentences, name, most):,.2f} nouns a second")


if __name__ == "__main__":
    main()
