"""Rebuilds everything in udq/data: python -m training DATA"""

import argparse
import time
from functools import partial
from pathlib import Path

import spacy

from training.build_knowledge import build_knowledge
from training.build_lexicon import build_lexicon
from training.build_wording import build_wording
from training.distil import distilled
from training.examples import Examples, event_and_role_examples, preference_examples, verb_examples
from training.fit import Settings, choice_gradient, class_gradient, event_gradient, fit, role_gradient
from training.propbank import read_rolesets
from training.sources import Material, load_material
from udq.nominal.knowledge import Knowledge
from udq.nominal.model import EMBEDDED_MODEL, Model

PREFERENCE = Settings(
    class_gradient,
    1 << 16,
    1 << 13,
    hidden=96,
    epochs=3,
    linear_rate=0.04,
    dropout=0.1,
    decay=0.01,
    groups_per_step=1024,
)
VERB = Settings(choice_gradient, 1 << 15, 1 << 9, hidden=8, epochs=6, linear_rate=0.2, groups_per_step=64)
EVENT = Settings(event_gradient, 1 << 18, 1 << 12, hidden=96, epochs=4, linear_rate=0.03)
ROLE = Settings(role_gradient, 1 << 16, 1 << 13, hidden=192, epochs=7, linear_rate=0.02, dropout=0.25)


def train(material: Material, knowledge: Knowledge, work: Path) -> Model:
    """The roles are learned twice: the clause labeler needs a first model, and the second learns from it too."""
    _log("Learning what verbs take")
    preference = fit(preference_examples(material.clauses, knowledge), PREFERENCE)
    _log("Learning verbs, events and roles")
    verb = fit(Examples.concat([part for one in material.sources for part in verb_examples(one, knowledge)]), VERB)
    pairs = [pair for one in material.sources for pair in event_and_role_examples(one, knowledge, preference, verb)]
    events, roles = (Examples.concat(list(parts)) for parts in zip(*pairs, strict=True))
    with_roles = partial(Model, knowledge, preference, verb, fit(events, EVENT))
    _log("Distilling the clause labeler")
    taught = distilled(lambda: with_roles(fit(roles, ROLE)), material.unlabelled, work / "distilled.txt")
    more = [part for _, part in event_and_role_examples(taught, knowledge, preference, verb)]
    return with_roles(fit(Examples.concat([roles, *more]), ROLE))


def _log(step: str) -> None:
    print(time.strftime("%X"), step, flush=True)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--work", type=Path, default=Path("build"), help="where parses and labels are kept")
    arguments = options.parse_args()
    arguments.work.mkdir(exist_ok=True)

    rolesets = read_rolesets(arguments.data / "propbank-frames.tar.gz")
    build_lexicon(rolesets)
    _log("Parsing and reading the text")
    parser = spacy.load("en_core_web_md")
    material = load_material(arguments.data, arguments.work, rolesets, parser)
    knowledge = build_knowledge(spacy.load("en_core_web_lg").vocab, material.clauses)
    train(material, knowledge, arguments.work).save(EMBEDDED_MODEL)
    build_wording(arguments.data, arguments.work, parser)
    print(f"Wrote {EMBEDDED_MODEL} ({EMBEDDED_MODEL.stat().st_size / 1e6:.1f} MB) and the word tables beside it.")


if __name__ == "__main__":
    main()
