import json
import re
import threading

import ipywidgets
import pytest
import traitlets

from dominoes_widget import Dominoes, IllegalMoveError, Match, Rules, Tile, autoplay, bots, review
from tests.playing import HOUSE_ROUNDS, ROUNDS, played, random_rules, state
from tests.widget.kernels import (
    ask,
    at_a_choice,
    browser_copy,
    in_new_kernel,
    levels,
    said,
    scene,
    snapshot,
    step,
    step_until,
)

TRAITS = ["scores", "hand", "line", "ends", "turn", "winner"]


@pytest.mark.parametrize("seed", range(6))
def test_a_whole_match_with_live_traits(seed):
    rules = random_rules(seed)
    game = Dominoes(rules, target=3 if rules.round_score == "one" else 60, opponents="easy", seed=1)
    while game.winner is None:
        match = step(game).match
        expected = match.scores, match.hands[0], match.line, match.ends, match.turn, match.winner
        assert tuple(getattr(game, name) for name in TRAITS) == expected
        assert (game.turn, game.legal_moves) in [(0, match.legal_moves), (None, ())]


@pytest.mark.parametrize("rules", [{}, {"players": 4, "teams": True, "spinner": True}], ids=str)
def test_hidden_tiles_reach_the_browser_only_inside_the_save(rules, folder):
    """With saving on, as by default. No trait holds the save, so no export can."""
    game, messages = Dominoes("all-fives", target=40, **rules), []
    game.send = messages.append
    copy = browser_copy(game)
    assert Match.from_json(copy).hands == game.match.hands
    while game.winner is None:
        messages.clear()
        if not step(game).match.outcome:
            ask(game, "hint"), ask(game, "matches")
            shown = [message for message in messages if message["kind"] != "copy"]
            sent = json.dumps([shown, game.get_state(["_snapshot", "_request"])]) + repr(game)
            tiles = {Tile(tile) for tile in re.findall(r"\b[0-6]-[0-6]\b", sent)}
            assert tiles.isdisjoint(game.match.view(0).unseen)
    everything = json.dumps(game.get_state()) + repr(game)
    assert str(json.loads(copy)["seed"]) not in everything
    assert str(folder) not in everything


def test_observe_and_dlink_follow_moves_made_on_the_match():
    game, label, hands = Dominoes("all-fives", seed=1), ipywidgets.Label(), []
    ipywidgets.dlink((game, "scores"), (label, "value"), str)
    game.observe(lambda change: hands.append((change.old, change.new)), "hand")
    first = game.hand
    while not game.match.outcome:
        game.match.play(game.match.legal_moves[0])
    assert label.value == str(game.match.scores)
    assert (hands[0][0], hands[-1][1]) == (first, game.hand)


@pytest.mark.parametrize("name", TRAITS)
def test_traits_cannot_be_written_from_python_or_the_browser(name):
    game = Dominoes(seed=1)
    before = getattr(game, name)
    with pytest.raises(traitlets.TraitError, match="read-only"):
        setattr(game, name, 3)
    game.set_state({name: 3})
    assert getattr(game, name) == before


def test_the_computers_moves_come_as_one_scene_each():
    game = Dominoes("draw", 4, seed=1)
    before = len(game.match.history)
    step(game)
    assert [each["moves"] for each in snapshot(game)["scenes"]] == list(
        range(before + 1, len(game.match.history) + 1)
    )


@pytest.mark.parametrize("undo", [Dominoes.undo, lambda game: game.match.undo()])
def test_undo_goes_back_to_the_persons_last_decision(undo):
    game, before = Dominoes("block", 3, seed=1), []
    while game.match.round_number < 3:
        before += [state(game.match)] if game.turn == 0 else []
        step(game)
    for expected in reversed(before):
        undo(game)
        assert state(game.match) == expected
    with pytest.raises(IllegalMoveError, match="no move to take back"):
        undo(game)


