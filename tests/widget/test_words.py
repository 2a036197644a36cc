"""What the table says."""

import json
import re

import pytest

from dominoes_widget import Dominoes, Match
from tests.widget.kernels import ask, scene, step_until


def test_a_result_accounts_for_the_last_tiles_points():
    game = Dominoes(Match.setup("all-fives", ["5-2", "1-0"], "3-2 2-4 4-5", seed=1))
    game.play("5-2")
    result, [ours, _] = scene(game)["result"], scene(game)["sides"]
    assert (result["headline"], ours["gain"]) == ("You went out: 5 points.", 5)
    assert result["detail"].startswith("You scored 5 with 5-2. The other hand holds 1 pip")


def test_undo_says_what_it_took_back():
    game = Dominoes(Match.setup("block", ["6-1", "5-4"], "6-6", seed=1))
    game.play("6-1@end"), game.next_round()
    words = "Took back your 6-1, and the end of round 1. The score is 0–0 again."
    assert ask(game, "undo") == {"said": words}


@pytest.mark.parametrize(("skips", "moves"), [(False, 2), (True, 0)])
def test_undo_under_quick_play_goes_back_past_forced_moves(skips, moves):
    game = Dominoes(Match.setup("draw", ["6-1 0-0", "1-2 5-5"], "4-6", boneyard="3-3", seed=1))
    game.play("6-1"), game.draw()
    ask(game, "undo", skipsForced=skips)
    assert len(game.match.history) == moves


def test_help_has_this_matchs_rules_and_no_others():
    words = json.dumps(ask(Dominoes("block", target=77, seed=1), "help"))
    assert "reaches 77" in words
    assert "there is another round" in words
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
