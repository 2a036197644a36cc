"""Playing a batch of rounds to their ends, with a rollout policy in each seat."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import numpy as np

from ..engine.batch import RoundBatch, Turn
from ..engine.masks import Ints


class RolloutPolicy(Protocol):
    """A quick rule of thumb that chooses a seat's move in every round of a batch."""

    @property
    def reads_missed_numbers(self) -> bool:
        """Whether it needs `policy_state` to hold the numbers on which seats drew or passed."""

    def choose(self, batch: RoundBatch, seat: int) -> Ints:
        """Returns the seat's step in each round."""


def play_out(
    batch: RoundBatch, seat: int, policies: Sequence[RolloutPolicy], missed: Iterable[int] = ()
) -> None:
    """Plays every round to its end, with `seat` to move first and a policy for each seat.

    `missed` has the numbers on which somebody has already drawn or passed.
    """
    batch.play_out(seat, turn_taker(batch, policies, missed))


def turn_taker(batch: RoundBatch, policies: Sequence[RolloutPolicy], missed: Iterable[int]) -> Turn:
    """Readies a batch for these policies, and returns the function that plays one seat's turn."""
    if tracks_misses := any(policy.reads_missed_numbers for policy in policies):
        bits = sum(1 << number for number in {*missed})
        batch.policy_state = np.full((1, len(batch.states)), bits)

    def take_turn(batch: RoundBatch, seat: int) -> None:
        if tracks_misses:
            batch.policy_state |= batch.missed(seat)
        batch.draw(seat)
        batch.lay(seat, policies[seat].choose(batch, seat))

    return take_turn
