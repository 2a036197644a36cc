"""The judge is never surer than its distinct deals and rollouts allow."""

import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from dominoes_widget import Match, Rules, View, analyse, solve
from dominoes_widget.bots.search import exact
from dominoes_widget.bots.search.evaluation import evaluate
from dominoes_widget.reviews import judge
from tests.bots.rule_sets import choices

for_both_levels = pytest.mark.parametrize("level", ["hard", "expert"])


@for_both_levels
def test_one_deal_played_out_many_times_proves_nothing(level, monkeypatch):
    monkeypatch.setattr(exact, "MAX_POSITIONS", 0)
    judge._evaluated.cache_clear()
    rules, wrong = Rules("jamaican", 2, hand_size=14), 0
    for seed in range(8):
        match = Match(rules, target=1, seed=seed)
        while sum(match.hand_sizes) > 20 or len({m.tile for m in match.legal_moves}) < 2:
            match.play(match.legal_moves[0])
        view, truth = match.view(match.turn), solve(match)["net_points"]
        frame = analyse(view, level=level, samples=200)
        assert frame["wins_match"].between(0.01, 0.99).all()
        wrong += truth[frame.index[0]] < truth.max()
        assert judge.graded(view, view.legal_moves[-1]).grade == "good"
    judge._evaluated.cache_clear()
    assert wrong  # so certainty would have been false


@for_both_levels
def test_a_count_of_thirty_does_not_overflow_the_opponent_model(level):
    rules = Rules("all-fives", spinner=True, round_score="one", finish="exactly")
    hand, moves = "6-4 6-3 6-0 5-0 4-1 2-0 0-0", "6-6 6-4@end 4-0 6-3 6-1 6-0@bottom 3-3"
    view = View.setup(rules, None, hand, moves, seat=1)
    with np.errstate(over="raise", invalid="raise", divide="raise"):
        found = [analyse(view, n, level=level).loc["0-0@end", "wins_round"] for n in range(4)]
    assert found == pytest.approx([0.62] * 4, abs=0.06)


@for_both_levels
def test_a_single_rollout_leaves_real_doubt(level):
    view = Match.setup("draw", ["6-6 5-5 6-5 4-4 5-4", 1], "1-0", scores=[0, 99], seed=1).view(0)
    assert min(evaluate(view, 1, random.Random(n), level)[0].wins_round for n in range(10)) >= 0.25


def test_a_networks_chance_is_no_surer_than_rollouts_near_the_end_of_a_match():
    checked = 0
    for seed in range(12):
        match = Match.setup("draw", [7, 7], scores=[96, 92], seed=seed)
        while not match.outcome:
            view = match.view(match.turn)
            if len(view.legal_moves) > 1 and view.boneyard_size:
                stated = evaluate(view, 1, None, "expert")[0]
                if not 0.02 < stated.wins_match < 0.98:
                    seen = analyse(view).loc[str(stated.move), "wins_match"]
                    assert seen == pytest.approx(stated.wins_match, abs=0.05)
                    checked += 1
            match.play(view.legal_moves[0])
    assert checked


def test_the_error_of_a_gap_is_its_spread_over_seeds():
    views = choices({"variant": "draw", "players": 3}, 1)
    view = next(v for v in views if v.legal_moves[0].tile != v.legal_moves[1].tile)
    view = replace(view, legal_moves=view.legal_moves[:2])
    runs = [evaluate(view, 200, random.Random(seed)) for seed in range(60)]
    by_move = [{each.move: each.wins_match for each in found} for found in runs]
    gaps = [found[view.legal_moves[0]] - found[view.legal_moves[1]] for found in by_move]
    assert all(best.error == 0 for best, _ in runs)
    assert np.mean([other.error for _, other in runs]) == pytest.approx(np.std(gaps), rel=0.3)


@pytest.mark.parametrize("config", [{"variant": "latin"}, {"variant": "block", "players": 4}])
def test_an_error_is_0_only_for_the_best_move_and_its_twin(config):
    for view in islice(choices(config, 1), 12):
        best, *others = evaluate(view, 200, None, "expert")
        assert best.error == 0
        for other in others:
            is_twin = view.rules.are_alike(view.board, best.move, other.move)
            if other.error == 0:
                assert is_twin or len(view.hand) == 1 == best.wins_match
                assert other.wins_match == best.wins_match


def test_where_the_network_alone_judges_nothing_was_sampled():
    view = Match.setup("block", ["6-3 5-3 5-1", 5], "6-4 4-3", seed=1).view(0)
    first, *others = analyse(view, level="expert")["error"]
    assert (first, list(np.isnan(others))) == (0, [True, True])
