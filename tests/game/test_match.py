import dataclasses
import pickle
import random
import re
import subprocess
import sys
from itertools import chain, pairwise

import dominoes
import pytest

from dominoes_widget import IllegalMoveError, Match, Tile, autoplay
from dominoes_widget.game.seats import PERSON, Seat
from dominoes_widget.match import match_of, record_of
from tests.playing import ROUNDS, SET, moments, played, state, texts, under_every_game


@under_every_game
def test_what_holds_at_every_moment(variant, players):
    for seed in range(12):
        for match in moments(Match(variant, players, seed=seed), seed):
            assert sorted(chain(*match.hands, match.boneyard, map(Tile, match.line))) == SET
            assert all(a[1] == b[0] for a, b in pairwise(match.line))
            assert bool(match.legal_moves) == (match.turn is not None) == (match.outcome is None)
        assert match.scores[match.winner] == max(match.scores) >= match.target


@under_every_game
def test_undo_and_saves_lead_back_to_every_moment(variant, players):
    before_moves = []
    for match in moments(Match(variant, players, target=60, seed=1)):
        assert state(Match.from_json(match.to_json())) == state(match)
        before_moves += [state(match)] if match.legal_moves else []
    for expected in reversed(before_moves):
        match.undo()
        assert state(match) == expected
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        match.undo()


def test_legal_moves_agree_with_the_dominoes_package():
    random.seed(0)
    for _ in range(300):
        theirs = dominoes.Game.new(starting_player=0)
        ours = Match.setup("block", [[tuple(tile) for tile in hand] for hand in theirs.hands])
        while theirs.result is None:
            while texts(ours.legal_moves) == ["pass"]:  # they skip a seat that cannot play
                ours.pass_turn()
            # They name ends differently, and offer one move where the ends are equal.
            numbers = (theirs.board.right_end(), theirs.board.left_end()) if ours.line else [0, 0]
            offered = {(Tile(*t), numbers[left]): (t, left) for t, left in theirs.valid_moves}
            legal = {
                (m.tile, (m.end and ours.ends[m.end == "end"]) or 0): m for m in ours.legal_moves
            }
            assert (ours.turn, set(legal)) == (theirs.turn, set(offered))
            choice = random.choice(sorted(legal))
            theirs.make_move(*offered[choice])
            ours.play(legal[choice])
        assert (ours.outcome.reason == "out") == theirs.result.won


def test_a_seed_gives_the_same_deal_everywhere():
    # Saves draw their coming rounds from the seed, so this must never change.
    assert " ".join(texts(Match(seed=1).hands[0])) == "3-1 6-3 5-2 3-3 2-1 6-1 3-2"


def test_later_deals_depend_on_the_seed_alone():
    def third_deal(way):
        match = Match("block", target=1000, seed=5)
        return next(m.hands for m in moments(match, way) if m.round_number == 3)

    assert third_deal(1) == third_deal(2) != Match("block", seed=5).hands


@pytest.mark.parametrize(
    ("move", "message"),
    [
        ("6-4", "6-4 fits neither end (3 and 5). You can play 5-3, 5-1 or 3-3."),
        ("5-1@start", "5-1 does not fit the start (3). You can play 5-3, 5-1 or 3-3."),
        ("5-3", "5-3 fits both ends. Choose 5-3@start or 5-3@end."),
        ("2-2", "2-2 is not in your hand. You can play 5-3, 5-1 or 3-3."),
    ],
)
def test_an_illegal_move_says_why_and_changes_nothing(move, message):
    match = Match.setup("draw", ["6-4 5-1 3-3 5-3", 7], "3-2 2-5")
    before = state(match)
    with pytest.raises(IllegalMoveError, match=re.escape(message)):
        match.play(move)
    assert state(match) == before


def test_rounds_cannot_be_skipped_or_played_past_their_end():
    with pytest.raises(IllegalMoveError, match="round is not over"):
        Match().next_round()
    with pytest.raises(IllegalMoveError, match=r"next_round\(\)"):
        played(ROUNDS["no double dealt: 6-3 opens before 5-4"]).draw()


def test_copies_and_positions_are_independent():
    match = Match(seed=1)
    position, copy = match.position, match.copy()
    copy.play(copy.legal_moves[0])
    assert position.after(position.legal_moves[0]) == copy.position
    assert len({position, match.position, copy.position}) == 2
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.turn = 1


def test_a_view_is_a_plain_value():
    match = played(ROUNDS["the longest line"], 20)
    view = match.view(1)
    assert pickle.loads(pickle.dumps(view)) == view != match.view(0)
    assert hash(view) == hash(match.copy().view(1))
    assert view.hand_sizes == tuple(map(len, match.hands))
    assert (view.boneyard_size, view.history) == (len(match.boneyard), match.history)
    assert set(view.unseen) == {*match.hands[0], *match.boneyard}
    with pytest.raises(dataclasses.FrozenInstanceError):
        view.seat = 0
    with pytest.raises(ValueError, match="seat must be a whole number from 0 to 1"):
        match.view(2)


@under_every_game
def test_printing_shows_no_hidden_tile(variant, players):
    for match in moments(Match(variant, players, target=30, seed=2)):
        for shown in (match, match.position, match.view(0)):
            named = {Tile(tile) for tile in re.findall(r"\d-\d", f"{shown} {shown!r}")}
            assert named == {*match.hands[0], *map(Tile, match.line)}


def test_the_game_alone_imports_nothing_heavy():
    code = "import sys, dominoes_widget as d; d.Match().to_json(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pandas", "anywidget", "ipywidgets"}.intersection(modules)


def test_autoplay_stops_after_so_many_rounds_the_present_one_counting():
    bots = ["easy", "medium"]
    whole = autoplay(Match("block", seed=1), bots)
    first = autoplay(whole.at(3), bots, rounds=1)
    assert (first.round_number, first.turn) == (1, None)
    assert state(autoplay(first, bots, rounds=1)) == state(first)
    third = autoplay(first, bots, rounds=3)
    assert (third.round_number, third.turn) == (3, None)
    assert third.history == whole.history[: len(third.history)]
    assert state(autoplay(third, bots, rounds=999)) == state(whole)
    with pytest.raises(ValueError, match="rounds must be a whole number from 1"):
        autoplay(first, bots, rounds=0)


def test_a_position_shows_no_hand_of_a_match_between_people():
    record = record_of(match := Match("block", seed=1))
    covered = match_of(record.seated([Seat(PERSON)] * 2)).position
    tile = str(match.hands[0][0])
    assert covered == match.position
    assert tile in repr(match.position)
    assert tile not in repr(covered)
    assert covered.picture() != match.position.picture()
    assert covered.picture(reveal=True) == match.position.picture(reveal=True)
