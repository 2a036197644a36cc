"""Imagined deals of the hidden tiles, as positions and as whole rounds."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..game.moves import DRAW
from ..game.position import Position, forced_opening, on_turn
from ..game.record import Record, Terms
from ..game.setup import Setup
from ..game.text.written_round import beginning
from ..game.tiles import TILES, Tile, TileTuple
from ..game.view import View
from .placements import NOWHERE, Placements


class Deal(NamedTuple):
    """A sampled position. `homes` has the group of `placements` for each tile of the set."""

    position: Position
    placements: Placements
    homes: list[int]


def sampled_deals(
    view: View, cases: Sequence[Placements], size: int, rng: np.random.Generator
) -> list[Deal]:
    """Returns `size` random deals that fit the view, each as likely as the exact odds make it."""
    weights = np.array([placements.count({}) for placements in cases], float)
    found: list[Deal] = []
    unseen = set(view.unseen)
    while len(found) < size:
        shares = rng.multinomial(size, weights / weights.sum())
        for placements, share in zip(cases, shares, strict=True):
            for homes in placements.sample(share, rng).T.tolist() if share else ():
                position = _position(view, unseen, placements, homes, rng)
                if position.outcome is None:  # else it is blocked, and this round is not
                    found.append(Deal(position, placements, homes))
    return [found[index] for index in rng.permutation(len(found))[:size]]


def replayed(view: View, deals: Iterable[Deal], rng: np.random.Generator) -> Iterator[Record]:
    """Yields each deal as a match that begins with the round and is played up to the view."""
    first = beginning(view)
    draws = [n for n, e in enumerate(view.history, 1) if e.move is DRAW and e.seat == view.seat]
    for position, placements, homes in deals:
        hands = [[*first.hand] if seat == view.seat else [] for seat in range(view.players)]
        drawn = dict(zip(draws, view.drawn, strict=True))
        for index, group in enumerate(placements.groups):
            tiles = [tile for tile, home in zip(TILES, homes, strict=True) if home == index]
            rng.shuffle(tiles)
            for entered, tile in zip(group.entered, tiles, strict=True):
                if entered:
                    drawn[entered] = tile
                else:
                    hands[group.seat].append(tile)
        boneyard = TileTuple((*map(drawn.__getitem__, sorted(drawn)), *position.boneyard))
        state = first.board, first.scores, view.opener, view.round_number, view.forced_opening
        setup = Setup(tuple(map(TileTuple, hands)), boneyard, *state)
        record = Record.begin(Terms(view.rules, view.target, int(rng.integers(2**53)), (), setup))
        for event in view.history:
            record = record.after(event.move)
        yield record


def _position(
    view: View,
    unseen: set[Tile],
    placements: Placements,
    homes: list[int],
    rng: np.random.Generator,
) -> Position:
    held: list[list[Tile]] = [[] for _ in view.hand_sizes]
    held[view.seat] = list(view.hand)
    spare: list[Tile] = []
    for tile, home in zip(TILES, homes, strict=True):
        if tile in unseen:
            (spare if home == NOWHERE else held[placements.groups[home].seat]).append(tile)
    hands = tuple(map(TileTuple, held))
    boneyard = TileTuple(spare[index] for index in rng.permutation(len(spare)))
    if view.forced_opening and not view.line:
        return forced_opening(view.rules, hands, boneyard, view.scores, view.target)
    return on_turn(
        view.rules, hands, boneyard, view.board, view.scores, view.turn or 0, view.target
    )
