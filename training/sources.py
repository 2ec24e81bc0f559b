"""The labelled corpora that the labeler learns from. No dev split is among them."""

from itertools import chain
from pathlib import Path

from spacy.language import Language

from training.clauses import Clause, verbal_clauses
from training.framenet import framenet_gold, framenet_propositions
from training.gold import (
    Gold,
    Place,
    Proposition,
    RoleMap,
    Source,
    read_batches,
    read_propositions,
    read_qanom,
)
from training.parsing import parse_once
from training.plain_text import CORPORA, plain_sentences
from training.propbank import Roleset
from training.propbank_examples import example_propositions, example_sentences
from udq.frames.analysis import Analysis, Setup


def load_sources(
    data: Path, work: Path, rolesets: list[Roleset], parser: Language
) -> tuple[list[Source], list[Clause]]:
    """The sources, and the verbal clauses of their text."""
    qanom = read_batches(data / "frames/qanom-train.conllu.gz")
    ewt = read_batches(data / "frames/ewt-train.conllu.gz")
    examples = read_batches(parse_once(example_sentences(rolesets), parser, work / "propbank-examples.conllu"))
    ewt_propositions = read_propositions(data / "frames/ewt-train.propbank.jsonl.gz")
    propositions = ewt_propositions | example_propositions(rolesets)

    plain = {name: read_batches(parse_once(plain_sentences(name), parser, work / f"{name}.conllu")) for name in CORPORA}
    framenet = framenet_propositions(plain["framenet"])
    verbs_in_framenet = {place: found for place, (one, found) in framenet.items() if one.part_of_speech == "v"}

    clauses, observed = [], propositions | verbs_in_framenet
    role_map = RoleMap({roleset.name: roleset.numbered_roles for roleset in rolesets})
    for batch in chain(qanom, ewt, examples, *plain.values()):
        analysis = Analysis(batch, Setup())
        clauses += verbal_clauses(analysis)
        role_map.observe(analysis, observed)
    propbank_gold = _verbal_gold(propositions, rolesets, role_map)
    qanom_gold = read_qanom(data / "frames/qanom-train.gold.jsonl.gz")
    sources = [
        Source(qanom, qanom_gold, verb_weight=1, event_weight=1, role_weight=0.7),
        Source(ewt, propbank_gold, verb_weight=1, event_weight=0.3, role_weight=0.8),
        Source(examples, propbank_gold, 0.3, 0.1, 0.6, labels_outside_arguments=False),
        Source(plain["framenet"], framenet_gold(framenet, role_map), 0.1, 0.07, 1, labels_outside_arguments=False),
    ]
    return sources, clauses


def _verbal_gold(
    propositions: dict[Place, Proposition], rolesets: list[Roleset], role_map: RoleMap
) -> dict[Place, Gold]:
    """Some rolesets belong to a noun or adjective alone, and so say nothing about a verb's roles."""
    verbs = {roleset.name: roleset.verbs for roleset in rolesets}
    return {
        place: role_map.gold(proposition, stem if stem in verbs[proposition.roleset] else verbs[proposition.roleset][0])
        for place, proposition in propositions.items()
        if verbs.get(proposition.roleset) and (stem := proposition.roleset.partition(".")[0])
    }
