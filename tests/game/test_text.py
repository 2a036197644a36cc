"""A match and a view, written down and read back."""

import json
import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dominoes_widget import Match, Rules, Tile, View, autoplay
from dominoes_widget.bots.levels import LEVELS
from dominoes_widget.game.seats import LEVEL_NAMES
from tests.game.seeds import half_long
from tests.playing import SET, finished, moments, random_rules, short_target, state

RELEASED = Path(__file__).with_name("released_texts.json")  # written by commit 7764a5f
SET_UPS = [
    Match.setup("all-fives", ["5-3 5-1 6-6", 3], "3-2 2-5", 1, scores=[35, 40], target=60, seed=1),
    Match.setup("draw", [3, 5], "6-6 6-4 4-4 4-1", spinner="4-4", arms={"top": "4-2"}, target=9),
    Match.setup("block", ["1-0", "5-4"], "6-6", target=20, seed=1),
    Match("block", target=30, seed=-(2**128), deals=[SET, SET[::-1], SET[1:] + SET[:1]]),
]


def check_round_trips(match):
    again = Match.from_text(match.to_text())
    assert (state(again), again.to_text()) == (state(match), match.to_text())
    assert again.rules == match.rules
    view = match.view(len(match.history) % match.players)
    text, again = view.to_text(), View.from_text(view.to_text())
    assert (again, again.history, again.drawn) == (view, view.history, view.drawn)
    assert not {Tile(tile) for tile in re.findall(r"\d\s*[-:|]\s*\d", text)} & set(view.unseen)
    assert "Seed" not in text


@pytest.mark.parametrize("seed", half_long(range(30)))
def test_round_trips_under_any_rules(seed):
    rules = random_rules(seed)
    for step, match in enumerate(moments(Match(rules, target=short_target(rules), seed=seed))):
        if step % 19 == 0 or match.outcome or not match.line:
            check_round_trips(match)


def test_only_rules_that_differ_from_the_games_own_are_written():
    rules = Rules("latin", teams=False, lead="rotates", capicua=25, round_score="all-hands")
    head = "Game: Latin\nPlayers: 4\nPartners: no\nRound score: all-hands\nCapicua: 25\nTarget: 100"
    for kind, value in ((Match, Match(rules)), (View, Match(rules).view(0))):
        assert value.to_text().startswith(head)
        typed = value.to_text().replace("Capicua", "CAPICÚA").replace("all-hands", "All hands")
        assert kind.from_text(typed.replace("Round score", "round_score")).rules == rules


@pytest.mark.parametrize("case", json.loads(RELEASED.read_text()), ids=lambda case: case["kind"])
def test_a_text_from_a_release_reads_as_it_did_there(case):
    read = {"match": Match, "view": View}[case["kind"]].from_text(case["text"])
    view = read.view(0) if case["kind"] == "match" else read
    assert (" ".join(map(str, read.history)), list(view.scores)) == (case["moves"], case["scores"])
    assert (view.forced_opening, repr(view.outcome)) == (case["forced"], case["outcome"])
    assert read.to_text() == case["text"]


@pytest.mark.parametrize("start", SET_UPS)
def test_round_trips_of_set_ups_and_fixed_deals(start):
    for match in moments(start.copy()):
        check_round_trips(match)


@pytest.mark.parametrize("name", ["You", "<b>Ana</b>", 'a, "b": 6-3', "Seed: 1", "ﬁ 🁅", "yes\\"])
def test_names_and_players_survive(name):
    def bot(view):
        return view.legal_moves[0]

    bot.__name__ = name
    match = Match("block", 3, seed=1, names=[None, name, "Round 2:"])
    for each in (match, autoplay(match, ["easy", "medium", bot], rounds=1)):
        again = Match.from_text(each.to_text())
        assert (again.names, again.played_by) == (each.names, each.played_by)


def test_the_levels_that_a_text_may_name_are_the_bots():
    assert tuple(LEVELS) == LEVEL_NAMES


