"""One moment of a round, and how a move leads from it to the next."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeAlias

from ..drawing.svg import Picture
from .board import EMPTY, Board, extended, fitting
from .display import DEFAULT_VIEWER, Hand, state_picture, state_text
from .moves import DRAW, PASS, PLAYS, Move, MoveLike, MoveTuple
from .refusals import legal_move
from .rules import OPENING_ORDER, Outcome, Rules, Scores
from .state import PublicState
from .tiles import Tiles, TileTuple, pips_in

Hands: TypeAlias = tuple[Tiles, ...]

NO_MOVES, _MUST_DRAW, _MUST_PASS = MoveTuple(), MoveTuple([DRAW]), MoveTuple([PASS])
_FITTING = [[fitting((start, end)) for end in range(7)] for start in range(7)]  # for speed


@dataclass(frozen=True, repr=False, slots=True)
class Position(PublicState):
    """A round with every tile known, as an immutable value. Get one from `match.position`."""

    rules: Rules
    hands: Hands
    boneyard: Tiles
    board: Board
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None = None

    def after(self, move: MoveLike) -> Position:
        """The position that a move leads to. This one does not change."""
        rules, seat, scores, boneyard = self.rules, self.turn or 0, self.scores, self.boneyard
        if type(move) is not Move or not self.legal_moves.count(move):
            move = legal_move(self, self.hands[seat], move)
        next_seat = (seat + 1) % rules.players
        if move is PASS:
            return on_turn(rules, self.hands, boneyard, self.board, scores, next_seat)

        hands = [*self.hands]
        hand, tile = hands[seat], move.tile
        if tile is None:
            hands[seat] = TileTuple((*hand, boneyard[0]))
            return on_turn(rules, tuple(hands), TileTuple(boneyard[1:]), self.board, scores, seat)

        index = hand.index(tile)
        hands[seat] = kept = TileTuple(hand[:index] + hand[index + 1 :])
        board = extended(self.board, tile, move.end, rules.spinner)
        if rules.scores_fives and (points := rules.points(board.total)):
            scores = rules.credited(scores, seat, points)
        if not kept:
            return _ended(rules, tuple(hands), boneyard, board, scores, out=seat)
        return on_turn(rules, tuple(hands), boneyard, board, scores, next_seat)

    def picture(self, reveal: bool = False) -> Picture:
        """The table as seat 0 sees it; with `reveal`, every hand face up."""
        hands = hands_seen(self, DEFAULT_VIEWER, reveal)
        return state_picture(self, self.rules.title, hands, len(self.boneyard))

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return state_text(
            self, self.rules.title, hands_seen(self, DEFAULT_VIEWER), len(self.boneyard)
        )


class _Unfrozen(PublicState):
    """Becomes a `Position` once it is filled in. Any frozen __init__ slows a round by a fifth."""

    __slots__ = Position.__slots__


def hands_seen(position: Position, viewer: int | None, reveal: bool = False) -> list[Hand]:
    return [
        sorted(hand, reverse=True) if reveal or seat == viewer else len(hand)
        for seat, hand in enumerate(position.hands)
    ]


def on_turn(
    rules: Rules, hands: Hands, boneyard: Tiles, board: Board, scores: Scores, seat: int
) -> Position:
    """The position in which `seat` is to move, or the round's end if it is blocked."""
    line = board.line
    is_two_ended = line and board.spinner is None
    fits = _FITTING[line[0][0]][line[-1][1]] if is_two_ended else fitting(board.open_numbers)
    moves: tuple[Move, ...] = ()
    for tile in hands[seat]:
        if tile in fits:
            moves += fits[tile]
    if moves:
        moves = _in_order(moves)
    elif boneyard and rules.draws:
        moves = _MUST_DRAW
    elif all(map(fits.keys().isdisjoint, hands)):
        return _ended(rules, hands, boneyard, board, scores, out=None)
    else:
        moves = _MUST_PASS
    new: Any = _Unfrozen()
    new.rules, new.hands, new.boneyard = rules, hands, boneyard
    new.board, new.scores, new.turn = board, scores, seat
    new.legal_moves, new.outcome = moves, None
    new.__class__ = Position
    return new  # type: ignore[no-any-return]


@lru_cache(maxsize=2**14)
def _in_order(moves: tuple[Move, ...]) -> MoveTuple:
    """Highest tile first, so that the order of the deal does not show in a view."""
    return MoveTuple(sorted(moves, key=lambda move: move.tile or (), reverse=True))


def forced_opening(rules: Rules, hands: Hands, boneyard: Tiles, scores: Scores) -> Position:
    tile, seat = next(
        (tile, seat) for tile in OPENING_ORDER for seat, h in enumerate(hands) if h.count(tile)
    )
    return Position(rules, hands, boneyard, EMPTY, scores, seat, MoveTuple([PLAYS[tile, None]]))


def _ended(
    rules: Rules, hands: Hands, boneyard: Tiles, board: Board, scores: Scores, out: int | None
) -> Position:
    outcome = rules.outcome([*map(pips_in, hands)], out)
    if outcome.winner is not None:
        scores = rules.credited(scores, outcome.winner, outcome.points)
    return Position(rules, hands, boneyard, board, scores, None, NO_MOVES, outcome)
