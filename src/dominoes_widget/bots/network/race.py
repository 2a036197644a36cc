"""The chance to win the match from the scores, for two sides that play equally well."""

import numpy as np

from ..masks import Ints
from ..playouts import NOBODY, decided

TERMS = 3
_SWING = 15  # about what a round is worth


def terms(needs: Ints, opens: np.ndarray | int) -> np.ndarray:
    """The chance's log-odds are a weighted sum of these.

    `needs` has two rows: the points that the side still needs, and those that its rivals do.
    `opens` is 1 if the side opens the next round, -1 if its rivals do, and 0 if the deal decides.
    """
    ours, theirs = np.sqrt(needs.clip(min=0) + 8.0)
    return np.stack([theirs - ours, np.log(theirs / ours), opens / (ours + theirs)], axis=-1)


def chance(race: np.ndarray, needs: Ints, opens: np.ndarray | int) -> np.ndarray:
    """At a round's end. It is exact where the match is over."""
    is_over, has_won = decided(needs, 0)
    return np.where(is_over, has_won, 0.5 + 0.5 * np.tanh(terms(needs, opens) @ race / 2))


def opens_after(winners: Ints, side: int) -> np.ndarray:
    """The `opens` of `terms`, once these sides have won the round."""
    return np.where(winners == NOBODY, 0, np.where(winners == side, 1, -1))


def stakes(race: np.ndarray, needs: Ints) -> tuple[np.ndarray, np.ndarray]:
    """Midway between winning a usual round and losing one: the chance, and the distance to each.

    The network's values are in these units, so that one network serves at any score.
    """
    # In All Fives a side may pass the target during a round, and can still be overtaken.
    needs = needs + (1 - needs.min(axis=0)).clip(min=0)
    won = chance(race, needs - np.array([[_SWING], [0]]), 1)
    lost = chance(race, needs - np.array([[0], [_SWING]]), -1)
    return (won + lost) / 2, np.maximum((won - lost) / 2, 1e-4)
