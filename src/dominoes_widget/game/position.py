"""One moment of a round, and how a move leads from it to the next."""

from __future__ import annotations

from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

from ..drawing.svg import Picture
from .board import EMPTY, Board, extended, fitting
from .display import Hand, state_picture, state_text
from .moves import DRAW, PASS, PLAYS, Move, MoveLike, MoveTuple
from .refusals import legal_move
from .rules import OPENING_ORDER, Outcome, Rules, Scores
from .state import PublicState
from .tiles import Tiles, TileTuple, pips_in

Hands: TypeAlias = tuple[Tiles, ...]

NO_MOVES, _MUST_DRAW, _MUST_PASS = MoveTuple(), MoveTuple([DRAW]), MoveTuple([PASS])


@dataclass(frozen=True, repr=False, init=False)
class Position(PublicState):
    """A round with every tile known, as an immutable value. Get one from `match.position`."""

    # The defaults are never used. They let editors offer these names.
    rules: Rules
    hands: Hands = ()
    boneyard: Tiles = ()
    board: Board = EMPTY
    scores: Scores = ()
    turn: int | None = None
    legal_moves: tuple[Move, ...] = ()
    outcome: Outcome | None = None

    def __init__(
        self,
        rules: Rules,
        hands: Hands,
        boneyard: Tiles,
        board: Board,
        scores: Scores,
        turn: int | None,
        legal_moves: tuple[Move, ...],
        outcome: Outcome | None = None,
    ) -> None:
        # A frozen dataclass's own __init__ is the slowest part of a move.
        fields = self.__dict__
        fields["rules"], fields["hands"], fields["boneyard"] = rules, hands, boneyard
        fields["board"], fields["scores"], fields["turn"] = board, scores, turn
        fields["legal_moves"], fields["outcome"] = legal_moves, outcome

    def after(self, move: MoveLike) -> Position:
        """The position that a move leads to. This one does not change."""
        rules, seat, scores, boneyard = self.rules, self.turn or 0, self.scores, self.boneyard
        if not (isinstance(move, Move) and self.legal_moves.count(move)):
            move = legal_move(self, self.hands[seat], move)
        next_seat = (seat + 1) % rules.players
        if move is PASS:
            return on_turn(rules, self.hands, boneyard, self.board, scores, next_seat)

        hands = list(self.hands)
        hand, tile = hands[seat], move.tile
        if tile is None:
            hands[seat] = TileTuple((*hand, boneyard[0]))
            return on_turn(rules, tuple(hands), TileTuple(boneyard[1:]), self.board, scores, seat)

        kept = list(hand)
        kept.remove(tile)
        hands[seat] = TileTuple(kept)
        board = extended(self.board, tile, move.end, rules.spinner)
        if rules.scores_fives and (points := rules.points(board.total)):
            scores = rules.credited(scores, seat, points)
        if not kept:
            return _ended(rules, tuple(hands), boneyard, board, scores, out=seat)
        return on_turn(rules, tuple(hands), boneyard, board, scores, next_seat)

    def picture(self, reveal: bool = False, *, seat: int = 0) -> Picture:
        """The table as `seat` sees it; with `reveal`, every hand face up."""
        hands = hands_seen(self, seat, reveal)
        return state_picture(self, self.rules.title, hands, len(self.boneyard))

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return state_text(self, self.rules.title, hands_seen(self), len(self.boneyard))


def hands_seen(position: Position, viewer: int = 0, reveal: bool = False) -> list[Hand]:
    return [
        sorted(hand, reverse=True) if reveal or seat == viewer else len(hand)
        for seat, hand in enumerate(position.hands)
    ]


def on_turn(
    rules: Rules, hands: Hands, boneyard: Tiles, board: Board, scores: Scores, seat: int
) -> Position:
    """The position in which `seat` is to move, or the round's end if it is blocked."""
    fits = fitting(board.open_numbers)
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
    return Position(rules, hands, boneyard, board, scores, seat, moves)


@lru_cache(maxsize=2**14)
def _in_order(moves: tuple[Move, ...]) -> MoveTuple:
    """Highest tile first, so that the order of the deal does not show in a view."""
    return MoveTuple(sorted(moves, key=lambda move: move.tile or (), reverse=True))


def forced_opening(rules: Rules, hands: Hands, boneyard: Tiles, scores: Scores) -> Position:
    holders = {tile: seat for seat, hand in enumerate(hands) for tile in hand}
    tile = next(filter(holders.__contains__, OPENING_ORDER))
    opening = MoveTuple([PLAYS[tile, None]])
    return Position(rules, hands, boneyard, EMPTY, scores, holders[tile], opening)


def _ended(
    rules: Rules, hands: Hands, boneyard: Tiles, board: Board, scores: Scores, out: int | None
) -> Position:
    outcome = rules.outcome([pips_in(hand) for hand in hands], out)
    if outcome.winner is not None:
        scores = rules.credited(scores, outcome.winner, outcome.points)
    return Position(rules, hands, boneyard, board, scores, None, NO_MOVES, outcome)
