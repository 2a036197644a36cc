"""docs/rules.md, line by line."""

import pytest

from dominoes_widget import IllegalMoveError, Match, Rules, Tile, autoplay
from tests.playing import ROUNDS, SET, VARIANTS, deal, played, texts, under_every_game


def outcome(match):
    return match.outcome.reason, match.outcome.winner, match.outcome.points


@pytest.mark.parametrize("case", ROUNDS.values(), ids=ROUNDS)
def test_rounds_with_known_endings(case):
    match = played(case)
    assert outcome(match)[:2] == (case["reason"], case["winner"])
    assert list(match.scores) == case["scores"]
    assert (match.turn, match.legal_moves) == (None, ())


class TestDeal:
    @under_every_game
    def test_hands_and_boneyard_come_from_the_front_of_the_shuffle(self, variant, players):
        size = 7 if variant == "block" or players == 2 else 5
        match = Match(variant, players, deals=[SET])
        assert match.hands == tuple(tuple(SET[i * size :][:size]) for i in range(players))
        assert list(match.boneyard) == SET[size * players :]

    def test_default_targets(self):
        assert [Match(variant).target for variant in VARIANTS] == [100, 100, 150]

    @pytest.mark.parametrize(
        ("rules", "target"),
        [
            (Rules("block", round_score="one"), 6),
            (Rules("latin", round_score="one"), 6),
            (Rules("jamaican", round_score="opponents"), 100),
            (Rules("puerto-rican", round_score="opponents"), 100),
            (Rules("all-fives", round_score="one"), 150),
        ],
    )
    def test_the_default_target_suits_the_scoring(self, rules, target):
        matches = [autoplay(Match(rules, seed=n), ["greedy"] * rules.players) for n in range(5)]
        assert {match.target for match in matches} == {target}
        assert 4 <= sum(match.round_number for match in matches) / 5 <= 16

    def test_turns_go_up_by_seat_and_round_again(self):
        match = Match.setup("block", ["6-1 6-0", "2-1 1-0", "3-2 2-0", "4-3 3-0"], "6-6")
        for tile in ("6-1@end", "2-1", "3-2", "4-3"):
            match.play(tile)
        assert [event.seat for event in match.history] == [0, 1, 2, 3]
        assert match.turn == 0


class TestOpening:
    def test_the_highest_double_dealt_must_open(self):
        match = Match(deals=[deal("6-5 6-4 6-3 1-1 6-2 6-1 6-0", "2-2 0-0 1-0 2-0 3-0 4-0 5-0")])
        assert (match.turn, texts(match.legal_moves)) == (1, ["2-2"])
        with pytest.raises(IllegalMoveError, match=r"highest double.*You can play 2-2"):
            match.play("0-0")

    @pytest.mark.parametrize(
        ("first", "second", "seat", "opener"), [("5-4", "6-3", 1, "6-3"), ("6-4", "6-3", 0, "6-4")]
    )
    def test_with_no_double_most_pips_then_the_higher_half(self, first, second, seat, opener):
        hands = f"{first} 1-0 2-0 3-0 4-0 5-0 6-0", f"{second} 2-1 3-1 4-1 5-1 6-1 3-2"
        match = Match(deals=[deal(*hands)])
        assert (match.turn, texts(match.legal_moves)) == (seat, [opener])

    def test_the_last_winner_opens_with_any_tile(self):
        match = played(ROUNDS["no double dealt: 6-3 opens before 5-4"])
        match.next_round()
        assert match.turn == 1
        assert {move.tile for move in match.legal_moves} == set(match.hands[1])

    def test_after_no_winner_the_highest_double_opens_again(self):
        case = ROUNDS["two of three tie for lightest"]
        match = Match("block", 3, deals=[case["deal"], SET])
        for move in case["moves"].split():
            match.play(move)
        match.next_round()
        assert (match.turn, texts(match.legal_moves)) == (2, ["5-5"])

    def test_the_opener_has_its_higher_half_at_the_start_and_needs_no_end(self):
        match = Match.setup("draw", ["2-5 1-1", 7])
        assert (match.ends, [move.end for move in match.legal_moves]) == (None, [None, None])
        match.play("2-5")
        assert (match.line, match.ends) == (((5, 2),), (5, 2))


