"""The network as a player in a batch, and as a model of the other seats."""

from itertools import islice

import numpy as np
import pytest

from dominoes_widget import TILES, Match, Rules
from dominoes_widget.bots.engine.masks import tile_mask
from dominoes_widget.bots.network.estimates import borrowed
from dominoes_widget.bots.search.evaluation import evaluate
from dominoes_widget.bots.search.opponent_model import ALL_KINDS, likelihoods
from dominoes_widget.bots.search.rollouts import NET_POINTS, Deals, roll_out_by_network
from dominoes_widget.bots.search.settings import search_settings
from dominoes_widget.inference.placements import placements_for
from tests.bots.rule_sets import choices


def networks_move(match):
    view = match.view(match.turn)
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    settings = search_settings("expert", view.rules)
    return view.legal_moves[borrowed(settings.network, view, settings.equity).argmax()]


def after_ten_moves(rules, seed):
    match = Match(rules, seed=seed)
    while not match.outcome and (len(match.history) < 10 or len(match.legal_moves) < 2):
        match.play(networks_move(match))
    return match


@pytest.mark.parametrize("rules", [Rules("latin"), Rules("jamaican", spinner=True)], ids=["a", "b"])
def test_a_rollout_ends_as_the_round_does_if_each_seat_asks_the_network(rules):
    settings, agreed = search_settings("expert", rules), []
    for seed in range(6):
        match = after_ten_moves(rules, seed)
        view, seat = match.view(match.turn), match.turn
        hands = np.array([[tile_mask(hand)] * 2 for hand in match.hands])
        deals = Deals(hands, np.zeros((1, 1), np.int64), np.arange(2))
        results = roll_out_by_network(view, deals, settings.network, settings.equity)
        for move, net_points in zip(view.legal_moves, results[NET_POINTS], strict=True):
            played = match.copy()
            played.play(move)
            while not played.outcome:
                played.play(networks_move(played))
            agreed.append(list(net_points) == [played.scores[seat] - played.scores[seat - 1]] * 2)
    assert all(agreed)


def test_the_network_reads_its_own_kind_better_than_the_rules_of_thumb_do():
    rules, held = Rules("latin"), {"with": [], "without": []}
    network = search_settings("expert", rules).network
    for seed in range(12):
        match = after_ten_moves(rules, seed)
        view = match.view(match.turn)
        [placements] = placements_for(view)
        placed = placements.sample(500, np.random.default_rng(0))
        right = sum(
            placements.held(placed, seat, 99)[TILES.index(tile)].astype(int)
            for seat, hand in enumerate(match.hands)
            for tile in hand
        )
        for name, model in ("with", network), ("without", None):
            weights = likelihoods(view, placements, placed, ALL_KINDS, model)
            held[name].append(np.average(right, weights=weights))
    assert sum(held["with"]) > sum(held["without"])


def test_only_late_and_close_decisions_with_partners_get_them():
    def slow(config):
        views = islice(choices(config, 1), 25)
        return [len(v.history) for v in views if evaluate(v, 100, None, "expert")[0].is_slow]

    assert min(slow({"variant": "latin"})) >= 9
    assert not slow({"variant": "latin", "teams": False})
