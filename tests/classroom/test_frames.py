import pandas as pd

from dominoes_widget import Match
from tests.playing import ROUNDS, at_every_table, finished, moments, played


@at_every_table
def test_a_row_a_move_and_the_points_add_up_to_the_scores(variant, players):
    for seed in range(4):
        match = finished(variant, players, seed=seed)
        frame, rounds = match.to_frame(), match.rounds_frame()
        assert list(frame["action"]) == [event.action for event in match.history]
        assert tuple(frame.groupby("seat")["points"].sum()) == match.scores
        assert tuple(frame.groupby("seat")["score"].last()) == match.scores
        assert list(frame.groupby("round")["bonus"].sum()) == list(rounds["bonus"])
        assert tuple(rounds.filter(like="score_").iloc[-1]) == match.scores


def test_points_add_up_from_a_position_with_scores():
    start = Match.setup("block", ["6-1 5-5", "2-0", "4-4"], "6-3", scores=[5, 0, 7], seed=1)
    for match in moments(start):
        points = match.to_frame().groupby("seat")["points"].sum()
        assert tuple(points.reindex(range(3), fill_value=0)) == match.scores


def test_dtypes_are_proper_from_the_first_row_on():
    empty, full = Match().to_frame(), finished(seed=1).to_frame()
    assert empty.empty
    assert empty.dtypes.equals(full.dtypes)
    assert not any(dtype == "object" for dtype in full.dtypes)
    assert set(full["action"].cat.categories) == {"play", "draw", "pass"}


def test_others_draws_are_hidden_while_the_round_is_on():
    case = ROUNDS["the longest line"]

    def drawn(match, **reveal):
        return match.to_frame(**reveal).query("action == 'draw'").groupby("seat")["tile"].count()

    on = played(case, -2)
    assert drawn(on)[1] == 0 < drawn(on)[0]
    assert drawn(on, reveal=True).sum() == drawn(played(case)).sum() == 14
    assert pd.isna(on.rounds_frame().loc[0, "pips_1"])
