"""Gradients of dense layers, and the optimiser that follows them."""

from itertools import pairwise

import numpy as np

from dominoes_widget.bots.engine.masks import Floats

MOMENTUM, MEMORY = 0.9, 0.99
REFRESH = 20  # steps between eigendecompositions
WEIGHT_DECAY = 0.01


def new_layers(sizes: list[int], rng: np.random.Generator) -> list[Floats]:
    """Returns layers of random weights. The last starts at 0, so that every move looks alike."""
    layers = [
        np.vstack([rng.normal(0, inputs**-0.5, (inputs, outputs)), np.zeros(outputs)])
        for inputs, outputs in pairwise(sizes)
    ]
    layers[-1] *= 0
    return [layer.astype(np.float32) for layer in layers]


def widened(layers: list[Floats], sizes: list[int], rng: np.random.Generator) -> list[Floats]:
    """Returns layers of at least these sizes that give the same outputs. New units begin unused."""
    present = [len(layers[0]) - 1, *(layer.shape[1] for layer in layers)]
    wide = new_layers(list(map(max, sizes, present)), rng)
    for old, new in zip(layers, wide, strict=True):
        kept = new[:, : old.shape[1]]
        kept[:] = np.insert(old, [-1] * (len(new) - len(old)), 0, axis=0)
    return wide


def gradients(layers: list[Floats], activations: list[Floats], slope: Floats) -> list[Floats]:
    """Returns each layer's gradient by backpropagation. `slope` is that of the last outputs."""
    found = []
    for index in reversed(range(len(layers))):
        below = activations[index]
        found.append(np.vstack([below.T @ slope, np.ones(len(slope), np.float32) @ slope]))
        if index:
            slope = slope @ layers[index][:-1].T
            slope *= below > 0
    return found[::-1]


class Soap:
    """The SOAP optimiser for one layer: Adam, in the eigenvectors of the gradient's moments."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.steps = np.array(0)
        self.mean, self.square = np.zeros((2, *shape), np.float32)
        self.row_moments, self.column_moments = (np.zeros((n, n), np.float32) for n in shape)
        self.rows, self.columns = (np.eye(n, dtype=np.float32) for n in shape)

    def step(self, layer: Floats, gradient: Floats, rate: float) -> None:
        self.row_moments += (1 - MEMORY) * (gradient @ gradient.T - self.row_moments)
        self.column_moments += (1 - MEMORY) * (gradient.T @ gradient - self.column_moments)
        if self.steps % REFRESH == 1:
            self._refresh_basis()
        self.steps += 1
        steps = int(self.steps)
        self.mean += (1 - MOMENTUM) * (gradient - self.mean)
        self.square += (1 - MEMORY) * ((self.rows.T @ gradient @ self.columns) ** 2 - self.square)
        mean = self.rows.T @ self.mean @ self.columns / (1 - MOMENTUM**steps)
        size = np.sqrt(self.square / (1 - MEMORY**steps))
        change = self.rows @ (mean / (size + 1e-3 * size.mean() + 1e-12)) @ self.columns.T
        layer -= rate * (change + WEIGHT_DECAY * layer)

    def _refresh_basis(self) -> None:
        """Takes new eigenvectors, and carries the second moments over to them."""
        rows, columns = (np.linalg.eigh(m)[1] for m in (self.row_moments, self.column_moments))
        self.square = (rows.T @ self.rows) ** 2 @ self.square @ (self.columns.T @ columns) ** 2
        self.rows, self.columns = rows, columns
