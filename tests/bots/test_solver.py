"""`solve`, and the levels where nothing is hidden."""

from itertools import islice

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from dominoes_widget import IllegalMoveError, Match, Rules, analyse, bots, review, solve
from dominoes_widget.bots.search.solver import Solver
from dominoes_widget.reviews import solve as solving
from tests.playing import any_rules, moments, short_target

ONLY_ONE_WINS = (
    Rules("jamaican", 2, hand_size=14),
    ["5-5 1-0 3-1 6-4 0-0 5-2 5-1", "5-0 4-4 6-1 4-1 1-1 2-1 5-4"],
    "3-6 6-5 5-3 3-2 2-6 6-6 6-0 0-2 2-2 2-4 4-3 3-3 3-0 0-4",
)


def lead(position, seat):
    return position.scores[seat] - position.scores[(seat + 1) % position.players]


def minimax(position, seat, worth=lead):
    if position.outcome:
        return worth(position, seat)
    values = [minimax(position.after(move), seat, worth) for move in position.legal_moves]
    return max(values) if position.turn % 2 == seat % 2 else min(values)


def match_first(position, seat):
    winner = position.rules.match_winner(position.scores, position.target)
    return (0 if winner is None else 1 if winner == seat % 2 else -1), lead(position, seat)


def small_position(rules, seed):
    """One with a choice and few enough tiles for minimax, if a random match has one."""
    match = Match(rules, target=short_target(rules), seed=seed)
    positions = [
        now.position
        for now in islice(moments(match, seed), 150)
        if len(now.legal_moves) > 1
        and sum(now.hand_sizes) + rules.draws * len(now.boneyard) <= 10 - 2 * rules.spinner
    ]
    assume(positions)
    return max(positions, key=lambda each: (len(each.boneyard), sum(each.hand_sizes)))


two_sided = any_rules.filter(lambda rules: len(rules.sides) == 2)


@settings(max_examples=60)
@given(two_sided, st.integers(0, 1000))
def test_it_agrees_with_plain_minimax_and_its_lines_bear_that_out(rules, seed):
    position = small_position(rules, seed)
    seat, frame = position.turn, solve(position)
    assert frame["net_points"].to_dict() == {
        str(move): minimax(position.after(move), seat) - lead(position, seat)
        for move in position.legal_moves
    }
    assert frame["net_points"].is_monotonic_decreasing
    for first, (net_points, moves) in frame.iterrows():
        end = position
        for move in (first, *moves.split()):
            end = end.after(move)
        assert end.outcome
        assert lead(end, seat) - lead(position, seat) == net_points

    solver = Solver(position, 10**6, for_match=True)
    for move in position.legal_moves:
        _, end = solver.best_line(position, move)
        assert match_first(end, seat) == minimax(position.after(move), seat, match_first)


@pytest.mark.parametrize("variant", ["draw", "all-fives"])
def test_it_knows_the_order_of_the_boneyard(variant):
    checked = 0
    for now in islice(moments(Match(variant, target=3000, seed=1)), 500):
        if len(now.legal_moves) > 1 and 0 < len(now.boneyard) <= 12 - sum(now.hand_sizes):
            position, checked = now.position, checked + 1
            best = solve(position)["net_points"].iloc[0]
            assert best == minimax(position, now.turn) - lead(position, now.turn)
    assert checked > 2


def test_the_one_move_that_wins_is_played_and_graded_good():
    match = Match.setup(*ONLY_ONE_WINS, scores=(5, 5))
    view = match.view(0)
    assert solve(match)["net_points"].to_dict() == {"6-4@end": 1, "3-1@start": -1}
    for level in "hard", "expert":
        assert str(getattr(bots, level)(view)) == "6-4@end"
        frame = analyse(view, level=level)
        assert frame[["wins_match", "error"]].to_numpy().tolist() == [[1, 0], [0, 0]]
    match.play("6-4")
    assert list(review(match).to_frame()["grade"]) == ["good"]


def test_the_levels_solve_a_round_of_twenty_tiles():
    match = Match(Rules("block", hand_size=14), seed=3)
    while sum(match.hand_sizes) > 20 or len(match.legal_moves) < 3:
        match.play(match.legal_moves[0])
    assert sum(match.hand_sizes) > 14
    found = analyse(match.view(match.turn))
    assert found["net_points"].to_dict() == solve(match)["net_points"].to_dict()


def test_partners_are_solved_once_passes_have_placed_every_tile():
    rules, solved = Rules("latin"), 0
    for now in islice(moments(Match(rules, target=2000, seed=2)), 1500):
        if len(now.legal_moves) > 1 and sum(now.hand_sizes) < 9:
            frame = analyse(now.view(now.turn), samples=20)
            if frame["error"].isna().any():
                solved += 1
                assert frame["net_points"].to_dict() == solve(now)["net_points"].to_dict()
                assert frame["wins_round"].between(0, 1, inclusive="neither").all()
    assert solved


def test_past_its_limit_it_says_so(monkeypatch):
    monkeypatch.setattr(solving, "MAX_POSITIONS", 1000)
    with pytest.raises(ValueError, match="more than 1,000 positions"):
        solve(Match("latin", seed=1))


@pytest.mark.parametrize(
    ("given", "error", "words"),
    [
        (Match("block", 3, seed=1), ValueError, "two sides"),
        (Match(seed=1).view(0), ValueError, "a View has one hand"),
        ("6-6", ValueError, "a Position or a Match, not '6-6'"),
        (Match.setup("block", ["1-1", "2-2"], "6-6"), IllegalMoveError, "the round is over"),
    ],
)
def test_what_cannot_be_solved_is_named(given, error, words):
    with pytest.raises(error, match=words):
        solve(given)
