"""`Rules`, and a worked case for each line of the other games and the options."""

import pickle
from dataclasses import FrozenInstanceError

import pytest
from hypothesis import given, settings

from dominoes_widget import IllegalMoveError, Match, Rules
from dominoes_widget.game.options import OPTIONS
from dominoes_widget.game.rules import read_changes
from tests.playing import any_rules, deal, moments, short_target


def ended(rules, hands, line, *moves, **more):
    """The reason, winner and bonus, and then the scores."""
    match = Match.setup(rules, hands, line, **more)
    for move in moves:
        match.play(move)
    end = match.outcome
    return end and (end.reason, end.winner, end.points), match.scores


class TestTheValue:
    @pytest.mark.parametrize(
        ("game", "row", "target"),
        [
            ("draw", (2, False, 7, "winner", "lightest-side", "opponents", "round-end"), 100),
            ("fives-and-threes", (2, False, 7, "rotates", "nobody", "one", "exactly"), 61),
            ("latin", (4, True, 7, "rotates", "lightest-side", "opponents", "round-end"), 100),
            (
                "puerto-rican",
                (4, True, 7, "winner", "lightest-side", "all-hands", "round-end"),
                200,
            ),
            ("jamaican", (4, True, 7, "winner", "lightest-hand", "one", "round-end"), 6),
        ],
    )
    def test_a_game_is_a_row_of_options(self, game, row, target):
        match = Match(game)
        names = "players", "teams", "hand_size", "lead", "block", "round_score", "finish"
        assert tuple(getattr(match.rules, name) for name in names) == row
        assert (match.target, match.rules.capicua, match.rules.spinner) == (target, 0, False)
        assert match.rules == match.position.rules == match.view(0).rules == Rules(game)

    def test_the_number_of_seats_decides_partners_and_hands(self):
        assert [Rules("latin", n).teams for n in (2, 3, 4)] == [False, False, True]
        assert not Rules("latin", teams=False).teams
        assert [Rules("fives-and-threes", n).hand_size for n in (2, 3, 4)] == [7, 5, 5]

    def test_it_is_frozen_and_equal_however_it_is_spelled(self):
        rules = Rules("Puerto Rican", 4, teams=True, hand_size=7, round_score="All hands")
        assert {rules, Rules("puerto-rican")} == {rules}
        assert Rules("Fives & Threes") == Rules("fives-and-threes") != Rules("fives-and-threes", 3)
        with pytest.raises(FrozenInstanceError):
            rules.capicua = 25

    @given(any_rules)
    def test_it_comes_back_from_its_changes_and_says_each(self, rules):
        assert read_changes(rules.variant, rules.players, rules.changes) == rules
        assert pickle.loads(pickle.dumps(rules)) == rules
        assert not set(repr(rules)) & set("{}_")
        for name in rules.changes.keys() & OPTIONS:
            others = {key: value for key, value in rules.changes.items() if key != name}
            if name not in ("finish", "round_score"):  # each can need the other
                plain = Rules(rules.variant, rules.players, **others)
                assert plain.sentences(9) != rules.sentences(9)
                assert plain.heading(9) != rules.heading(9)

    @pytest.mark.parametrize(
        ("call", "words"),
        [
            (lambda: Rules("latin", hand_size=8), "hand_size must be a whole number from 3 to 7"),
            (lambda: Rules(hand_size=2), "from 3 to 14"),
            (lambda: Rules(capicua=-1), "capicua must be a whole number from 0"),
            (lambda: Rules(capicua=True), "capicua must"),
            (lambda: Rules(lead="loser"), "lead must be 'winner', 'rotates' or 'highest'"),
            (lambda: Rules(finish="exactly"), "needs one point a round"),
            (lambda: Rules("fives-and-threes", round_score="opponents"), "finish 'at-once'"),
            (lambda: Rules("latin", 3, teams=True), "needs four players"),
            (lambda: Rules(Rules("latin"), capicua=25), "Give the game's name, 'latin', with"),
            (lambda: Match(Rules("latin"), 2), "have players=4, so it cannot be 2"),
            (lambda: Match(Rules("latin"), teams=False), "have teams=True"),
            (lambda: Match(Rules(), spinner=True), "have spinner=False"),
            (lambda: read_changes("draw", 2, {"muggins": True}), "'muggins' is not a rule"),
            (lambda: Match.setup("fives-and-threes", [7, 7], scores=[61, 0]), "reached the target"),
        ],
    )
    def test_what_makes_no_sense_is_refused(self, call, words):
        with pytest.raises(ValueError, match=words):
            call()


