"""The batched rules are a second copy of the game's, so they are held to `Position`."""

import random

import numpy as np

from dominoes_widget import Match, Move, Tile
from dominoes_widget.bots.rollout_policy import habit
from dominoes_widget.bots.masks import NO_MOVE, ends_code, mask_of, pips_held, repeated_numbers
from dominoes_widget.bots.playouts import Batch, play_out
from dominoes_widget.bots.search import OWN_TASTE, THEIR_TASTE
from dominoes_widget.game.rules import read_rules
from tests.playing import SET, at_every_table


class Recorded:
    """A habit that notes its choices."""

    def __init__(self, inner, notes):
        self.inner, self.notes = inner, notes

    def choose(self, hands, ends):
        self.notes.append(self.inner.choose(hands, ends).tolist())
        return np.array(self.notes[-1])


def random_position(variant, players, seed):
    """Somewhere in a round, with seat 0 on turn."""
    rng, position = random.Random(seed), Match(variant, players, seed=seed).position
    found = []
    while position.legal_moves:
        found += [position] if position.line and position.turn == 0 else []
        position = position.after(rng.choice(position.legal_moves))
    return rng.choice(found) if found else random_position(variant, players, rng.getrandbits(32))


def followed(position, choices):
    for choice in choices:
        while position.legal_moves == (Move("draw"),):
            position = position.after("draw")
        side, left_open = divmod(choice, 8)
        if position.outcome:
            assert left_open == NO_MOVE
        elif left_open == NO_MOVE:
            position = position.after("pass")
        else:
            tile = Tile(position.ends[side], left_open)
            position = position.after(Move(tile, ("start", "end")[side]))
    return position


@at_every_table
def test_batched_rounds_agree_with_position_move_for_move(variant, players):
    positions = [random_position(variant, players, seed) for seed in range(400)]
    batch = Batch(
        hands=np.array([[mask_of(hand) for hand in p.hands] for p in positions]).T.copy(),
        ends=np.array([ends_code(p.line) for p in positions]),
        scores=np.array([p.scores for p in positions]).T.copy(),
        boneyard=np.array([mask_of(p.boneyard) for p in positions]),
        draw_order=np.array([[mask_of(p.boneyard[: n + 1]) for n in range(14)] for p in positions]),
    )
    rules, notes = read_rules(variant, players), []
    tastes = [OWN_TASTE] + [THEIR_TASTE] * (players - 1)
    winners = play_out(batch, rules, 0, [Recorded(habit(rules, t), notes) for t in tastes])

    for column, position in enumerate(positions):
        ended = followed(position, [choices[column] for choices in notes])
        assert winners[column] == (-1 if ended.outcome.winner is None else ended.outcome.winner)
        assert tuple(batch.scores[:, column]) == ended.scores
        assert list(batch.hands[:, column]) == [mask_of(hand) for hand in ended.hands]


def test_bit_tricks_agree_with_counting():
    rng = random.Random(0)
    hands = [rng.sample(SET, rng.randrange(29)) for _ in range(500)]
    masks = np.array([mask_of(hand) for hand in hands])
    assert pips_held(masks).tolist() == [sum(tile.pips for tile in hand) for hand in hands]
    assert repeated_numbers(masks).tolist() == [
        sum(1 << n for n in range(7) if sum(n in tile for tile in hand) > 1) for hand in hands
    ]
