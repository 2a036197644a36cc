"""Which position a person practises next, and when each of their mistakes comes back."""

import time
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..bots.levels import medium
from ..game.deals import read_seed
from ..game.record import Record, Terms
from ..game.rules import Rules
from ..saves.sidecars import PRACTICE, Sidecar, sidecar
from .judge import evaluations, graded
from .stored import Mistake, Reviewed, Reviews, is_clear_mistake, record_in

AGAIN_AFTER = 2  # other positions, before a missed one comes back
FIRST_REST = 7 * 24 * 3600  # seconds before a solved one does
REST_GROWTH = 4  # for each further time in a row that it is solved
SEARCHED_MOVES, SEARCHED_CHOICES = 2000, 30  # of the computer's play, for one position


class Origin(NamedTuple):
    """One of the person's mistakes, with the match in which they made it."""

    reviewed: Reviewed
    mistake: Mistake


class Problem(NamedTuple):
    """A position in which the seat on turn is to move.

    `origins` has each time that the person went wrong there. It is empty for a position from the
    computer's play.
    """

    record: Record
    source: str
    origins: Sequence[Origin] = ()

    @property
    def question(self) -> str:
        return f"{self.source}, in {self.record.terms.heading}. Find a good move."


class Schedule(NamedTuple):
    """When a position was last tried, and for how many seconds it then rests. A miss rests 0."""

    tried_at: float = 0
    rest: float = 0

    def is_due(self, now: float) -> bool:
        """Whether the position should be dealt again. It is, too, if the clock was set back."""
        return not self.tried_at <= now < self.tried_at + self.rest

    def after(self, is_solved: bool, now: float) -> "Schedule":
        """Returns the schedule after a try. Solving a position before it is due changes nothing."""
        if not is_solved:
            return Schedule(now, 0)
        if not self.is_due(now):
            return self
        growth = REST_GROWTH if now >= self.tried_at else 1
        return Schedule(now, max(self.rest * growth, FIRST_REST))


class Practice:
    """One sitting of Practice, which chooses the positions to put to a person.

    It deals the mistakes that are due, and then positions from the computer's play. With a `kind`,
    it first deals every mistake of that kind, due or not. `dealt` counts how often each position
    has been dealt at this table, so that the next sitting begins with a different one.
    """

    def __init__(
        self, reviews: Reviews, terms: Terms, kind: str | None, dealt: Counter[str]
    ) -> None:
        self._folder, self._terms, self._dealt = reviews.folder, terms, dealt
        by_position: dict[str, list[Origin]] = {}
        mistakes = (Origin(each, mistake) for each in reviews.done for mistake in each.mistakes)
        for origin in sorted(mistakes, key=lambda origin: -origin.mistake.loss):
            by_position.setdefault(origin.mistake.position, []).append(origin)
        now, of_kind, due = time.time(), [], []
        for position, origins in by_position.items():
            schedule = self._schedule(origins)
            if any(origin.mistake.kind == kind for origin in origins):
                rank = dealt[position], not schedule.is_due(now), schedule.tried_at
                of_kind.append((rank, origins))
            elif schedule.is_due(now) and any(origin.mistake.is_clear for origin in origins):
                due.append(origins)
        self._of_kind = deque(origins for _, origins in sorted(of_kind, key=lambda each: each[0]))
        self._due = deque(due)
        self._says_kind_is_done = bool(of_kind)
        self._missed: deque[tuple[int, Problem]] = deque()  # each with the turn that it is due
        self._turn = 0

    def next(self) -> Problem:
        """Returns the next position to ask about. One that was missed comes back first."""
        self._turn += 1
        if self._missed and self._missed[0][0] <= self._turn:
            return self._missed.popleft()[1]
        if problem := self._next_of(self._of_kind):
            return problem
        problem = self._next_of(self._due) or Problem(
            _from_the_computer(self._terms), "From the computer's play"
        )
        if self._says_kind_is_done:
            self._says_kind_is_done = False
            return problem._replace(source=f"There are no more of that kind. {problem.source}")
        return problem

    def record_try(self, problem: Problem, is_solved: bool) -> None:
        """Schedules a position's return. Call it for the first try alone."""
        if not is_solved:
            again = problem._replace(source="One that you missed")
            self._missed.append((self._turn + AGAIN_AFTER + 1, again))
        schedule = self._schedule(problem.origins).after(is_solved, time.time())
        for origin in problem.origins:
            if record_in(origin.reviewed.played):  # else it has been deleted
                file, key = self._entry(origin)
                file.write((file.read() or {}) | {key: schedule})

    def _next_of(self, positions: deque[list[Origin]]) -> Problem | None:
        while positions:
            for reviewed, mistake in (origins := positions.popleft()):
                if record := record_in(reviewed.played):
                    self._dealt[mistake.position] += 1
                    return Problem(mistake.before(record), "One of your own mistakes", origins)
        return None

    def _schedule(self, origins: Sequence[Origin]) -> Schedule:
        """Returns a position's schedule. Each match that it came up in holds a copy of that."""
        entries = ((file.read() or {}).get(key, ()) for file, key in map(self._entry, origins))
        return max((Schedule(*entry) for entry in entries), default=Schedule())

    def _entry(self, origin: Origin) -> tuple[Sidecar, str]:
        """Returns the file that holds a mistake's schedule, and its key there."""
        reviewed, mistake = origin
        file = sidecar(self._folder, PRACTICE, reviewed.played.match, reviewed.seat)
        return file, " ".join([str(mistake.ply), *mistake.moves.split()[:-1]])


def _from_the_computer(terms: Terms) -> Record:
    """Returns a position in which the second-best move is a clear mistake, or the nearest to that.

    In a match far longer than usual no move matters much, so it is played to the usual target.
    """
    rules, losses = terms.rules, []
    positions = islice(
        _computers_play(rules, min(terms.target, rules.default_target)), SEARCHED_MOVES
    )
    choices = (each for each in positions if len({m.tile for m in each.position.legal_moves}) > 1)
    for record in islice(choices, SEARCHED_CHOICES):
        view = record.view(record.position.turn or 0)
        best, *rest = (each.move for each in evaluations(view))
        second = next(move for move in rest if not rules.are_alike(view.board, move, best))
        if is_clear_mistake(view, second):
            return record
        losses.append((graded(view, second).loss, record))
    if not losses:
        raise ValueError("These rules leave no choice of tiles to practise.")
    return max(losses, key=lambda each: each[0])[1]


def _computers_play(rules: Rules, target: int) -> Iterator[Record]:
    while True:
        record = Record.begin(Terms(rules, target, read_seed(None)))
        while (turn := record.position.turn) is not None:
            yield record
            record = record.after(medium(record.view(turn), record.terms.seed)).next_round_if_due()