class TestFivesAndThrees:
    @pytest.mark.parametrize(
        ("tile", "line", "points"),
        [
            ("3-3", "", 2),
            ("5-5", "", 2),
            ("6-3", "6-6", 8),
            ("6-1", "", 0),
            ("0-0", "", 0),
            ("6-6", "4-6", 0),
            ("6-6", "6-2 2-1 1-6", 6),
        ],
    )
    def test_the_count(self, tile, line, points):
        match = Match.setup("fives-and-threes", [f"{tile} 2-2", "5-4 3-1 4-0"], line)
        match.play(match.legal_moves[0] if line else tile)
        assert match.scores == (points, 0) == (match.history[-1].points, 0)

    def test_nobody_draws(self):
        match = Match.setup("fives-and-threes", ["1-1", "6-2"], "6-6")
        assert list(map(str, match.legal_moves)) == ["pass"]

    @pytest.mark.parametrize(
        ("hand", "move", "end", "score"),
        [
            ("3-1 0-0", "3-1", ("target", 0, 0), 61),  # 9 wins
            ("6-1 0-0", "6-1@end", None, 58),  # 12 scores nothing
            ("1-0", "1-0", ("out", 0, 1), 61),  # 6 wins, with the point for going out
            ("3-1", "3-1", ("out", 0, 0), 58),  # 9 and that point are too many
            ("2-1", "2-1", ("out", 0, 1), 59),
        ],
    )
    def test_at_58(self, hand, move, end, score):
        match = Match.setup("fives-and-threes", [hand, "6-6 6-5"], "6-2 2-4 4-1", scores=[58, 0])
        said = match.view(0).points(move)
        match.play(move)
        found = match.outcome and (match.outcome.reason, match.outcome.winner, match.outcome.points)
        assert (found, match.scores[0], match.winner) == (end, score, 0 if score == 61 else None)
        assert said == match.history[-1].points == score - 58 - (end[2] if end else 0)


class TestTheLead:
    HANDS = "6-6 6-5 5-5", "6-4 5-4 4-4", "6-3 5-3 3-3"

    @pytest.mark.parametrize("seed", range(5))
    @pytest.mark.parametrize("lead", ["winner", "rotates", "highest"])
    def test_who_opens_later_rounds(self, lead, seed):
        last = None
        for match in moments(Match(Rules("block", 3, lead=lead), seed=seed)):
            view = match.view(match.turn or 0)
            if match.outcome:
                last = view.history[0].seat, match.outcome.winner
            elif not view.history:
                by_lead = last and {"winner": last[1], "rotates": (last[0] + 1) % 3}.get(lead)
                assert view.forced_opening == (by_lead is None)
                assert len(match.legal_moves) == (1 if by_lead is None else 7)
                assert by_lead in (None, match.turn)

    def test_a_hand_of_three_is_dealt_from_the_top(self):
        match = Match(Rules("block", 3, hand_size=3), deals=[deal(*self.HANDS)])
        assert [" ".join(map(str, hand)) for hand in match.hands] == list(self.HANDS)
        assert len(match.boneyard) == 19


class TestABlock:
    """Nobody holds a 6. The first side has 13 pips and the second 9, but seat 0 has the fewest."""

    HANDS = ("1-0", "2-2", "5-4 2-1", "3-2")

    @pytest.mark.parametrize(
        ("rules", "end"),
        [
            (Rules("latin"), (1, 13)),
            (Rules("puerto-rican"), (1, 22)),
            (Rules("jamaican"), (0, 1)),
            (Rules("latin", block="lightest-hand"), (0, 9)),
            (Rules("latin", block="nobody"), (None, 0)),
            (Rules("puerto-rican", teams=False), (0, 22)),
        ],
    )
    def test_who_wins_it_and_for_what(self, rules, end):
        assert ended(rules, self.HANDS, "6-6")[0] == ("blocked", *end)

    @pytest.mark.parametrize(
        ("hands", "winner"),
        [
            (("2-0", "1-1", "5-5", "4-3"), None),
            (("5-5", "2-0", "4-3", "1-1"), 1),
            (("4-0", "2-2", "3-1", "5-5"), None),
        ],
    )
    def test_a_tie_for_the_lightest_hand(self, hands, winner):
        assert ended("jamaican", hands, "6-6")[0][1] == winner


