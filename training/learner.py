"""Actor-critic learning from batches of self-play.

The critic sees every hand, and values every legal move. The network sees only its own seat's, and
is fitted to the differences between those values, corrected by what the move made really led to.
"""

from typing import NamedTuple

import numpy as np

from dominoes_widget.bots.engine.batch import NOBODY, sides_of
from dominoes_widget.bots.engine.deals import Matches
from dominoes_widget.bots.engine.masks import Floats
from dominoes_widget.bots.match_equity import MatchEquity
from dominoes_widget.bots.network import layout
from dominoes_widget.bots.network.inputs import joined
from dominoes_widget.bots.network.layers import (
    ADVANTAGE,
    NET_POINTS,
    OUTPUT_SCALE,
    VALUE,
    WINS_ROUND,
    Model,
    activations,
    rules_name,
)
from dominoes_widget.game.rules import Rules

from .optimiser import Soap, gradients, new_layers, widened
from .selfplay import EndlessMatches, Turn, play_round

MATCHES = 512
LAMBDA = 0.5  # how far a move's value is taken from the moves that followed, not from the critic
AUXILIARY_WEIGHT = 0.01  # the weight of the outputs that do not choose the move
MAX_VALUE = 6  # in the units of `stakes`, which are tiny once a match is all but decided
EQUITY_RATE = 5  # the match equity's learning rate, as a multiple of the layers'

# The critic's inputs: the network's, each other seat's true hand, and how a rollout ends.
CRITIC_WIDTHS = {
    **layout.WIDTHS,
    **{f"{role} hand": 37 for role in layout.SEAT_ROLES},
    "rollout": 2,
}


class Units(NamedTuple):
    """The sizes of the hidden layers."""

    network: tuple[int, ...]
    critic: tuple[int, ...]


