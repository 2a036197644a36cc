"""Assessing a match, or one seat's view of a round, by going through it move by move."""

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


class _Step(NamedTuple):
    """A view, and the move made from it. `is_over` says whether that round has since ended."""

    view: View
    played: Move | None
    is_over: bool


def assess(record: Record, seat: int, *, seed: int = 0) -> Work:
    """Assesses a match from one seat, yielding its progress as it goes.

    In a round still on, other seats' moves are not judged, since that would tell of their hands.
    """
    seat = whole_number("seat", seat, 0, record.rules.players - 1)
    steps = []
    for round_ in record.rounds:
        is_over = round_.positions[-1].outcome is not None
        for index, played in enumerate([*(event.move for event in round_.events), None]):
            viewer = round_.events[index].seat if is_over and played else seat
            steps.append(_Step(record.at(round_.number, index).view(viewer), played, is_over))
    first = steps[0].view
    start = _given_chance(first, seat) if record.terms.setup else _by_the_scores(first, seat)
    return (yield from _walk(steps, seat, start, seed))


def assess_view(view: View) -> Work:
    """Assesses the round of a view, in which only the seat's own moves can be judged."""
    pairs = zip(past_views(view), view.history, strict=True)
    steps = [_Step(each, event.move, bool(view.outcome)) for each, event in pairs]
    steps.append(_Step(view, None, bool(view.outcome)))
    return _walk(steps, view.seat, _by_the_scores(steps[0].view, view.seat), 0)


def _walk(steps: Sequence[_Step], seat: int, start: float, seed: int) -> Work:
    """Grades each decision, and follows the seat's chance to win.

    That chance is taken at the seat's decisions and at each round's end, and stands in between.
    A forced turn costs more to judge than a decision, so in a round that has ended it is judged
    only after a score, or if it goes out.
    """
    first, last = steps[0].view, steps[-1].view
    chances, judged, carried, effects = [], [], set(), [0.0] * first.players
    chance, scores = start, first.scores  # the scores are those at which the chance was taken
    for index, (view, played, is_over) in enumerate(steps):
        is_own, effect = view.turn == seat, 0.0
        if _is_counted(view):
            chance = _at_the_end(view, seat)
        elif played and len(view.legal_moves) > 1:
            for _ in grading(view, played, seed):
                yield index / len(steps)
            found = graded(view, played, seed)  # from the evaluations just cached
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
            yield index / len(steps)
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
    rounds = tuple(step.view.round_number for step in steps)
    has_won = None if winner is None else winner in side
    timeline = tuple(chances), rounds, frozenset(carried), tuple(judged)
    return Assessment(seat, side, start, *timeline, tuple(effects), has_won)


def _is_counted(view: View) -> bool:
    return view.outcome is not None and not isinstance(view.outcome, Uncounted)


def _goes_out(view: View) -> bool:
    return len(view.hand) == 1 and bool(view.legal_moves[0].tile)


def _given_chance(view: View, seat: int) -> float:
    """Returns the starting chance of a set-up, whose tiles were given and so are no luck."""
    if view.outcome:
        return _at_the_end(view, seat)
    if not view.legal_moves:
        return _by_the_scores(view, seat)
    chance, share = evaluations(view)[0].wins_match, _share(view, seat)
    return chance if share < 0 else (1 - chance) * share


def _share(view: View, seat: int) -> float:
    """Returns how much of a loss by the view's seat is a gain for `seat`.

    That is -1 on the same side. Several other sides share it in proportion to their chances.
    """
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
    """Returns the chance by the scores alone. In mid-round, even the target is no win."""
    scores = [min(score, view.target - 1) for score in view.scores]
    return match_chance(view.rules, view.target, scores, seat, None, JUDGE)
