"""Perfect play to the end of a round, for two sides that know where every tile is.

The search is MTD(f): alpha-beta searches with a null window, which share a transposition table
of bounds. A hand is an integer with a bit for each tile. How tiles lie comes from the batched
engine's `Transitions`, and all scoring from `Rules`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from ...game.moves import Move
from ...game.position import Position
from ...game.rules import NOTHING, Scoring
from ...game.tiles import TILES, Tiles
from ..engine.masks import TILE_INDEX
from ..engine.transitions import NO_TILE, Transitions, transitions_for

_MATCH = 10**6  # what winning the match is worth, which is more than any points
_UNBOUNDED = -2 * _MATCH, 2 * _MATCH
_HALF = len(TILES) // 2  # the pips of a hand are looked up for half of the set at a time


class TooManyPositionsError(ValueError):
    """The search would have to look at more positions than it may."""


class _Step(NamedTuple):
    """One way to lay a tile. `replies` has the tiles that fit the state `after` it.

    `appeal` says how early to try it, in replies denied to the next seat.
    """

    tile: int
    after: int
    replies: int
    points: int
    is_capicua: bool
    appeal: float


class Solver:
    """Searches the positions that can follow from one, and remembers what it finds.

    Each side plays for the greatest lead at the round's end. With `for_match`, winning the match
    comes before that. It raises `TooManyPositionsError` after `limit` positions in all.
    """

    def __init__(self, start: Position, limit: int, for_match: bool = False) -> None:
        self._rules = rules = start.rules
        self._limit, self._visited, self._target = limit, 0, start.target
        self._graph = _graph(transitions_for(rules))
        # Drawn from the back, so that the number left says which they are.
        self._boneyard = [_bits((tile,)) for tile in reversed(start.boneyard)] * rules.draws
        # Where only a round's winner scores, the greatest lead is also the best for the match.
        self._for_match = for_match and rules.counts_ends
        self._scores_matter = rules.counts_ends and (for_match or rules.stops_at_target)
        self._bounds: dict[tuple[int, ...], tuple[int, int]] = {}
        self._steps: dict[int, list[_Step]] = {}  # by state and the tiles in hand that fit it
        self._endings: dict[object, int] = {}
        self._hands: list[int] = []
        self._guess = 0

    def value(self, position: Position, move: Move) -> int:
        """Returns the mover's gain on the other side from here on, if it makes this move."""
        low, high = _UNBOUNDED
        while low < high:
            goal = min(max(self._guess, low + 1), high)
            self._guess = found = self._bound(position, move, goal)
            low, high = (found, high) if found >= goal else (low, found)
        return low

    def best_line(self, position: Position, move: Move) -> tuple[list[Move], Position]:
        """Returns one line of best play after this move, and the position in which it ends."""
        line, value = [], self.value(position, move)
        while (after := position.after(move)).turn is not None:
            value -= _gain(position, after)
            value = value if after.turn == position.turn else -value
            *others, last = after.legal_moves
            best = (each for each in others if self._bound(after, each, value) >= value)
            position, move = after, next(best, last)
            line.append(move)
        return line, after

    def _bound(self, position: Position, move: Move, goal: int) -> int:
        """Finds whether one move can gain `goal`, and returns a bound on its gain that shows it."""
        after, seat = position.after(move), position.turn or 0
        gain = _gain(position, after)
        if after.turn is None:
            return gain + self._match_value(seat, *_needs(after, seat))
        self._hands = [_bits(hand) for hand in after.hands]
        state = self._graph.same_as[transitions_for(self._rules).state(after.board)]
        left = len(after.boneyard) * self._rules.draws
        where = after.turn, state, left, *_needs(after, after.turn)
        if after.turn == seat:  # it has drawn
            return self._search(*where, goal)
        return gain - self._search(*where, gain - goal + 1)

    def _search(self, seat: int, state: int, left: int, need: int, other: int, goal: int) -> int:
        """Finds whether the seat's side can gain `goal`, and returns a bound that shows it.

        A result of `goal` or more is a lower bound on the gain, and any other an upper bound.
        `left` tiles can be drawn. `need` and `other` are the points that the two sides need.
        """
        hands, graph = self._hands, self._graph
        hand, fits, next_seat = hands[seat], graph.fits[state], (seat + 1) % len(hands)
        if not hand & fits:
            if left:
                hands[seat] |= self._boneyard[left - 1]
                found = self._search(seat, state, left - 1, need, other, goal)
                hands[seat] = hand
                return found
            if not sum(hands) & fits:
                return self._ending(seat, None, NOTHING, need, other)
            return -self._search(next_seat, state, 0, other, need, 1 - goal)

        self._visited += 1
        if self._visited > self._limit:
            raise TooManyPositionsError(
                f"This round has more than {self._limit:,} positions to search. "
                "Solve it when more tiles have been played."
            )
        key, playable = None, state << len(TILES) | hand & fits
        if (steps := self._steps.get(playable)) is None:
            steps = self._steps[playable] = [s for s in graph.steps(state) if s.tile & hand]
        if len(steps) > 1:
            key = (seat, state, left, *hands, *((need, other) if self._scores_matter else ()))
            low, high = self._bounds.get(key, _UNBOUNDED)
            if low >= goal:
                return low
            if high < goal:
                return high
            # The move that leaves the next seat fewest replies is the likeliest to cut off.
            theirs = hands[next_seat]
            steps = sorted(steps, key=lambda s: (s.replies & theirs).bit_count() - s.appeal)

        rules, best = self._rules, _UNBOUNDED[0]
        for tile, after, _, points, is_capicua, _ in steps:
            hands[seat] = kept = hand ^ tile
            if not kept:
                scoring = rules.earned(points, True, is_capicua, need)
                found = scoring.points
                found += self._ending(seat, seat, scoring, need - found, other)
            else:
                found = points and rules.earned(points, False, False, need).points
                if found >= need and rules.stops_at_target:
                    found += self._match_value(seat, need - found, other)
                else:
                    rest = found - goal + 1
                    found -= self._search(next_seat, after, left, other, need - found, rest)
            if found > best:
                best = found
                if best >= goal:
                    break
        hands[seat] = hand
        if key:
            self._bounds[key] = (best, high) if best >= goal else (low, best)
        return best

    def _ending(self, seat: int, out: int | None, last: Scoring, need: int, other: int) -> int:
        """Returns what the round's end is worth to the seat's side, with the hands as they are."""
        low, high = _pips_by_half()
        pips = [low[hand & (1 << _HALF) - 1] + high[hand >> _HALF] for hand in self._hands]
        key = (seat, out, last, *pips)
        if (bonus := self._endings.get(key)) is None:
            outcome = self._rules.outcome(pips, out, last)
            is_ours = outcome.winner in self._rules.side_of(seat)
            bonus = self._endings[key] = outcome.points if is_ours else -outcome.points
        if self._for_match:
            return bonus + self._match_value(seat, need - max(bonus, 0), other + min(bonus, 0))
        return bonus

    def _match_value(self, seat: int, need: int, other: int) -> int:
        if not self._for_match:
            return 0
        scores = self._target - need, self._target - other
        return {0: _MATCH, 1: -_MATCH, None: 0}[self._rules.match_winner(scores, self._target)]


