"""Seats, names, and several people at one screen."""

import copy
import json
import pickle
import re

import pytest

from dominoes_widget import Dominoes, Match, Replay, Tile, autoplay, review, saved_matches
from dominoes_widget.match import record_of
from tests.playing import state
from tests.widget.kernels import (
    ask,
    deal_at_the_table,
    in_new_kernel,
    levels,
    listed_matches,
    said,
    scene,
    snapshot,
    step,
    step_until,
    to_the_end,
)
from tests.widget.test_review import reviewed

PARTNERS = {"players": 4, "teams": True, "opponents": ["easy", "person", "easy"]}


def first(view):
    return view.legal_moves[0]


def through_a_file(match):
    match.save("match.json")
    return Replay("match.json").match


COPIES = [
    Match.copy,
    copy.copy,
    copy.deepcopy,
    lambda match: pickle.loads(pickle.dumps(match)),
    lambda match: Match.from_json(match.to_json()),
    lambda match: match.at(1),
    through_a_file,
]


@pytest.mark.parametrize("copied", COPIES)
def test_names_and_players_survive_every_copy(copied):
    game = Dominoes(players=3, opponents=[first, "person"], names=["<b>Ana</b>", None, "You"])
    match = copied(step(game, 2).match)
    assert match.names == ("<b>Ana</b>", "Computer", "You")
    assert match.played_by == ("person", "first", "person")


@pytest.mark.parametrize("copied", COPIES[:5])
def test_every_copy_knows_which_moves_came_before_a_seats_person(copied):
    game = step(Dominoes(seed=1), 3)
    game.opponents, plies = "person", len(game.match.history)
    match = copied(step(game, 2).match)
    assert record_of(match).taken_over == (0, plies)
    assert record_of(match.at(2)).taken_over == (0, 2)


@pytest.mark.parametrize("copied", COPIES[:5])
def test_a_puzzle_keeps_its_seat_and_its_opponent(copied):
    played = autoplay(Match("block", target=30, seed=1), ["greedy", "easy"])
    puzzle = review(played, 1).mistakes(1)[0]
    game = Dominoes(copied(puzzle))
    assert (game.opponents, game.seat, game.hand) == (("greedy",), 0, puzzle.hands[1])


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Ana", "ana"], "Two seats are named"),
        (["x" * 41, None], "longer than 40"),
        (["Ana"], "lists 1 name"),
        ("Ana", "must be a list"),
    ],
)
def test_bad_names_are_refused_and_change_nothing(names, cause):
    game = Dominoes()
    for call in (Dominoes, game.new_match):
        with pytest.raises(ValueError, match=cause):
            call(names=names)
    assert game.match.names == ("You", "Computer")


@pytest.mark.parametrize("name", ["You", "Computer", "<b>Ana</b>"])
def test_any_name_gets_the_same_words(name):
    def words(name):
        game = Dominoes("block", target=20, seed=1, names=[name, "Ben"])
        shown = [ask(game, "hint"), scene(game), scene(to_the_end(game)), snapshot(game)["log"]]
        return json.dumps([*shown, reviewed(game)], ensure_ascii=False)

    assert words(name) == words("Zoe").replace("Zoe", name)


def test_a_mended_bot_takes_over_and_the_match_goes_on():
    game = Dominoes(Match.setup("block", ["6-4 0-0", "4-1 6-1"], "6-6"), opponents=lambda _: 1 / 0)
    game.play("6-4@end")
    assert (game.turn, game.opponents) == (1, ("<lambda>",))
    with pytest.raises(ValueError, match="lists 2 players"):
        game.opponents = ["easy", "easy"]
    game.opponents = lambda view: view.legal_moves[0]
    assert (game.turn, len(game.match.history), snapshot(game)["notices"]) == (0, 2, [])


def test_assigned_opponents_are_saved_even_if_the_cell_asked_for_them_before():
    game = Dominoes(opponents="easy")
    deal_at_the_table(game, "hard")
    game.opponents = "easy"
    assert in_new_kernel().opponents == ("easy",)


