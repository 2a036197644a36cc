import random
from dataclasses import replace

import numpy as np
import pytest

from dominoes_widget import Match, bots
from dominoes_widget.bots.levels import EXPERT_TABLES, SAMPLES
from dominoes_widget.bots.network.layers import WEIGHTS, Network, trained
from dominoes_widget.bots.search import match_chance, prospects
from dominoes_widget.game.rules import read_rules
from tests.bots.tables import TABLES, matches_won, table_id, under_all_rules
from tests.playing import moments

NAMES = ["draw-2", "block-2", "block-4-teams", "all-fives-2"]
with_a_network = pytest.mark.parametrize(
    "table", [table for table in TABLES if table_id(table) in NAMES], ids=table_id
)


def choices(table, seed, **settings):
    for match in moments(Match(**table, seed=seed, **settings)):
        if len(match.legal_moves) > 1:
            yield match.view(match.turn)


def quick_expert(view, rng):
    return (
        prospects(view, 100, rng, "expert")[0].move if view.legal_moves[1:] else view.legal_moves[0]
    )


def test_the_weights_are_small_and_hold_only_numbers():
    files = list(WEIGHTS.iterdir())
    assert len(files) == len(NAMES)
    assert sum(file.stat().st_size for file in files) < 1_000_000
    for file in files:
        assert all(np.isfinite(layer).all() for layer in Network.load(file).layers)


def test_weights_that_would_run_code_are_refused(folder):
    np.savez(folder / "bad.npz", np.array([print], object), race=np.zeros(3))
    with pytest.raises(ValueError, match="allow_pickle"):
        Network.load(folder / "bad.npz")


@under_all_rules
def test_it_is_hard_at_just_the_tables_without_a_network(table):
    has_network = table_id(table) in NAMES
    rules = read_rules(**table)
    assert bool(trained(rules)) == (rules in EXPERT_TABLES) == has_network
    view = next(choices(table, 2))
    ours, hards = (prospects(view, 50, random.Random(3), level) for level in ("expert", "hard"))
    assert (ours != hards) == has_network


@with_a_network
@pytest.mark.parametrize("target", [1, 60, 10_000])
def test_its_prospects_are_chances_in_the_order_of_its_choice(table, target):
    for view, _ in zip(choices(table, 4, target=target), range(20), strict=False):
        found = prospects(view, SAMPLES, None, "expert")
        assert found[0].move == bots.expert(view)
        assert {each.move for each in found} == set(view.legal_moves)
        chances = [each.wins_match for each in found]
        assert chances == sorted(chances, reverse=True)
        assert all(0 <= each.wins_match <= 1 and 0 <= each.wins_round <= 1 for each in found)


@with_a_network
def test_it_beats_medium(table):
    assert matches_won(quick_expert, "medium", 8, **table) >= 10


@with_a_network
def test_a_round_ends_as_it_expects_on_average(table):
    surprises = []
    for seed in range(100):
        match, rng = Match(**table, seed=seed), random.Random(seed)
        expected = []
        while not match.outcome:
            view, best = match.view(match.turn), None
            if len(view.legal_moves) > 1:
                best = prospects(view, 20, rng, "expert")[0]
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


@pytest.mark.parametrize("scores", [[0, 900], [900, 0]])
def test_an_estimate_is_never_a_certainty(scores):
    view = Match.setup("block", [7, 7], scores=scores, target=1000, seed=1).view(0)
    assert all(0 < each.wins_match < 1 for each in prospects(view, 1, None, "expert"))


@pytest.mark.parametrize(
    "table", [{"variant": "all-fives"}, {"variant": "block", "players": 4, "teams": True}]
)
def test_where_playouts_help_it_samples_only_some_choices(table):
    views = choices(table, 1)
    views = [view for view, _ in zip(views, range(40), strict=False) if len(view.hand) > 3]
    one, other = ([prospects(v, 20, random.Random(n), "expert") for v in views] for n in (1, 2))
    assert 0.1 < np.mean([a != b for a, b in zip(one, other, strict=True)]) < 0.8


def test_it_sees_the_block_that_wins():
    line = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6"
    view = Match.setup("block", ["6-0 6-1 1-1", 5], line, seed=0).view(0)
    assert str(bots.expert(view)) == "6-0@end"


@pytest.mark.parametrize("hands", [[1, 1], [14, 14], [20, 2], [2, 20]])
@pytest.mark.parametrize("variant", ["draw", "block", "all-fives"])
def test_it_plays_set_ups_unlike_any_deal(variant, hands):
    match = Match.setup(variant, hands, scores=[0, 9000], target=10_000, seed=1)
    while not match.outcome:
        found = prospects(match.view(match.turn), 10, None, "expert")
        assert np.isfinite([(each.wins_match, each.net_points) for each in found]).all()
        match.play(found[0].move)


@under_all_rules
@pytest.mark.parametrize("level", ["hard", "expert"])
def test_the_sides_chances_add_up_and_are_exact_at_the_end(table, level):
    rules = read_rules(**table)
    seats = range(len(rules.sides))

    def chances(*scores):
        by_seat = [scores[seat % len(seats)] for seat in range(rules.players)]
        return [match_chance(rules, 100, by_seat, seat, 1, level) for seat in seats]

    assert sum(chances(70, 20, 5, 0)) == pytest.approx(1)
    assert max(chances(70, 20, 5, 0)) == chances(70, 20, 5, 0)[0] < 1
    assert chances(100, 120, 5, 0) == [seat == 1 for seat in seats]


def test_the_error_of_a_gap_is_its_spread_over_seeds():
    view = next(choices({"variant": "draw", "players": 3}, 1))
    view = replace(view, legal_moves=view.legal_moves[:2])
    runs = [prospects(view, 200, random.Random(seed)) for seed in range(60)]
    by_move = [{each.move: each.wins_match for each in found} for found in runs]
    gaps = [found[view.legal_moves[0]] - found[view.legal_moves[1]] for found in by_move]
    assert all(best.error == 0 for best, _ in runs)
    assert np.mean([other.error for _, other in runs]) == pytest.approx(np.std(gaps), rel=0.3)


@pytest.mark.parametrize("level", ["medium", "", None])
def test_only_a_level_that_judges_has_prospects(level):
    with pytest.raises(ValueError, match="level must be 'hard' or 'expert', not"):
        prospects(Match(seed=1).view(0), 10, None, level)