class Learner:
    """Trains one model on each of `games` in turn, from random weights or from those of `start`."""

    def __init__(
        self, games: list[Rules], units: Units, rng: np.random.Generator, start: Model | None
    ) -> None:
        self.matches = [
            EndlessMatches(rules, np.full((len(rules.sides), MATCHES), rules.default_target))
            for rules in games
        ]
        inputs, critic_inputs = (each.shape[1] - 1 for each in self._projections(games[0]))
        sizes = [inputs, *units.network, len(OUTPUT_SCALE)]
        layers = widened(start.layers, sizes, rng) if start else new_layers(sizes, rng)
        equities = {
            rules_name(rules): np.array([0.4, *[0.0] * len(rules.sides)]) for rules in games
        }
        if start:
            equities |= {
                name: start.equities[name].copy() for name in equities.keys() & start.equities
            }
        self.model = Model(layers, equities)
        self.critic = new_layers([critic_inputs, *units.critic, 1], rng)
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    def widen(self, units: Units, rng: np.random.Generator) -> None:
        """Adds hidden units, for a longer run. Neither the network nor the critic changes."""
        self.model.layers = widened(self.model.layers, [0, *units.network, 0], rng)
        self.critic = widened(self.critic, [0, *units.critic, 0], rng)
        self.optimisers = [Soap(layer.shape) for layer in self.layers]

    @property
    def layers(self) -> list[Floats]:
        return [*self.model.layers, *self.critic]

    def learn(
        self, rate: float, temperature: float, is_normalised: bool, rng: np.random.Generator
    ) -> float:
        """Plays a round of each match of the next game, and takes one gradient step.

        Returns the critic's squared error.
        """
        matches = self.matches.pop(0)
        self.matches.append(matches)
        projection, critic_projection = self._projections(matches.rules)
        network = self.model.at(matches.rules)
        critic_layers = [critic_projection @ self.critic[0], *self.critic[1:]]
        turns, batch, ends = play_round(matches, network, temperature, rng)
        final = network.equity.chances(batch.needs, ends.openers)
        winners = sides_of(matches.rules, ends.winners)

        later = final.copy()  # by side, each round's estimated result from the next choice on
        by_turn, critic_rows, td_errors = [], [], []
        for turn in reversed(turns):
            seen = joined([turn.activations[0], *turn.critic_inputs])
            *critic, outputs = activations(critic_layers, seen)
            values = outputs[:, 0]
            results = (later[turn.side, turn.rounds] - turn.middle) / turn.unit
            results = results.clip(-MAX_VALUE, MAX_VALUE)
            td_error = results - values[turn.chosen]
            expected = np.add.reduceat(turn.shares * values, turn.starts) + LAMBDA * td_error
            later[turn.side, turn.rounds] = chance = turn.middle + turn.unit * expected
            if len(later) == 2:  # with more sides, one's chance does not settle another's
                later[1 - turn.side, turn.rounds] = 1 - chance

            gains = turn.needs - batch.needs[:, turn.rounds]
            targets = {
                VALUE: results,
                WINS_ROUND: winners[turn.rounds] == turn.side,
                NET_POINTS: 2 * gains[turn.side] - gains.sum(axis=0),
            }
            slope = _output_gradient(turn, values, td_error, targets)
            by_turn.append(gradients(network.layers, turn.activations, slope))
            critic_rows.append([found.take(turn.chosen, axis=0) for found in critic])
            td_errors.append(td_error)

        td_error = np.concatenate(td_errors).astype(np.float32)
        stacked = [np.concatenate(parts) for parts in zip(*critic_rows, strict=True)]
        found = [np.sum(parts, axis=0) for parts in zip(*by_turn, strict=True)]
        first, *rest = gradients(critic_layers, stacked, -td_error[:, None])
        found = [projection.T @ found[0], *found[1:], critic_projection.T @ first, *rest]
        error = float(np.mean(td_error**2))
        divisor = len(td_error) * (error**0.5 if is_normalised else 1)
        for layer, optimiser, gradient in zip(self.layers, self.optimisers, found, strict=True):
            optimiser.step(layer, gradient / divisor, rate)
        # Each equity is fitted only in its own turns, so with many it takes longer steps.
        step = len(self.matches) ** 0.5 * _newton_step(network.equity, matches, final)
        self.model.equities[rules_name(matches.rules)] += EQUITY_RATE * rate * step
        matches.next_round(batch, ends.openers)
        return error

    def _projections(self, rules: Rules) -> list[Floats]:
        """Returns the matrices that fit the model's and the critic's first layers to these rules.

        For a model of a single game they change nothing.
        """
        blocks = layout.blocks(rules)
        hidden = [*(f"{role} hand" for role in layout.seat_roles(rules)), "rollout"]
        found = [
            layout.projection(rules, layout.WIDTHS, blocks),
            layout.projection(rules, CRITIC_WIDTHS, blocks + hidden),
        ]
        return found if len(self.matches) > 1 else [np.eye(len(p), dtype=np.float32) for p in found]


def _newton_step(equity: MatchEquity, matches: Matches, final: np.ndarray) -> np.ndarray:
    """Returns a step for the match equity's weights, which moves its chances before each round
    towards the chances after it."""
    openers = np.where(matches.is_forced, NOBODY, 0)
    before = equity.chances(matches.needs, openers)
    terms = equity.terms(matches.needs, openers)
    terms -= (before[..., None] * terms).sum(axis=0)
    curvature = np.einsum("sm,smi,smj", before, terms, terms) + 1e-2 * np.eye(len(equity.weights))
    return np.linalg.solve(curvature, np.einsum("sm,smi", final - before, terms))


def _output_gradient(
    turn: Turn, values: Floats, td_error: np.ndarray, targets: dict[int, np.ndarray]
) -> Floats:
    """Returns the gradient of the squared errors in the network's outputs."""
    outputs = turn.activations[-1]
    slope = np.zeros_like(outputs)
    # Each move counts by its chance of being made. What the moves of a choice share is taken off.
    error = turn.shares * (outputs[:, ADVANTAGE] * OUTPUT_SCALE[ADVANTAGE] - values)
    error[turn.chosen] -= td_error
    slope[:, ADVANTAGE] = error - turn.shares * np.add.reduceat(error, turn.starts)[turn.owners]
    for output, target in targets.items():
        miss = outputs[turn.chosen, output] - target / OUTPUT_SCALE[output]
        slope[turn.chosen, output] = AUXILIARY_WEIGHT * miss
    return slope
