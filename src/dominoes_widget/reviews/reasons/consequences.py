"""Playing two moves out on the same deals, and counting what follows each."""

from typing import NamedTuple

import numpy as np

from ...bots.engine.batch import BLOCKED, OUT, Turn, decided, sides_of
from ...bots.engine.deals import hands_placed
from ...bots.engine.masks import Ints, tiles_held
from ...bots.network.choosing import NetworkPlayer
from ...bots.network.layers import Network
from ...bots.policies.playing import turn_taker
from ...bots.search.opponent_model import likelihoods
from ...bots.search.rollouts import (
    NET_POINTS,
    WINS_MATCH,
    Deals,
    all_missed_numbers,
    batch_for,
    draw_orders,
    policies_for,
    results_of,
)
from ...bots.search.settings import search_settings
from ...game.moves import Move
from ...game.view import View
from ...inference.placements import placements_for
from ..judge import JUDGE

DEALS = 2000  # which puts a share within about two percentage points


class Consequences(NamedTuple):
    """What followed two moves. The last two axes of an array are the move and the deal.

    Every deal that fits the view is as likely as any other, as in `odds`, so that a plain mean
    agrees with the odds that the player can see. The judge also reads the other seats' choices,
    and `weights` has the likelihood that it gives each deal. "Won" is for the mover's side.
    """

    weights: np.ndarray
    wins_match: np.ndarray
    net_points: np.ndarray
    has_won: np.ndarray
    has_won_match: np.ndarray
    has_lost_match: np.ndarray
    is_out: np.ndarray  # somebody went out
    is_blocked: np.ndarray
    is_blocked_at_once: np.ndarray  # no further tile was laid
    # These have a first axis for the seat.
    hands_before: Ints
    hands_left: Ints
    pips_left: Ints
    is_stuck_next: np.ndarray  # no tile fitted at its next turn
    times_stuck: Ints
    points_later: Ints  # scored by laying tiles, after the move

    def loss_from(self, harm: np.ndarray) -> float:
        """Returns how much of the first move's loss in match chance a consequence accounts for.

        `harm` is how much of it there is, by move and deal. The loss on each deal is regressed on
        the first move's extra harm there, and the slope is applied to the mean extra harm.
        """
        extra, loss = np.subtract(*harm, dtype=float), self.wins_match[1] - self.wins_match[0]
        mean, square, product = (self.weights @ each for each in (extra, extra**2, extra * loss))
        return float(mean * product / square) if mean > 0 else 0.0


def consequences(
    view: View, first: Move, second: Move, seed: int = 0, network: Network | None = None
) -> Consequences:
    """Plays both moves out on deals made from the view alone, by rules of thumb or a network."""
    settings, rng = search_settings(JUDGE, view.rules), np.random.default_rng(seed)
    [placements] = placements_for(view)
    placed = placements.sample(DEALS, rng)
    weights = likelihoods(view, placements, placed, settings.sampling.kinds)
    hands = hands_placed(view, placements, placed)
    deals = Deals(hands, draw_orders(view, DEALS, rng), np.arange(DEALS))

    batch, steps = batch_for(view, (first, second), deals)
    if network:
        take_turn: Turn = NetworkPlayer(network, view, batch, steps).take_turn
    else:
        batch.lay(view.seat, steps)
        take_turn = turn_taker(batch, policies_for(view, settings), all_missed_numbers(view))
    hands_before, unplayed = batch.hands.copy(), tiles_held(batch.unplayed())
    is_stuck_next, times_stuck, points_later = np.zeros((3, *batch.hands.shape), np.int64)
    turns = 0
    while len(live := batch.unfinished()):
        turns += 1
        seat = (view.seat + turns) % view.players
        times_stuck[seat, live] += batch.missed(seat)[live] != 0
        if turns <= view.players:
            is_stuck_next[seat] = times_stuck[seat]
        points_later[seat] += batch.needs_of(seat)
        take_turn(batch, seat)
        points_later[seat] -= batch.needs_of(seat)

    endings, side = batch.count(view.opener), view.seat % len(view.sides)
    results = results_of(view, batch, endings, settings.equity)
    (is_over, leaders), is_blocked = decided(batch.needs), endings.reasons == BLOCKED
    by_round = (
        results[WINS_MATCH],
        results[NET_POINTS],
        sides_of(view.rules, endings.winners) == side,
        is_over & leaders[side],
        is_over & ~leaders[side],
        endings.reasons == OUT,
        is_blocked,
        is_blocked & (tiles_held(batch.unplayed()) == unplayed),
        hands_before,
        batch.hands,
        endings.pips,
        is_stuck_next.astype(bool),
        times_stuck,
        points_later,
    )
    by_move = (each.reshape(*each.shape[:-1], 2, DEALS) for each in by_round)
    return Consequences(weights / weights.sum(), *by_move)
