"""Fresh deals for the batched engine, and matches that go on from round to round."""

import numpy as np
from numpy.typing import NDArray

from ...game.rules import OPENING_ORDER, Rules
from ...game.tiles import TILES
from ...game.view import View
from ...inference.placements import Placements
from .batch import RoundBatch
from .masks import TILE_MASKS, Ints, tile_mask
from .transitions import CLOSED, transitions_for

OPENING_RANK = np.array([OPENING_ORDER.index(tile) for tile in TILES], np.uint8)


def shuffles(size: int, rng: np.random.Generator) -> Ints:
    """Returns `size` random shuffles, each as a row of the 28 tiles' indexes."""
    tiles = np.tile(np.arange(len(TILES)), (size, 1))
    return rng.permuted(tiles, axis=1, out=tiles)


def forced_openings(tiles: np.ndarray, rules: Rules) -> tuple[Ints, Ints]:
    """Returns, for each shuffle, the seat that must open a first round, and with which tile."""
    places = OPENING_RANK.take(tiles[:, : rules.players * rules.hand_size]).argmin(axis=1)
    return places // rules.hand_size, tiles[np.arange(len(tiles)), places]


def dealt(rules: Rules, tiles: np.ndarray, needs: Ints) -> RoundBatch:
    """Deals these shuffles, and returns a batch of the rounds before their opening move."""
    masks, taken = TILE_MASKS.take(tiles.T), rules.players * rules.hand_size
    hands, spare = masks[:taken].reshape(rules.players, rules.hand_size, -1), masks[taken:]
    order = spare.T.cumsum(axis=1) if rules.draws else spare.T[:1]
    return RoundBatch.of(rules, hands.sum(axis=1), needs, CLOSED, spare.sum(axis=0), order)


def hands_placed(view: View, placements: Placements, placed: NDArray[np.int8]) -> Ints:
    """Returns each seat's present hand as a mask, for each sampled deal in `placed`."""
    hands = np.full((view.players, placed.shape[1]), tile_mask(view.hand), np.int64)
    for seat in range(view.players):
        if seat != view.seat:
            held = placements.held(placed, seat, len(view.history))
            hands[seat] = np.einsum("t,td", TILE_MASKS, held) & tile_mask(view.unseen)
    return hands


def resumed(view: View, hands: Ints, draw_order: Ints) -> RoundBatch:
    """Returns a batch of copies of the view's round, one for each column of `hands`."""
    boneyard = tile_mask((*view.hand, *view.unseen)) - hands.sum(axis=0)
    needs, state = (
        np.array(view.needs[: len(view.sides)]),
        transitions_for(view.rules).state(view.board),
    )
    return RoundBatch.of(view.rules, hands, needs[:, None], state, boneyard, draw_order)


class Matches:
    """The scores of many matches between rounds, from which their next rounds are dealt.

    The seats are renumbered for each round, so that seat 0 opens. `needs` has a row for each side.
    Where a round `is_forced`, the deal decides who opens.
    """

    def __init__(self, rules: Rules, needs: Ints) -> None:
        self.rules, self.needs, self.is_forced = rules, needs, np.ones(needs.shape[1], bool)

    def deal(self, rng: np.random.Generator) -> tuple[RoundBatch, Ints]:
        """Deals each match's next round. Also returns the tile that a forced opening must lay."""
        tiles = shuffles(len(self.is_forced), rng)
        seats, openings = forced_openings(tiles, self.rules)
        self.needs = listed_from(self.needs, seats * self.is_forced)
        batch = dealt(self.rules, tiles, self.needs)
        batch.hands = listed_from(batch.hands, seats * self.is_forced)
        return batch, openings


def listed_from(rows: Ints, firsts: Ints) -> Ints:
    """Rotates each column, so that it begins with the row that `firsts` gives for it."""
    return np.take_along_axis(rows, (np.arange(len(rows))[:, None] + firsts) % len(rows), axis=0)
