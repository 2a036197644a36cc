import random
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget import TILES, Match, Rules, View, autoplay, bots, odds, review, simulate
from dominoes_widget.simulation import simulate as playing
from tests.playing import moments, random_rules

FAST = ["easy", "greedy", "medium"]


class Offered(random.Random):
    """Notes the moves among which a level chooses."""

    def choice(self, moves):
        self.moves = list(moves)
        return moves[0]


def could_choose(level, view):
    rng = Offered()
    rng.moves = [getattr(bots, level)(view, Offered())]
    getattr(bots, level)(view, rng)
    return rng.moves


def check(rounds, levels, rows, first=0):
    """Each round is its row, and from move `first` on holds only what its level could choose."""
    frame, dealt = rounds.to_frame(), rounds.dealt()
    for row in rows:
        match = rounds.match(row)
        expected = match.rounds_frame().drop(columns="round")
        assert frame.iloc[[row]].reset_index(drop=True).equals(expected), (match, frame.iloc[row])
        hands = match.at(first).hands
        held = {str(tile): seat for seat, hand in enumerate(hands) for tile in hand}
        assert dealt.iloc[row].to_dict() == {str(tile): held.get(str(tile), -1) for tile in TILES}
        for ply, event in list(enumerate(match.history))[first:]:
            assert event.move in could_choose(levels[event.seat], match.at(ply).view(event.seat))


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_fresh_rounds_are_legal_and_as_each_level_plays(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    levels = [rng.choice([*FAST, "medium"]) for _ in range(rules.players)]
    opener = rng.choice([None, rules.players - 1])
    rounds = simulate(rules, levels, 1500, seed=seed, opener=opener)
    check(rounds, levels, [0, 700, 1499, rounds.to_frame()["moves"].idxmin()])
    assert opener is None or set(rounds.to_frame()["opener"]) == {opener}


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_rounds_from_a_view_go_on_from_it(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    levels, target = (
        [rng.choice([*FAST, "medium"]) for _ in range(rules.players)],
        rng.choice([4, 30]),
    )
    views = [m.view(0) for m in moments(Match(rules, target=target, seed=seed)) if not m.outcome]
    view = views[0] if seed % 5 == 0 else rng.choice(views)
    rounds = simulate(view, levels, 400, seed=seed)
    assert rounds.match(-1).at(len(view.history)).view(0) == view
    check(rounds, levels, [0, 200, 399, rounds.to_frame()["moves"].idxmin()], len(view.history))


@pytest.mark.parametrize("opener", [None, 1])
def test_other_levels_and_functions_play_the_same_deals(opener):
    def own(view, rng):
        return bots.greedy(view, rng)

    slow = simulate("all-fives", [own, "medium"], 12, seed=1, opener=opener)
    check(slow, ["greedy", "medium"], range(12))
    assert slow.match(0).played_by == ("own", "medium")
    assert slow.dealt().equals(simulate("all-fives", FAST[:2], 12, seed=1, opener=opener).dealt())
    assert len(review(simulate(slow.match(0).at(6).view(0), ["hard"] * 2, 1).match(0)).to_frame())


def test_win_rates_agree_with_autoplay_and_tell_the_levels_apart():
    size, played = 1200, ["medium", "easy"]
    matches = (autoplay(Match("draw", seed=seed), played, rounds=1) for seed in range(size))
    rate = np.mean([match.outcome.winner == 0 for match in matches])

    def agrees(levels):
        ours = (simulate("draw", levels, 50_000, seed=1).to_frame()["winner"] == 0).sum() / 50_000
        return abs(ours - rate) < 1.96 * (rate * (1 - rate) / size) ** 0.5

    assert agrees(played)
    assert not any(map(agrees, (["greedy", "easy"], ["easy", "easy"], ["medium", "medium"])))


@pytest.mark.parametrize("level", FAST)
def test_moves_that_are_level_have_the_same_chance(level):
    view = Match.setup("block", ["6-1 5-2 4-3", 5], "5-0 0-3", seed=1).view(0)
    rounds, moves = simulate(view, [level, "easy"], 300, seed=1), could_choose(level, view)
    made = Counter(rounds.match(row).history[0].move for row in range(300))
    assert len(moves) == 2
    assert [made[move] for move in moves] == pytest.approx([150, 150], abs=25)


@pytest.mark.parametrize("moves", [0, 9])
def test_hidden_tiles_are_dealt_by_the_exact_odds(moves):
    match = autoplay(Match("draw", 3, seed=4), ["easy"] * 3, rounds=1).at(moves)
    view = match.view((match.turn + 1) % 3)
    dealt, exact = simulate(view, ["easy"] * 3, 40_000, seed=1).dealt(), odds(view)
    for seat in range(3):
        chances = [exact.has_tile(seat, tile) for tile in TILES]
        assert (dealt == seat).mean().tolist() == pytest.approx(chances, abs=0.012)


def test_one_seed_gives_one_result_and_a_run_states_its_own():
    first = simulate("draw", FAST, 50)
    assert len(simulate("draw", FAST, 1)) == 1
    assert simulate("draw", FAST, 50, seed=first.seed).to_frame().equals(first.to_frame())
    assert not simulate("draw", FAST, 50, seed=first.seed + 1).to_frame().equals(first.to_frame())
    assert str(first.seed) in repr(first)


def test_rounds_past_the_first_chunk_are_their_rows(monkeypatch):
    monkeypatch.setattr(playing, "CHUNK", 100)
    rounds = simulate("latin", ["medium", "easy"] * 2, 250, seed=1)
    check(rounds, ["medium", "easy"] * 2, [99, 100, 249])
    assert not rounds.dealt().duplicated().any()


@pytest.mark.parametrize("played", [0, 3])
def test_an_interrupt_gives_what_was_played(played):
    openings = []

    def tired(view):
        openings.extend([1] * (not view.history))
        if len(openings) > played:
            raise KeyboardInterrupt
        return view.legal_moves[0]

    rounds = simulate("block", [tired, "easy"], 1000, opener=0)
    assert (len(rounds.to_frame()), len(rounds.dealt()), rounds.partial) == (played, played, True)
    assert "interrupt" in repr(rounds)
    assert "interrupt" in rounds._repr_html_()


def test_a_cell_shows_the_shares_with_intervals_and_a_chart():
    def bot(view):
        return view.legal_moves[0]

    bot.__name__ = "<b>&"
    rounds = simulate(Rules("jamaican"), [bot, "easy"] * 2, 40, seed=1)
    frame, page = rounds.to_frame(), ElementTree.fromstring(rounds._repr_html_())
    rows = {row[0].text: [cell.text for cell in row[1:]] for row in page.find("table/tbody")}
    assert rows["Seats 0 and 2 (<b>&) won"][0] == f"{frame['winner'].isin([0, 2]).mean():.1%}"
    assert rows["Blocked"][0] == f"{(frame['reason'] == 'blocked').mean():.1%}"
    assert page.find("{*}svg") is not None
    certain = Match.setup("block", ["6-1", 5], "6-3").view(0)
    assert "100.0% (95% interval 72.2% to 100.0%)" in repr(simulate(certain, FAST[:2], 10))


def test_a_side_wins_when_either_partner_does():
    frame = simulate("latin", ["medium"] * 4, 2e3, seed=1).to_frame()
    assert len(frame) == 2000
    assert frame["side"].equals((frame["winner"] % 2).rename("side"))
    assert set(frame["winner"].dropna()) == {0, 1, 2, 3}
    assert (frame.columns[-1], frame["side"].isna().any()) == ("side", True)


def test_the_summary_gives_each_sides_mean_points_and_first_where_they_decide():
    rounds = simulate("fives-and-threes", ["medium", "easy"], 400, seed=1)
    points, lines = rounds.to_frame()["score_0"], repr(rounds).splitlines()
    mean, margin = points.mean(), 1.96 * points.sem()
    interval = f"95% interval {mean - margin:.2f} to {mean + margin:.2f}"
    assert lines[1] == f"Seat 0 (medium), mean points: {mean:.2f} ({interval})"
    assert "Nobody won" not in repr(rounds)
    assert "interval unknown" in repr(simulate("block", FAST, 1))


OVER = Match.setup("block", ["1-1", "2-2"], "6-6").view(0)
VIEW = View.setup("block", 2, "6-6 5-5 4-4 3-3 2-2 1-1 0-0")


@pytest.mark.parametrize(
    ("arguments", "more", "words"),
    [
        (("block", FAST, 10**7 + 1), {}, "rounds must be a whole number from 1 to 10,000,000"),
        (("block", FAST, 0), {}, "rounds must"),
        (("block", FAST, 2.5), {}, "rounds must"),
        (("muggins", FAST), {}, "not a variant"),
        ((Match(), FAST), {}, r"match.view\(0\)"),
        (("block", "easy"), {}, "bots must be a list of 2 to 4"),
        (("block", ["easy", "person"]), {}, "'person' is not a bot"),
        ((Rules("latin"), FAST), {}, "bots must be a list of 4"),
        (("block", FAST), {"opener": 3}, "opener must be a whole number from 0 to 2"),
        (("block", FAST), {"seed": "1"}, "seed must"),
        ((VIEW, FAST[:2]), {"opener": 0}, "Leave opener out"),
        ((OVER, FAST[:2]), {}, "The round is over"),
        (("block", [lambda view: "6-6@top", "easy"]), {}, "The bot <lambda> returned"),
    ],
)
def test_a_wrong_argument_is_named(arguments, more, words):
    with pytest.raises(ValueError, match=words):
        simulate(*arguments, **more)
