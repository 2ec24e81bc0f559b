"""Rebuilds everything in udq/data: python -m training DATA"""

import argparse
from pathlib import Path

import spacy

from training.build_knowledge import build_knowledge
from training.build_lexicon import build_lexicon
from training.clauses import Clause
from training.examples import Examples, event_and_role_examples, preference_examples, verb_examples
from training.fit import Settings, choice_gradient, class_gradient, event_gradient, fit, role_gradient
from training.gold import Source
from training.propbank import read_rolesets
from training.sources import load_sources
from udq.nominal.knowledge import Knowledge
from udq.nominal.model import EMBEDDED_MODEL, Model

PREFERENCE = Settings(class_gradient, 1 << 16, 1 << 13, hidden=96, members=1, epochs=4, linear_rate=0.04, dropout=0.15)
VERB = Settings(choice_gradient, 1 << 15, 1 << 9, hidden=8, members=1, epochs=6, linear_rate=0.2)
EVENT = Settings(event_gradient, 1 << 18, 1 << 12, hidden=24, members=5, epochs=6, linear_rate=0.03)
ROLE = Settings(role_gradient, 1 << 18, 1 << 12, hidden=48, members=4, epochs=10, linear_rate=0.015)


def train(sources: list[Source], clauses: list[Clause], knowledge: Knowledge) -> Model:
    preference = fit(preference_examples(clauses, knowledge), PREFERENCE)
    verb = fit(Examples.concat([part for source in sources for part in verb_examples(source, knowledge)]), VERB)
    pairs = [pair for source in sources for pair in event_and_role_examples(source, knowledge, preference, verb)]
    events, roles = (Examples.concat(list(parts)) for parts in zip(*pairs, strict=True))
    return Model(knowledge, preference, verb, fit(events, EVENT), fit(roles, ROLE))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    options.add_argument("--work", type=Path, default=Path("build"), help="where parses are kept between runs")
    arguments = options.parse_args()
    arguments.work.mkdir(exist_ok=True)

    rolesets = read_rolesets(arguments.data / "propbank-frames.tar.gz")
    build_lexicon(rolesets)
    parser = spacy.load("en_core_web_md")
    sources, clauses = load_sources(arguments.data, arguments.work, rolesets, parser)
    train(sources, clauses, build_knowledge(parser.vocab, clauses)).save(EMBEDDED_MODEL)
    print(f"Wrote {EMBEDDED_MODEL} ({EMBEDDED_MODEL.stat().st_size / 1e6:.1f} MB) and the word tables beside it.")


if __name__ == "__main__":
    main()
