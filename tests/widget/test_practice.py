"""Progress and Practice at the table. tests/reviews checks what they find."""

import json
import re
import time
from dataclasses import replace
from pathlib import Path

import pytest

from dominoes_widget import Dominoes, Match, Rules, progress, review
from dominoes_widget.game.seats import Seat
from dominoes_widget.reviews.judge import graded
from dominoes_widget.reviews.practice import Schedule
from dominoes_widget.saves.reader import load
from dominoes_widget.saves.sidecars import PRACTICE, REVIEWS
from tests.playing import state
from tests.reviews.folders import played_by
from tests.widget.kernels import (
    ask,
    in_new_kernel,
    listed_matches,
    said,
    scene,
    snapshot,
    step,
    to_the_end,
)

DAY = 24 * 3600


def report(game, person=0):
    found = ask(game, "progress", person=person, isFirst=True)["progress"]
    while not found["report"]:
        found = ask(game, "progress", person=person, isFirst=False)["progress"]
    return found["report"]


def practising(game=None, kind=None):
    report(game := game or in_new_kernel("block"))
    assert ask(game, "practice", kind=kind) == {}
    return game


def answer(game, is_right):
    """Makes the best or the worst move, goes on, and returns the view that was asked about."""
    view = game._screen.view
    moves = sorted(view.legal_moves, key=lambda move: graded(view, move).loss)
    ask(game, "move", move=str(moves[0 if is_right else -1]))
    best = graded(view, moves[-1]).best.tile
    assert re.search("Good: " if is_right else f"in winning chances\\. .*{best}", said(game))
    ask(game, "nextPosition")
    return view


def costliest(folder="."):
    """The views before each mistake."""
    found = []
    for path in Path(folder).glob("match-*.json"):
        for row in review(path).to_frame().query("grade != 'good'").itertuples():
            found.append((row.loss, Match.load(path).at(row.ply).view(0)))
    return [view for _, view in sorted(found, key=lambda each: -each[0])]


def test_the_table_shows_what_the_cell_does_and_opens_a_kinds_position():
    played_by(["easy"] * 2)
    game = in_new_kernel("block")
    shown = report(game)
    assert all(each in repr(progress()) for each in shown["sentences"] + shown["kinds"])
    worst = progress()._found.kinds[1]
    view = worst.worst.before(worst.reviewed.played.load().record).view(0)
    assert practising(game, kind=1)._screen.view == view


def test_own_mistakes_come_costliest_first_and_leave_the_match_alone():
    played_by(["easy"] * 3)
    game, order = step(in_new_kernel("block"), 2), costliest()
    before, files = state(game.match), {f: f.read_bytes() for f in Path().glob("*.json")}
    practising(game)
    places = []
    while "your own mistakes" in said(game):
        hidden = set(map(str, game._screen.view.unseen))
        assert hidden.isdisjoint(re.findall(r"\d-\d", json.dumps(snapshot(game))))
        places.append(order.index(answer(game, is_right=True)))
    assert places == sorted(places)
    assert 3 <= len(places) < len(order)
    assert "From the computer's play" in said(game)
    ask(game, "back")
    assert snapshot(game)["live"]["question"] is None
    assert (state(game.match), {f: f.read_bytes() for f in files}) == (before, files)


def test_a_missed_position_comes_back_soon_and_a_solved_one_much_later(monkeypatch):
    played_by(["easy"] * 3)
    game = practising()
    missed, solved, _, again = (answer(game, is_right) for is_right in (False, True, True, False))
    assert again == missed

    def first_two(days):
        monkeypatch.setattr(time, "time", lambda: time.time_ns() / 1e9 + days * DAY)
        game = practising()
        first = game._screen.view
        ask(game, "nextPosition")
        return game, [first, game._screen.view]

    _, tomorrow = first_two(1)
    assert (tomorrow[0], solved in tomorrow) == (missed, False)
    game, next_week = first_two(8)
    assert next_week == [missed, solved]
    answer(game, is_right=True)
    assert solved not in first_two(30)[1]
    assert solved in first_two(40)[1]


def test_a_rest_grows_only_when_it_is_over_and_a_miss_is_due_whatever_the_clock():
    week = Schedule().after(True, now=100 * DAY)
    assert week.after(True, now=101 * DAY) == week == (100 * DAY, 7 * DAY)
    assert week.after(True, now=107 * DAY) == (107 * DAY, 28 * DAY)
    assert week.after(True, now=50 * DAY) == (50 * DAY, 7 * DAY)
    miss = week.after(False, now=101 * DAY)
    assert all(miss.is_due(day * DAY) for day in (0, 101, 1000))


