"""What the table says."""

import json
import re

import pytest

from dominoes_widget import Dominoes, Exercise, Match, Rules
from tests.playing import random_rules
from tests.widget.kernels import ask, scene, snapshot, step_until


def test_a_result_accounts_for_the_last_tiles_points():
    game = Dominoes(Match.setup("all-fives", ["5-2", "1-0"], "3-2 2-4 4-5", seed=1))
    game.play("5-2")
    result, [ours, _] = scene(game)["result"], scene(game)["sides"]
    assert (result["headline"], ours["gain"]) == ("You went out: 5 points.", 5)
    assert result["detail"].startswith("You scored 5 with 5-2. The other hand holds 1 pip")


def pips(tiles):
    return sum(int(tile[0]) + int(tile[2]) for tile in tiles)


@pytest.mark.parametrize("seed", range(30))
def test_under_any_rules_the_count_adds_up_to_what_the_side_gains(seed):
    game = Dominoes(random_rules(seed), target=12, opponents="easy", seed=seed)
    shown = scene(step_until(game, lambda match: match.outcome))
    count, total = shown["result"]["count"], 0
    for step in count["steps"]:
        if step["tiles"]:
            assert int(step["figure"]) == pips(step["tiles"])
        if step["total"] is not None:
            figure = int(step["figure"])
            total = total + figure if step["tiles"] or step["figure"][0] == "+" else figure
            assert step["total"] == total
    gains = {side["name"]: side["gain"] for side in shown["sides"]}
    assert total == count["points"] == gains.get(count["side"], 0)


@pytest.mark.parametrize(
    ("rules", "hands", "line", "score", "move", "words"),
    [
        (
            Rules("puerto-rican", capicua=25), ["5-3", "1-0", "2-0", "6-6"],
            "5-4 4-3", 0, "5-3@end",
            "You went out: 40 points for You and Partner. "
            "All hands count: 1 + 2 + 12 = 15 pips. Capicúa! 25 more.",
        ),
        (
            Rules("jamaican"), ["6-1 5-5", "2-0", "0-0", "3-0"],
            "1-0 0-6 6-6 6-2 2-1 1-3 3-6 6-4 4-1 1-1 1-5 5-6", 0, "6-1@end",
            "Blocked. You and Partner won 1 point. "
            "Partner had the lightest hand, with 0 pips.",
        ),
        (
            Rules("fives-and-threes"), ["6-2 0-0", "1-0"], "3-2", 58, "6-2@end",
            "You reached 61. You scored 3 with 6-2.",
        ),
        (
            Rules("fives-and-threes"), ["6-2", "1-0"], "3-2", 58, "6-2@end",
            "You went out: no points. The points for 6-2 would go past 61, so they do not count.",
        ),
        (
            Rules("fives-and-threes"), ["4-1", "1-0"], "2-1", 58, "4-1@end",
            "You went out: 3 points. You scored 2 with 4-1, and 1 for going out.",
        ),
    ],
)  # fmt: skip
def test_a_result_tells_the_rules_in_force(rules, hands, line, score, move, words):
    scores = [score] + [0] * (rules.players - 1)
    game = Dominoes(Match.setup(rules, hands, line, scores=scores, seed=1))
    game.play(move)
    result = scene(game)["result"]
    assert f"{result['headline']} {result['detail']}" == words


@pytest.mark.parametrize(
    ("score", "call"), [(0, "15 for eight points"), (58, "15 for eight points, too many")]
)
def test_a_count_is_called_with_its_points(score, call):
    hands = ["5-1 0-0", "6-2 4-4"]
    game = Dominoes(Match.setup("fives-and-threes", hands, "5-5 5-6 6-1", scores=[score, 0]))
    assert ("You need exactly 3." in scene(game)["prompt"]) is (score == 58)
    game.play("5-1@end")
    assert snapshot(game)["log"][0] == f"You played 5-1 at the end: {call}."


def test_undo_says_what_it_took_back():
    game = Dominoes(Match.setup("block", ["6-1", "5-4"], "6-6", seed=1))
    game.play("6-1@end"), game.next_round()
    words = "Took back your 6-1, and the end of round 1. The score is 0–0 again."
    assert ask(game, "undo") == {"said": words}


def test_taking_a_move_back_for_the_coach_tells_nothing_of_what_followed():
    game = Dominoes(Match.setup("block", ["6-1 6-6", "1-0"], "6-4 4-1", seed=1), coach=True)
    game.play("6-1@start")
    assert game.match.outcome
    assert ask(game, "takeBack") == {"said": "Took back your 6-1."}


def test_each_finished_rounds_count_is_kept():
    game, counts = Dominoes(target=1000, opponents="easy", seed=1), []
    for _ in range(3):
        counts.append(scene(step_until(game, lambda match: match.outcome))["result"]["count"])
        game.next_round()
    assert ask(game, "counts") == {"counts": counts}
    assert [count["round"] for count in counts] == [1, 2, 3]


@pytest.mark.parametrize(("skips", "moves"), [(False, 2), (True, 0)])
def test_undo_under_quick_play_goes_back_past_forced_moves(skips, moves):
    game = Dominoes(Match.setup("draw", ["6-1 0-0", "1-2 5-5"], "4-6", boneyard="3-3", seed=1))
    game.play("6-1"), game.draw()
    ask(game, "undo", skipsForced=skips)
    assert len(game.match.history) == moves


def test_help_has_this_matchs_rules_and_no_others():
    words = json.dumps(ask(Dominoes("block", target=77, seed=1), "help"))
    assert "on 77 or more" in words
    assert "all play another round" in words
    assert not re.search(r"(?i)\bdr[ae]w|fives|multiple of 5|spinner|partner", words)


def test_an_ending_says_whether_the_people_won_and_their_record():
    game = step_until(Dominoes(target=5, opponents="easy"), lambda match: match.winner is not None)
    is_won = game.winner == 0
    assert scene(game)["result"]["isWon"] is is_won
    assert ask(game, "record")["said"] == f"Against easy: {is_won:d} won, {not is_won:d} lost"


def test_a_table_that_keeps_no_matches_claims_no_record():
    game = Dominoes(target=5, opponents="easy", save=False)
    step_until(game, lambda match: match.winner is not None)
    assert ask(game, "record")["said"] == ""


def test_an_answer_that_lays_no_tile_is_named():
    with pytest.warns(UserWarning, match="accepts every move"):
        game = Exercise(Match.setup("block", ["0-0", "6-2 5-5"], "6-6", seed=1), why="No six.")
    ask(game, "giveUp")
    assert snapshot(game)["notices"][-1]["text"] == "The answer: pass. No six."
