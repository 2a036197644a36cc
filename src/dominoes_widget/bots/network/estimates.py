"""What a network expects of each legal move of a view."""

import numpy as np

from ...game.rules import Rules
from ...game.view import View
from ..engine.masks import Ints, tile_mask
from ..engine.transitions import transitions_for
from ..match_equity import MatchEquity, points_per_round
from .clues import clues_of
from .inputs import Candidates
from .layers import ADVANTAGE, NET_POINTS, VALUE, WINS_ROUND, Network

LEAST_CHANCE = 0.001
_SWING = 7.5  # about what a round is worth where the networks were trained, for each side


def inputs_of(view: View, needs: Ints) -> np.ndarray:
    """Returns the network's inputs for each legal move, all of which must lay a tile."""
    steps = np.array(transitions_for(view.rules).steps(view.board, view.legal_moves))
    hands, rounds = np.array([tile_mask(view.hand)]), np.zeros_like(steps)
    return Candidates(clues_of(view), view.seat, hands, needs, rounds, steps).inputs()


def estimates(network: Network, view: View) -> tuple[np.ndarray, ...]:
    """Returns each move's advantage, chances to win the match and the round, and net points."""
    outputs = network(inputs_of(view, needs_of(view))).astype(float)
    advantages = outputs[:, ADVANTAGE]
    best = advantages.argmax()
    middle, unit = stakes(network.equity, needs_of(view))
    chance = clipped(middle + unit * outputs[best, VALUE])
    wins_match = clipped(chance + unit * (advantages - advantages[best]))
    return advantages, wins_match, clipped(outputs[:, WINS_ROUND]), outputs[:, NET_POINTS]


def borrowed(network: Network, view: View, equity: MatchEquity) -> np.ndarray:
    """Returns each move's match chance less the best move's, by a network for similar rules."""
    needs = needs_as_trained(network, view.rules, needs_of(view))
    advantages = network(inputs_of(view, needs))[:, ADVANTAGE].astype(float)
    gaps: np.ndarray = advantage_unit(network, view, equity) * (advantages - advantages.max())
    return gaps


def advantage_unit(network: Network, view: View, equity: MatchEquity) -> float:
    """Returns the match chance that an advantage of 1 stands for at the view's scores."""
    return float(stakes(equity, needs_of(view), _scale(network, view.rules))[1].item())


def needs_as_trained(network: Network, rules: Rules, needs: Ints) -> Ints:
    """Converts the sides' needs to the scoring that the network was trained on.

    Each side stays as many usual rounds from the target. Where pips score nothing, the network is
    told that any win ends the match, so that it plays for the round.
    """
    if not rules.pips_score:
        return np.ones_like(needs)
    scaled: Ints = np.ceil(needs / _scale(network, rules)).astype(np.int64)
    return scaled


def _scale(network: Network, rules: Rules) -> float:
    """Returns what a round is worth under these rules, as a ratio to one under the network's."""
    return (
        1 if rules == network.rules else points_per_round(rules) / points_per_round(network.rules)
    )


def stakes(equity: MatchEquity, needs: Ints, scale: float = 1) -> tuple[np.ndarray, np.ndarray]:
    """Returns the origin and the unit of a network's values, as chances to win the match.

    The origin is the first side's mean chance after a usual round, and the unit is half of what
    winning that round adds. Measuring values so lets one network serve at any score.
    """
    # In All Fives a side may pass the target during a round, and can still be overtaken.
    needs, sides = needs + (1 - needs.min(axis=0)).clip(min=0), len(needs)
    swings = max(int(_SWING * sides * scale), 1) * np.eye(sides, dtype=np.int64)[..., None]
    after = equity.chances(needs[:, None] - swings, np.arange(sides)[:, None])[0]
    return after.mean(axis=0), np.maximum((after[0] - after[1:].mean(axis=0)) / 2, 1e-4)


def clipped(estimate: np.ndarray) -> np.ndarray:
    """Returns an estimated chance, kept short of 0 and 1, which stand for proof."""
    return estimate.clip(LEAST_CHANCE, 1 - LEAST_CHANCE)


def needs_of(view: View) -> Ints:
    """Returns the points that each side needs, as one column, from the view's own side on."""
    return np.roll(view.needs, -view.seat)[: len(view.sides), None]
