"""The judge's move for a view, and why, in plain words."""

from collections.abc import Sequence

from ..game.moves import Move
from ..game.view import View, moves_of
from .judge import first_look
from .reasons import NO_REASON, are_alike, case_for, percent, spoken

MAX_LENGTH = 150  # three lines on a phone


def hint(view: View, names: Sequence[str]) -> tuple[Move, str]:
    """`names` are what the table calls each seat."""
    first, *others = moves_of(view)
    if first.tile is None:
        return first, f"No tile fits, so you must {first}."
    if not others:
        return first, f"{first.tile} is your only move."

    best, *rest = first_look(view)
    move = best.move
    second = next((each for each in rest if not are_alike(view, move, each.move)), None)
    if second is None:
        return move, f"Play {spoken(move)}. It is your only tile that fits, and the ends are alike."
    advice = f"Play {spoken(move)}"
    if len(view.hand) == 1 and view.points(move) == view.points(second.move):
        return move, f"{advice}: it is your last tile, so you go out."
    ours, theirs = percent(best.wins_match), percent(second.wins_match)
    is_close = ours == theirs or best.wins_match < second.wins_match
    other = "about the same" if is_close else f"against {theirs}"
    figures = f"Match chance {ours}, {other} with {spoken(second.move)}."
    case = case_for(view, move, second.move, names, MAX_LENGTH - len(f"{advice}: it . {figures}"))
    if is_close and case == NO_REASON:
        return move, f"{advice}. {figures}"
    return move, f"{advice}: it {case}. {figures}"