def test_text_as_a_message_or_an_editor_leaves_it():
    match = finished("all-fives", target=60, seed=2)
    for kind, value in ((Match, match), (View, match.view(1))):
        text = value.to_text()
        wrapped = re.sub(r"(.{50}) ", r"\1\n", text)
        for each in (f"\ufeff{text}".replace("\n", "\r\n"), text.upper(), wrapped, f"\n  {text}\n"):
            assert kind.from_text(each).to_text() == text
        noted = f"# last night\n{text}{{a long\nremark: 6-6}}"
        assert kind.from_text(noted).to_text() == text
        assert kind.from_text(re.sub(r"(\d)-(\d)", r"[\1|\2]", text)).to_text() == text


TEXT = autoplay(Match("draw", seed=1), ["easy", "medium"], rounds=2).to_text()
SEEN = Match.from_text(TEXT).view(0).to_text()


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [
        (Match, "", "needs a line that begins with 'Game:'"),
        (Match, b"Game", "Pass text"),
        (Match, " " * 1_000_001, "limit is 1,000,000"),
        (View, SEEN + " " * 10_000, "limit is 10,000"),
        (Match, SEEN, "Use View.from_text"),
        (View, TEXT, "Use Match.from_text"),
        (Match, TEXT.replace("Target", "Targt"), "Line 3, 'Targt: 100', must begin with one of"),
        (Match, TEXT.replace("Seed: 1\n", ""), "begins with 'Seed:'"),
        (Match, TEXT.replace("Seed: 1", "Seed: 2"), r"Round 1\. Move \d \("),
        (Match, TEXT.replace("Players: 2", "Players: two"), "players must be a whole number"),
        (Match, TEXT.replace("Round 2", "Round 3"), "Round 3 is out of order"),
        (Match, TEXT.replace("Round 2", "Round 1"), "gives Round 1 a second time"),
        (Match, TEXT.replace("easy, ", ""), "for each of 2 seats, not 'medium'"),
        (Match, TEXT.replace("easy", "x" * 81), "Played by must have"),
        (Match, TEXT.replace("easy", "persn"), "must have person, easy, .* not 'persn, medium'"),
        (Match, TEXT.replace("medium", "computer"), "Played by must have"),
        (Match, TEXT + "Hand 1: 6-6 6-5", "needs a line that begins with 'Hand 0:'"),
        (Match, TEXT + "Forced opening: no", "needs a line that begins with 'Hand 0:'"),
        (Match, TEXT + "Round 01: 6-6", "gives Round 1 a second time"),
        (Match, re.sub(r"scores \d+", "scores 999", TEXT), "The round ended 'blocked, seat"),
        (Match, re.sub(r"draw:...", "draw:0-0", TEXT), "The boneyard's next tile is"),
        (Match, TEXT + "6-6", r"Round 2\. Move \d+ \(6-6\): The round is over"),
        (Match, TEXT + "junk\n" * 196_000, "Line 8, 'junk', must begin"),
        (Match, TEXT + "?\n" * 490_000, r"takes Round 2 past 10,000 characters"),
        (Match, TEXT + "Pase: 30", "Line 8, 'Pase: 30', must begin"),
        (View, SEEN + "Pase: 30", "'Pase: 30', must begin"),
        (Match, TEXT + "Lead: loser", "lead must be 'winner', 'rotates' or 'highest', not 'loser'"),
        (View, SEEN + "Capicua:", "capicua must be a whole number"),
        (View, SEEN.replace("Draw", "Cuban"), "'Cuban' is not a variant"),
        (View, SEEN + "Spinner: maybe", "Spinner must be yes or no"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_wrong_text_is_refused_by_place(kind, text, message):
    with pytest.raises(ValueError, match=message):
        kind.from_text(text)


@given(st.data())
def test_damaged_text_is_read_or_gets_a_value_error(data):
    match = data.draw(st.sampled_from([Match.from_text(TEXT), *SET_UPS]))
    for kind, text in ((Match, match.to_text()), (View, match.view(0).to_text())):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 12))
        with suppress(ValueError):
            value = kind.from_text(
                text[:at] + data.draw(st.text("0169-:@ \n", max_size=3)) + text[at + cut :]
            )
            assert kind.from_text(value.to_text()).to_text() == value.to_text()
