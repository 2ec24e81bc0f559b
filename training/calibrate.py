"""Calibrates the confidence of tuples on two thirds of CaRB dev: python -m training.calibrate DATA"""

import argparse
import tempfile
from pathlib import Path

import numpy as np

import udq
from benchmarks import carb
from udq.triples.confidence import WEIGHTS, signs
from udq.triples.drafts import KIND, NOMINAL
from udq.triples.search import DEFAULT_MIN_CONFIDENCE

_SHRINKAGE = 1.0


def fit(inputs: np.ndarray, shares: np.ndarray) -> np.ndarray:
    """Logistic regression, by Newton's method."""
    weights, penalty = np.zeros(inputs.shape[1]), _SHRINKAGE * np.eye(inputs.shape[1])
    for _ in range(20):
        chance = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * chance * (1 - chance)) @ inputs + penalty
        weights -= np.linalg.solve(curvature, inputs.T @ (chance - shares) + penalty @ weights)
    return weights


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the data folder that docs/benchmarks.md describes")
    data = options.parse_args().data
    sentences = carb.sentences(data)["read"]
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "read.conllu")).write_text("".join(sentences), encoding="utf-8")
        triples = udq.Corpus(path).triples(min_confidence=0)
        shares = np.array(carb.precisions(carb.gold_tuples(data, sentences), carb.guesses(triples, with_context=False)))
        [(_, found)] = triples.selection.rendered(lambda found: found)
    named, is_fitted = signs(found.analysis, found.matches), found.matches[KIND] != NOMINAL
    inputs = np.stack(list(named.values()), axis=1).astype(float)[is_fitted]
    weights = fit(inputs, shares[is_fitted])
    lines = (f"{name}\t{weight:.2f}\n" for name, weight in zip(named, weights, strict=True))
    WEIGHTS.write_text("".join(lines), encoding="utf-8")
    print(
        f"{np.mean(1 / (1 + np.exp(-inputs @ weights)) >= DEFAULT_MIN_CONFIDENCE):.0%} of {len(inputs)} tuples are kept"
    )


if __name__ == "__main__":
    main()