def test_the_computer_opens_a_new_match_after_a_finished_one():
    game = step_until(Dominoes(target=10, seed=1), lambda match: match.winner is not None)
    seed = next(seed for seed in range(99) if Match("block", 3, seed=seed).turn)
    game.new_match("block", 3, opponents="easy", seed=seed)
    assert (game.winner, game.turn, game.match.target) == (None, 0, 100)
    assert game.match.history[0].seat != 0
    assert levels(game) == ["easy", "easy"]


def test_a_new_match_keeps_what_is_left_out_but_another_game_brings_its_own_ways():
    game = Dominoes(Rules("block", 3, spinner=True, capicua=5), target=40, opponents="easy")
    for call, rules, target in [
        ({"players": 4}, Rules("block", 4, spinner=True, capicua=5), 40),
        ({"variant": "all-fives", "target": 200}, Rules("all-fives", 2), 200),
        ({"teams": True, "spinner": True}, Rules("all-fives", 4, teams=True, spinner=True), 200),
        ({"players": 2}, Rules("all-fives", 2, spinner=True), 200),
        ({"variant": "jamaican"}, Rules("jamaican", 4, teams=True), 6),
        ({"players": 3}, Rules("jamaican", 3), 6),
        ({"variant": "draw"}, Rules("draw", 2), 100),
        ({"variant": Rules("latin", lead="highest")}, Rules("latin", lead="highest"), 100),
        ({"variant": Rules("latin", round_score="one")}, Rules("latin", round_score="one"), 6),
    ]:
        game.new_match(**call)
        assert (game.match.rules, game.match.target) == (rules, target)


def test_the_dialog_deals_any_rules_and_opens_with_them_again():
    game = Dominoes(players=4, opponents="easy")
    chosen = {"variant": "latin", "teams": True, "options": {"capicua": 25, "lead": "winner"}}
    settings = snapshot(game)["live"]["settings"] | chosen
    assert ask(game, "new", settings=settings) == {}
    assert game.match.rules == Rules("latin", capicua=25, lead="winner")
    assert snapshot(in_new_kernel(players=4))["live"]["settings"] == settings
    refusal = ask(game, "new", settings=settings | {"options": {"finish": "exactly"}})["error"]
    assert refusal == "An exact finish needs one point a round, not the opponents' pips."


def test_a_ready_match_is_played_on_a_copy():
    match = Match.setup("draw", ["6-4 0-0", 7], "6-6", seed=1)
    Dominoes(match).play("6-4", "end")
    assert match.history == ()


def test_hint_gives_every_legal_move():
    game = at_a_choice(Dominoes(seed=1))
    assert game.hint().index[0] == str(bots.hard(game.match.view(0)))
    assert len(game.hint()) == len(game.match.legal_moves)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"variant": "chess"}, "not a variant"),
        ({"opponents": "master"}, "not a bot"),
        ({"opponents": ["easy", "hard"]}, "lists 2 players, but the table has 1 other seat"),
        ({"save": 3}, "not the path of a file"),
        ({"save": "~match.json"}, "names no home folder"),
        ({"save": "x" * 300}, "longer than 255"),
        ({"teams": True, "players": 3}, "needs four players"),
        ({"variant": Rules("latin"), "players": 3}, "These Rules have players=4"),
        ({"spinner": "no"}, "True or False"),
        ({"variant": Match(), "players": 3}, "has its own players"),
    ],
)
def test_wrong_arguments_store_nothing(arguments, cause, folder):
    with pytest.raises(ValueError, match=cause):
        Dominoes(**arguments)
    assert not list(folder.iterdir())


def test_a_refused_new_match_changes_nothing():
    game = step(Dominoes())
    before = state(game.match)
    with pytest.raises(ValueError, match="not a bot"):
        game.new_match("block", opponents="master")
    assert state(game.match) == before


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (lambda game: 1 / 0, "raised ZeroDivisionError: division by zero"),
        (lambda game: "6-6", "returned the illegal move 6-6"),
        (lambda game: game.undo(), "A bot cannot change the game"),
    ],
)
def test_a_faulty_bot_is_named_and_the_match_stays_intact(answer, words):
    def shaky(view):
        return answer(game) if is_broken else view.legal_moves[0]

    is_broken = True
    game = Dominoes(Match.setup("draw", ["6-4 0-0", "4-1 6-1"], "6-6"), opponents=shaky)
    game.play("6-4", "end")
    assert "The bot shaky (Computer)" in said(game)
    assert words in said(game)
    assert (game.turn, len(game.match.history)) == (1, 1)
    with pytest.raises(IllegalMoveError, match="seat 1's turn"):
        game.play("6-1")
    is_broken = False
    ask(game, "retry")
    assert (game.turn, snapshot(game)["notices"]) == (0, [])


