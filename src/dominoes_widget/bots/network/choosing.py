"""The network as a player in every round of a batch at once."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from ...game.rules import Rules
from ...game.view import View
from ..engine.batch import RoundBatch
from ..engine.masks import HASH_FACTOR, Floats, Ints, tiles_held
from ..engine.transitions import NO_NUMBER, transitions_for
from .clues import Clues, clues_of
from .estimates import needs_as_trained
from .inputs import Candidates
from .layers import ADVANTAGE, Network


class Choices(NamedTuple):
    """The rounds in which a seat has several legal steps, with a row for each of those steps.

    A round's rows come together, from its entry in `starts` on. `owners` has, for each row, the
    index of its round in `rounds`.
    """

    rounds: Ints
    starts: Ints
    owners: Ints
    steps: Ints

    def softmax(self, logits: np.ndarray) -> np.ndarray:
        """Returns each row's chance of being chosen among the rows of its round."""
        shares = np.exp(logits - np.maximum.reduceat(logits, self.starts)[self.owners])
        chances: np.ndarray = shares / np.add.reduceat(shares, self.starts)[self.owners]
        return chances

    def best(self, values: np.ndarray) -> Ints:
        """Returns each round's step of greatest value."""
        steps: Ints = self.steps[np.lexsort((-values, self.owners))[self.starts]]
        return steps


def legal_choices(rules: Rules, options: Ints, playable: Ints) -> tuple[Ints, Choices]:
    """Returns each round's first legal step, and the `Choices` of the rounds that have more.

    `options` has a row of steps for each round, and `playable` the tiles that may be laid there.
    A round with no legal step gets its last option, which should be a pass.
    """
    is_legal = (transitions_for(rules).laid.take(options) & playable[:, None]) != 0
    counts = is_legal.sum(axis=1)
    firsts = options[np.arange(len(options)), np.where(counts, is_legal.argmax(axis=1), -1)]
    rounds = np.flatnonzero(counts > 1)
    owners, columns = is_legal[rounds].nonzero()
    starts = counts[rounds].cumsum() - counts[rounds]
    return firsts, Choices(rounds, starts, owners, options[rounds[owners], columns])


@cache
def distinct_steps(rules: Rules) -> Ints:
    """Returns each state's steps. Where two ends are alike, those of the second are passes."""
    transitions = transitions_for(rules)
    steps = np.arange(transitions.openings[0]).reshape(-1, transitions.slots, 8)
    tips = transitions.tips
    states, slots = (tips[:, 1:] == tips[:, :-1]).all(axis=0).T.nonzero()
    steps[states, slots + 1] = steps[states, slots + 1, NO_NUMBER, None]
    return steps.reshape(-1, transitions.width)


def advantages_of(
    network: Network, clues: Clues, seat: int, hands: Ints, needs: Ints, choices: Choices
) -> Floats:
    """Returns the network's score for each row of `choices`.

    `clues`, the seat's `hands` and the sides' `needs` have an entry for each round with a choice.
    """
    needs = needs_as_trained(network, clues.rules, np.roll(needs, -seat, axis=0))
    inputs = Candidates(clues, seat, hands, needs, choices.owners, choices.steps).inputs()
    return network(inputs)[:, ADVANTAGE]


class NetworkPlayer:
    """Takes every seat's turns in a batch of rounds that have all come from one view.

    It follows each round by its column, so finished rounds must stay in the batch.
    """

    def __init__(self, network: Network, view: View, batch: RoundBatch, steps: Ints) -> None:
        """Makes these steps for the view's seat, one in each round."""
        self._network, self._clues = network, clues_of(view).picked(np.zeros_like(steps))
        self._histories = np.zeros(len(steps), np.int64)  # a hash of what all have seen happen
        draws = takewhile(lambda event: event.seat == view.seat, reversed(view.history))
        self._lay(batch, view.seat, np.full_like(steps, len([*draws])), steps)

    def take_turn(self, batch: RoundBatch, seat: int) -> None:
        """Has the seat draw where it must, and then make the network's choice, in every round."""
        boneyard = batch.boneyard.copy()
        batch.draw(seat)
        drawn, hands = tiles_held(boneyard ^ batch.boneyard), batch.hands[seat]
        # A seat that has seen the same and holds the same chooses the same, so it is asked once.
        keys = self._histories + hands
        _, asked, same_as = np.unique(keys, return_index=True, return_inverse=True)
        options = distinct_steps(batch.rules).take(batch.states[asked], axis=0)
        steps, choices = legal_choices(batch.rules, options, hands[asked])
        if len(rounds := asked[choices.rounds]):
            known = self._clues.picked(rounds), seat, hands[rounds], batch.needs[:, rounds]
            steps[choices.rounds] = choices.best(advantages_of(self._network, *known, choices))
        self._lay(batch, seat, drawn, steps[same_as])

    def _lay(self, batch: RoundBatch, seat: int, drawn: Ints, steps: Ints) -> None:
        self._clues.add_turn(seat, batch.states, drawn, steps)
        self._histories = (self._histories + (steps << 5) + drawn) * HASH_FACTOR
        batch.lay(seat, steps)
