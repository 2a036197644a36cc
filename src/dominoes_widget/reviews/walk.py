"""Going through a match move by move, and putting one move's grade into words."""

from collections.abc import Generator, Sequence

from ..bots.search import match_chance
from ..game.arguments import whole_number
from ..game.moves import Move
from ..game.position import Position
from ..game.record import Record, Terms
from ..game.view import View
from .assessment import Assessment, Decision
from .judge import GOOD, JUDGE, NOISE, first_look, judging, verdict
from .reasons import amount, case_for, spoken

__all__ = ["Assessment", "Decision", "assess", "coached", "compare", "explain"]

MAX_LENGTH = 170  # of an explanation
CLEAR_GAP = 0.01  # the least difference in match chance at which one move is called the better


def assess(record: Record, seat: int, *, seed: int = 0) -> Generator[float, None, Assessment]:
    """Yields its progress, from 0 to 1, after each small piece of work.

    The seat's chance is taken at its decisions and at each round's end, and stands in between. A
    forced turn costs more to judge than a decision, so it is judged only after a score, or if
    it goes out.
    In a round that is still on, other seats' moves are not judged: that would tell of their hands.
    """
    terms, rules, moments = record.terms, record.rules, record.moments
    seat = whole_number("seat", seat, 0, rules.players - 1)
    chance = start = _starting_chance(record, seat)
    rounds, chances, decisions, effects = record.rounds, [], [], [0.0] * rules.players
    scores = rounds[0].scores_before  # as they were when `chance` was taken
    carried = set()
    for moment, (number, index) in enumerate(moments):
        positions, events = rounds[number - 1].positions, rounds[number - 1].events
        position, played = positions[index], events[index].move if index < len(events) else None
        turn, loss, is_over = position.turn or 0, 0.0, positions[-1].outcome is not None
        if position.outcome:
            opener = position.outcome.winner
            chance = match_chance(rules, terms.target, position.scores, seat, opener, JUDGE)
        elif played and len(position.legal_moves) > 1 and (turn == seat or is_over):
            view = record.at(number, index).view(turn)
            for _ in judging(view, played, seed):
                yield moment / len(moments)
            found = verdict(view, played, seed)  # from the looks just taken
            effects[turn] += found.loss * _share(terms, position, seat)
            if turn != seat:
                carried.add(moment)
            else:
                chance, loss, ply = found.chance, found.loss, moment - (number - 1)
                figures = found.best, chance, loss, found.grade
                decisions.append(Decision(ply, number, moment, played, *figures))
        elif turn == seat and (position.scores != scores or not is_over or _goes_out(position)):
            chance = first_look(record.at(number, index).view(seat), seed)[0].wins_match
            yield moment / len(moments)
        else:
            carried.add(moment)
        chances.append(chance)
        chance -= loss
        if turn == seat or position.outcome:
            scores = position.scores
    yield 1.0
    side = rules.side_of(seat)
    return Assessment(
        seat, side, start, tuple(chances), tuple(decisions), tuple(effects), frozenset(carried)
    )


def _goes_out(position: Position) -> bool:
    return len(position.hands[position.turn or 0]) == 1 and bool(position.legal_moves[0].tile)


def _starting_chance(record: Record, seat: int) -> float:
    """Before the first deal. A set-up's tiles were given, not dealt, so they count here."""
    terms, first = record.terms, record.rounds[0]
    position = first.positions[0]
    if terms.setup and position.outcome:
        opener = position.outcome.winner
        return match_chance(terms.rules, terms.target, position.scores, seat, opener, JUDGE)
    if terms.setup and (position.turn == seat or first.positions[-1].outcome):
        chance = first_look(record.at(1, 0).view(position.turn or 0))[0].wins_match
        share = _share(terms, position, seat)
        return chance if share < 0 else (1 - chance) * share
    return _by_the_scores(terms, position, seat)


def _share(terms: Terms, position: Position, seat: int) -> float:
    """What `seat` gains of a loss by the seat on turn: other sides share it as the scores stand."""
    mover = position.turn or 0
    if seat in terms.rules.side_of(mover):
        return -1
    others = [side[0] for side in terms.rules.sides if mover not in side]
    if len(others) == 1:
        return 1
    total = sum(_by_the_scores(terms, position, other) for other in others)
    return _by_the_scores(terms, position, seat) / total


def _by_the_scores(terms: Terms, position: Position, seat: int) -> float:
    """While a round is on nobody has won, even at the target."""
    scores = [min(score, terms.target - 1) for score in position.scores]
    return match_chance(terms.rules, terms.target, scores, seat, None, JUDGE)


def explain(view: View, decision: Decision, names: Sequence[str]) -> str:
    """The grade, the better move and why. `view` is the seat's, just before the move."""
    played, best = decision.played, decision.best
    if played is best:
        return f"Good: no move was better than {spoken(played)}."
    if not decision.is_mistake:
        return f"Good: {spoken(played)} was close to the best move, {spoken(best)}."
    words = (
        f"{decision.grade.title()}: {spoken(played)} cost {amount(decision.loss)} in winning "
        f"chances. Better was {spoken(best)}: it "
    )
    return f"{words}{case_for(view, best, played, names, MAX_LENGTH - len(words) - 1)}."


def coached(view: View, move: Move, names: Sequence[str]) -> tuple[str, str]:
    """A move's grade, and the review's words for it."""
    found = verdict(view, move)
    decision = Decision(0, 0, 0, move, found.best, found.chance, found.loss, found.grade)
    return found.grade, explain(view, decision, names)


def compare(view: View, tried: Move, played: Move) -> str:
    """How a second try stands to the move that was played, and to the best."""
    new, old = verdict(view, tried), verdict(view, played)
    gap = old.loss - new.loss
    is_clear = new.grade != GOOD and abs(gap) > max(CLEAR_GAP, NOISE * (new.error + old.error))
    if tried is played:
        standing = "is the same move as before"
    elif new.grade != old.grade or is_clear:
        way = "better" if new.grade == GOOD or (old.grade != GOOD and gap > 0) else "worse"
        standing = f"is {way} than {spoken(played)}, by {amount(gap)} in winning chances"
    else:
        standing = f"is about as good as {spoken(played)}"

    if new.best is tried:
        return f"{spoken(tried)} {standing}. It is the best move."
    if new.grade == GOOD:
        return f"{spoken(tried)} {standing}. It is close to the best move, {spoken(new.best)}."
    return f"{spoken(tried)} {standing}. The best move is still {amount(new.loss)} better."
