"""The kinds of mistake. Each is a test on the position, so it is true of the move played."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any

from ...bots.heuristics import opened_numbers, sure_gain
from ...game.board import fitting
from ...game.moves import Move
from ...game.rules import Rules
from ...game.tiles import Tile
from ...game.view import View, missed_numbers
from ...inference.odds import Odds, chance_of_any

HEAVIER = 3  # pips, by which one tile must outweigh another for that to be worth a word


class AfterMove:
    """What the mover knows of the position after one of its moves, without playing on."""

    def __init__(self, view: View, move: Move, odds: Odds) -> None:
        assert move.tile, "a draw or a pass is never one of several moves"
        self.view, self.move, self.tile, self._odds = view, move, move.tile, odds
        self.next_seat = (view.seat + 1) % view.players
        self.partner = next((s for s in view.rules.side_of(view.seat) if s != view.seat), None)
        self.opponents = view.rules.opponents_of(view.seat)
        self.board = view.rules.lay(view.board, move)
        self.ends = set(self.board.open_numbers)
        self.points = sure_gain(view, move)
        self.kept = [tile for tile in view.hand if tile != move.tile]
        self.numbers_kept = {number for tile in self.kept for number in tile}
        self.doubles_kept = {tile for tile in self.kept if tile.is_double}
        self.kept_that_fit = [tile for tile in self.kept if not self.ends.isdisjoint(tile)]
        self.unseen_that_fit = [tile for tile in view.unseen if not self.ends.isdisjoint(tile)]
        self.fitting = len(self.kept_that_fit) + len(self.unseen_that_fit)

    @property
    def wins_match(self) -> bool:
        return self.view.rules.stops_at_target and self.points >= self.view.needs[self.view.seat]

    @property
    def may_block(self) -> bool:
        """Whether the game is blocked if no other seat has, or can draw, a tile that fits."""
        can_draw_one = self.view.rules.draws and self.unseen_that_fit
        return bool(self.kept) and not (self.kept_that_fit or can_draw_one or self.wins_match)

    @cached_property
    def surely_blocks(self) -> bool:
        """Whether the round is blocked now, however the unseen tiles lie."""
        others = (seat for seat in range(self.view.players) if seat != self.view.seat)
        return self.may_block and not any(map(self.chance_to_play, others))

    @cached_property
    def replies(self) -> dict[Tile, int]:
        """The unseen tiles with which the next seat would score, and the most that each would."""
        view, moves = self.view, fitting(self.board.open_numbers)
        need, is_last = view.needs[self.next_seat], view.hand_sizes[self.next_seat] == 1
        most = {
            tile: max(view.rules.scoring(self.board, m, need, is_last).points for m in moves[tile])
            for tile in self.unseen_that_fit
        }
        return {tile: points for tile, points in most.items() if points}

    @cached_property
    def expected_reply(self) -> float:
        """The mean of the most that the next seat could score from its hand."""
        levels = sorted({0, *self.replies.values()})
        return sum(
            (high - low) * self.chance_of(self.next_seat, self._replies_from(high))
            for low, high in pairwise(levels)
        )

    @property
    def suits_controlled(self) -> set[int]:
        """The open numbers of which the mover holds most of the tiles still to be played."""
        unseen = self.view.unseen
        return {n for n in self.ends if suit_size(self.kept, n) > suit_size(unseen, n)}

    @property
    def doubles_let_in(self) -> set[Tile]:
        """The unseen doubles that fit."""
        return {tile for tile in self.unseen_that_fit if tile.is_double}

    def ends_opened_by(self, seats: Iterable[int | None]) -> set[int]:
        """The open numbers that these seats have left open before, and not since run out of."""
        view, found = self.view, set[int]()
        for seat in seats:
            if seat is not None:
                opened = self.ends & opened_numbers(view, seat) - missed_numbers(view, seat)
                found |= {number for number in opened if self._odds.has_number(seat, number)}
        return found

    def ends_missed_by(self, seats: Iterable[int | None]) -> set[int]:
        """The open numbers on which these seats have drawn or passed."""
        missed = (missed_numbers(self.view, seat) for seat in seats if seat is not None)
        return self.ends & set[int]().union(*missed)

    def chance_to_play(self, seat: int) -> float:
        """The exact chance that another seat holds a tile for these ends."""
        return self.chance_of(seat, self.unseen_that_fit)

    def chance_of(self, seat: int, tiles: Iterable[Tile]) -> float:
        """The exact chance that another seat holds any of these tiles."""
        return chance_of_any(self._odds, seat, set(tiles))

    def _replies_from(self, least: int) -> list[Tile]:
        return [tile for tile, points in self.replies.items() if points >= least]


def pips_matter(rules: Rules) -> bool:
    """Returns whether the pips in a hand can ever cost anything."""
    return rules.pips_score or bool(rules.block_rivals)


def suit_size(tiles: Iterable[Tile], number: int) -> int:
    """Returns how many of these tiles have the number."""
    return sum(number in tile for tile in tiles)


MISSED_WIN = "Missing a winning move"
MISSED_POINTS = "Missing points"
LEFT_A_SCORE = "Leaving the next player a score"
BLOCKED = "Blocking the game at the wrong time"
MISSED_BLOCK = "Missing a chance to block"
TIGHTENED = "Closing the game down at the wrong time"
LOOSENED = "Opening the game up at the wrong time"
LET_NEXT_PLAY = "Letting the next player in"
COVERED_THEIR_GAP = "Covering a number that an opponent lacks"
LEFT_THEIR_NUMBER = "Leaving an opponent's number open"
GAVE_UP_SUIT = "Giving up control of a suit"
NOTHING_TO_PLAY = "Leaving yourself nothing to play"
USED_UP_NUMBER = "Using up a number"
FEWER_TO_PLAY = "Leaving yourself fewer tiles that fit"
KILLED_PARTNERS = "Not keeping your partner's number open"
LEFT_PARTNERS_GAP = "Leaving a number that your partner lacks"
KEPT_DOUBLE = "Holding on to a double"
LET_DOUBLE_IN = "Letting an unseen double in"
KEPT_HEAVY = "Holding on to a heavy tile"
ENDGAME = "Misplaying a round with nothing hidden"
MISJUDGED = "Misjudging how the round would go on"

# Each test takes the move played and the better one. What it returns is true, or a set that is
# not empty, if the mistake can be of that kind. A set has the numbers or tiles in question.
KINDS: dict[str, Callable[[AfterMove, AfterMove], Any]] = {
    MISSED_WIN: lambda played, best: best.wins_match and not played.wins_match,
    MISSED_POINTS: lambda played, best: played.points < best.points,
    LEFT_A_SCORE: lambda played, best: played.expected_reply > best.expected_reply,
    BLOCKED: lambda played, best: played.may_block,
    MISSED_BLOCK: lambda played, best: best.may_block and not played.surely_blocks,
    TIGHTENED: lambda played, best: played.fitting < best.fitting,
    LOOSENED: lambda played, best: played.fitting > best.fitting,
    LET_NEXT_PLAY: lambda played, best: (
        played.chance_to_play(played.next_seat) > best.chance_to_play(best.next_seat)
    ),
    COVERED_THEIR_GAP: lambda played, best: (
        best.ends_missed_by(best.opponents) & set(best.view.board.open_numbers) - played.ends
    ),
    LEFT_THEIR_NUMBER: lambda played, best: played.ends_opened_by(played.opponents) - best.ends,
    GAVE_UP_SUIT: lambda played, best: best.suits_controlled - played.suits_controlled,
    NOTHING_TO_PLAY: lambda played, best: best.kept_that_fit and not played.kept_that_fit,
    USED_UP_NUMBER: lambda played, best: best.numbers_kept - played.numbers_kept,
    FEWER_TO_PLAY: lambda played, best: len(played.kept_that_fit) < len(best.kept_that_fit),
    KILLED_PARTNERS: lambda played, best: best.ends_opened_by([best.partner]) - played.ends,
    LEFT_PARTNERS_GAP: lambda played, best: played.ends_missed_by([played.partner]) - best.ends,
    KEPT_DOUBLE: lambda played, best: not played.tile.is_double and played.doubles_kept,
    LET_DOUBLE_IN: lambda played, best: played.doubles_let_in - best.doubles_let_in,
    KEPT_HEAVY: lambda played, best: played.tile.pips + HEAVIER <= best.tile.pips,
    ENDGAME: lambda played, best: not played.view.boneyard_size,
    MISJUDGED: lambda played, best: True,
}
