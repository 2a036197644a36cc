"""One person's finished matches, each reviewed once and then read from the folder."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from ..bots import levels
from ..game.moves import Move
from ..game.record import Record
from ..game.seats import names_of, people_in
from ..game.view import View
from ..saves.copies import Summary, summary
from ..saves.format import Save, digest
from ..saves.library import matches_in
from ..saves.names import owner_of
from ..saves.results import results
from ..saves.sidecars import REVIEWS, Sidecar, sidecar
from .assessment import Decision
from .comments import explain
from .judge import GOOD, JUDGE, NOISE, graded, grading
from .reasons import reason
from .walk import assess

YOU = "you"
CLEAR_LOSS = 0.03
_DECIDING = "bots", "game", "inference", "reviews"  # the packages that a review depends on


class Played(NamedTuple):
    """A match, and the function that loads its moves. One that is not saved has no `path`."""

    match: Summary
    load: Callable[[], Save]
    path: Path | None = None


class Mistake(NamedTuple):
    """A move graded worse than good, as the folder stores it.

    It is the last of `moves`, which begin at `history[ply]`. There are several only if the person
    took it back, with the moves before it. `position` is the same wherever that position recurs.
    """

    ply: int
    moves: str
    position: str
    loss: float
    kind: str
    best: str
    words: str
    is_clear: bool

    @property
    def played(self) -> Move:
        return Move(self.moves.split()[-1])

    def before(self, record: Record) -> Record:
        """Returns the match as it stood just before the mistake."""
        return _before_last(record, self.ply, self.moves.split())


class Reviewed(NamedTuple):
    """One person's review of one match.

    `losses` has a list for `YOU`, and one for each level in the person's place, with an entry for
    each of the person's own decisions. `helped` counts the decisions that are left out because they
    followed a Hint or an Undo, and `by_others` those made before the person took the seat.
    """

    played: Played
    seat: int
    luck: float
    losses: dict[str, list[float]]
    mistakes: list[Mistake]
    helped: int
    by_others: int

    @property
    def may_be_coached(self) -> bool:
        """Whether the save cannot tell which moves the person tried first."""
        return self.played.match.first_tries is None and bool(self.losses[YOU])

    @property
    def has_won(self) -> bool:
        return self.played.match.winner in self.played.match.rules.side_of(self.seat)

    @property
    def loss(self) -> float:
        return fmean(self.losses[YOU]) if self.losses[YOU] else float("nan")


def saved_in(folder: Path | None) -> list[Played]:
    """Returns the latest state of each match that is saved in a folder."""
    found = matches_in(folder) if folder else []
    return [Played(copy.summary, copy.load, copy.path) for copy, *_ in found]


def seats_of(matches: Sequence[Played], name: str | None) -> list[int | None]:
    """Returns this person's seat in each match, or None where they did not play.

    With no name, it is the first person's. A person who gives their name at a notebook, as its
    first person, keeps the matches that its first person played with no name.
    """

    def first(match: Summary) -> int | None:
        return next(iter(people_in(match.seats)), None)

    def named(match: Summary) -> int | None:
        names = [each.casefold() for each in names_of(match.rules, match.seats)]
        return next((s for s in people_in(match.seats) if names[s] == str(name).casefold()), None)

    def notebook(played: Played) -> str | None:
        return owner_of(played.path) if played.path else None

    if not name:
        return [first(each.match) for each in matches]
    seats = [named(each.match) for each in matches]
    own = {
        notebook(each)
        for each, seat in zip(matches, seats, strict=True)
        if seat is not None and seat == first(each.match)
    }
    for index, each in enumerate(matches):
        if seats[index] is None and notebook(each) in own:
            seat = first(each.match)
            seats[index] = None if seat is None or each.match.seats[seat].name else seat
    return seats


class Reviews:
    """The reviews of one person's matches. Those that `folder` does not hold wait for `work`."""

    def __init__(self, folder: Path | None, matches: Sequence[Played], name: str | None) -> None:
        self.folder, self.name = folder, name
        self._done: list[Reviewed] = []
        self.waiting: list[tuple[Played, int]] = []
        pairs = zip(matches, seats_of(matches, name), strict=True)
        by_summary = {id(played.match): (played, seat) for played, seat in pairs}
        for match in results(each.match for each in matches):
            played, seat = by_summary[id(match)]
            if seat is None:
                continue
            if stored := self._sidecar(match, seat).read():
                self._done.append(_reviewed(played, seat, stored))
            else:
                self.waiting.append((played, seat))

    @property
    def done(self) -> list[Reviewed]:
        """The reviews that are ready, of the oldest match first."""
        return sorted(self._done, key=lambda each: each.played.match.saved_at)

    def work(self) -> Iterator[object]:
        """Reviews the waiting matches, newest first, and yields often. It can be begun again."""
        while self.waiting:
            played, seat = self.waiting[-1]
            if record := record_in(played):
                stored = yield from _judged(record, played.match, seat)
                self._sidecar(played.match, seat).write(stored)
                self._done.append(_reviewed(played, seat, stored))
            self.waiting.pop()
            yield None

    def _sidecar(self, match: Summary, seat: int) -> Sidecar:
        whose_moves = match.taken_over, sorted(match.helped), match.first_tries
        basis = f"{judge_digest()} {whose_moves}"
        return sidecar(self.folder, REVIEWS, match, seat, basis)


