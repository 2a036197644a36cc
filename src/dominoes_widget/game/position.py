"""A round with every tile known, and how a move leads from one position to the next."""

from __future__ import annotations

from dataclasses import dataclass, field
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
    target: int
    hands: Hands
    boneyard: Tiles
    board: Board
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    outcome: Outcome | None = None
    _viewer: int | None = field(default=DEFAULT_VIEWER, compare=False)  # whose hand it shows

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        return tuple(map(len, self.hands))

    def after(self, move: MoveLike) -> Position:
        """Returns the position that a move leads to. This one does not change."""
        rules, seat, scores, boneyard = self.rules, self.turn or 0, self.scores, self.boneyard
        if type(move) is not Move or not self.legal_moves.count(move):
            move = legal_move(self, self.hands[seat], move)
        next_seat, target = (seat + 1) % rules.players, self.target
        if move is PASS:
            return on_turn(rules, self.hands, boneyard, self.board, scores, next_seat, target)

        hands = [*self.hands]
        hand, tile = hands[seat], move.tile
        if tile is None:
            hands[seat] = TileTuple((*hand, boneyard[0]))
            rest = TileTuple(boneyard[1:])
            return on_turn(rules, tuple(hands), rest, self.board, scores, seat, target)

        index = hand.index(tile)
        hands[seat] = kept = TileTuple(hand[:index] + hand[index + 1 :])
        board = extended(self.board, tile, move.end, rules.spinner)
        if not kept or (rules.counts_ends and rules.points(board.total)):
            scoring = rules.scoring(self.board, move, target - scores[seat], not kept)
            scores = rules.credited(scores, seat, scoring.points)
            if not kept or (rules.stops_at_target and scores[seat] >= target):
                pips = [*map(pips_in, hands)]
                end = Outcome("target", seat, 0) if kept else rules.outcome(pips, seat, scoring)
                return _ended(rules, tuple(hands), boneyard, board, scores, end, target)
        return on_turn(rules, tuple(hands), boneyard, board, scores, next_seat, target)

    def picture(self, reveal: bool = False) -> Picture:
        """Returns a picture with one seat's hand face up, or with `reveal` every hand."""
        hands = hands_seen(self, self._viewer, reveal)
        return state_picture(self, self.rules.title, hands, len(self.boneyard))

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return state_text(
            self, self.rules.title, hands_seen(self, self._viewer), len(self.boneyard)
        )


class _Unfrozen(PublicState):
    """A `Position` that can still be filled in, as a frozen __init__ slows a round by a fifth."""

    __slots__ = Position.__slots__


def hands_seen(position: Position, viewer: int | None, reveal: bool = False) -> list[Hand]:
    """Returns each seat's tiles if the viewer may see them, and otherwise how many it holds."""
    return [
        sorted(hand, reverse=True) if reveal or seat == viewer else len(hand)
        for seat, hand in enumerate(position.hands)
    ]


def on_turn(
    rules: Rules,
    hands: Hands,
    boneyard: Tiles,
    board: Board,
    scores: Scores,
    seat: int,
    target: int,
) -> Position:
    """Returns the position in which `seat` is to move, or the round's end if it is blocked."""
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
        end = rules.outcome([*map(pips_in, hands)], None)
        return _ended(rules, hands, boneyard, board, scores, end, target)
    else:
        moves = _MUST_PASS
    new: Any = _Unfrozen()
    new.rules, new.hands, new.boneyard = rules, hands, boneyard
    new.board, new.scores, new.turn = board, scores, seat
    new.legal_moves, new.outcome, new.target = moves, None, target
    new._viewer = DEFAULT_VIEWER
    new.__class__ = Position
    return new  # type: ignore[no-any-return]


@lru_cache(maxsize=2**14)
def _in_order(moves: tuple[Move, ...]) -> MoveTuple:
    """Sorts moves, highest tile first, so that the order of the deal does not show in a view."""
    return MoveTuple(sorted(moves, key=lambda move: move.tile or (), reverse=True))


def forced_opening(
    rules: Rules, hands: Hands, boneyard: Tiles, scores: Scores, target: int
) -> Position:
    """Returns a round's first position, in which the holder of the highest tile must lay it."""
    tile, seat = next(
        (tile, seat) for tile in OPENING_ORDER for seat, h in enumerate(hands) if h.count(tile)
    )
    moves = MoveTuple([PLAYS[tile, None]])
    return Position(rules, target, hands, boneyard, EMPTY, scores, seat, moves)


def _ended(
    rules: Rules,
    hands: Hands,
    boneyard: Tiles,
    board: Board,
    scores: Scores,
    outcome: Outcome,
    target: int,
) -> Position:
    """Returns a round's last position, with the bonus added to the scores."""
    if outcome.winner is not None:
        scores = rules.credited(scores, outcome.winner, outcome.points)
    return Position(rules, target, hands, boneyard, board, scores, None, NO_MOVES, outcome)
