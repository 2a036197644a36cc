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

from .optimiser import Soap, gradients, new_layers
from .selfplay import Matches, final_chance, play_round

MATCHES = 512
HIDDEN, CRITIC_HIDDEN = [128, 96], [96, 48]
LAMBDA = 0.5  # how far a move's value is taken from the moves that followed, not from the critic
SIDE_TASKS = 0.01  # the weight of the outputs that do not choose the move
MAX_VALUE = 6


class Learner:
    """With a `start`, the network begins as that one, and any further inputs begin unused."""

    def __init__(self, rules: Rules, rng: np.random.Generator, start: Network | None) -> None:
        self.matches = Matches(rules, MATCHES)
        inputs, secrets = input_sizes(rules)
        layers = new_layers([inputs, *HIDDEN, len(OUTPUT_SCALE)], rng)
        if start:
            first, *rest = start.layers
            layers = [np.insert(first, [-1] * (inputs + 1 - len(first)), 0, axis=0), *rest]
        self.network = Network(layers, np.array([0.4, 0.0, 0.0]))
        self.critic = new_layers([inputs + secrets, *CRITIC_HIDDEN, 1], rng)
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    @property
    def layers(self) -> list[Floats]:
        return [*self.network.layers, *self.critic]

    def learn(self, rate: float, temperature: float, rng: np.random.Generator) -> float:
        """Plays a round of each match and takes one step. Returns the critic's squared error."""
        network, matches = self.network, self.matches
        turns, batch, winners = play_round(matches, network, temperature, rng)
        final = final_chance(network, batch, winners)

        later = final.copy()  # each round's estimated result for side 0, from the next choice on
        slopes, seen, surprises = [], [], []
        for turn in reversed(turns):
            choice = np.repeat(
                np.arange(len(turn.starts)), np.diff([*turn.starts, len(turn.shares)])
            )
            critic = activations(self.critic, np.hstack([turn.activations[0], turn.secrets]))
            values = critic[-1][:, 0]
            ours = 1 - later[turn.rounds] if turn.side else later[turn.rounds]
            result = ((ours - turn.middle) / turn.unit).clip(-MAX_VALUE, MAX_VALUE)
            surprise = result - values[turn.chosen]
            expected = np.add.reduceat(turn.shares * values, turn.starts)
            ours = turn.middle + turn.unit * (expected + LAMBDA * surprise)
            later[turn.rounds] = 1 - ours if turn.side else ours

            outputs = turn.activations[-1]
            slope = np.zeros_like(outputs)
            error = turn.shares * (outputs[:, ADVANTAGE] * OUTPUT_SCALE[ADVANTAGE] - values)
            error[turn.chosen] -= surprise
            slope[:, ADVANTAGE] = error - turn.shares * np.add.reduceat(error, turn.starts)[choice]
            gains = batch.scores[[turn.side, 1 - turn.side]][:, turn.rounds] + turn.needs
            for output, target in (
                (VALUE, result),
                (WINS_ROUND, winners[turn.rounds] == turn.side),
                (NET_POINTS, gains[0] - gains[1]),
            ):
                miss = outputs[turn.chosen, output] - target / OUTPUT_SCALE[output]
                slope[turn.chosen, output] = SIDE_TASKS * miss
            slopes.append(gradients(network.layers, turn.activations, slope))
            seen.append([found.take(turn.chosen, axis=0) for found in critic[:-1]])
            surprises.append(surprise)

        surprise = np.concatenate(surprises).astype(np.float32)
        stacked = [np.concatenate(parts) for parts in zip(*seen, strict=True)]
        found = [sum(parts) for parts in zip(*slopes, strict=True)]
        found += gradients(self.critic, stacked, -surprise[:, None])
        for layer, optimiser, gradient in zip(self.layers, self.optimisers, found, strict=True):
            optimiser.step(layer, gradient / len(surprise), rate)

        terms = race.terms(matches.needs, np.where(matches.is_forced, 0, 1))
        before = race.chance(network.race, matches.needs, np.where(matches.is_forced, 0, 1))
        curvature = terms.T * (before * (1 - before)) @ terms + 1e-2 * np.eye(race.TERMS)
        network.race += 5 * rate * np.linalg.solve(curvature, terms.T @ (final - before))
        matches.go_on(batch, winners)
        return float(np.mean(surprise**2))


def input_sizes(rules: Rules) -> tuple[int, int]:
    """How many inputs the network has, and how many more the critic has."""
    view = Match.setup(rules.variant, [1] * rules.players, seed=0, teams=rules.teams).view(0)
    a_hand = len(TILES) + 7 + 2  # as `Candidates.hand_inputs` gives it
    return inputs_of(view).shape[1], a_hand * (rules.players - 1) + 2
