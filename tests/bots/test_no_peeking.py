import random

from dominoes_widget import IllegalMoveError, Match, odds
from dominoes_widget.bots.levels import LEVELS
from dominoes_widget.bots.search.evaluation import evaluate
from tests.bots.rule_sets import under_each_rule
from tests.playing import moments


def rearranged(match, config, seat, rng):
    """The same first round from another shuffle, found by swapping hidden tiles about."""
    start = Match.from_json(match.to_json())
    while start.history:
        start.undo()
    tiles, view = [*sum(start.hands, ()), *start.boneyard], match.view(seat)
    best = match
    for _ in range(40):
        swap = dict(zip(pair := rng.sample(view.unseen, 2), reversed(pair), strict=True))
        shuffle = [swap.get(tile, tile) for tile in tiles]
        other = Match(**config, seed=rng.randrange(10**6), deals=[shuffle])
        try:
            for event in match.history:
                assert other.turn == event.seat
                other.play(event.move)
        except (IllegalMoveError, AssertionError):
            continue
        if other.turn == match.turn:
            tiles, best = shuffle, other
    return best


@under_each_rule
def test_rearranging_all_that_is_hidden_changes_no_view_and_no_move(config):
    rng, tried = random.Random(0), 0
    for match in moments(Match(**config, seed=11)):
        if len(match.history) > 12 or match.outcome or tried == 2:
            break
        if len(match.legal_moves) > 1:
            other, seat = rearranged(match, config, match.turn, rng), match.turn
            assert list(map(set, other.hands)) != list(map(set, match.hands))
            assert other.view(seat) == match.view(seat)
            assert odds(other.view(seat)).to_frame().equals(odds(match.view(seat)).to_frame())
            for bot in LEVELS.values():
                ours, theirs = (bot(m.view(seat), random.Random(1)) for m in (match, other))
                assert ours == theirs
            ours, theirs = (evaluate(m.view(seat), 50, None, "expert") for m in (match, other))
            assert ours == theirs
            tried += 1
    assert tried
