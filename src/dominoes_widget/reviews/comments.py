"""One move's grade in words, for the review, the coach and Try again."""

from math import floor

from ..game.moves import Move
from ..game.view import View
from ..game.wording import percent
from .assessment import Decision
from .judge import GOOD, GRADES, NOISE, Grading, graded
from .reasons import in_words, reason_text, short_name

TIE = 0.005  # a smaller loss of match chance rounds to nothing
CLEAR_GAP = 0.01  # the least difference in match chance at which one move is called the better


def explain(decision: Decision) -> str:
    """Returns a decision's grade and, for a mistake, what it cost and why."""
    return _explained(decision.view, decision.played, decision)


def coached(view: View, move: Move) -> tuple[str, str]:
    """Returns a move's grade, and the review's words for it."""
    found = graded(view, move)
    return found.grade, _explained(view, move, found)


def compare(view: View, tried: Move, played: Move) -> str:
    """Says how a second try compares with the move played, and with the one the review named."""
    new, old = graded(view, tried), graded(view, played)
    gap = old.loss - new.loss
    is_clear = new.grade != GOOD and abs(gap) > max(CLEAR_GAP, NOISE * (new.error + old.error))
    if tried is played:
        standing = "is the same move as before"
    elif new.grade != old.grade or is_clear:
        way = "better" if new.grade == GOOD or (old.grade != GOOD and gap > 0) else "worse"
        standing = f"is {way} than {in_words(played)}, by {percent(abs(gap))} in winning chances"
    else:
        standing = f"is {'about ' * (abs(gap) >= TIE)}as good as {in_words(played)}"

    if tried is old.best:
        rank = "It is the best move."
    elif new.grade != GOOD:
        rank = f"The best move is still {percent(new.loss)} better."
    elif played is old.best:
        return f"{in_words(tried)} {standing}, which the review named."
    else:
        how = "as good as" if new.loss < TIE else "close to"
        rank = f"It is {how} {in_words(old.best)}, which the review named."
    return f"{in_words(tried)} {standing}. {rank}"


def cost(loss: float) -> str:
    """Returns a loss as a percentage, with a decimal if rounding would give it another grade's."""
    if any(loss < least <= round(loss, 2) for least in GRADES.values()):
        return f"{floor(round(loss * 1000, 6)) / 1000:.1%}"
    return percent(loss)


def _explained(view: View, played: Move, found: Decision | Grading) -> str:
    best = found.best
    if played is best:
        return f"Good: no move was better than {in_words(played)}."
    if found.grade == GOOD and found.loss < GRADES["slip"]:
        return f"Good: {in_words(played)} was close to the best move, {in_words(best)}."
    if found.grade == GOOD:
        return f"Good: {in_words(best)} may be better than {in_words(played)}, but that is unsure."
    price = f"{short_name(view, played)} cost {cost(found.loss)} in winning chances"
    return f"{found.grade.title()}: {price}. {reason_text(view, played, best, is_named=True)}"
