"""Puts the graph of pyBART (Tiktinsky, Goldberg and Tsarfaty, 2020) in the place of DEPS."""

import threading
from dataclasses import replace
from functools import cache
from typing import Any

import numpy as np
lazy from pybart.converter import Convert, init_conversions
lazy from pybart.graph_token import Token, TokenId, add_basic_edges

from udq.errors import Problem
from udq.reading.batch import TextBatch
from udq.table.column import Column

_COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "head", "deprel")
_UD_VERSION = 2
# BART repeats its conversions until nothing changes, which on a few trees is never.
_MAX_ROUNDS = 12
_ONE_AT_A_TIME = threading.Lock()


def with_bart(batch: TextBatch) -> tuple[TextBatch, list[Problem]]:
    """BART adds no nodes here, so that ids stay the file's own. The file's empty nodes get no arcs."""
    words = list(zip(*(batch[name].to_list() for name in _COLUMNS), strict=True))
    deps, problems = ["_"] * len(batch), []
    for sentence in range(batch.sentence_count):
        start, stop = batch.starts[sentence : sentence + 2]
        rows = (start + np.flatnonzero(batch.is_word[start:stop])).tolist()
        try:
            with _ONE_AT_A_TIME:
                graph = _convert([words[row] for row in rows])
        except Exception as error:  # BART has no exception of its own.
            graph = [""] * len(rows)
            [name] = batch.comment("sent_id", np.array([sentence]))
            cause = f"BART failed on {name or 'this sentence'} ({type(error).__name__}), so it keeps its tree"
            problems.append(batch.problem(sentence, cause))
        for row, arcs in zip(rows, graph, strict=True):
            deps[row] = arcs or ":".join(words[row][-2:])
    return replace(batch, rewritten={**batch.rewritten, "deps": Column.of(deps)}), problems


def _convert(words: list[tuple[str, ...]]) -> list[str]:
    tokens = [
        Token(
            TokenId(id_), form, lemma, upos, upos if xpos == "_" else xpos, feats, TokenId(int(head)), label, "_", "_"
        )
        for id_, (form, lemma, upos, xpos, feats, head, label) in enumerate(words, 1)
    ]
    sentence = [*tokens, Token(TokenId(0), *[None] * 9)]
    add_basic_edges(sentence)
    # Convert takes no keywords. The flags: all three levels of enhancement; with prepositions in the labels,
    # without BART's notes, without new nodes, with uncertain arcs, not in query mode.
    flags = (False, True, True, False, False)
    Convert([sentence], True, True, True, _MAX_ROUNDS, *flags, None, _UD_VERSION, dict(_conversions()))()
    return [_deps(token) for token in tokens]


def _deps(token: Any) -> str:
    arcs = {
        (head.get_conllu_field("id").major, label.to_str(False, True).removesuffix(":_other"))
        for head, labels in token.get_new_relations()
        for label in labels
    }
    return "|".join(f"{head}:{label}" for head, label in sorted(arcs))


@cache
def _conversions() -> dict[str, Any]:
    conversions: dict[str, Any] = init_conversions(True, _UD_VERSION)
    return conversions
