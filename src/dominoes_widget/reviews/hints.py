"""Hint: the judge's move for a view, and why, in plain words."""

from ..game.moves import Move
from ..game.view import View, moves_of
from ..game.wording import percent
from .judge import evaluations
from .reasons import in_words, reason, short_name


def hint(view: View) -> tuple[Move, str]:
    """Returns the best move, and words that compare it with the next best."""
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
    other = short_name(view, second.move)
    is_close = ours == theirs or best.wins_match < second.wins_match
    figures = f"Match chance {ours}, {'about the same' if is_close else f'against {theirs}'}"
    if words := reason(view, second.move, move).words:
        return move, f"{advice}: it {words[1].full}. {other} {words[0].briefly}. {figures}."
    judgement = "" if is_close else " It is a matter of judgement."
    return move, f"{advice}.{judgement} {figures} with {other}."
