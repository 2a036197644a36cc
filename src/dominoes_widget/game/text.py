"""What printing a position, a view or a match shows: never a hidden tile."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .checks import counted
from .tiles import written

if TYPE_CHECKING:
    from .position import Position
    from .view import View


def position_text(position: Position, heading: str) -> str:
    hands = [counted(len(hand), "tile") for hand in position.hands]
    hands[0] = written(sorted(position.hands[0], reverse=True)) or hands[0]
    return _table_text(position, heading, hands, len(position.boneyard))


def view_text(view: View, heading: str) -> str:
    hands = [counted(size, "tile") for size in view.hand_sizes]
    hands[view.seat] = written(view.hand) or hands[view.seat]
    return _table_text(view, heading, hands, view.boneyard_size)


def status_text(state: Position | View) -> str:
    outcome = state.outcome
    if outcome is None:
        return f"Seat {state.turn} to move."
    if outcome.winner is None:
        return "Blocked, with no winner."
    how = "went out" if outcome.reason == "out" else "won the blocked round"
    return f"Seat {outcome.winner} {how}, for {counted(outcome.points, 'point')}."


def _table_text(state: Position | View, heading: str, hands: Sequence[str], boneyard: int) -> str:
    seats = [
        f"Seat {seat}: {counted(score, 'point')}, holds {hand}"
        for seat, (score, hand) in enumerate(zip(state.scores, hands, strict=True))
    ]
    line = f"Line: {written(state.line) or 'empty'}"
    rest = f"Boneyard: {counted(boneyard, 'tile')}. {status_text(state)}"
    return "\n".join([heading, line, *seats, rest])
