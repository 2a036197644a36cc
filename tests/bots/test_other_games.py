"""The levels play for what the rules in force reward."""

import random

import pytest

from dominoes_widget import Match, Rules, analyse, bots
from dominoes_widget.bots.network.layers import nearest_trained_rules
from dominoes_widget.bots.search.evaluation import match_chance

THINKING = [bots.greedy, bots.medium, bots.hard, bots.expert]


def chosen(bot, *position, **more):
    view = Match.setup(*position, **more, seed=0).view(0)
    return {str(bot(view, random.Random(seed))) for seed in range(3)}


@pytest.mark.parametrize("bot", THINKING)
def test_at_60_it_scores_exactly_one(bot):
    position = "fives-and-threes", ["6-4 4-2 1-1", 5], "3-4"  # they count 9 and 5
    assert chosen(bot, *position, scores=[60, 0]) == {"4-2@end"}
    assert chosen(bot, *position, scores=[58, 55]) == {"6-4@end"}


@pytest.mark.parametrize("bot", THINKING)
def test_at_60_it_goes_out_without_a_count(bot):
    assert chosen(bot, "fives-and-threes", ["3-2", 4], "3-5 5-2", scores=[60, 0]) == {"3-2@start"}


@pytest.mark.parametrize("level", ["hard", "expert"])
def test_only_the_move_that_reaches_the_target_is_certain(level):
    view = Match.setup("fives-and-threes", ["6-4 4-2 1-1", 5], "3-4", scores=[60, 0]).view(0)
    assert (analyse(view, level=level)["wins_match"] == 1).to_dict() == {
        "4-2@end": True,
        "6-4@end": False,
    }


def test_in_jamaican_it_plays_to_win_the_round_and_in_latin_for_the_pips():
    def gives_up_the_round(game):
        """How often its move wins the round clearly less often than another would."""
        frames = (
            analyse(Match.setup(game, [4] * 4, "6-4 4-1", seed=seed).view(0), samples=300)
            for seed in range(40)
        )
        return sum(f["wins_round"].iloc[0] < f["wins_round"].max() - 0.01 for f in frames)

    assert gives_up_the_round("jamaican") == 0 < gives_up_the_round("latin")


def test_the_lead_and_the_score_count_as_the_rules_have_them():
    def chance(game, scores, opener=None):
        return match_chance(Rules(game), Rules(game).default_target, scores, 0, opener, "expert")

    assert chance("latin", [0] * 4, 2) > chance("latin", [0] * 4) == pytest.approx(0.5)
    assert chance("jamaican", [5, 4, 5, 4]) == pytest.approx(0.75, abs=0.03)  # one of two rounds
    assert chance("fives-and-threes", [59, 55]) > chance("fives-and-threes", [60, 55])


@pytest.mark.parametrize(
    ("rules", "trained"),
    [
        (Rules("jamaican"), Rules("block", 4, teams=True)),
        (Rules("draw", 3, capicua=5), Rules("draw", 3)),
        (Rules("fives-and-threes"), None),
        (Rules("all-fives", finish="at-once"), None),
        (Rules("latin", hand_size=5), None),
    ],
)
def test_a_network_helps_only_where_its_rules_play_alike(rules, trained):
    assert nearest_trained_rules(rules) == trained
