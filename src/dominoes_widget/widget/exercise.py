"""`Exercise`: a table that asks a student for one move, or for a chance."""

import warnings
from collections.abc import Iterable
from itertools import groupby
from numbers import Real
from typing import Any

import traitlets

from ..drawing.svg import Picture, with_captions
from ..game.moves import DRAW, Move, MoveLike, read_move
from ..game.refusals import legal_move
from ..game.view import View, moves_of
from ..game.wording import counted, encodable, listed, quoted
from ..inference.odds import odds
from ..match import Match, record_of
from .screens.question import ChanceQuestion, MoveQuestion, QuestionScreen
from .table_widget import TableWidget

MAX_TEXT = 2000  # characters, in the question and in the explanation


class Exercise(TableWidget):
    """A table that asks for one move or for a chance, and says whether the answer was right.

    `position` is a `View`, or a `Match`, which is shown as the seat on turn sees it. `answer` is a
    move or a list of them; left out, it is any that the review grades good. With `chance`, from 0
    to 1, the student types a chance instead, and is right within one percentage point. `why` is
    shown once the exercise is solved or given up. `solved` and `attempts` are read-only traits.
    """

    solved = traitlets.Bool(False, read_only=True)
    attempts = traitlets.Tuple((), read_only=True)

    _public_traits = ("solved", "attempts")

    def __init__(
        self,
        position: Match | View,
        question: str = "",
        answer: MoveLike | Iterable[MoveLike] | None = None,
        *,
        chance: float | None = None,
        why: str = "",
        layout: Any = None,  # noqa: ANN401
    ) -> None:
        if not isinstance(position, Match | View):
            raise ValueError(f"position must be a Match or a View, not {quoted(position)}.")
        question, why = _read_text("question", question), _read_text("why", why)
        view = position if isinstance(position, View) else position.view(position.turn or 0)
        if chance is None:
            moves_of(view)
        elif answer is not None:
            raise ValueError("Give answer= for a move, or chance= for a chance, but not both.")
        elif view.outcome:
            raise ValueError("There is no chance to ask for: the round is over.")
        if isinstance(position, View):  # the table needs other hands, and never shows them
            [position] = odds(view).sample(seed=0, as_matches=True)
        record = record_of(position)
        self._asked: QuestionScreen
        if chance is None:
            answers = [] if answer is None else _read_answers(view, answer)
            self._asked = MoveQuestion(record, question, answers, why)
            _warn_if_all_are_right(view, answers or self._asked.key.answers)
        else:
            self._asked = ChanceQuestion(record, view.seat, question, _read_chance(chance), why)
        self._asked.on_try = self._add_attempt
        super().__init__(self._asked, layout)

    def __repr__(self) -> str:
        view = self._asked.view
        return "\n".join([self._asked.question, repr(view), *_public_facts(view)]).lstrip()

    def _picture(self) -> Picture:
        view = self._asked.view
        return with_captions(view.picture(), self._asked.question, "\n".join(_public_facts(view)))

    def _add_attempt(self, attempt: str, is_right: bool) -> None:
        self._draw()  # first, since an observer may be slow or may raise
        with self.hold_trait_notifications():  # so that an observer of one finds the other set
            self.set_trait("attempts", (*self.attempts, attempt))
            self.set_trait("solved", is_right)


def _read_text(name: str, text: object) -> str:
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise ValueError(f"{name} must be text of up to {MAX_TEXT:,} characters: {quoted(text)}.")
    return encodable(text.strip())


def _read_chance(chance: object) -> float:
    if isinstance(chance, Real) and not isinstance(chance, bool):
        rounded = round(float(chance), 12)  # a sum of chances can come to a hair over 1
        if 0 <= rounded <= 1:
            return rounded
    raise ValueError(f"chance must be a number from 0 to 1, such as 7 / 16, not {quoted(chance)}.")


def _read_answers(view: View, answer: object) -> list[Move]:
    """Returns the answers, and any move that lays the same tile on an equal end."""
    if isinstance(answer, float):
        raise ValueError(f"answer must be a move. To ask for a chance, pass chance={answer}.")
    try:
        given: list[object] = [read_move(answer)]
    except ValueError:
        is_list = isinstance(answer, Iterable) and not isinstance(answer, str)
        given = list(answer) if is_list else [answer]  # type: ignore[call-overload]
    if not given:
        raise ValueError("answer lists no move. Leave it out to accept any good one.")
    try:
        moves = [legal_move(view, view.hand, each) for each in given]
    except ValueError as error:
        raise type(error)(f"The answer is not a legal move. {error}") from None
    return [
        legal
        for legal in view.legal_moves
        if any(legal is move or view.rules.are_alike(view.board, legal, move) for move in moves)
    ]


def _warn_if_all_are_right(view: View, answers: list[Move]) -> None:
    if len(answers) == len(view.legal_moves):
        warnings.warn(
            "This exercise accepts every move that is legal, so it cannot be got wrong. Choose "
            "another position, or name the moves that you want with answer=.",
            stacklevel=3,
        )


def _public_facts(view: View) -> list[str]:
    """Returns what all seats know and the tiles do not show: the terms, partners and moves."""
    rules, facts = view.rules, [f"{view.rules.heading(view.target)}."]
    if rules.teams:
        facts.append(" ".join(f"Seats {listed(side, 'and')} are partners." for side in rules.sides))
    moves = []
    for (seat, move), run in groupby(view.history, lambda event: (event.seat, event.move)):
        events = list(run)
        if move.tile:
            moves.append(f"Seat {seat} played {move.tile}.")
        else:
            deed = f"drew {counted(len(events), 'tile')}" if move is DRAW else "passed"
            numbers = listed(sorted(set(events[0].open_ends.values())), "and")
            moves.append(f"Seat {seat} {deed} on {numbers}.")
    return [*facts, " ".join(moves)] if moves else facts