class _Graph:
    """`Transitions` in plain lists, with one state for boards that are mirror images."""

    def __init__(self, transitions: Transitions) -> None:
        self._transitions = transitions
        firsts: dict[object, int] = {}
        tips = transitions.tips.T.tolist()
        self.same_as = [
            firsts.setdefault((*sorted(map(tuple, ends)), transitions.has_spinner[state]), state)
            for state, ends in enumerate(tips)
        ]
        tiles = transitions.tile[: transitions.openings[0]].reshape(-1, transitions.width)
        self.fits: list[int] = np.bitwise_or.reduce((tiles != NO_TILE) << tiles, axis=1).tolist()
        self.steps = cache(self._steps_from)

    def _steps_from(self, state: int) -> list[_Step]:
        """Returns the different ways to lay each tile that fits."""
        transitions, found = self._transitions, set()
        for step in range(state * transitions.width, (state + 1) * transitions.width):
            if (index := int(transitions.tile[step])) != NO_TILE:
                tile, after = TILES[index], self.same_as[transitions.after[step]]
                points, is_capicua = int(transitions.points[step]), transitions.is_capicua[step]
                appeal = points / 2 + tile.pips / 12
                found.add(
                    _Step(1 << index, after, self.fits[after], points, bool(is_capicua), appeal)
                )
        return sorted(found)


_graph = cache(_Graph)


def _bits(tiles: Tiles) -> int:
    return sum(1 << TILE_INDEX[tile] for tile in tiles)


def _needs(position: Position, seat: int) -> tuple[int, int]:
    """Returns the points that the seat's side needs, and those that the other side does."""
    return position.needs[seat], position.needs[(seat + 1) % position.players]


def _gain(before: Position, after: Position) -> int:
    """Returns what one move gained the mover's side on the other."""
    (need, other), (new_need, new_other) = (_needs(p, before.turn or 0) for p in (before, after))
    return need - new_need - (other - new_other)


@cache
def _pips_by_half() -> list[list[int]]:
    """Returns the pips of every set of the first 14 tiles, and of every set of the last 14."""
    sets = np.arange(1 << _HALF)[:, None] >> np.arange(_HALF) & 1
    pips: list[list[int]] = (np.reshape([t.pips for t in TILES], (2, -1)) @ sets.T).tolist()
    return pips
