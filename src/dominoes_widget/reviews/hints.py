"""The judge's move for a view, and why, in plain words."""

from ..game.moves import Move
from ..game.seats import Names
from ..game.view import View, moves_of
from ..game.wording import percent
from .judge import evaluations
from .reasons import BY_THE_SCORE, case_for, in_words

MAX_LENGTH = 150  # three lines on a phone


def hint(view: View, names: Names) -> tuple[Move, str]:
    """`names` are what the table calls each seat."""
    first, *others = moves_of(view)
    if first.tile is None:
        return first, f"No tile fits, so you must {first}."
    if not others:
        return first, f"{first.tile} is your only move."

    best, *rest = evaluations(view)
    move, advice = best.move, f"Play {in_words(best.move)}"
    unlike = (each for each in rest if not view.rules.are_alike(view.board, move, each.move))
    second = next(unlike, None)
    if second is None:
        return move, f"{advice}. It is your only tile that fits, and the ends are alike."
    if len(view.hand) == 1 and view.scoring(move) == view.scoring(second.move):
        return move, f"{advice}: it is your last tile, so you go out."
    ours, theirs = percent(best.wins_match), percent(second.wins_match)
    is_close = ours == theirs or best.wins_match < second.wins_match
    other = "about the same" if is_close else f"against {theirs}"
    figures = f"Match chance {ours}, {other} with {in_words(second.move)}."
    case = case_for(view, move, second.move, names, MAX_LENGTH - len(f"{advice}: it . {figures}"))
    if is_close and case == BY_THE_SCORE.words:
        return move, f"{advice}. {figures}"
    return move, f"{advice}: it {case}. {figures}"
