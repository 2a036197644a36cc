"""Finding the legal move that was asked for, or saying why there is none."""

from .board import Board
from .moves import DRAW, PASS, IllegalMoveError, Move, read_move
from .state import PublicState
from .tiles import Tiles
from .wording import listed


def legal_move(state: PublicState, hand: Tiles, asked: object) -> Move:
    """Returns the legal move that `asked` means. Its end may be left out if there is no choice."""
    move = read_move(asked)
    if state.legal_moves.count(move):
        return move
    same_tile = [legal for legal in state.legal_moves if move.tile and legal.tile == move.tile]
    opens = not state.board.line and move.end in ("start", "end")
    if len(same_tile) == 1 and (move.end is None or opens):
        return same_tile[0]
    allowed = "" if same_tile and move.end is None else _allowed(state.legal_moves)
    raise IllegalMoveError(f"{why_not(state, hand, move)} {allowed}".strip())


def why_not(state: PublicState, hand: Tiles, move: Move) -> str:
    """Says why an illegal move is illegal, without naming the rest of the hand."""
    if state.turn is None:
        return "The round is over."
    if not state.legal_moves:
        return f"It is seat {state.turn}'s turn."
    if move is DRAW and not state.rules.draws:
        return f"Nobody draws in {state.rules.title}."
    if move is DRAW and PASS in state.legal_moves:
        return "The boneyard is empty."
    if move is PASS and DRAW in state.legal_moves:
        return "Nobody passes while the boneyard has tiles."
    tile, ends = move.tile, state.open_ends
    if tile is None:
        return f"You cannot {move} while you hold a tile to play."
    if tile not in hand:
        return f"{tile} is not in your hand."
    if move.end in ("top", "bottom") and move.end not in ends:
        return f"The {move.end} is not open: {_why_closed(state.board, state.spinner)}."
    if not ends:
        return f"{tile} cannot open: the highest double must, or else the heaviest tile."
    fits = [f"{tile}@{end}" for end, number in ends.items() if number in tile]
    if not fits:
        none = "neither end" if len(ends) == 2 else "no open end"
        return f"{tile} fits {none} ({listed(ends.values(), 'and')})."
    if move.end is None:
        several = "both ends" if len(ends) == 2 else f"{len(fits)} ends"
        return f"{tile} fits {several}. Choose {listed(fits)}."
    return f"{tile} does not fit the {move.end} ({ends[move.end]})."


def _why_closed(board: Board, has_spinner: bool) -> str:
    """Says why the spinner's top or bottom takes no tile."""
    if not has_spinner:
        return "this match is played without a spinner"
    if board.spinner is None:
        return "no double has been laid, so there is no spinner yet"
    if "top" not in board.open_ends:
        return "the line must first run on from both sides of the spinner"
    return "the top takes a tile first"


def _allowed(moves: tuple[Move, ...]) -> str:
    """Returns a sentence that says what the seat can do instead."""
    if not moves:
        return ""
    if moves[0].tile is None:
        return f"You must {moves[0]}."
    return f"You can play {listed(dict.fromkeys(move.tile for move in moves))}."
