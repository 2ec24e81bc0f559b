"""Trains a network. The gradient at its scores comes from the labeler's own arithmetic."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch.nn import functional

from training.examples import Examples
from udq.nominal.network import Network, softmax
from udq.nominal.roles import CLASSES, role_probabilities
from udq.table.arrays import ranges

Gradient = Callable[[np.ndarray, np.ndarray, np.ndarray], np.ndarray]
"""From scores, groups and right answers to the loss's gradient at the scores."""

_RULED_OUT = -30


@dataclass(frozen=True)
class Settings:
    gradient: Gradient
    linear_size: int
    embedding_rows: int
    hidden: int
    epochs: int
    linear_rate: float = 0.05
    deep_rate: float = 0.003
    decay: float = 0.05
    dropout: float = 0.2
    groups_per_step: int = 256


def choice_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    weights = np.exp(scores - scores.max())
    return weights / np.bincount(group, weights[:, 0])[group, None] - right


def class_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    return softmax(scores) - softmax(np.where(right, scores, _RULED_OUT))


def event_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-scores)) - right


def role_gradient(scores: np.ndarray, group: np.ndarray, right: np.ndarray) -> np.ndarray:
    (classes, prepositions), (allowed, named) = (np.split(both, [len(CLASSES)], axis=1) for both in (scores, right))
    at_classes = role_probabilities(classes, group) - role_probabilities(np.where(allowed, classes, _RULED_OUT), group)
    return np.hstack([at_classes, class_gradient(prepositions, group, named)])


def fit(examples: Examples, settings: Settings) -> Network:
    """Each source's habits of labelling go into biases of its own, which the network is then used without."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    classes, width = examples.right.shape[1], examples.vectors.shape[1]
    linear = torch.zeros(settings.linear_size, classes, requires_grad=True)
    embeddings = torch.zeros(settings.embedding_rows, settings.hidden, requires_grad=True)
    projection = (torch.randn(width, settings.hidden) / width**0.5).requires_grad_()
    output = (torch.randn(settings.hidden, classes) / settings.hidden**0.5).requires_grad_()
    habits = torch.zeros(examples.habit.max() + 1, classes, requires_grad=True)

    starts = np.searchsorted(examples.group, np.arange(examples.group[-1] + 2))
    steps = math.ceil((len(starts) - 1) / settings.groups_per_step)
    sparse = torch.optim.Adagrad([linear], settings.linear_rate, initial_accumulator_value=0.1)
    parts = [{"params": [embeddings, projection, output]}, {"params": [habits], "lr": 0.02, "weight_decay": 0}]
    dense = torch.optim.AdamW(parts, settings.deep_rate, weight_decay=settings.decay, fused=True)
    schedule = torch.optim.lr_scheduler.LinearLR(dense, 1, 0, steps * settings.epochs)

    def dropped(values: torch.Tensor) -> torch.Tensor:
        kept = rng.integers(256, size=values.shape, dtype=np.uint8) >= 256 * settings.dropout
        return values * torch.from_numpy(kept) / (1 - settings.dropout)

    def summed(features: np.ndarray, table: torch.Tensor, **options) -> torch.Tensor:
        return functional.embedding_bag(torch.from_numpy(features % len(table)), table, mode="sum", **options)

    for _ in range(settings.epochs):
        for groups in np.array_split(rng.permutation(len(starts) - 1), steps):
            group, rows = ranges(starts[groups], starts[groups + 1])
            deep, vectors = examples.deep[rows], torch.from_numpy(examples.vectors[rows]).float()
            hidden = summed(deep, embeddings, per_sample_weights=dropped(torch.ones(deep.shape)))
            hidden = dropped((hidden + dropped(vectors) @ projection).relu())
            scores = hidden @ output + summed(examples.wide[rows], linear, sparse=True)
            scores = scores + summed(examples.habit[rows, None], habits, padding_idx=0)
            gradient = settings.gradient(scores.detach().numpy(), group, examples.right[rows])
            scores.backward(torch.from_numpy(gradient * examples.weight[rows, None]).float())
            with torch.sparse.check_sparse_tensor_invariants(False):
                sparse.step()
            dense.step()
            schedule.step()
            sparse.zero_grad()
            dense.zero_grad()
    return Network(*(weights.detach().numpy() for weights in (linear, embeddings, projection, output)))