def test_try_one_stays_with_its_kind_and_begins_with_another_each_time():
    played_by(["easy"] * 3)
    game, found = practising(kind=0), progress()._found
    mistakes = [(each, mistake) for each in found.matches for mistake in each.mistakes]
    of_kind = {
        mistake.before(each.played.load().record).view(0)
        for each, mistake in mistakes
        if mistake.kind == found.kinds[0].worst.kind
    }
    first = game._screen.view
    ask(game, "back")
    dealt = [answer(practising(game, kind=0), is_right=True)]
    while "no more of that kind" not in said(game):
        dealt.append(answer(game, is_right=True))
    assert (dealt[0] != first, set(dealt), len(dealt)) == (True, of_kind, len(of_kind))


def test_a_position_from_two_matches_is_dealt_once():
    [path] = played_by(["easy"]).glob("*.json")
    save = load(path)
    seats = Seat("person", "Ana"), Seat("medium")
    twin = replace(save, record=save.record.seated(seats), edits={"b": 1})
    Path("twin.json").write_text(twin.text)
    game, dealt = practising(), []
    assert len(progress().to_frame()) == 2
    while "your own mistakes" in said(game):
        dealt.append(answer(game, is_right=True))
    assert len(set(dealt)) == len(dealt) > 0
    assert "From the computer's play" in said(practising())


def test_a_mistake_that_was_taken_back_is_practised():
    game = Dominoes("block", target=30, seed=1, save=True)
    views = []
    while game.winner is None:
        if len(game.legal_moves) > 1:
            views.append(view := game.match.view(0))
            best, *_, worst = sorted(view.legal_moves, key=lambda move: graded(view, move).loss)
            game.play(worst), game.undo(), game.play(best)
        else:
            step(game)
    assert practising(game)._screen.view in views


def test_typing_a_name_keeps_this_notebooks_unnamed_matches():
    played_by(["easy"])  # in a file of another name
    game = to_the_end(Dominoes("block", target=5, seed=1, save=True))
    game.new_match(names=["Ana", "Ben"], opponents="person")
    assert report(game)["heading"] == "Ana's progress over 1 finished match"
    assert "1 of these matches had no name in your seat" in report(game)["caveats"][0]
    assert report(game, person=1)["heading"] == "Ben's progress over 0 finished matches"
    step(game)
    assert len(progress(name="Ana").to_frame()) == 1


def test_only_the_first_try_counts():
    played_by(["easy"] * 2)
    game = practising()
    view = game._screen.view
    ask(game, "move", move=str(max(view.legal_moves, key=lambda move: graded(view, move).loss)))
    ask(game, "undo")
    answer(game, is_right=True)
    assert practising()._screen.view == view


def test_delete_removes_what_came_from_that_match():
    played_by(["easy"] * 2)
    game = practising()
    while "your own mistakes" in said(game):
        answer(game, is_right=True)
    ask(game, "back")
    for left in 2, 1, 0:
        assert [len([*Path(kind).iterdir()]) for kind in (REVIEWS, PRACTICE)] == [left, left]
        ask(game, "delete", match=listed_matches(game)[-1]["match"])


@pytest.mark.parametrize("rules", [Rules("draw"), Rules("latin", capicua=25)], ids=repr)
def test_with_no_mistakes_it_deals_the_computers_play_under_the_tables_rules(rules):
    game = practising(Dominoes(rules, target=10_000, save=False))
    assert "From the computer's play" in said(game)
    assert game._screen.view.rules == rules
    assert len(game._screen.view.legal_moves) > 1
    assert scene(game)["seats"][0]["name"] == "You"
    assert list(Path().iterdir()) == []


def test_an_unsaved_table_knows_its_own_match_for_each_of_its_people():
    game = Dominoes("block", target=30, opponents="person", seed=1, names=["Ana", "Ben"])
    assert report(game)["heading"] == "Ana's progress over 0 finished matches"
    ben = report(to_the_end(game), person=1)
    assert ben["heading"] == "Ben's progress over 1 finished match"
    ask(game, "practice", kind=0)
    assert (scene(game)["whoseHand"], scene(game)["isCovered"]) == ("Ben's hand", False)
    assert list(Path().iterdir()) == []
