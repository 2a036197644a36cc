import random
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from dominoes_widget import Match, bots
from dominoes_widget.bots.levels import SAMPLES
from dominoes_widget.bots.network.estimates import estimates
from dominoes_widget.bots.network.layers import WEIGHTS, Model, trained
from dominoes_widget.bots.search import exact
from dominoes_widget.bots.search.evaluation import evaluate, match_chance
from dominoes_widget.game.rules import read_rules
from tests.bots.rule_sets import TRAINED, choices, under_each_rule, under_rules, under_trained_rules

for_both_judges = pytest.mark.parametrize("level", ["hard", "expert"])


def test_the_weights_are_small_and_hold_only_numbers():
    files = list(WEIGHTS.iterdir())
    assert 0 < sum(file.stat().st_size for file in files) < 1_000_000
    for file in files:
        assert all(np.isfinite(layer).all() for layer in Model.load(file).layers)


def test_weights_that_would_run_code_are_refused(folder):
    np.savez(folder / "bad.npz", np.array([print], object), equity=np.zeros(3))
    with pytest.raises(ValueError, match="allow_pickle"):
        Model.load(folder / "bad.npz")


@under_each_rule
@pytest.mark.parametrize("target", [1, 60, 10_000])
def test_its_evaluations_are_chances_in_the_order_of_its_choice(config, target):
    for view in islice(choices(config, 4, target=target), 0, 10, 3):
        found = evaluate(view, SAMPLES, None, "expert")
        assert found[0].move == bots.expert(view)
        assert {each.move for each in found} == set(view.legal_moves)
        chances = [each.wins_match for each in found]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= each.wins_match <= 1 and 0 <= each.wins_round <= 1 for each in found)


@under_trained_rules
def test_by_hards_rollouts_the_network_gives_away_far_less_than_chance_would(config):
    ours, at_random = [], []
    views = (view for seed in range(30) for view in islice(choices(config, seed), 10))
    for view in islice((view for view in views if len(view.hand) > 1), 100):
        points = {each.move: each.net_points for each in evaluate(view, 300, None)}
        losses = np.array([max(points.values()) - points[move] for move in view.legal_moves])
        ours.append(losses[estimates(trained(view.rules), view)[0].argmax()])
        at_random.append(losses.mean())
    assert sum(ours) < 0.6 * sum(at_random)


@under_rules(TRAINED[::2])  # a network that leads, and one that helps with and without partners
def test_a_round_ends_as_it_expects_on_average(config):
    surprises = []
    for seed in range(60):
        match, rng = Match(**config, seed=seed), random.Random(seed)
        expected = []
        while not match.outcome:
            view, best = match.view(match.turn), None
            if len(view.legal_moves) > 1:
                best = evaluate(view, 20, rng, "expert")[0]
                expected.append((view.seat, best))
            match.play(best.move if best else view.legal_moves[0])
        winner = match.outcome.winner
        for seat, best in expected:
            chance = match_chance(view.rules, view.target, match.scores, seat, winner, "expert")
            won = winner in view.rules.side_of(seat)
            surprises.append((best.wins_match, chance, best.wins_round, won))
    said, came, said_round, came_round = np.array(surprises).T
    # Slopes near 1: it is neither too sure nor too shy.
    assert np.polyfit(said, came, 1)[0] == pytest.approx(1, abs=0.3)
    assert np.polyfit(said_round, came_round, 1)[0] == pytest.approx(1, abs=0.3)


@for_both_judges
@pytest.mark.parametrize("scores", [[0, 9990], [9990, 0]])
def test_an_estimate_is_never_a_certainty(scores, level):
    view = Match.setup("block", [7, 7], scores=scores, target=10_000, seed=1).view(0)
    for each in evaluate(view, 1, None, level):
        assert 0 < each.wins_match < 1
        assert 0 < each.wins_round < 1
    assert 0 < match_chance(view.rules, view.target, scores, 0, None, level) < 1


