"""Paraphrases and nominalizations of strings."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, overload

from udq.corpus import Corpus
from udq.nominalizing.results import Nominalization
from udq.paraphrasing.results import METHODS, Paraphrase
from udq.sources import PathName


@overload
def paraphrase(texts: str, **options: Any) -> list[Paraphrase]: ...
@overload
def paraphrase(texts: Iterable[str], **options: Any) -> list[list[Paraphrase]]: ...
def paraphrase(
    texts: str | Iterable[str],
    *,
    method: str = METHODS[0],
    top: int = 1,
    model: PathName | None = None,
    entailment_model: PathName | None = None,
    gap_model: PathName | None = None,
    **options: Any,
) -> list[Paraphrase] | list[list[Paraphrase]]:
    """A clause for each event noun of a phrase or sentence. Several texts are parsed together, and give a list each.

    Other options, such as `parser`, `labeler` and `on_progress`, are those of `Corpus`.
    """
    listed = _listed(texts)
    found: list[list[Paraphrase]] = [[] for _ in listed]
    for one in Corpus(text=listed, **options).paraphrases(
        method=method, top=top, model=model, entailment_model=entailment_model, gap_model=gap_model
    ):
        found[int(one.sentence.doc or 0)].append(one)
    return found[0] if isinstance(texts, str) else found


@overload
def nominalize(clauses: str, **options: Any) -> Nominalization: ...
@overload
def nominalize(clauses: Iterable[str], **options: Any) -> list[Nominalization]: ...
def nominalize(
    clauses: str | Iterable[str],
    *,
    method: str | None = None,
    top: int = 1,
    model: PathName | None = None,
    **options: Any,
) -> Nominalization | list[Nominalization]:
    """The noun phrase of a clause, or of each of several.

    `method` is `masked` where the extra neural is installed, else `frequency`. Other options, such as `parser` and
    `on_progress`, are those of `Corpus`.
    """
    listed = _listed(clauses)
    corpus = Corpus(text=list(map(_as_sentence, listed)), labeler="none", **options)
    by_clause: list[list[Nominalization]] = [[] for _ in listed]
    for document, one in corpus._nominalized(method, top, model):
        by_clause[int(document or 0)].append(one)
    found = list(map(_of_whole, listed, by_clause))
    return found[0] if isinstance(clauses, str) else found


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str | bytes | os.PathLike) or not isinstance(texts, Iterable) else list(texts)


def _as_sentence(clause: str) -> str:
    """A parser finds the verb more surely before a full stop. What is no string is left for `Corpus` to refuse."""
    if not isinstance(clause, str):
        return clause
    text = " ".join(clause.split())
    return f"{text}." if text[-1:].isalnum() else text


def _of_whole(clause: str, of_sentences: list[Nominalization]) -> Nominalization:
    if not of_sentences:
        return Nominalization(clause, reason="it could not be read" if clause.strip() else "it is empty")
    if of_sentences[1:]:
        return Nominalization(clause, reason="it was parsed as several sentences")
    return replace(of_sentences[0], clause=clause)
