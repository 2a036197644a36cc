"""A written round's entries, and which end each tile went on where the writer did not say.

A reading gives each such tile an end. Every reading is followed, and later entries rule most out.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple, TypeAlias, TypeVar

from ..board import Board, fitting
from ..moves import ENDS, PASS, IllegalMoveError, Move
from ..position import Position
from ..refusals import legal_move, why_not
from ..rules import Outcome, Rules
from ..state import PublicState
from ..tiles import TILE_OF, Tile
from ..wording import counted, listed

MAX_READINGS = 200  # followed in one round, before the writer is asked

T = TypeVar("T")


class WrittenMove(NamedTuple):
    """A move, with what else was written: the tile drawn, the number laid against, its points."""

    move: Move
    drawn: Tile | None = None
    against: int | None = None
    points: int | None = None

    def __str__(self) -> str:
        if self.against is not None:
            return f"{self.move} on the {self.against}"
        return f"draw:{self.drawn}" if self.drawn else str(self.move)


class WrittenEnding(NamedTuple):
    """Words on how the round ended: its `reason`, or else a seat that scored and its points."""

    words: str
    reason: str | None = None
    scorer: int | None = None
    points: int = 0

    def agrees(self, rules: Rules, outcome: Outcome) -> bool:
        """Whether the words are true of a round with this outcome."""
        if self.reason:
            return self.reason == outcome.reason
        side = (None,) if outcome.winner is None else rules.side_of(outcome.winner)
        return self.scorer in side and self.points == outcome.points

    def __str__(self) -> str:
        return self.words


Entry: TypeAlias = WrittenMove | WrittenEnding
Entries: TypeAlias = tuple[Entry, ...]


@dataclass
class DeadEnd(Exception):
    """Raised when a reading cannot be true, because of the move with this number."""

    number: int
    entry: str
    reason: str


@dataclass
class _Fork(Exception):
    """Raised when a reading comes to a tile that could mean several moves."""

    number: int
    entry: WrittenMove
    board: Board
    moves: list[Move]

    def written(self, entries: Entries, move: Move) -> Entries:
        """Returns the entries as they would be if the writer had named this move's end."""
        index = entries.index(self.entry)
        return (*entries[:index], self.entry._replace(move=move), *entries[index + 1 :])

    def question(self, moves: list[Move]) -> str:
        """Returns the message that asks the writer which of these moves they meant."""
        ways = (f"{move} if it went on {_end_words(self.board, move)}" for move in moves)
        return (
            f"Move {self.number} ({self.entry}): It could mean {listed(moves)}, and the rest of "
            f"the round does not settle which. Write {', or '.join(ways)}."
        )


def only_reading(follow: Callable[[Entries], T], entries: Entries) -> T:
    """Returns what `follow` makes of the one reading of the entries that can be true.

    `follow` takes each move from `checked_move`, and raises `DeadEnd`. If several readings are
    left, the error asks about the first move at which they part. If none is, it comes from the
    longest.
    """
    dead_ends: list[DeadEnd] = []

    @cache
    def attempt(reading: Entries) -> T | _Fork | DeadEnd:
        try:
            return follow(reading)
        except _Fork as fork:
            return fork
        except DeadEnd as dead_end:
            dead_ends.append(dead_end)
            return dead_end

    def may_be_true(reading: Entries) -> bool:
        found = attempt(reading)
        if isinstance(found, _Fork) and attempt.cache_info().currsize < MAX_READINGS:
            return any(may_be_true(found.written(reading, move)) for move in found.moves)
        return not isinstance(found, DeadEnd)

    while isinstance(found := attempt(entries), _Fork):
        moves = [move for move in found.moves if may_be_true(found.written(entries, move))]
        if len(moves) > 1:
            raise IllegalMoveError(found.question(moves))
        entries = found.written(entries, (moves or found.moves)[0])
    if isinstance(found, DeadEnd):
        raise IllegalMoveError(_furthest(dead_ends))
    return found


