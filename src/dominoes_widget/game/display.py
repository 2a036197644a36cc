"""A position or a view as text and as a picture. The caller says which hands are face up."""

from collections.abc import Sequence
from typing import TypeAlias

from ..drawing.layout import Chain
from ..drawing.svg import HandRow, Picture, table_picture
from .board import Board
from .rules import Uncounted
from .seats import Seats
from .state import PublicState
from .tiles import Tile, written
from .wording import counted, listed

Hand: TypeAlias = Sequence[Tile] | int  # its tiles, or how many lie face down

DEFAULT_VIEWER = 0  # whose hand is face up when a position or a match shows itself in a cell


def state_text(
    state: PublicState,
    heading: str,
    hands: Sequence[Hand],
    boneyard: int,
    seats: Seats = (),
    note: str = "",
) -> str:
    """Describes a position in text. Each of `hands` is its tiles, or if hidden their number."""
    arms = [f"{name.title()}: {written(arm)}" for name, arm in state.arms.items() if arm]
    rows = [
        f"{_seat_label(state, seat, seats)}, holds "
        + (counted(hand, "tile") if isinstance(hand, int) else written(hand) or "0 tiles")
        for seat, hand in enumerate(hands)
    ]
    line = f"Line: {written(state.line) or 'empty'}"
    rest = f"Boneyard: {counted(boneyard, 'tile')}. {note}{status_text(state)}"
    return "\n".join([heading, line, *arms, *rows, rest])


def state_picture(
    state: PublicState,
    title: str,
    hands: Sequence[Hand],
    boneyard: int,
    anchor: int | None = None,
    seats: Seats = (),
    note: str = "",
) -> Picture:
    """Draws a position. Each of `hands` is its tiles, or if hidden their number."""
    facts = f"Boneyard: {boneyard}"
    if state.line and state.rules.counts_ends:
        facts = f"Ends: {sum_text(state.board)}. {facts}"
    rows = [
        HandRow(
            _seat_label(state, seat, seats),
            [None] * hand if isinstance(hand, int) else hand,
            is_marked=seat == state.turn,
        )
        for seat, hand in enumerate(hands)
    ]
    chain = chain_of(state.board, len(state.line) // 2 if anchor is None else anchor)
    return table_picture(
        title, facts, chain, list(state.open_ends), rows, note + status_text(state)
    )


def chain_of(board: Board, anchor: int) -> Chain:
    """Returns the board as the drawing takes it. `anchor` is the first tile's index in the line."""
    spinner = board.spinner
    hub = None if spinner is None else board.line.index((spinner, spinner))
    return Chain(board.line, anchor, hub, board.top, board.bottom, len(board.open_numbers))


def sum_text(board: Board) -> str:
    """Returns the count on the ends as a sum, such as "4 + 6 = 10"."""
    return f"{' + '.join(map(str, board.count_terms))} = {board.total}"


def side_text(side: tuple[int, ...]) -> str:
    """Names a side by its seats, as "Seat 1" or "Seats 1 and 3"."""
    return f"Seat{'s' * (len(side) > 1)} {listed(side, 'and')}"


def _seat_label(state: PublicState, seat: int, seats: Seats) -> str:
    name = f" ({seats[seat].name})" if seats and seats[seat].name else ""
    return f"Seat {seat}{name}: {counted(state.scores[seat], 'point')}"


def status_text(state: PublicState) -> str:
    """Says who is to move, or how the round ended."""
    outcome = state.outcome
    if outcome is None:
        return f"Seat {state.turn} to move."
    if isinstance(outcome, Uncounted):
        end = f"Seat {outcome.winner} went out" if outcome.reason == "out" else "Blocked"
        return f"{end}. The hands are not counted."
    if outcome.winner is None:
        return "Blocked, with no winner."
    if outcome.reason == "target":
        return f"{side_text(state.rules.side_of(outcome.winner))} reached the target."
    points = counted(outcome.points, "point")
    if outcome.reason == "out":
        return f"Seat {outcome.winner} went out, for {points}."
    return f"{side_text(state.rules.side_of(outcome.winner))} won the blocked round, for {points}."
