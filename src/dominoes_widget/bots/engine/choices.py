"""Picking one of the legal steps in every round of a batch, by any measure of merit."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from .masks import Ints

# Takes columns of a batch, and a step in each. Returns how good each step is.
Merit: TypeAlias = Callable[[Ints, Ints], np.ndarray]

# Multiplying a single bit by a de Bruijn number puts a different pattern in five fixed bits.
_DE_BRUIJN = 0x077CB531
_BIT_BY_PATTERN = np.argsort((_DE_BRUIJN << np.arange(32, dtype=np.int64)) >> 27 & 31)


def best_steps(
    firsts: Ints, legal: Ints, merit: Merit, rng: np.random.Generator | None = None
) -> Ints:
    """Returns the legal step of greatest merit in each round.

    Bit n of `legal` stands for the step `firsts + n`, and each round has at least one.
    Of steps that are level, `rng` picks any with the same chance; without it, the first is taken.
    The rounds' steps are tried side by side: every first one, then every second one, and so on.
    """
    steps, legal = _lowest(firsts, legal)
    columns = np.flatnonzero(legal != 0)
    firsts, legal, best = (
        firsts.take(columns),
        legal.take(columns),
        merit(columns, steps.take(columns)),
    )
    level = np.ones(len(columns), np.float32)  # how many steps have the best merit so far
    while len(columns):
        tried, legal = _lowest(firsts, legal)
        worth = merit(columns, tried)
        is_taken = worth > best
        if rng:
            level = level * ~is_taken + (is_level := worth >= best)
            is_taken = is_level & (rng.random(len(level), np.float32) * level < 1)
        taken = np.flatnonzero(is_taken)
        steps[columns.take(taken)] = tried.take(taken)
        left = np.flatnonzero(legal != 0)
        columns, firsts, legal = columns.take(left), firsts.take(left), legal.take(left)
        best, level = np.maximum(best, worth).take(left), level.take(left)
    return steps


def _lowest(firsts: Ints, legal: Ints) -> tuple[Ints, Ints]:
    """Returns the first legal step, and the bits of the others."""
    bit = legal & -legal
    return firsts + _BIT_BY_PATTERN.take(bit * _DE_BRUIJN >> 27 & 31), legal ^ bit
