"""Paraphrases and nominalizations of strings."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, overload

from udq.corpus import Corpus
from udq.nominalizing.obstacles import NO_PREDICATE
from udq.nominalizing.results import Nominalization
from udq.nominalizing.spelling_out import plainer_variants
from udq.paraphrasing.results import Paraphrase
from udq.sources import PathName

PARAPHRASE_OPTIONS = ("method", "top", "min_event", "model", "entailment_model", "gap_model")
_SEVERAL = "it was parsed as several sentences"


@overload
def paraphrase(texts: str, **options: Any) -> list[Paraphrase]: ...
@overload
def paraphrase(texts: Iterable[str], **options: Any) -> list[list[Paraphrase]]: ...
def paraphrase(texts: str | Iterable[str], **options: Any) -> list[Paraphrase] | list[list[Paraphrase]]:
    """A clause for each event noun of a phrase or sentence. Several texts are parsed together, and give a list each.

    The options are those of `Corpus.paraphrases`, such as `method` and `top`, and of `Corpus`, such as `on_progress`.
    """
    listed, how = _listed(texts), {key: options.pop(key) for key in PARAPHRASE_OPTIONS if key in options}
    found: list[list[Paraphrase]] = [[] for _ in listed]
    for one in Corpus(text=listed, **options).paraphrases(**how):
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
    language_model: PathName | None = None,
    **options: Any,
) -> Nominalization | list[Nominalization]:
    """The noun phrase of a clause, or of each of several.

    `method` is `masked` where the extra neural is installed, else `frequency`. Other options, such as `parser` and
    `on_progress`, are those of `Corpus`.
    """
    listed = _listed(clauses)
    options["labeler"] = "none"

    def attempt(texts: list[str]) -> list[Nominalization]:
        of_sentences: list[list[Nominalization]] = [[] for _ in texts]
        for document, one in Corpus(text=texts, **options)._nominalized(method, top, model, language_model):
            of_sentences[int(document or 0)].append(one)
        return list(map(_of_whole, texts, of_sentences, strict=True))

    found = attempt(list(map(_as_sentence, listed)))
    misread = [number for number, one in enumerate(found) if one.reason in (NO_PREDICATE, _SEVERAL)]
    variants = [(number, text) for number in misread for text in plainer_variants(found[number].clause)]
    retried = attempt([text for _, text in variants]) if variants else []
    for (number, _), one in zip(variants, retried, strict=True):
        if found[number].reason and not one.reason:
            found[number] = one
    found = [replace(one, clause=clause) for one, clause in zip(found, listed, strict=True)]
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
    if len(of_sentences) > 1:
        return Nominalization(clause, reason=_SEVERAL)
    return of_sentences[0]