class TestTurn:
    def test_a_tile_goes_only_on_an_end_that_it_matches(self):
        match = Match.setup("draw", ["3-1 5-2 6-4", 7], "3-5")
        assert set(texts(match.legal_moves)) == {"3-1@start", "5-2@end"}
        assert match.position.after("3-1").line == ((1, 3), (3, 5))
        assert match.position.after("5-2").line == ((3, 5), (5, 2))

    def test_a_double_is_no_spinner(self):
        match = Match.setup("all-fives", ["5-0 1-0", 7], "1-5 5-5 5-2")
        assert texts(match.legal_moves) == ["1-0@start"]

    def test_equal_ends_give_two_moves(self):
        position = Match.setup("all-fives", ["5-0 1-1", 7], "5-5 5-2 2-3 3-5").position
        counts = {str(move): position.after(move).count for move in position.legal_moves}
        assert counts == {"5-0@start": 5, "5-0@end": 10}

    @pytest.mark.parametrize("variant", VARIANTS)
    @pytest.mark.parametrize("move", ["draw", "pass"])
    def test_a_seat_that_can_play_must(self, variant, move):
        with pytest.raises(IllegalMoveError, match="You can play 6-1"):
            Match.setup(variant, ["6-1 0-0", 7], "6-5").play(move)

    @pytest.mark.parametrize("variant", ["draw", "all-fives"])
    def test_one_draw_takes_one_tile_and_keeps_the_turn(self, variant):
        match = Match.setup(variant, ["0-0", "6-2"], "6-5", boneyard="1-1 6-1")
        assert texts(match.legal_moves) == ["draw"]
        match.draw()
        assert (texts(match.hands[0]), match.turn) == (["0-0", "1-1"], 0)
        match.draw()
        assert (texts(match.legal_moves), len(match.history)) == (["6-1@start"], 2)

    def test_the_boneyard_is_drawn_to_its_last_tile_and_then_one_passes(self):
        sixes = [Tile(6, number) for number in range(6)]
        match = Match.setup("draw", ["0-0", sixes], "6-6")
        for _ in range(20):
            match.draw()
        assert (match.boneyard, texts(match.legal_moves)) == ((), ["pass"])
        match.pass_turn()
        assert match.turn == 1

    def test_block_never_touches_the_boneyard(self):
        match = Match.setup("block", ["0-0", "6-1 2-2"], "6-6")
        assert texts(match.legal_moves) == ["pass"]
        match.pass_turn()
        assert (len(match.boneyard), match.turn) == (24, 1)


class TestAllFives:
    # From Britannica ("Muggins"), and the rules at mobsea.com and big6bones.com.
    @pytest.mark.parametrize(
        ("line", "count"),
        {
            "5-5": 10, "6-4": 10, "5-0": 5, "3-2": 5, "2-4 4-3": 5, "2-4 4-4": 10, "3-5 5-1": 4,
            "3-5 5-5": 13, "3-5 5-5 5-1": 4, "6-6": 12, "6-6 6-3": 15,
        }.items(),
    )  # fmt: skip
    def test_published_counts_and_what_they_score(self, line, count):
        *laid, last = line.split()
        match = Match.setup("all-fives", [f"{last} 0-0", 7], laid)
        match.play(last, "end")
        assert (match.count, match.scores[0]) == (count, 0 if count % 5 else count)

    def test_doubles_at_both_ends(self):
        assert Match.setup("all-fives", [7, 7], "4-4 4-6 6-6").count == 20

    def test_a_forced_opener_scores(self):
        assert played(ROUNDS["a forced 5-5 opening scores 10"], 1).scores == (10, 0)

    def test_a_last_tile_scores_before_the_bonus(self):
        match = Match.setup("all-fives", ["4-3", "6-6"], "2-4")
        match.play("4-3")
        assert (match.scores, match.outcome.points) == ((15, 0), 10)

    def test_a_count_of_nothing_is_no_score(self):
        match = Match.setup("all-fives", ["0-0 1-1", 7])
        match.play("0-0")
        assert (match.scores, match.history[0].points) == ((0, 0), 0)

    @pytest.mark.parametrize("variant", ["draw", "block"])
    def test_the_other_variants_score_no_fives(self, variant):
        assert Match.setup(variant, ["5-5 1-1", "5-1"]).position.after("5-5").scores == (0, 0)

    @pytest.mark.parametrize(
        ("others", "bonus"),
        [(["6-6"], 10), (["6-6 1-0"], 15), (["1-1", "2-0"], 5), (["3-0", "2-1"], 5), (["1-1"], 0)],
    )
    def test_the_bonus_is_the_sum_rounded_once(self, others, bonus):
        match = Match.setup("all-fives", ["4-3", *others], "4-5")
        match.play("4-3")
        assert match.outcome.points == bonus


