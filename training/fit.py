"""Trains a network by Adagrad. Its forward pass is the labeler's own."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from training.examples import Examples
from udq.nominal.network import Inputs, Network, Vectors, softmax
from udq.nominal.roles import role_probabilities
from udq.table.arrays import ranges

Gradient = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From scores, groups and right answers to the loss's gradient at the scores."""

_RULED_OUT = -30
_GROUPS_PER_STEP = 64


@dataclass(frozen=True)
class Settings:
    gradient: Gradient
    linear_size: int
    embedding_rows: int
    hidden: int
    members: int
    epochs: int
    linear_rate: float = 0.05
    deep_rate: float = 0.03
    dropout: float = 0.3


def choice_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return weights / np.bincount(group, weights[:, 0])[group, None] - right


def class_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    return softmax(scores) - right


def event_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores)) - right


def role_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    return role_probabilities(scores, group) - role_probabilities(np.where(right, scores, _RULED_OUT), group)


def fit(examples: Examples, settings: Settings) -> Network:
    """Several networks, averaged: their hidden layers side by side are one wider network."""
    members = [_fit_member(examples, settings, np.random.default_rng(seed)) for seed in range(settings.members)]
    return Network(
        np.mean([member.linear for member in members], axis=0),
        np.concatenate([member.embeddings for member in members], axis=1),
        np.concatenate([member.projection for member in members], axis=1),
        np.concatenate([member.output for member in members]) / len(members),
    )


def _fit_member(examples: Examples, settings: Settings, rng: np.random.Generator) -> Network:
    classes, width = examples.right.shape[1], examples.vectors.shape[1]
    network = Network(
        np.zeros((settings.linear_size, classes), np.float32),
        np.zeros((settings.embedding_rows, settings.hidden), np.float32),
        rng.standard_normal((width, settings.hidden), np.float32) / np.float32(width**0.5),
        rng.standard_normal((settings.hidden, classes), np.float32) / np.float32(settings.hidden**0.5),
    )
    squares = {name: np.full_like(weights, 0.1) for name, weights in vars(network).items()}
    starts = np.searchsorted(examples.group, np.arange(examples.group[-1] + 2))
    for _ in range(settings.epochs):
        for groups in np.array_split(rng.permutation(len(starts) - 1), len(starts) // _GROUPS_PER_STEP):
            group, rows = ranges(starts[groups], starts[groups + 1])
            vectors = _dropped(examples.vectors[rows], settings.dropout, rng)
            inputs = Inputs(examples.wide[rows], examples.deep[rows], [Vectors(vectors, np.arange(len(rows)))])
            kept = _dropped(np.ones((len(rows), settings.hidden), np.float32), settings.dropout, rng)
            hidden = network.hidden(inputs) * kept
            at_scores = settings.gradient(network.scores(inputs, hidden), group, examples.right[rows])
            at_scores = (at_scores * examples.weight[rows, None]).astype(np.float32)
            at_hidden = at_scores @ network.output.T * kept * (hidden > 0)
            updates = {
                "linear": _by_feature(inputs.wide % len(network.linear), at_scores),
                "embeddings": _by_feature(inputs.deep % len(network.embeddings), at_hidden),
                "projection": (slice(None), vectors.T @ at_hidden),
                "output": (slice(None), hidden.T @ at_scores),
            }
            for name, (touched, gradient) in updates.items():
                rate = settings.linear_rate if name == "linear" else settings.deep_rate
                squares[name][touched] += gradient**2
                vars(network)[name][touched] -= rate * gradient / np.sqrt(squares[name][touched])
    return network


def _dropped(values: np.ndarray, rate: float, rng: np.random.Generator) -> np.ndarray:
    return values * (rng.random(values.shape, np.float32) >= rate) / np.float32(1 - rate)


def _by_feature(features: np.ndarray, gradient: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The distinct features, and for each the sum of the gradients of its rows."""
    order = np.argsort(features, axis=None)
    touched, starts = np.unique(features.ravel()[order], return_index=True)
    return touched, np.add.reduceat(gradient[order // features.shape[1]], starts)