@for_both_judges
@pytest.mark.parametrize(
    ("variant", "scores", "chance"),
    [
        ("block", [97, 0], 1),  # the three lightest unseen tiles hold 3 pips
        ("block", [96, 0], 0.999),
        ("all-fives", [0, 150], 0),  # no bonus catches up
    ],
)
def test_going_out_is_certain_only_whatever_the_others_hold(variant, scores, chance, level):
    position = Match.setup(variant, ["6-1", 3], "6-5", seed=1).view(0)
    [found] = evaluate(replace(position, scores=tuple(scores)), 500, None, level)
    assert (found.wins_match, found.wins_round) == (chance, 1)


@for_both_judges
@pytest.mark.parametrize(("target", "is_sure"), [(9001, True), (10_000, False)])
def test_an_exact_endgame_is_certain_only_if_it_ends_the_match(target, is_sure, level):
    views = choices({"variant": "draw"}, 1, target=3000)
    view = next(v for v in views if not v.boneyard_size and sum(v.hand_sizes) < 8)
    best, *_ = evaluate(replace(view, scores=(9000, 9000), target=target), 10, None, level)
    assert best.is_exact
    assert (best.wins_match in (0, 1)) == is_sure


@pytest.mark.parametrize(
    "config", [{"variant": "all-fives"}, {"variant": "block", "players": 4, "teams": True}]
)
def test_where_rollouts_help_it_samples_only_some_choices(config):
    views = [view for view in islice(choices(config, 1), 40) if len(view.hand) > 3]
    one, other = ([evaluate(v, 20, random.Random(n), "expert") for v in views] for n in (1, 2))
    assert 0.1 < np.mean([a != b for a, b in zip(one, other, strict=True)]) < 0.8


def test_it_sees_the_block_that_wins():
    line = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6"
    view = Match.setup("block", ["6-0 6-1 1-1", 5], line, seed=0).view(0)
    assert str(bots.expert(view)) == "6-0@end"


@pytest.mark.parametrize("hands", [[1, 1], [14, 14], [20, 2], [2, 20, 1]])
@pytest.mark.parametrize("variant", ["draw", "block", "all-fives"])
@pytest.mark.parametrize("spinner", [False, True])
def test_it_plays_set_ups_unlike_any_deal(variant, hands, spinner, monkeypatch):
    monkeypatch.setattr(exact, "MAX_POSITIONS", 1000)
    scores = [0, 9000, 9999][: len(hands)]
    match = Match.setup(variant, hands, scores=scores, target=10_000, seed=1, spinner=spinner)
    while not match.outcome:
        found = evaluate(match.view(match.turn), 10, None, "expert")
        assert np.isfinite([(each.wins_match, each.net_points) for each in found]).all()
        match.play(found[0].move)


@under_each_rule
@for_both_judges
def test_the_sides_chances_add_up_and_are_exact_at_the_end(config, level):
    rules = read_rules(**config)
    seats = range(len(rules.sides))

    def chances(*scores, target=100):
        by_seat = [scores[seat % len(seats)] for seat in range(rules.players)]
        return [match_chance(rules, target, by_seat, seat, 1, level) for seat in seats]

    assert sum(chances(70, 20, 5, 0)) == pytest.approx(1)
    assert sum(chances(9990, 0, 0, 0, target=10_000)) == pytest.approx(1)
    assert min(chances(9990, 0, 0, 0, target=10_000)) > 0.0009
    assert max(chances(70, 20, 5, 0)) == chances(70, 20, 5, 0)[0] < 1
    assert chances(100, 120, 5, 0) == [seat == 1 for seat in seats]


@pytest.mark.parametrize("level", ["medium", "", None])
def test_only_a_level_that_judges_has_evaluations(level):
    with pytest.raises(ValueError, match="level must be 'hard' or 'expert', not"):
        evaluate(Match(seed=1).view(0), 10, None, level)