class TestRoundEnd:
    def test_going_out_scores_all_other_hands(self):
        match = Match.setup("draw", ["6-1", "5-5 1-0", "4-2"], "6-3")
        match.play("6-1")
        assert (outcome(match), match.scores) == (("out", 0, 17), (17, 0, 0))

    def test_out_comes_before_blocked_and_may_be_worth_nothing(self):
        match = Match.setup("block", ["6-1", "0-0"], "6-3")
        match.play("6-1")
        assert outcome(match) == ("out", 0, 0)

    def test_a_block_ends_at_once_and_the_lightest_scores_the_others(self):
        match = Match.setup("block", ["6-1 5-5", "2-0", "4-4"], "6-3")
        match.play("6-1")
        assert (outcome(match), texts(match.history)) == (("blocked", 1, 18), ["6-1@start"])

    def test_on_a_dead_line_the_boneyard_is_drawn_empty_first(self):
        match = Match.setup("draw", ["1-1", "2-2"], "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6 6-0")
        while match.boneyard:
            assert (match.outcome, match.turn) == (None, 0)
            match.draw()
        assert outcome(match)[:2] == ("blocked", 1)

    def test_a_tie_for_lightest_has_no_winner_and_no_bonus(self):
        match = Match.setup("block", ["6-1 4-0", "2-2", "5-5"], "6-3", scores=[5, 6, 7])
        match.play("6-1")
        assert (outcome(match), match.scores) == (("blocked", None, 0), (5, 6, 7))

    def test_all_fives_compares_hands_unrounded(self):
        line = "0-0 0-1 1-2 2-0 0-3 3-4 4-0 0-5 5-6 6-0"
        rest = [tile for tile in SET if tile not in map(Tile, f"{line} 2-2 3-2".split())]
        match = Match.setup("all-fives", ["3-2", "2-2", rest], line)
        assert outcome(match)[:2] == ("blocked", 1)


class TestMatchEnd:
    def test_scores_are_checked_only_when_a_round_ends(self):
        match = Match.setup("all-fives", ["5-5 6-6", "5-1"], scores=[145, 0])
        match.play("5-5")
        assert (match.scores, match.winner) == ((155, 0), None)

    def test_reaching_the_target_exactly_wins(self):
        match = Match.setup("draw", ["6-1", "2-0"], "6-3", scores=[98, 0])
        match.play("6-1")
        assert match.winner == 0
        for call in (match.next_round, match.draw):
            with pytest.raises(IllegalMoveError, match="match is over"):
                call()

    def test_a_round_with_no_winner_can_end_the_match(self):
        match = Match.setup("block", ["6-1 4-0", "2-2"], "6-3", scores=[0, 100])
        match.play("6-1")
        assert (match.outcome.winner, match.winner) == (None, 1)

    def test_of_several_over_the_target_the_highest_wins(self):
        match = Match.setup("draw", ["6-1", "2-0"], "6-3", scores=[99, 110])
        match.play("6-1")
        assert (match.outcome.winner, match.winner) == (0, 1)

    def test_level_leaders_make_all_play_another_round(self):
        match = Match.setup("draw", ["6-1", "2-0", "1-0"], "6-3", scores=[99, 102, 0])
        match.play("6-1")
        assert match.winner is None
        match.next_round()
        assert [len(hand) for hand in match.hands] == [5, 5, 5]
