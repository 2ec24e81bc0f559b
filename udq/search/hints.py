"""Why a search may have found nothing, judged by the start of the corpus."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from udq.engine.constraints import Arc, tests_of, walk
from udq.engine.layers import Layers, has_label
from udq.errors import Problem
from udq.language.syntax import Edge, Test
from udq.language.vocabulary import did_you_mean
from udq.lexicon.suggestions import lemma_of
from udq.reading.english import english_sentences
from udq.reading.stream import Demand
from udq.results.objects import metadata_of
from udq.search.scanner import Scanner
from udq.search.search import Search
from udq.table.batch import Batch

_CLOSE = 0.65
_AS_TYPED = str.maketrans({"\u2018": "'", "\u2019": "'", "\u2011": "-", "\u2013": "-", "\u2014": "--", "…": "..."})


def hints(search: Search, scanner: Scanner) -> list[str]:
    problems = list[Problem]()
    quiet = replace(scanner, on_problem=problems.append, on_progress=None)
    if any(input_.size is None for input_ in scanner.inputs):
        return []
    demand = Demand(with_documents=True, with_entities=search.demand.with_entities, may_stop_early=True)
    batch = next(quiet.map(lambda batch: batch, demand), None)
    if batch:
        return list(dict.fromkeys(_hints(search, batch)))
    # A missing or broken file has been reported by the search.
    return ["The corpus has no sentence."] if scanner.inputs and not problems else []


def _hints(search: Search, batch: Batch) -> Iterator[str]:
    if search.needs_english and not english_sentences(batch).any():
        yield "The first sentences are not English. For other languages, make tuples with --pattern."
    constraints = [constraint for query in search.queries for constraint in query.constraints]
    layers = Layers(batch)
    prepositions = batch["word"][batch["upos"].isin("ADP")].compact().values
    for test in tests_of(constraints):
        if test.operator == "=":
            yield from _about_verbs(test, batch, prepositions) if test.key == "verb" else _about_test(test, layers)
    for arc in walk(constraints):
        if isinstance(arc, Arc):
            yield from _about_edge(arc.edge, layers, prepositions)


def _about_edge(edge: Edge, layers: Layers, prepositions: Sequence[str]) -> Iterator[str]:
    labels = [label for label in edge.labels if isinstance(label, str)]
    if edge.layer == "frame":
        named = {label.removeprefix("obl:") for label in labels if label.startswith("obl:")}
        yield from _about_values("preposition", sorted(named - {"*", *prepositions}), prepositions)
        return
    present = layers.batch["deprel"] if edge.layer == "tree" else layers.enhanced_labels
    for label in labels if not has_label(present, edge).any() else ():
        name, _, subtype = label.partition(":")
        if edge.layer == "tree" and subtype in prepositions:
            yield f'Tree labels have no prepositions. For {label}, write -[{name}]-> ?x -[case]-> "{subtype}".'
        else:
            yield from _about_values("label", [label], present.values)


def _about_verbs(test: Test, batch: Batch, prepositions: Sequence[str]) -> Iterator[str]:
    for word in (value for value in test.values if isinstance(value, str)):
        verb, _, particle = word.partition("_")
        if particle in prepositions:
            yield f"{word} finds a verb with a particle. For a preposition, write {verb} obl:{particle}."
        # "saw" is a verb of its own, so only the corpus can tell that it stands for "see".
        lemmas = batch["base"][batch["word"].isin(word) & batch["upos"].isin("VERB")].compact().values
        yield from (f"Lemmas are not inflected. Did you mean {lemma} for {word}?" for lemma in lemmas if lemma != word)


def _about_test(test: Test, layers: Layers) -> Iterator[str]:
    batch, words = layers.batch, [value for value in test.values if isinstance(value, str)]
    for word in words:
        if (plain := word.translate(_AS_TYPED)) != word and word not in batch["form"].values:
            yield f"A word processor may have changed {word}. Did you mean {plain}?"
    if test.key in ("form", "word", "lemma", "base") and not layers.passing(test).any():
        for word in words:
            if "*" in word:
                yield f"* is no wildcard. Did you mean /{word.replace('*', '.*')}/?"
            elif test.key in ("lemma", "base") and (lemma := lemma_of(word)):
                yield f"Lemmas are not inflected. Did you mean {lemma} for {word}?"
    elif test.key[0].isupper() or test.key.startswith(("misc.", "meta.")) or test.key in ("xpos", "deprel", "ent"):
        if batch[test.key].isin("", "_").all():
            yield f"The first sentences have no {test.key}.{did_you_mean(test.key, _keys(test.key, batch), _CLOSE)}"
        elif not layers.passing(test).any():
            yield from _about_values(test.key, words, batch[test.key].values)


def _about_values(what: str, wanted: Iterable[str], present: Iterable[str]) -> Iterator[str]:
    for value in wanted:
        if hint := did_you_mean(value, present, _CLOSE):
            yield f"The first sentences have no {what} {value}.{hint}"


def _keys(like: str, batch: Batch) -> set[str]:
    if like.startswith("meta."):
        return {
            f"meta.{key}" for sentence in range(min(batch.sentence_count, 200)) for key in metadata_of(batch, sentence)
        }
    column, prefix = ("misc", "misc.") if like.startswith("misc.") else ("feats", "")
    return {prefix + item.partition("=")[0] for items in batch[column].values for item in items.split("|")}
