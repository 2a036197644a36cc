"""One move's grade in words, for the review, the coach and Try again."""

from ..game.moves import Move
from ..game.seats import Names
from ..game.view import View
from ..game.wording import percent
from .assessment import Decision
from .judge import GOOD, NOISE, Grading, graded
from .reasons import case_for, in_words

MAX_LENGTH = 170  # of an explanation
TIE = 0.005  # a smaller loss of match chance rounds to nothing
CLEAR_GAP = 0.01  # the least difference in match chance at which one move is called the better


def explain(view: View, decision: Decision, names: Names) -> str:
    """The grade, the better move and why. `view` is the seat's, just before the move."""
    return _explained(view, decision.played, decision, names)


def coached(view: View, move: Move, names: Names) -> tuple[str, str]:
    """A move's grade, and the review's words for it."""
    found = graded(view, move)
    return found.grade, _explained(view, move, found, names)


def compare(view: View, tried: Move, played: Move) -> str:
    """How a second try stands to the move that was played, and to the one that the review named."""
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


def _explained(view: View, played: Move, found: Decision | Grading, names: Names) -> str:
    best = found.best
    if played is best:
        return f"Good: no move was better than {in_words(played)}."
    if found.grade == GOOD:
        return f"Good: {in_words(played)} was close to the best move, {in_words(best)}."
    words = (
        f"{found.grade.title()}: {in_words(played)} cost {percent(found.loss)} in winning "
        f"chances. Better was {in_words(best)}: it "
    )
    return f"{words}{case_for(view, best, played, names, MAX_LENGTH - len(words) - 1)}."
