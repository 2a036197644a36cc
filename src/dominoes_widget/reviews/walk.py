"""Going through a match, or one seat's view of a round, move by move."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from ..bots.network.estimates import LEAST_CHANCE
from ..bots.search.evaluation import match_chance
from ..game.arguments import whole_number
from ..game.moves import Move
from ..game.record import Record
from ..game.rules import Uncounted
from ..game.text.written_round import past_views
from ..game.view import View
from .assessment import Assessment, Decision
from .judge import JUDGE, evaluations, graded, grading

Work = Generator[float, None, Assessment]  # yields its progress, from 0 to 1


class _Moment(NamedTuple):
    """A move is judged if `view` is its mover's. `is_over` says whether its round has ended."""

    view: View
    played: Move | None
    is_over: bool


def assess(record: Record, seat: int, *, seed: int = 0) -> Work:
    """In a round still on, other seats' moves are not judged: that would tell of their hands."""
    seat = whole_number("seat", seat, 0, record.rules.players - 1)
    moments = []
    for round_ in record.rounds:
        is_over = round_.positions[-1].outcome is not None
        for index, played in enumerate([*(event.move for event in round_.events), None]):
            viewer = round_.events[index].seat if is_over and played else seat
            moments.append(_Moment(record.at(round_.number, index).view(viewer), played, is_over))
    first = moments[0].view
    start = _given_chance(first, seat) if record.terms.setup else _by_the_scores(first, seat)
    return (yield from _walk(moments, seat, start, seed))


def assess_view(view: View) -> Work:
    pairs = zip(past_views(view), view.history, strict=True)
    moments = [_Moment(each, event.move, bool(view.outcome)) for each, event in pairs]
    moments.append(_Moment(view, None, bool(view.outcome)))
    return _walk(moments, view.seat, _by_the_scores(moments[0].view, view.seat), 0)


def _walk(moments: Sequence[_Moment], seat: int, start: float, seed: int) -> Work:
    """The seat's chance is taken at its decisions and at each round's end, and stands in between.

    A forced turn costs more to judge than a decision, so in a round that has ended it is judged
    only after a score, or if it goes out.
    """
    first, last = moments[0].view, moments[-1].view
    chances, judged, carried, effects = [], [], set(), [0.0] * first.players
    chance, scores = start, first.scores  # the scores are those at which the chance was taken
    for index, (view, played, is_over) in enumerate(moments):
        is_own, effect = view.turn == seat, 0.0
        if _is_counted(view):
            chance = _at_the_end(view, seat)
        elif played and len(view.legal_moves) > 1:
            for _ in grading(view, played, seed):
                yield index / len(moments)
            found = graded(view, played, seed)  # from the looks just taken
            ply = index - (view.round_number - first.round_number)
            figures = found.best, found.chance, found.loss, found.grade
            judged.append(Decision(view, ply, index, played, *figures))
            effect = found.loss * _share(view, seat)
            effects[view.seat] += effect
            if is_own:
                chance = found.chance
            else:
                carried.add(index)
        elif is_own and (view.scores != scores or not is_over or _goes_out(view)):
            chance = evaluations(view, seed)[0].wins_match
            yield index / len(moments)
        else:
            carried.add(index)
        chances.append(chance)
        if is_own or view.outcome:
            chance, scores = chance + effect, view.scores
        elif effect:  # what was proved against the best play no longer is
            chance = min(max(chance, LEAST_CHANCE), 1 - LEAST_CHANCE)
    yield 1.0
    side = last.rules.side_of(seat)
    winner = last.rules.match_winner(last.scores, last.target) if _is_counted(last) else None
    rounds = tuple(moment.view.round_number for moment in moments)
    has_won = None if winner is None else winner in side
    timeline = tuple(chances), rounds, frozenset(carried), tuple(judged)
    return Assessment(seat, side, start, *timeline, tuple(effects), has_won)


def _is_counted(view: View) -> bool:
    return view.outcome is not None and not isinstance(view.outcome, Uncounted)


def _goes_out(view: View) -> bool:
    return len(view.hand) == 1 and bool(view.legal_moves[0].tile)


def _given_chance(view: View, seat: int) -> float:
    """A set-up's tiles were given, not dealt, so they count in the starting chance."""
    if view.outcome:
        return _at_the_end(view, seat)
    if not view.legal_moves:
        return _by_the_scores(view, seat)
    chance, share = evaluations(view)[0].wins_match, _share(view, seat)
    return chance if share < 0 else (1 - chance) * share


def _share(view: View, seat: int) -> float:
    """What `seat` gains of a loss by the view's seat: other sides share it as the scores stand."""
    if seat in view.rules.side_of(view.seat):
        return -1
    others = [side[0] for side in view.sides if view.seat not in side]
    if len(others) == 1:
        return 1
    return _by_the_scores(view, seat) / sum(_by_the_scores(view, other) for other in others)


def _at_the_end(view: View, seat: int) -> float:
    opener = view.rules.next_opener(view.opener, view.outcome.winner if view.outcome else None)
    return match_chance(view.rules, view.target, view.scores, seat, opener, JUDGE)


def _by_the_scores(view: View, seat: int) -> float:
    """While a round is on nobody has won, even at the target."""
    scores = [min(score, view.target - 1) for score in view.scores]
    return match_chance(view.rules, view.target, scores, seat, None, JUDGE)