def record_in(played: Played) -> Record | None:
    """Returns the match's moves, or None if its file has gone or changed since it was listed."""
    try:
        save = played.load()
    except (OSError, ValueError):
        return None
    is_same = (save.id, summary(save).moves) == (played.match.id, played.match.moves)
    return save.record if is_same else None


@cache
def judge_digest() -> str:
    """Hashes the judge's code and weights, so that a change renews stored reviews."""
    top = Path(__file__).parent.parent
    files = (file for package in _DECIDING for file in sorted((top / package).rglob("*.*")))
    return digest(b"".join(file.read_bytes() for file in files if file.suffix in (".py", ".npz")))


def is_clear_mistake(view: View, move: Move) -> bool:
    """Whether a move loses much, far beyond sampling error, and `hard` too finds a good move."""
    found = graded(view, move)
    is_large = found.loss >= max(CLEAR_LOSS, 2 * NOISE * found.error)
    return is_large and graded(view, levels.hard(view)).grade == GOOD


_Stored = tuple[float, dict[str, list[float]], list[Mistake], int, int]  # as in `Reviewed`


def _judged(record: Record, match: Summary, seat: int) -> Generator[object, None, _Stored]:
    """Judges the first move that the person tried, unaided, at each of their decisions."""
    found = yield from assess(record, seat)
    own = [each for each in found.decisions if record.is_persons_move(each.ply, seat)]
    unaided = [(each, str(each.played)) for each in own if each.ply not in match.helped]
    taken_back = yield from _first_tries(record, match, seat)
    losses: dict[str, list[float]] = {name: [] for name in (*levels.LEVELS, YOU)}
    mistakes = []
    for decision, moves in sorted([*unaided, *taken_back], key=lambda pair: pair[0].ply):
        for move in decision.view.legal_moves:
            yield from grading(decision.view, move)
        for name, loss in _losses(decision).items():
            losses[name].append(loss)
        if decision.is_mistake:
            mistakes.append(_mistake(decision, moves))
    return found.luck, losses, mistakes, len(own) - len(unaided), len(found.decisions) - len(own)


def _first_tries(
    record: Record, match: Summary, seat: int
) -> Generator[object, None, list[tuple[Decision, str]]]:
    """Grades the moves that this seat took back. Each comes with the moves that lead to it."""
    found = []
    for ply, moves in match.first_tries or ():
        with suppress(ValueError, IndexError):  # someone has edited the save's moves by hand
            before = _before_last(record, ply, moves)
            event = before.after(moves[-1]).current.events[-1]
            if event.seat == seat and record.is_persons_move(ply, seat):
                view = before.view(seat)
                result = yield from grading(view, event.move)
                figures = result.best, result.chance, result.loss, result.grade
                found.append((Decision(view, ply, ply, event.move, *figures), " ".join(moves)))
    return found


def _before_last(record: Record, ply: int, moves: Sequence[str]) -> Record:
    """Returns the match before the last of these moves, which begin at `history[ply]`."""
    record = record.before(ply).next_round_if_due()
    for move in moves[:-1]:
        record = record.after(move).next_round_if_due()
    return record


def _losses(decision: Decision) -> dict[str, float]:
    """Returns what the person and each level lose here. `easy` gets the mean of all moves."""
    view = decision.view
    loss = {move: graded(view, move).loss for move in view.legal_moves}
    return {
        "easy": fmean(loss.values()),
        "greedy": loss[levels.greedy(view, decision.ply)],
        "medium": loss[levels.medium(view, decision.ply)],
        "hard": loss[levels.hard(view)],
        JUDGE: 0.0,
        YOU: decision.loss,
    }


def _mistake(decision: Decision, moves: str) -> Mistake:
    view, played, best = decision.view, decision.played, decision.best
    words, is_clear = explain(decision), is_clear_mistake(view, played)
    position, kind = digest(view.to_text().encode()), reason(view, played, best).kind
    return Mistake(decision.ply, moves, position, decision.loss, kind, str(best), words, is_clear)


def _reviewed(played: Played, seat: int, stored: _Stored) -> Reviewed:
    luck, losses, mistakes, *left_out = stored
    return Reviewed(played, seat, luck, losses, [*map(Mistake._make, mistakes)], *left_out)
