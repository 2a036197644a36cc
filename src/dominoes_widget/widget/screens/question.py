"""The screens that ask one question about a position: an exercise's, and those of Practice."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from ...game.moves import IllegalMoveError, Move
from ...game.record import Record
from ...game.refusals import legal_move
from ...game.wording import percent
from .. import wire
from ..scenes import scene as scenes
from ..typed_chance import read_chance
from .screen import Screen

if TYPE_CHECKING:
    from ...reviews.practice import Practice

TOLERANCE = 0.01  # how far a typed chance may be from the true one
_NO_MOVE_WANTED = "This exercise asks for a chance, and not for a move."


class QuestionScreen(Screen):
    """Shows a position as one seat sees it, with a question and the verdict on the last try.

    The match never goes on from here, so no other hand is ever shown. `why` is the teacher's
    explanation, which is held back until the question is solved or given up.
    """

    name = "the question"
    _footer = ""

    def __init__(
        self, record: Record, seat: int, question: str, why: str, opened_from: Screen | None = None
    ) -> None:
        from ...reviews.puzzles import for_seat

        super().__init__(opened_from)
        self._start = self._shown = for_seat(record, seat)
        self.view, self.question, self._why = record.view(seat), question, why
        self.on_try: Callable[[str, bool], None] = lambda attempt, is_right: None
        self._serial = 0
        self._verdict: wire.Notice | None = None
        self._is_answered = False

    @property
    def shown(self) -> Record:
        return self._shown

    def snapshot(self) -> wire.Snapshot:
        snapshot = self._snapshot_of(self._shown, scenes.Viewpoint(self.view.seat), [self._scene()])
        asked = [_notice("question", self.question)] if self.question else []
        snapshot["notices"] = [*asked, self._verdict] if self._verdict else asked
        question = self._question()
        snapshot["live"] = {
            "settings": None,
            "canUndo": question["isTried"] and not self._is_answered,
            "canReview": False,
            "isInProgress": False,
            "file": None,
            "whyUnsaved": self._footer,
            "isWhatIf": True,
            "question": question,
            "isCoached": False,
            "decision": None,
        }
        return snapshot

    @abstractmethod
    def give_up(self) -> None:
        """Shows the answer, and ends the question unsolved."""

    def hint(self, serial: int) -> wire.Reply:
        raise ValueError("There are no hints here.")

    def odds(self) -> wire.Reply:
        """Returns the odds of the position that was asked about, whatever move is on show."""
        rows = scenes.odds_rows(self._start, scenes.Viewpoint(self.view.seat))
        return {"odds": [{"serial": self._serial, "rows": rows}]}

    @abstractmethod
    def _scene(self) -> wire.Scene: ...

    @abstractmethod
    def _question(self) -> wire.Question: ...


class MoveQuestion(QuestionScreen):
    """Asks the seat on turn for a move. With no `answers`, any that the review grades good is
    right."""

    def __init__(
        self,
        record: Record,
        question: str,
        answers: Collection[Move] = (),
        why: str = "",
        opened_from: Screen | None = None,
    ) -> None:
        from ...reviews.answers import AnswerKey

        super().__init__(record, record.position.turn or 0, question, why, opened_from)
        self.key = AnswerKey(self.view, answers)

    def move(self, serial: int, move: str) -> None:
        if self._verdict or serial != self._serial:
            raise IllegalMoveError("A move has been made already.")
        tried = legal_move(self.view, self.view.hand, move)
        self._is_answered = is_right = tried in self.key.answers
        self._show(tried, "right" if is_right else "wrong", self._verdict_on(tried))
        self.on_try(str(tried), is_right)

    def undo(self, serial: int, skips_forced: bool) -> None:
        if self._is_answered or not self._verdict:
            raise IllegalMoveError("There is no move to take back.")
        self._shown, self._verdict, self._serial = self._start, None, self._serial + 1

    def give_up(self) -> None:
        if not self._is_answered:
            answer, self._is_answered = self.key.answers[0], True
            self._show(answer, "answer", f"The answer: {self._explained(answer)}")

    def _verdict_on(self, move: Move) -> str:
        if self._why and move in self.key.answers:
            return f"Right: {self._explained(move)}"
        return self.key.verdict(move)

    def _explained(self, answer: Move) -> str:
        from ...reviews.reasons import in_words

        return f"{in_words(answer)}. {self._why}" if self._why else self.key.merit(answer)

    def _show(self, move: Move, key: str, words: str) -> None:
        self._shown, self._verdict = scenes.with_tile_laid(self._start, move), _notice(key, words)
        self._serial += 1

    def _scene(self) -> wire.Scene:
        scene = scenes.scene(self._shown, scenes.Viewpoint(self.view.seat), self._serial)
        if self._verdict:
            if scene["last"] and self._verdict["key"] == "answer":
                scene["last"]["words"] = ""  # they would say that the person played it
            why = "This one is answered." if self._is_answered else "Press Try again first."
            for held in scene["hand"]:
                held["ends"], held["why"] = [], why
        return scene

    def _question(self) -> wire.Question:
        return {
            "title": "Exercise",
            "isTried": bool(self._verdict),
            "canGiveUp": not self._is_answered,
            "asksForChance": False,
        }


class ChanceQuestion(QuestionScreen):
    """Asks for a typed chance. The seat need not be on turn, and no tile can be played."""

    def __init__(self, record: Record, seat: int, question: str, chance: float, why: str) -> None:
        # Seats get the names that they have in the picture, so that a question can speak of them.
        named = (
            replace(each, name=each.name or (None if index == seat else f"Seat {index}"))
            for index, each in enumerate(record.seats)
        )
        super().__init__(record.seated(named), seat, question, why)
        self._chance = chance

    def answer_chance(self, typed: str) -> None:
        """Judges a typed chance. Text that is no chance gets advice, and counts as no attempt."""
        if self._is_answered:
            raise ValueError("This one is answered.")
        try:
            distance = abs(read_chance(typed) - self._chance)
        except ValueError as error:
            self._verdict = _notice("wrong", str(error))
            return
        typed, before = typed.strip(), self._verdict
        if round(distance, 9) <= TOLERANCE:
            self._end("right", "Right: the chance is")
        else:
            words = f"Not right: {typed} is off by more than one percentage point."
            self._verdict = _notice("wrong", words)
        if self._verdict != before:  # Enter pressed twice is one attempt
            self.on_try(typed, self._is_answered)

    def give_up(self) -> None:
        if not self._is_answered:
            self._end("answer", "The answer:")

    def move(self, serial: int, move: str) -> None:
        raise IllegalMoveError(_NO_MOVE_WANTED)

    def odds(self) -> wire.Reply:
        if not self._is_answered:
            raise ValueError("The odds would give the answer away.")
        return super().odds()

    def _end(self, key: str, opening: str) -> None:
        self._is_answered = True
        self._verdict = _notice(key, f"{opening} {percent(self._chance, 1)}. {self._why}".strip())

    def _scene(self) -> wire.Scene:
        point = scenes.Viewpoint(self.view.seat, can_play=False)
        scene = scenes.scene(self._shown, point, self._serial)
        scene["prompt"] = None
        for seat in scene["seats"]:
            seat["level"] = ""  # how the others choose is for the question to say
        for held in scene["hand"]:
            held["why"] = _NO_MOVE_WANTED
        return scene

    def _question(self) -> wire.Question:
        return {
            "title": "Exercise",
            "isTried": False,
            "canGiveUp": not self._is_answered,
            "asksForChance": True,
        }


class PracticeScreen(MoveQuestion):
    """Asks Practice's next position. A wrong move gets the review's words, which name the better
    one."""

    _footer = "Practice: the real match is untouched."

    def __init__(self, practice: Practice, opened_from: Screen | None) -> None:
        self._practice, self._problem = practice, practice.next()
        super().__init__(self._problem.record, self._problem.question, opened_from=opened_from)
        self._is_noted = False
        self.on_try = lambda _, is_right: self._note(is_right)

    def give_up(self) -> None:
        super().give_up()
        self._note(is_solved=False)

    def next_position(self) -> Screen:
        return PracticeScreen(self._practice, self._opened_from)

    def _note(self, is_solved: bool) -> None:
        """Tells Practice how the first try went. Later tries do not count."""
        if not self._is_noted:
            self._is_noted = True
            self._practice.record_try(self._problem, is_solved)

    def _verdict_on(self, move: Move) -> str:
        return self.key.graded(move)

    def _question(self) -> wire.Question:
        return {**super()._question(), "title": "Practice", "canGiveUp": not self._verdict}


def _notice(key: str, text: str) -> wire.Notice:
    return {"key": key, "text": text, "detail": "", "offer": None, "action": None}