def test_an_observer_that_raises_is_shown_and_loses_no_move():
    game = Dominoes()
    game.observe(lambda _: 1 / 0, "hand")
    reply = ask(game, "move", move=str(game.match.legal_moves[0]))
    assert "ZeroDivisionError" in reply["error"]
    assert Match.load(snapshot(game)["live"]["file"]).history == game.match.history


def test_threads_cannot_make_one_move_twice():
    game = Dominoes(Match.setup("draw", ["0-0", "6-1"], "6-6", boneyard="1-1 2-2 3-3"))
    tables = [Dominoes(game.match, save="match.json") for _ in range(5)]
    serial = scene(tables[0])["serial"]
    draw = {"move": "draw", "serial": serial}
    threads = [threading.Thread(target=ask, args=[t, "move"], kwargs=draw) for t in tables]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert len(tables[0].match.history) == 1


def test_200_runs_of_a_cell_leave_only_a_few_tables_at_work():
    tables, updated = [Dominoes() for _ in range(200)], set()
    for each in tables:
        each.observe(lambda change: updated.add(id(change.owner)), "_snapshot")
    step(tables[-1])
    assert len(updated) == 6
    assert snapshot(tables[0])["isAsleep"]
    assert tables[0].hand == tables[-1].hand
    step(tables[0])
    assert scene(tables[0]) == scene(tables[-1])


@pytest.mark.parametrize(
    ("case", "headline", "detail"),
    [
        (
            "no double dealt: 6-3 opens before 5-4",
            "Computer went out: 20 points.",
            "Your hand holds",
        ),
        ("the bonus rounds the sum, not each hand", "went out", "15 to the nearest 5"),
        ("four at Block: no boneyard, 6-6 opens", "Blocked. Computer 3 won 32", "= 32 pips"),
        ("two of three tie for lightest", "Blocked, with no winner.", "lightest hands tie"),
        (
            "partners: out, though the other side is lighter",
            "Partner went out: 6 points for You and Partner.",
            "The other side holds",
        ),
        (
            "partners: blocked, and the lightest hand is on the losing side",
            "Blocked. You and Partner won 28 points.",
            "= 28 pips.",
        ),
        ("partners: blocked and level", "Blocked, with no winner.", "The sides tie"),
    ],
)
def test_a_rounds_end_is_explained(case, headline, detail):
    result = scene(Dominoes(played((ROUNDS | HOUSE_ROUNDS)[case])))["result"]
    assert headline in result["headline"]
    assert detail in result["detail"]


def test_tab_offers_the_games_names():
    from IPython.core.completer import IPCompleter, provisionalcompleter
    from IPython.core.interactiveshell import InteractiveShell

    completer = IPCompleter(InteractiveShell(), namespace={"game": Dominoes(seed=1)})

    def offered(text):
        with provisionalcompleter():
            names = {found.text.lstrip(".") for found in completer.completions(text, len(text))}
        return {name for name in names if not name.startswith("_")}

    assert {"hand", "legal_moves", "play", "observe"} <= offered("game.")
    assert len(offered("game.")) < 25
    assert {"hand", "legal_moves", "unseen", "line"} <= offered("game.match.view(0).")
    assert {"hands", "legal_moves", "after"} <= offered("game.match.position.")


def test_another_seats_mistake_is_played_from_that_seat():
    [puzzle] = review(autoplay(Match("block", 3, 30, seed=1), ["easy"] * 3), seat=2).mistakes(1)
    game = Dominoes(puzzle)
    assert (game.hand, game.legal_moves) == (puzzle.hands[2], puzzle.legal_moves)
