"""Partners and the spinner."""

import pickle
import random

import dominoes
import pytest

from dominoes_widget import IllegalMoveError, Match, Tile
from tests.playing import HOUSE_ROUNDS, VARIANTS, moments, played, state, texts


@pytest.mark.parametrize("case", HOUSE_ROUNDS.values(), ids=HOUSE_ROUNDS)
def test_known_rounds(case):
    match = played(case)
    assert (match.outcome.reason, match.outcome.winner) == (case["reason"], case["winner"])
    assert (list(match.scores), match.count) == (case["scores"], case["count"])
    assert match.open_ends == case["open_ends"]
    assert state(Match.from_json(match.to_json())) == state(pickle.loads(pickle.dumps(match)))


def test_partners_agree_with_the_dominoes_package():
    rng = random.Random(0)
    for seed in range(500):
        match = Match("block", 4, seed=seed, teams=True)
        peer = dominoes.Game.new(starting_player=match.turn)
        peer.hands = [dominoes.Hand(dominoes.Domino(*t) for t in hand) for hand in match.hands]
        peer.valid_moves = ((dominoes.Domino(6, 6), True),)
        while not match.outcome:
            move = rng.choice(match.legal_moves)
            if move.tile:  # the peer passes by itself, and gives one move for two like ends
                alike = match.ends is None or match.ends[0] == match.ends[1]
                ours = {(m.tile, alike or m.end == "start") for m in match.legal_moves}
                theirs = {(Tile(*tile), left) for tile, left in peer.valid_moves}
                assert (match.turn, ours) == (peer.turn, theirs)
                peer.make_move(dominoes.Domino(*move.tile), alike or move.end == "start")
                if alike and move.end == "end":
                    move = f"{move.tile}@start"
            match.play(move)
        winner, points = match.outcome.winner, peer.result.points
        if peer.result.won:
            assert winner == peer.result.player
        else:
            assert (None if winner is None else winner % 2) == (int(points < 0) if points else None)


@pytest.mark.parametrize("variant", VARIANTS)
def test_partners_share_a_score_and_the_lower_seat_wins_the_match(variant):
    for seed in range(10):
        for match in moments(Match(variant, 4, seed=seed, teams=True, spinner=seed % 2 == 1)):
            assert match.scores[:2] == match.scores[2:]
        assert match.winner == match.scores.index(max(match.scores))
        assert f"Seats {match.winner} and {match.winner + 2} win the match" in repr(match)


def test_the_spinners_arms_open_in_turn_and_count_once_they_have_a_tile():
    hands = ["4-4 4-1 2-2 0-0", "6-4 4-2 4-3 1-0"]
    match, counts = Match.setup("all-fives", hands, spinner=True), []
    refusals = {
        "6-4@start": ("4-2@top", "run on from both sides"),
        "4-2@top": ("4-2@bottom", "the top takes a tile first"),
    }
    for move in ["4-4", "6-4@start", "4-1@end", "4-2@top", "2-2@top"]:
        if move in refusals:
            with pytest.raises(IllegalMoveError, match=refusals[move][1]):
                match.play(refusals[move][0])
        match.play(move)
        counts.append(match.count)
    assert counts == [8, 14, 7, 9, 11]
    assert match.arms == {"top": ((4, 2), (2, 2)), "bottom": ()}
    assert (match.ends, match.history[3].open_ends) == ((6, 1), {"start": 6, "end": 1, "top": 4})
    assert "4-3@bottom" in texts(match.legal_moves)
    assert "4-2" not in match.view(0).unseen


@pytest.mark.parametrize("line", ["", "6-6 6-4"])
def test_without_a_spinner_there_is_no_top(line):
    with pytest.raises(IllegalMoveError, match="without a spinner"):
        Match.setup("draw", ["4-2", 3], line).play("4-2@top")


def test_a_set_up_with_side_arms_comes_back_from_a_save():
    arms = {"top": "2-4 2-2", "bottom": ["4-3"]}
    match = Match.setup("all-fives", ["3-1", 3], "6-6 6-4 4-4 4-1", spinner=True, arms=arms)
    assert (match.open_ends, match.count) == ({"start": 6, "end": 1, "top": 2, "bottom": 3}, 20)
    assert state(Match.from_json(match.to_json())) == state(match)
    named = Match.setup("draw", ["4-2", 3], "6-6 6-4 4-4 4-1", spinner="6-6")
    assert list(Match.from_json(named.to_json()).open_ends) == ["start", "end"]


@pytest.mark.parametrize(
    ("line", "options", "cause"),
    [
        ("6-6 6-4 4-4 4-1", {"spinner": True}, "Say which was laid first"),
        ("6-4 4-4 4-1", {"spinner": "6-4"}, "must be a double in the line"),
        ("6-4 4-4 4-1", {"arms": {"top": "4-2"}}, "Pass spinner=True"),
        ("6-4 4-4", {"spinner": True, "arms": {"top": "4-2"}}, "both its sides"),
        ("6-4 4-4 4-1", {"spinner": True, "arms": {"bottom": "4-2"}}, "top is played first"),
        ("6-4 4-4 4-1", {"spinner": True, "arms": {"top": "5-2"}}, "so it needs a 4"),
        ("6-4 4-4 4-1", {"spinner": True, "arms": {"left": "4-2"}}, "'top', 'bottom' or both"),
        ("", {"teams": True, "scores": [5, 0, 0, 0]}, "Partners share one score"),
    ],
)
def test_a_wrong_set_up_says_why(line, options, cause):
    with pytest.raises(ValueError, match=cause):
        Match.setup("draw", [2] * 4, line, **options)


@pytest.mark.parametrize("players", [2, 3])
def test_partners_need_four(players):
    with pytest.raises(ValueError, match=f"needs four players, two on each side, not {players}"):
        Match(players=players, teams=True)
