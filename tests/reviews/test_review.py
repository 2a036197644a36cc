"""`review` as a cell uses it. benchmarks/review.py measures what takes many matches."""

import copy
import pickle
import re
import subprocess
import sys
from functools import cache
from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from dominoes_widget import Match, View, autoplay, odds, review
from dominoes_widget.match import match_of, record_of
from dominoes_widget.reviews.puzzles import turned
from tests.bots.rule_sets import under_drawn_rules, under_each_rule
from tests.playing import finished, moments

COLUMNS = ["ply", "round", "played", "best", "chance", "loss", "grade", "kind", "reason"]


@cache
def careless():
    return autoplay(Match("all-fives", seed=5), ["easy", "easy"])


def test_a_row_for_each_decision():
    match = careless()
    frame = review(match).to_frame()
    before = [match.at(ply) for ply in range(len(match.history))]
    plies = [ply for ply, one in enumerate(before) if one.turn == 0 and len(one.legal_moves) > 1]
    assert (list(frame), list(frame["ply"])) == (COLUMNS, plies)
    for row in frame.itertuples():
        event = match.history[row.ply]
        assert (row.round, row.played) == (event.round, str(event.move))
        assert row.best in before[row.ply].legal_moves
        assert 0 <= row.loss <= row.chance <= 1
        assert (row.loss == 0) == (row.best == row.played)
        assert (row.kind == "") == (row.reason == "") == (row.grade == "good")
        assert row.reason.startswith(row.played[:3]) or row.grade == "good"
    assert set(frame["grade"]) == {"good", "slip", "mistake", "blunder"}


def test_the_result_is_the_start_plus_luck_less_own_losses_plus_the_others():
    match = careless()
    ours, theirs = review(match, 0), review(match, 1)
    lost, given = (each.to_frame()["loss"].sum() for each in (ours, theirs))
    assert 0.5 + ours.luck - lost + given == pytest.approx(float(match.winner == 0))
    assert ours.luck == pytest.approx(-theirs.luck)


def test_a_move_is_judged_without_the_hidden_tiles_or_what_came_after():
    rows, results = [], set()
    for seed in range(8):
        match = Match.setup("block", ["6-3 5-3 5-1 5-0 2-2", 5], "6-4 4-4 4-3", target=1, seed=seed)
        match.play("6-3@start")
        match = autoplay(match, ["easy", "easy"])
        rows.append(tuple(review(match).to_frame().iloc[0]))
        results.add(match.scores)
    assert len(set(rows)) == 1
    assert len(results) > 2


def test_a_round_still_on_tells_nothing_of_the_other_hands():
    def shown(other_hand):
        match = Match.setup("block", ["6-3 5-3 5-1 5-0", other_hand], "6-4 4-3", turn=1, seed=0)
        for move in ("3-1@end", "5-1@end"):
            match.play(move)
        return review(match)._repr_html_(), review(match).luck

    assert shown("3-1 6-6 3-3 5-5") == shown("3-1 0-0 1-1 5-2")


def test_another_process_gives_the_same_review_of_the_saved_match():
    match = finished("draw", 3, target=20, seed=2)
    match.save("match.json")
    code = "from dominoes_widget import review; print(review('match.json', 1).to_frame().to_json())"
    other = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert other.stdout.strip() == review(match, 1).to_frame().to_json()


def test_a_won_position_thrown_away_is_a_blunder_and_no_luck():
    line = "2-5 5-5 5-3 3-4 4-5 5-1 1-4 4-4 4-0 0-3 3-2 2-1 1-3 3-3 3-6 6-2 2-0 0-0 0-5 5-6 6-0 0-1"
    match = Match.setup("draw", ["2-2 4-2", "6-4 1-1"], f"{line} 1-6 6-6", target=1, seed=0)
    match.play("4-2")
    match = autoplay(match, ["hard", "hard"])
    ours, theirs = review(match, 0), review(match, 1)
    [(*row, kind, why)] = ours.to_frame().to_numpy().tolist()
    assert row == [0, 1, "4-2@start", "2-2@start", 1, 1, "blunder"]
    assert kind == "Misplaying a round with nothing hidden"
    assert why == (
        "4-2 leads to a block with best play, and you lose the count, 4 pips to 2. "
        "2-2 lets you go out first with best play, for 2 points."
    )
    assert (match.winner, ours.luck, theirs.luck) == (1, 0, 0)


def test_mistakes_are_the_matches_before_the_costliest_moves():
    match, found = careless(), review(careless())
    worst = found.to_frame().nlargest(5, "loss")["ply"]
    assert [one.history for one in found.mistakes(5)] == [match.history[:ply] for ply in worst]
    assert [len(found.mistakes()), len(found.mistakes(0))] == [3, 0]
    assert len(found.mistakes(1000)) == sum(found.to_frame()["grade"] != "good")
    assert found.mistakes()[0].played_by == ("person", "easy")


def test_a_mistake_of_another_seat_leaves_that_seat_to_the_person():
    for match in (careless(), Match.from_json(careless().to_json())):
        [one] = review(match, 1).mistakes(1)
        assert one.turn == 1
        assert [player == "person" for player in one.played_by] == [False, True]