def test_names_chosen_at_the_table_stay_until_the_cell_is_edited():
    game = Dominoes(names=["Ana", None])
    deal_at_the_table(game, "person", names=["Cy", "Di"])
    assert in_new_kernel(names=["Ana", None]).match.names == ("Cy", "Di")
    game = in_new_kernel(names=["Ana", "Ben"])
    game.new_match(players=3)
    assert game.match.names == ("Ana", "Ben", "Player")
    assert "Two seats" in deal_at_the_table(game, "person", names=["Cy", "cy"])["error"]


def test_a_result_keeps_its_names_and_the_cells_go_to_the_next_match():
    to_the_end(Dominoes(target=5, names=["Ana", None]))
    game = in_new_kernel(target=5, names=["Ben", None])
    assert game.match.names == Match.load(saved_matches()["path"][0]).names == ("Ana", "Computer")
    game.new_match()
    assert game.match.names == ("Ben", "Computer")


def test_a_cell_never_gives_a_named_persons_moves_to_another_name():
    game = step(Dominoes(target=20, names=["Anna", None]))
    for names in (["Ben", None], [None, "Anna"]):
        second = Dominoes(target=20, names=names)
        assert second.names == game.names == ("Anna", "Computer")
        assert "Anna has moved in this match" in said(second)
    Dominoes(target=20, names=["Ben", None])
    game.names = ["Ana", None]
    assert (said(game), in_new_kernel(target=20).names) == ("", ("Ana", "Computer"))
    assert ask(to_the_end(game), "record")["said"].startswith("Ana against medium")
    game.new_match()
    assert game.names == ("Ben", "Computer")


def test_a_cell_names_a_person_who_had_no_name():
    step(Dominoes())
    assert Dominoes(names=["Ana", None]).names == ("Ana", "Computer")


def test_calls_that_differ_in_their_people_have_a_match_each():
    people = step(Dominoes(opponents="person", names=["Ana", "Ben"]), 2)
    before = state(people.match)
    alone = step(Dominoes(opponents="easy"))
    assert state(people.match) == state(in_new_kernel(opponents=[" Person"]).match) == before
    assert alone.match.names == ("You", "Computer")


def test_the_computer_takes_a_persons_seat_only_through_the_games_opponents():
    before = state(step(Dominoes(opponents="person", save="ours.json")).match)
    game = in_new_kernel(opponents="easy", save="ours.json")
    assert state(game.match) == before
    assert "A cell asks for easy, but people keep their seats." in said(game)
    game.opponents = "easy"
    assert game.match.played_by == ("person", "easy")


def test_people_who_sat_down_at_the_table_are_in_its_next_match_whatever_a_cell_asks():
    game = Dominoes(target=5)
    game.new_match(opponents="person", names=["Ana", "Ben"])
    to_the_end(game)
    game = Dominoes(target=5, opponents="hard")
    ask(game, "new", settings=snapshot(game)["live"]["settings"])
    assert game.winner is None
    assert (game.match.played_by, game.match.names) == (("person", "person"), ("Ana", "Ben"))


def test_among_several_people_a_match_shows_no_hand_or_draw_unless_asked():
    game = Dominoes(Match.setup("draw", ["0-0", "6-1"], "6-6", boneyard="1-1"), opponents="person")
    game.draw()
    for match in (game.match, game.match.copy()):
        shown = f"{match} {match._repr_svg_()} {match.to_frame()}"
        assert not re.search("0-0|1-1|6-1", shown)
        assert match.picture() == game._picture() != match.picture(reveal=True)
        assert list(match.to_frame(reveal=True)["tile"]) == ["1-1"]


def test_a_puzzle_for_another_seat_shows_that_seats_hand_alone():
    played = autoplay(Match("block", target=30, seed=1), ["greedy", "easy"])
    puzzle = review(played, 1).mistakes(1)[0]
    for shown in (repr(puzzle), repr(puzzle.position)):
        rows = re.findall(r"Seat (\d).* holds (.*)", shown)
        assert re.fullmatch(r"\d tiles?", rows[0][1])
        assert set(map(Tile, rows[1][1].split())) == set(puzzle.hands[1])
    assert puzzle.picture() == puzzle._record.picture(1) != puzzle._record.picture(0)


def test_with_one_person_nothing_is_covered():
    game = Dominoes(seed=1)
    assert (scene(game)["isCovered"], snapshot(game)["uncovered"], game.seat) == (False, None, 0)


