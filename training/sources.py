"""The labelled corpora that the labeler learns from. No dev split is among them."""

from pathlib import Path
from typing import NamedTuple

from spacy.language import Language

from training.clauses import Clause, verbal_clauses
from training.framenet import framenet_gold, framenet_propositions
from training.gold import (
    NEARBY,
    Gold,
    Place,
    Proposition,
    RoleMap,
    Source,
    Weights,
    read_batches,
    read_propositions,
    read_qanom,
)
from training.model_labels import FOLDER, phrase_gold, phrase_sentences, read_labels
from training.parsing import parse_once
from training.plain_text import CORPORA, plain_sentences
from training.propbank import Roleset
from training.propbank_examples import example_propositions, example_sentences
from udq.frames.analysis import Analysis, Setup
from udq.table.batch import Batch


class Material(NamedTuple):
    sources: list[Source]
    clauses: list[Clause]
    """Those of all the text."""
    unlabelled: list[Batch]


def load_material(data: Path, work: Path, rolesets: list[Roleset], parser: Language) -> Material:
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
    for name, batches in {"qanom": qanom, "ewt": ewt, "propbank": examples, **plain}.items():
        for analysis in (Analysis(batch, Setup()) for batch in batches):
            clauses += verbal_clauses(analysis)
            if name in ("ewt", "propbank", "framenet"):
                role_map.observe(analysis, observed)
    propbank_gold = _verbal_gold(propositions, rolesets, role_map)
    phrases = read_batches(parse_once(phrase_sentences(), parser, work / "phrases.conllu"))
    prose = [*plain["rte"], *plain["abc"], *plain["brown"]]
    sources = [
        Source(prose, read_labels(FOLDER / "sentences.txt"), Weights(0, 0.3, 1), habit=0),
        Source(prose + plain["framenet"], read_labels(FOLDER / "modifiers.txt"), Weights(0, 0, 1.5), 1, judged=()),
        Source(phrases, phrase_gold(), Weights(0.3, 0, 1), 2, NEARBY),
        Source(qanom, read_qanom(data / "frames/qanom-train.gold.jsonl.gz"), Weights(1, 1, 0.7), 3),
        Source(ewt, propbank_gold, Weights(1, 0.3, 2.4), 4, sets_outside=True),
        Source(examples, propbank_gold, Weights(0.3, 0.1, 0.6), 5, NEARBY),
        Source(plain["framenet"], framenet_gold(framenet, role_map), Weights(0.1, 0.07, 0.6), 6, NEARBY),
    ]
    return Material(sources, clauses, [*plain["wordnet"], *plain["state-union"], *plain["europarl"]])


def _verbal_gold(
    propositions: dict[Place, Proposition], rolesets: list[Roleset], role_map: RoleMap
) -> dict[Place, Gold]:
    """Some rolesets belong to a noun or adjective alone, and so say nothing about a verb's roles."""
    verbs = {roleset.name: roleset.verbs for roleset in rolesets}
    gold = {}
    for place, proposition in propositions.items():
        if own := verbs.get(proposition.roleset):
            stem = proposition.roleset.partition(".")[0]
            gold[place] = role_map.gold(proposition, stem if stem in own else own[0])
    return gold