def test_a_puzzle_keeps_its_seat_and_opponents_wherever_it_is_copied():
    match = autoplay(Match("block", 3, target=40, seed=1), ["greedy", "easy", "medium"])
    [one] = review(match, 1).mistakes(1)
    copies = copy.deepcopy(one), pickle.loads(pickle.dumps(one)), Match.from_text(one.to_text())
    for each in (one, *copies, Match.from_json(one.to_json())):
        assert (each.turn, each.played_by) == (1, ("greedy", "person", "medium"))
        assert repr(review(each)) == repr(review(one, 1))


@under_each_rule
def test_a_view_is_reviewed_as_its_round_of_the_match_is(config):
    match = Match(**config, target=500, seed=3)
    match = autoplay(match, ["easy"] * match.players, rounds=2)
    for each in (match, match.at(-4)):
        whole, view = review(each, 1).to_frame().query("round == 2"), each.view(1)
        found = review(View.from_text(view.to_text()))
        whole["ply"] -= len(each.history) - len(view.history)
        assert found.to_frame().to_numpy().tolist() == whole.to_numpy().tolist() != []
        assert found.luck is None
        assert "<svg" in found._repr_html_()
        for puzzle in found.mistakes():
            assert puzzle.view(1) == each.at(
                len(puzzle.history) + len(each.history) - len(view.history)
            ).view(1)


def test_names_stay_text():
    match = Match("all-fives", seed=5, target=60, names=["<b>Ana</b> & $\\x$", "</svg>"])
    found = review(autoplay(match, ["easy", "easy"]))
    page = ElementTree.fromstring(found._repr_html_().replace("<br>", "\n"))
    assert len(page.findall(".//b")) == 1
    assert all(match.names[0] in "".join(svg.itertext()) for svg in page.findall("{*}svg"))
    found.plot(Figure().subplots()).figure.savefig("chart.png")


@under_drawn_rules
def test_a_turned_position_shows_seat_0_what_the_seat_had_seen(config):
    for match in list(moments(Match(**config, target=40, seed=1)))[1::7]:
        if (seat := match.turn) is not None and match.round_number <= 2:
            other = match_of(turned(record_of(match), seat))
            assert (other.turn, other.legal_moves) == (0, match.legal_moves)
            assert (other.line, other.arms) == (match.line, match.arms)
            assert other.scores == match.scores[seat:] + match.scores[:seat]
            ours, theirs = odds(other.view(0)), odds(match.view(seat))
            for number in range(7):
                assert ours.has_number(1, number) == theirs.has_number(
                    (seat + 1) % match.players, number
                )


def test_a_review_does_not_follow_its_match():
    match = careless().at(40)
    found = review(match)
    before = repr(found)
    match.play(match.legal_moves[0])
    found.mistakes()[0].undo()
    assert repr(found) == before
    assert "not over" in before


@pytest.mark.parametrize(
    "match",
    [
        Match(seed=1),
        Match("block", 4, seed=1, teams=True),
        Match.setup("block", ["1-0", "5-4"], "6-6", seed=1),
        Match.setup("block", ["1-0", "5-4"], "6-6", target=5, seed=1),
        autoplay(Match.setup("block", ["6-1", "5-4"], "6-3", target=5, seed=1), ["easy"] * 2),
    ],
    ids=["new", "new partners", "blocked at once", "won at once", "one forced move"],
)
def test_a_match_with_no_decisions(match):
    found = review(match)
    assert found.to_frame().empty
    assert found.to_frame().dtypes.equals(review(careless()).to_frame().dtypes)
    assert found.mistakes() == []
    assert abs(found.luck) < 0.25
    assert " had no decision to make" in found._repr_html_()
    assert found.plot(Figure().subplots()).lines


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: review(careless(), 2), "seat must be a whole number from 0 to 1"),
        (lambda: review(careless(), -1), "seat must"),
        (lambda: review(careless(), "0"), "seat must"),
        (lambda: review(careless().position), "Pass a Match"),
        (lambda: review(careless().view(0), 1), "only seat 0's hand"),
        (lambda: review(careless()).mistakes(-1), "n must"),
    ],
)
def test_a_wrong_argument_is_named(call, words):
    with pytest.raises(ValueError, match=words):
        call()


def test_a_cell_shows_the_summary_the_chart_and_the_worst_moves_with_no_script():
    found = review(careless())
    page = ElementTree.fromstring(found._repr_html_().replace("<br>", "\n"))
    chart, *pictures = page.findall("{*}svg")
    assert len(pictures) == 3
    assert not re.search(r"\bply\b|@", "".join(page.itertext()))
    assert len(chart.findall("{*}circle/{*}title")) == len(found.mistakes(1000))
    assert not [node for node in page.iter() if node.tag.endswith(("script", "style"))]
    for sentence in repr(found).splitlines()[:4]:
        assert sentence in "".join(page.itertext())


def test_the_plot_runs_from_the_first_move_to_the_result():
    match, found = careless(), review(careless())
    ax = found.plot(Figure().subplots())
    assert tuple(ax.lines[0].get_xydata()[-1]) == (len(match.history), match.winner == 0)
    marked = found.to_frame().query("grade != 'good'")[["ply", "chance"]].to_numpy().tolist()
    assert sorted(ax.collections[0].get_offsets().tolist()) == marked