@pytest.mark.parametrize("settings", [{"opponents": "person"}, PARTNERS], ids=str)
@pytest.mark.longer
def test_what_everybody_sees_names_no_hidden_tile(settings, pytestconfig):
    target = 60 if pytestconfig.getoption("long") else 15
    game, turns = Dominoes("draw", target=target, seed=1, **settings), []
    while game.winner is None:
        shown, match = snapshot(game), game.match
        own = shown.pop("uncovered")
        if not match.outcome:
            named = map(Tile, re.findall(r"\d-\d", json.dumps([shown, repr(game)])))
            assert set(named) <= {event.tile for event in match.view(0).history}
            assert (game.seat, game.hand) == (match.turn, match.hands[match.turn])
            assert {held["tile"] for held in own["scene"]["hand"]} == set(map(str, game.hand))
            assert ask(game, "hint")["hint"]["mark"]["tile"] in (None, *map(str, game.hand))
            turns.append((own["turn"], match.round_number, match.turn))
        step(game)
    for before, after in zip(turns, turns[1:], strict=False):  # noqa: RUF007
        assert (before[0] == after[0]) == (before[1:] == after[1:])


def test_undo_goes_back_to_the_last_persons_turn_and_names_no_drawn_tile():
    start = Match.setup("draw", ["0-0", "6-1 5-5"], "6-6", boneyard="6-2", names=["Ana", "Ben"])
    game = Dominoes(start, opponents="person")
    game.draw(), game.play("6-2@end")
    bens = snapshot(game)["uncovered"]
    assert ask(game, "undo")["said"] == "Took back Ana's move."
    assert snapshot(game)["uncovered"]["turn"] != bens["turn"]
    assert (ask(game, "undo")["said"], game.seat) == ("Took back Ana's move.", 0)


def test_the_coach_names_no_hidden_tile_to_the_next_person():
    start = Match.setup("all-fives", ["5-5 5-1", "6-6 1-1"], "0-5", scores=[140, 140], seed=1)
    game = Dominoes(start, opponents="person", coach=True)
    game.play("5-1")
    advice = ask(game, "grade")["advice"]
    assert (advice["isGood"], re.findall(r"\d-\d", advice["words"])) == (False, ["5-1"])


def test_a_review_is_of_the_person_on_turn_until_the_match_is_over():
    game = Dominoes("block", target=60, seed=1, names=["Ana", None, "Ben", None], **PARTNERS)
    step_until(game, lambda match: match.round_number == 2 and match.turn == 2)
    assert (reviewed(game)["seats"], scene(game)["seats"][0]["name"]) == ([], "Ben")
    assert "error" in ask(game, "reviewSeat", seat=1)
    assert reviewed(to_the_end(game))["seats"] == ["Ana", "Ben"]
    assert reviewed(game, "reviewSeat", seat=1)["caption"].startswith("Ben's chance")


def test_partners_go_on_after_a_restart_and_their_result_counts():
    step(Dominoes(target=30, names=["Ana", None, "Ben", None], **PARTNERS), 3)
    game = to_the_end(in_new_kernel(target=30, **PARTNERS))
    assert game.match.played_by == ("person", "easy", "person", "easy")
    anas, bens = ask(game, "matches")["matches"]["tally"]
    assert ask(game, "record")["said"] == f"{anas}. {bens}"
    assert listed_matches(game)[0]["players"] == "Ana and Ben against easy"
    assert saved_matches()["played_by"][0] == game.match.played_by


def against_a_person(game):
    game.new_match(players=3, opponents=["easy", "person"], names=["Ana", None, "Ben"])
    return game


def with_a_change_of_level(game):
    step(game).opponents = "hard"
    assert (levels(game), "from medium to hard" in said(game)) == (["hard"], True)
    return game


def with_a_stand_in(game):
    game.opponents = first
    step(game)
    return in_new_kernel(target=50)


@pytest.mark.parametrize("begun", [against_a_person, with_a_change_of_level, with_a_stand_in])
def test_a_result_counts_against_a_level_only_if_that_level_played_it(begun):
    game = to_the_end(begun(Dominoes(target=50, seed=1, save=True)))
    assert ask(game, "matches")["matches"]["tally"] == []
    assert re.search("Ana, Computer and Ben|not counted", listed_matches(game)[0]["players"])
