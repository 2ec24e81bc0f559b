"""The new text of each word line that enriching changes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np

from udq import labels
from udq.frames.analysis import Analysis
from udq.reading.lines import COLUMNS
from udq.table.batch import item_value, with_items

_VERB_KEY, _ARCS_KEY = "UdqVerb", "UdqArcs"
_UPOS, _HEAD, _DEPREL, _DEPS, _MISC = map(COLUMNS.index, ("upos", "head", "deprel", "deps", "misc"))
_UD1_NAMES = {new: old for old, new in labels.RENAMED.items()} | {"obl": "nmod", "fixed": "mwe"}
# UD allows only letters in a label, so the preposition of "25 shares @ $3" is left out.
_VALID_LABEL = re.compile(r"[a-z]+(:[^\W\d_]+(_[^\W\d_]+)*)*")


class Edit(NamedTuple):
    file: str
    line: int
    text: bytes


def edits(analysis: Analysis, *, ud: int, with_bart: bool) -> list[Edit]:
    files, first_lines = analysis.batch.files.to_list(), analysis.batch.lines.tolist()
    changes = _changes(analysis, ud, with_bart)
    return [Edit(files[sentence], first_lines[sentence] + place, text.encode()) for sentence, place, text in changes]


def enriched_lines(analysis: Analysis, *, ud: int, with_bart: bool) -> list[list[str]]:
    """Those of each sentence."""
    sentences = [list(lines) for lines in analysis.batch.written]
    for sentence, place, text in _changes(analysis, ud, with_bart):
        sentences[sentence][place] = text
    return sentences


def _changes(analysis: Analysis, ud: int, with_bart: bool) -> Iterator[tuple[int, int, str]]:
    """A sentence, one of its lines, and the new text of that."""
    batch = analysis.batch
    added, verbs = _added_arcs(analysis, ud, with_bart), _verbs_of_nouns(analysis)
    converted = [batch[name].to_list() for name in ("upos", "head", "deprel")] if batch.is_from_spacy.any() else []
    line_in_sentence, is_from_spacy = batch.line_in_sentence.tolist(), batch.is_from_spacy.tolist()
    for sentence, (start, stop) in enumerate(pairwise(batch.starts.tolist())):
        for row in (start + np.flatnonzero(batch.is_word[start:stop])).tolist():
            line = batch.written[sentence][line_in_sentence[row]]
            fields = line.split("\t")
            if is_from_spacy[row]:
                # Its DEPS, if it has any, would still hold the tree from before the conversion.
                if fields[_DEPS] == f"{fields[_HEAD]}:{fields[_DEPREL]}":
                    fields[_DEPS] = "_"
                fields[_UPOS], fields[_HEAD], fields[_DEPREL] = (column[row] for column in converted)
            _enrich(fields, added.get(row, {}), verbs.get(row, ""), with_bart)
            if (text := "\t".join(fields)) != line:
                yield sentence, line_in_sentence[row], text


def _enrich(fields: list[str], added: dict[str, str], verb: str, with_bart: bool) -> None:
    """`added` has the origin of each arc. What an earlier run added is taken out first."""
    in_tree, deps, misc = f"{fields[_HEAD]}:{fields[_DEPREL]}", fields[_DEPS], fields[_MISC]
    has_notes = "Udq" in misc
    if not (added or verb or has_notes):
        fields[_DEPS] = in_tree if deps in ("_", "") else deps
        return
    earlier = {note.partition("@")[0] for note in item_value(misc, _ARCS_KEY).split(",")}
    kept = [arc for arc in deps.split("|") if arc not in earlier and arc not in ("_", "")]
    if not kept and (not with_bart or in_tree in added):
        kept = [in_tree]
    new = sorted(added.keys() - kept, key=_place)
    fields[_DEPS] = "|".join(sorted([*kept, *new], key=_place) if new else kept)
    notes = {_VERB_KEY: verb, _ARCS_KEY: ",".join(f"{arc}@{added[arc]}" for arc in new)}
    if new or verb or has_notes:
        fields[_MISC] = with_items(misc, notes)


def _added_arcs(analysis: Analysis, ud: int, with_bart: bool) -> dict[int, dict[str, str]]:
    added: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for row, head, label, origin in _arcs(analysis, with_bart):
        added[row].setdefault(f"{head}:{_label(label, ud)}", origin)
    return added


def _arcs(analysis: Analysis, with_bart: bool) -> Iterator[tuple[int, int | str, str, str]]:
    arguments = analysis.arguments
    heads, via = analysis.batch.id[arguments.predicate], analysis.at("via", arguments.predicate)
    yield from zip(arguments.row.tolist(), heads.tolist(), arguments.role.to_list(), via.to_list(), strict=True)
    if with_bart:
        bart = analysis.enhanced
        yield from zip(bart.dependent.tolist(), bart.head_id.to_list(), bart.label.to_list(), repeat("bart"))


def _verbs_of_nouns(analysis: Analysis) -> dict[int, str]:
    is_noun = analysis.of_predicates("via").isin("nominal")
    verbs = (verb.replace("|", "_") for verb in analysis.of_predicates("verb")[is_noun].to_list())
    return dict(zip(analysis.predicate_rows[is_noun].tolist(), verbs, strict=True))


@lru_cache(maxsize=1 << 12)
def _label(label: str, ud: int) -> str:
    if not _VALID_LABEL.fullmatch(label):
        label = label.partition(":")[0]
    if ud == 2:
        return label
    name, colon, subtype = label.partition(":")
    return _UD1_NAMES.get(label) or _UD1_NAMES.get(name, name) + colon + subtype


def _place(arc: str) -> tuple[list[int], str]:
    """UD orders arcs by head and then by label."""
    head = arc.partition(":")[0]
    return [*map(int, head.split("."))], arc
