"""Matching a wish to a legal move, or saying why it is none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .checks import listed
from .line import ends_of
from .moves import DRAW, PASS, IllegalMoveError, Move, read_move
from .tiles import Tile
from .variants import VARIANTS

if TYPE_CHECKING:
    from .position import Position
    from .view import View


def legal_move(state: Position | View, hand: tuple[Tile, ...], wish: object) -> Move:
    """The legal move that `wish` means. The end may be left out where there is no choice."""
    move = read_move(wish)
    if move in state.legal_moves:
        return move
    same_tile = [legal for legal in state.legal_moves if move.tile and legal.tile == move.tile]
    if len(same_tile) == 1 and (move.end is None or not state.line):
        return same_tile[0]
    allowed = "" if same_tile and move.end is None else _allowed(state.legal_moves)
    raise IllegalMoveError(f"{why_not(state, hand, move)} {allowed}".strip())


def why_not(state: Position | View, hand: tuple[Tile, ...], move: Move) -> str:
    """Why an illegal move is illegal, without naming the rest of the hand."""
    if state.turn is None:
        return "The round is over."
    if not state.legal_moves:
        return f"It is seat {state.turn}'s turn."
    if move is DRAW and not VARIANTS[state.variant].draws:
        return f"Nobody draws in {VARIANTS[state.variant].title}."
    if move is DRAW and PASS in state.legal_moves:
        return "The boneyard is empty."
    if move is PASS and DRAW in state.legal_moves:
        return "You cannot pass while the boneyard has tiles."
    if move.tile is None:
        return f"You cannot {move} while you hold a tile to play."
    if move.tile not in hand:
        return f"{move.tile} is not in your hand."
    ends = ends_of(state.line)
    if ends is None:
        return f"{move.tile} cannot open: the highest double must, or else the heaviest tile."
    if ends[0] not in move.tile and ends[1] not in move.tile:
        return f"{move.tile} fits neither end ({ends[0]} and {ends[1]})."
    if move.end is None:
        return f"{move.tile} fits both ends. Choose {move.tile}@start or {move.tile}@end."
    return f"{move.tile} does not fit the {move.end} ({ends[move.end == 'end']})."


def _allowed(moves: tuple[Move, ...]) -> str:
    if not moves:
        return ""
    if moves[0].tile is None:
        return f"You must {moves[0]}."
    return f"You can play {listed(dict.fromkeys(move.tile for move in moves))}."
