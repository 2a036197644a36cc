"""Where simulated rounds begin: at a fresh deal, or at a view.

Both classes store a round's deal as a row of `width` small numbers. From such rows, `groups` makes
batches for the engine, `holders` says who held each tile, and `record` makes a readable match.
"""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..bots.engine import deals
from ..bots.engine.batch import NOBODY, RoundBatch
from ..bots.engine.masks import TILE_INDEX, TILE_MASKS, Ints, tile_flags
from ..game.board import EMPTY
from ..game.deals import dealt
from ..game.position import on_turn
from ..game.record import Record, Terms
from ..game.rules import Rules
from ..game.setup import Setup
from ..game.tiles import TILES, TileTuple
from ..game.view import View
from ..inference.placements import NOWHERE, Placements, placements_for
from ..inference.samples import Deal, replayed

Deals: TypeAlias = NDArray[np.int8]


class Group(NamedTuple):
    """A batch of the deals that have `seat` on turn, and which `rows` of the deals those are.

    If the seat must open with a certain tile, `forced` has that tile's index for each round.
    """

    rows: Ints
    seat: int
    batch: RoundBatch
    forced: Ints | None


class Fresh:
    """Starts each round as the first of a match. A deal is stored as its shuffle."""

    width, is_opened, moves, view = len(TILES), False, 0, None

    def __init__(self, rules: Rules, opener: int | None) -> None:
        self.rules, self.target, self._opener = rules, rules.default_target, opener
        self.scores = (0,) * rules.players
        self.note = "" if opener is None else f", opened by seat {opener}"

    def deal(self, size: int, rng: np.random.Generator) -> Deals:
        return deals.shuffles(size, rng).astype(np.int8)

    def groups(self, tiles: Deals) -> Iterator[Group]:
        """Yields these deals as batches, one for each seat that opens some of them."""
        needs = np.full((len(self.rules.sides), 1), self.target)
        if self._opener is not None:
            batch = deals.dealt(self.rules, tiles, needs)
            yield Group(np.arange(len(tiles)), self._opener, batch, None)
            return
        seats, forced = deals.forced_openings(tiles, self.rules)
        for seat in np.flatnonzero(np.bincount(seats)).tolist():
            rows = np.flatnonzero(seats == seat)
            batch = deals.dealt(self.rules, tiles.take(rows, axis=0), needs)
            yield Group(rows, seat, batch, forced.take(rows))

    def opener(self, first_seat: int) -> int:
        return first_seat

    def holders(self, tiles: Deals) -> Deals:
        """Returns, by deal and tile, the seat that was dealt it, or `NOBODY`."""
        seats = np.arange(len(TILES), dtype=np.int8) // self.rules.hand_size
        found = np.empty_like(tiles)
        np.put_along_axis(found, tiles, np.where(seats < self.rules.players, seats, NOBODY), axis=1)
        return found

    def record(self, deal: Deals, seed: int) -> Record:
        """Returns one deal as a match, before its first move."""
        tiles, rules = tuple(map(TILES.__getitem__, deal.tolist())), self.rules
        if self._opener is None:
            return Record.begin(Terms(rules, self.target, seed, (tiles,)))
        first = dealt(rules, tiles, self.scores, self._opener, self.target)
        setup = Setup(first.hands, first.boneyard, EMPTY, self.scores, self._opener)
        return Record.begin(Terms(rules, self.target, seed, setup=setup))


class Resumed:
    """Starts each round where a view stands, with the hidden tiles dealt by the exact odds.

    A deal is stored in three parts: where each tile lies, as `Placements.sample` gives it; which of
    the view's `Placements` gave that; and the unseen tiles in the order in which they are drawn.
    """

    def __init__(self, view: View) -> None:
        self.rules, self.target, self.scores = view.rules, view.target, view.scores
        self.is_opened, self.moves = bool(view.line), len(view.history)
        self.note = f", from seat {view.seat}'s view"
        self.view, self._cases = view, placements_for(view)
        self._unseen = np.array([TILE_INDEX[tile] for tile in view.unseen], np.int8)
        self.width = len(TILES) + 1 + len(self._unseen)

    def deal(self, size: int, rng: np.random.Generator) -> Deals:
        """Returns `size` random deals that fit the view."""
        ways = np.array([placements.count({}) for placements in self._cases], float)
        found = np.empty((0, self.width), np.int8)
        while len(found) < size:
            more = np.empty((size, self.width), np.int8)
            more[:, len(TILES)] = rng.choice(len(ways), size, p=ways / ways.sum())
            for rows, placements in self._by_case(more):
                more[rows, : len(TILES)] = placements.sample(len(rows), rng).T
            more[:, len(TILES) + 1 :] = rng.permuted(np.tile(self._unseen, (size, 1)), axis=1)
            # The view shows that the round is not blocked, so a deal that would be is left out.
            found = np.vstack(
                [found, more[self._batch(more).unfinished()] if self.is_opened else more]
            )
        return found[:size]

    def groups(self, found: Deals) -> Iterator[Group]:
        """Yields these deals as one batch, since all have the same seat on turn."""
        seat, batch, forced = self.view.turn or 0, self._batch(found), None
        if self.view.forced_opening and not self.is_opened:
            forced = np.where(tile_flags(batch.hands[seat]), deals.OPENING_RANK, 255).argmin(axis=1)
        yield Group(np.arange(len(found)), seat, batch, forced)

    def opener(self, first_seat: int) -> int:
        return self.view.opener

    def holders(self, found: Deals) -> Deals:
        """Returns, by deal and tile, the seat that holds it now, or `NOBODY`."""
        holders = np.full((len(found), len(TILES)), NOBODY, np.int8)
        for seat, hands in enumerate(self._hands(found)):
            for tile, mask in enumerate(TILE_MASKS):
                holders[(hands & mask) != 0, tile] = seat
        return holders

    def record(self, deal: Deals, seed: int) -> Record:
        """Returns one deal as a match that has been played up to the view."""
        homes, (case, *order) = deal[: len(TILES)].tolist(), deal[len(TILES) :].tolist()
        view, hands = self.view, tile_flags(self._hands(deal[None])[:, 0])
        held = tuple(TileTuple(compress(TILES, hand)) for hand in hands)
        boneyard = TileTuple(TILES[tile] for tile in order if homes[tile] == NOWHERE)
        now = on_turn(view.rules, held, boneyard, view.board, view.scores, view.seat, view.target)
        deals = [Deal(now, self._cases[case], homes)]
        return next(replayed(view, deals, np.random.default_rng(seed)))

    def _by_case(self, found: Deals) -> Iterator[tuple[Ints, Placements]]:
        for case, placements in enumerate(self._cases):
            if len(rows := np.flatnonzero(found[:, len(TILES)] == case)):
                yield rows, placements

    def _hands(self, found: Deals) -> Ints:
        hands = np.empty((self.rules.players, len(found)), np.int64)
        for rows, placements in self._by_case(found):
            hands[:, rows] = deals.hands_placed(self.view, placements, found[rows, : len(TILES)].T)
        return hands

    def _batch(self, found: Deals) -> RoundBatch:
        order = TILE_MASKS.take(found[: None if self.rules.draws else 1, len(TILES) + 1 :])
        return deals.resumed(self.view, self._hands(found), order.cumsum(axis=1))