def _furthest(dead_ends: list[DeadEnd]) -> str:
    """Returns the error of the reading that got furthest, and of another that got as far."""
    last = max(dead_ends, key=lambda each: each.number)
    text = f"Move {last.number} ({last.entry}): {last.reason}"
    for other in dead_ends:
        if other.number == last.number and other.reason != last.reason:
            return f"{text} Or, if an earlier tile went on another end: {other.reason}"
    return text


def after_entry(
    state: T,
    outcome: Outcome | None,
    entry: Entry,
    make_move: Callable[[T, WrittenMove], T],
    end_round: Callable[[T, WrittenEnding], T],
) -> T:
    """Returns a match or a view after one entry. `outcome` is its round's, if that is over."""
    if isinstance(entry, WrittenEnding):
        return end_round(state, entry)
    if outcome is None:
        return make_move(state, entry)
    if entry.move is PASS and outcome.reason == "blocked":
        return state  # players with real tiles find a block by passing
    how = {"out": "a seat has gone out", "blocked": "it is blocked", "target": "the match is won"}
    raise ValueError(f"The round is over: {how[outcome.reason]}.")


def checked_move(
    position: Position, entry: WrittenMove, number: int, is_hand_known: bool = True
) -> Move:
    """Returns the legal move that was written, once the tile drawn and the points are checked.

    `number` is the move's number in its round. If the mover's hand is not known, the position has
    stand-ins for it, which an error must not name.
    """
    move, hand = _with_end(position, entry, number), position.hands[position.turn or 0]
    try:
        move = legal_move(position, hand, move)
    except IllegalMoveError:
        if is_hand_known:
            raise
        raise ValueError(why_not(position, hand, move)) from None
    if entry.drawn and entry.drawn != position.boneyard[0]:
        raise ValueError(f"The boneyard's next tile is {position.boneyard[0]}.")
    if entry.points is not None and entry.points != (points := position.scoring(move).points):
        raise ValueError(f"It scores {points} in play, not {entry.points}.")
    return move


def _with_end(state: PublicState, entry: WrittenMove, number: int) -> Move:
    """Returns the move with its end filled in, or raises `_Fork` if there is a real choice.

    Of two ends that play alike, it takes `end`.
    """
    move, board = entry.move, state.board
    if not move.tile or move.end or move.tile in board.tiles:
        return move
    fits = fitting(board.open_numbers).get(move.tile, (move,))
    if entry.against is not None:
        fits = tuple(fit for fit in fits if fit.end and board.open_ends[fit.end] == entry.against)
        if not fits:
            raise ValueError(f"There is no open {entry.against} that {move.tile} fits.")
    unlike: list[Move] = []
    for fit in sorted(fits, key=lambda fit: fit.end != "end"):
        if not any(state.rules.are_alike(board, fit, other) for other in unlike):
            unlike.append(fit)
    if len(unlike) > 1:
        raise _Fork(number, entry, board, [fit for fit in fits if fit in unlike])
    return unlike[0]


def why_not_over(state: PublicState, boneyard_size: int) -> str:
    """Says why a round that the writer has ended goes on."""
    is_locked = set(fitting(state.board.open_numbers)) <= set(state.board.tiles)
    if is_locked and state.rules.draws and boneyard_size:
        return (
            f"The round is not over: no tile left fits, but seat {state.turn} must first draw "
            f"the boneyard's {counted(boneyard_size, 'tile')}. Write those draws."
        )
    ends = f" The ends are {listed(state.open_ends.values(), 'and')}." if state.line else ""
    return f"The round is not over: nobody is out, and play can go on.{ends}"


def count_text(outcome: Outcome) -> str:
    """Returns a round's result as it is written, such as "seat 1 scores 12"."""
    winner = outcome.winner
    return "nobody scores" if winner is None else f"seat {winner} scores {outcome.points}"


def _end_words(board: Board, move: Move) -> str:
    """Describes an end by its tile, since the writer may not know which is the start."""
    assert move.end
    index, number = ENDS.index(move.end), board.open_ends[move.end]
    if index >= len(board.tips):
        return "the spinner"
    return f"the {number} of {TILE_OF[board.tips[index]]}"
