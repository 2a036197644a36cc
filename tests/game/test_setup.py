import pytest

from dominoes_widget import Match, autoplay, bots, odds
from tests.playing import VARIANTS, state, texts


def test_a_position_as_a_book_prints_it():
    match = Match.setup(
        "All Fives", ["6|4 0|0", "1|1"], "[5|5][2|5][2|6]", 1, scores=[35, 40], boneyard="2-1 6-1"
    )
    assert match.line == ((5, 5), (5, 2), (2, 6))
    assert (match.turn, match.scores, match.count) == (1, (35, 40), 16)
    assert (texts(match.boneyard[:2]), len(match.boneyard)) == (["2-1", "6-1"], 22)


def test_a_hand_may_be_a_size_dealt_by_seed():
    first, again, other = (Match.setup("draw", ["6-4", 5, 3], "6-6", seed=s) for s in (1, 1, 2))
    assert [len(hand) for hand in first.hands] == [1, 5, 3]
    assert first.hands == again.hands != other.hands


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"hands": ["6-4", "4-6"]}, "holds 6-4 twice"),
        ({"line": "6-4"}, "holds 6-4 twice"),
        ({"boneyard": "6-4"}, "holds 6-4 twice"),
        ({"line": "1-2 2-3 5-5"}, "breaks at 5-5: it follows 2-3, so it needs a 3"),
        ({"line": "1-2 2-9"}, "'2-9' is not a tile"),
        ({"line": "1|2-2"}, "'-2' is not a tile"),
        ({"line": "1-2 " * 3000}, "limit is 10,000"),
        ({"hands": ["6-4"]}, "2 to 4 seats"),
        ({"hands": "6-4 5-5"}, "one entry a seat"),
        ({"hands": ["6-4", ""]}, "Seat 1's hand is empty"),
        ({"hands": [20, 20]}, "ask for 40 tiles"),
        ({"turn": 2}, "turn must be"),
        ({"scores": [1]}, "one number for each"),
        ({"scores": [1, -1]}, "A score must be"),
    ],
)
def test_a_wrong_position_is_refused_by_name(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        Match.setup("draw", **{"hands": ["6-4", 7], **arguments})


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("bot", [bots.easy, bots.greedy, bots.medium, bots.hard])
def test_a_position_saves_and_works_with_odds_and_every_bot(variant, bot):
    match = Match.setup(variant, ["6-4 2-1 0-0", 4, 2], "6-6 6-2", target=20, seed=3)
    assert odds(match.view(0)).has_tile(1, "5-5") == pytest.approx(4 / 23)
    ended = autoplay(match, [bot] * 3)
    assert ended.winner is not None
    assert state(Match.from_json(ended.to_json())) == state(ended)