class TestGoingOut:
    HANDS = ("6-1", "2-2", "5-4", "3-0")

    @pytest.mark.parametrize(
        ("rules", "points"),
        [
            (Rules("latin"), 7),
            (Rules("puerto-rican"), 16),
            (Rules("jamaican"), 1),
            (Rules("all-fives", 4, teams=True, round_score="all-hands"), 15),
            (Rules("all-fives", 4, round_score="one"), 1),
            (Rules("fives-and-threes", 4, round_score="opponents", finish="at-once"), 16),
        ],
    )
    def test_what_it_is_worth(self, rules, points):
        assert ended(rules, self.HANDS, "6-0", "6-1")[0] == ("out", 0, points)

    @pytest.mark.parametrize(
        ("tile", "line", "points"),
        [("6-1", "6-4 4-1", 33), ("6-1", "6-4 4-2", 10), ("6-6", "6-4 4-2 2-6", 10)],
    )
    def test_capicua_needs_both_numbers_open_and_is_added_after_rounding(self, tile, line, points):
        rules = Rules("all-fives", capicua=23)
        assert ended(rules, [tile, "5-4"], line, f"{tile}@start")[0] == ("out", 0, points)

    def test_capicua_on_a_spinners_arm(self):
        rules = Rules("block", spinner=True, capicua=25)
        assert ended(rules, ["4-1", "0-0"], "6-4 4-4 4-2 2-1", "4-1@top")[0] == ("out", 0, 25)

    @pytest.mark.parametrize(("score", "points"), [(3, 3), (4, 0)])
    def test_with_an_exact_finish_capicua_can_be_too_many(self, score, points):
        rules = Rules("jamaican", 2, capicua=2, finish="exactly")
        end, _ = ended(rules, ["6-1", "5-4"], "6-4 4-1", "6-1@end", scores=[score, 0])
        assert end == ("out", 0, points)


class TestTheFinish:
    @pytest.mark.parametrize(
        ("finish", "hand", "end", "scores"),
        [
            ("round-end", "5-5 0-0", None, (155, 0)),
            ("at-once", "5-5 0-0", ("target", 0, 0), (155, 0)),
            ("at-once", "5-5", ("out", 0, 5), (160, 0)),
        ],
    )
    def test_passing_the_target(self, finish, hand, end, scores):
        rules = Rules("all-fives", finish=finish)
        assert ended(rules, [hand, "4-0"], "0-5", "5-5", scores=[145, 0]) == (end, scores)

    def test_reaching_it_comes_before_a_block_and_ends_the_match(self):
        match = Match.setup("fives-and-threes", ["6-3 1-1", "2-2"], "6-0 0-3", scores=[57, 0])
        match.play("6-3@end")
        assert (match.outcome.reason, match.winner) == ("target", 0)
        with pytest.raises(IllegalMoveError, match="The match is over"):
            match.next_round()

    @settings(max_examples=40)
    @given(any_rules)
    def test_every_match_ends_as_its_rules_say(self, rules):
        target = short_target(rules)
        for match in moments(Match(rules, target=target, seed=1)):
            if rules.finish != "round-end":
                assert (match.winner is not None) == (max(match.scores) >= target)
        assert match.scores[match.winner] == max(match.scores) >= target
        assert rules.finish != "exactly" or max(match.scores) == target
        frame, sides = match.to_frame(), len(match.sides)
        totals = frame.groupby(frame["seat"] % sides)["points"].sum()
        assert totals.reindex(range(sides), fill_value=0).tolist() == list(match.scores[:sides])
