"""Actor-critic learning from batches of self-play.

The critic sees every hand, and values every legal move. The network sees only its own seat's, and
is fitted to the differences between those values, corrected by what the move made really led to.
"""

import numpy as np

from dominoes_widget import TILES, Match
from dominoes_widget.bots.masks import Floats
from dominoes_widget.bots.network import race
from dominoes_widget.bots.network.estimates import inputs_of
from dominoes_widget.bots.network.layers import (
    ADVANTAGE,
    NET_POINTS,
    OUTPUT_SCALE,
    VALUE,
    WINS_ROUND,
    Network,
    activations,
)
from dominoes_widget.game.rules import Rules

from .optimiser import Soap, gradients, new_layers, widened
from .selfplay import Matches, Turn, final_chance, for_side, play_round

MATCHES = 512
HIDDEN, CRITIC_HIDDEN = [128, 96], [96, 48]
WIDE, CRITIC_WIDE = [192, 128], [160, 64]
LAMBDA = 0.5  # how far a move's value is taken from the moves that followed, not from the critic
SIDE_TASKS = 0.01  # the weight of the outputs that do not choose the move
MAX_VALUE = 6  # in the units of `race.stakes`, which are tiny once a match is all but decided
RACE_RATE = 5  # times the layers' rate


class Learner:
    """It starts from random weights, or from the network of another table."""

    def __init__(self, rules: Rules, rng: np.random.Generator, start: Network | None) -> None:
        self.matches = Matches(rules, MATCHES)
        inputs, secrets = input_sizes(rules)
        sizes = [inputs, *HIDDEN, len(OUTPUT_SCALE)]
        layers = widened(start.layers, sizes, rng) if start else new_layers(sizes, rng)
        self.network = Network(layers, np.array([0.4, 0.0, 0.0]))
        self.critic = new_layers([inputs + secrets, *CRITIC_HIDDEN, 1], rng)
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    def widen(self, rng: np.random.Generator) -> None:
        """More units, for a longer run. Neither network's answers change."""
        self.network.layers = widened(self.network.layers, [0, *WIDE, 0], rng)
        self.critic = widened(self.critic, [0, *CRITIC_WIDE, 0], rng)
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    @property
    def layers(self) -> list[Floats]:
        return [*self.network.layers, *self.critic]

    def learn(self, rate: float, temperature: float, rng: np.random.Generator) -> float:
        """Plays a round of each match and takes one step. Returns the critic's squared error."""
        network = self.network
        turns, batch, winners = play_round(self.matches, network, temperature, rng)
        final = final_chance(network, batch, winners)

        later = final.copy()  # each round's estimated result for side 0, from the next choice on
        by_turn, critic_rows, surprises = [], [], []
        for turn in reversed(turns):
            *critic, outputs = activations(
                self.critic, np.hstack([turn.activations[0], turn.secrets])
            )
            values = outputs[:, 0]
            results = (for_side(later[turn.rounds], turn.side) - turn.middle) / turn.unit
            results = results.clip(-MAX_VALUE, MAX_VALUE)
            surprise = results - values[turn.chosen]
            expected = np.add.reduceat(turn.shares * values, turn.starts) + LAMBDA * surprise
            later[turn.rounds] = for_side(turn.middle + turn.unit * expected, turn.side)

            gains = batch.scores[[turn.side, 1 - turn.side]][:, turn.rounds] + turn.needs
            targets = {
                VALUE: results,
                WINS_ROUND: winners[turn.rounds] == turn.side,
                NET_POINTS: gains[0] - gains[1],
            }
            slope = _slope(turn, values, surprise, targets)
            by_turn.append(gradients(network.layers, turn.activations, slope))
            critic_rows.append([found.take(turn.chosen, axis=0) for found in critic])
            surprises.append(surprise)

        surprise = np.concatenate(surprises).astype(np.float32)
        stacked = [np.concatenate(parts) for parts in zip(*critic_rows, strict=True)]
        found = [np.sum(parts, axis=0) for parts in zip(*by_turn, strict=True)]
        found += gradients(self.critic, stacked, -surprise[:, None])
        for layer, optimiser, gradient in zip(self.layers, self.optimisers, found, strict=True):
            optimiser.step(layer, gradient / len(surprise), rate)
        self._fit_race(final, RACE_RATE * rate)
        self.matches.go_on(batch, winners)
        return float(np.mean(surprise**2))

    def _fit_race(self, final: np.ndarray, rate: float) -> None:
        """Part of a Newton step, from the chance before each round towards the chance after it."""
        needs, opens = self.matches.needs, np.where(self.matches.is_forced, 0, 1)
        terms, before = race.terms(needs, opens), race.chance(self.network.race, needs, opens)
        curvature = terms.T * (before * (1 - before)) @ terms + 1e-2 * np.eye(race.TERMS)
        self.network.race += rate * np.linalg.solve(curvature, terms.T @ (final - before))


def _slope(
    turn: Turn, values: Floats, surprise: np.ndarray, targets: dict[int, np.ndarray]
) -> Floats:
    """The gradient of squared errors in the network's outputs."""
    outputs = turn.activations[-1]
    slope = np.zeros_like(outputs)
    # Each move counts by its chance of being made. What the moves of a choice share is taken off.
    error = turn.shares * (outputs[:, ADVANTAGE] * OUTPUT_SCALE[ADVANTAGE] - values)
    error[turn.chosen] -= surprise
    slope[:, ADVANTAGE] = error - turn.shares * np.add.reduceat(error, turn.starts)[turn.choices]
    for output, target in targets.items():
        miss = outputs[turn.chosen, output] - target / OUTPUT_SCALE[output]
        slope[turn.chosen, output] = SIDE_TASKS * miss
    return slope


def input_sizes(rules: Rules) -> tuple[int, int]:
    """How many inputs the network has, and how many more the critic has."""
    view = Match.setup(rules.variant, [1] * rules.players, seed=0, teams=rules.teams).view(0)
    a_hand = len(TILES) + 7 + 2  # as `Candidates.hand_inputs` gives it
    return inputs_of(view).shape[1], a_hand * (rules.players - 1) + 2
