"""`solve` on whole deals, and beside the `dominoes` package's search. Times are CPU times."""

import random
import time
from statistics import median

import dominoes

from dominoes_widget import Match, Rules, solve

from .measuring import SEED, Rows, cpu_seconds

DEALS, PEER_DEALS = 15, 7


def run() -> Rows:
    solve(Match.setup("latin", [1] * 4, seed=SEED))  # imports pandas, and builds the lookups
    for name, rules in ("partners", Rules("latin")), ("two players", Rules("block", hand_size=14)):
        hands = [rules.hand_size] * rules.players
        deals = DEALS if rules.teams else 5
        times = [cpu_seconds(solve, Match.setup(rules, hands, seed=SEED + n)) for n in range(deals)]
        measure = f"A whole deal for {name}, every first move valued, {deals} deals"
        yield measure, f"{median(times):.2f} s ({min(times):.2f}–{max(times):.2f})"

    random.seed(SEED)  # the peer has no other source
    ratios = sorted(_ratio_on_one_deal() for _ in range(PEER_DEALS))
    measure = f"The peer's time over ours, with partners after 6-6, {PEER_DEALS} deals"
    yield measure, f"{median(ratios):.0f} times ({ratios[0]:.0f}–{ratios[-1]:.0f})"


def _ratio_on_one_deal() -> float:
    """The peer counts all hands, as Puerto Rican does. It finds the best move's value alone."""
    game = dominoes.Game.new(starting_domino=dominoes.Domino(6, 6))
    hands = [[(tile.first, tile.second) for tile in hand] for hand in game.hands]
    match, sign = Match.setup("puerto-rican", hands, "6-6", game.turn), (-1) ** game.turn
    began = time.process_time()
    ours = solve(match)["net_points"].iloc[0]
    between = time.process_time()
    _, theirs = dominoes.search.alphabeta(game)
    if ours != sign * theirs:
        raise RuntimeError(f"The two searches disagree, {ours} to {sign * theirs}:\n{match}")
    return (time.process_time() - between) / (between - began)
