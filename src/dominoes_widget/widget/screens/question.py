"""Try again, for one move alone: the screen of an exercise, and of Practice."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import TYPE_CHECKING

from ...game.moves import IllegalMoveError, Move
from ...game.position import NO_MOVES
from ...game.record import Record
from ...game.refusals import legal_move
from .. import wire
from ..scenes import scene as scenes
from .screen import Screen
from .what_if import WhatIf

if TYPE_CHECKING:
    from ...reviews.practice import Practice


class QuestionScreen(WhatIf):
    """Nobody replies to the move, and no round ends, so that no other hand is ever shown.

    With no `answers`, they are the moves that the review grades good.
    """

    def __init__(
        self,
        record: Record,
        question: str,
        answers: Collection[Move] = (),
        opened_from: Screen | None = None,
    ) -> None:
        from ...reviews.answers import AnswerKey
        from ...reviews.puzzles import for_seat

        seat = record.position.turn or 0
        self._start = self._shown = for_seat(record, seat)
        super().__init__(self._start, opened_from)
        self.view, self.question = record.view(seat), question
        self._key = AnswerKey(self.view, self._start.names, answers)
        self.on_try: Callable[[Move, bool], None] = lambda move, is_right: None
        self._why_unsaved, self._serial = "", 0
        self._said: wire.Notice | None = None
        self._is_answered = False

    @property
    def shown(self) -> Record:
        return self._shown

    def snapshot(self) -> wire.Snapshot:
        snapshot = super().snapshot()
        if self._said:
            scene = snapshot["scenes"][-1]
            if scene["last"] and self._said["key"] == "answer":
                scene["last"]["words"] = ""  # they would say that the person played it
            why = "This one is answered." if self._is_answered else "Press Try again first."
            for held in scene["hand"]:
                held["ends"], held["why"] = [], why
        return snapshot

    def move(self, serial: int, move: str) -> None:
        if self._said or serial != self._serial:
            raise IllegalMoveError("A move has been made already.")
        tried = legal_move(self.view, self.view.hand, move)
        self._is_answered = is_right = tried in self._key.answers
        self._show(tried, "right" if is_right else "wrong", self._verdict(tried))
        self.on_try(tried, is_right)

    def undo(self, serial: int, skips_forced: bool) -> wire.Reply:
        if self._is_answered or not self._said:
            raise IllegalMoveError("There is no move to take back.")
        self._shown, self._said, self._serial = self._start, None, self._serial + 1
        self.session.on_change()
        return {}

    def give_up(self) -> None:
        if not self._is_answered:
            answer, self._is_answered = self._key.answers[0], True
            self._show(answer, "answer", f"The answer: {self._key.merit(answer)}")

    def hint(self, serial: int) -> wire.Reply:
        raise ValueError("There are no hints here.")

    def odds(self) -> wire.Reply:
        """They stay those of the question."""
        rows = scenes.odds_rows(self._start, scenes.Viewpoint(self.view.seat))
        return {"odds": [{"serial": self._serial, "rows": rows}]}

    def notices(self) -> list[wire.Notice]:
        asked = [_notice("question", self.question)] if self.question else []
        return [*asked, self._said] if self._said else asked

    def _verdict(self, move: Move) -> str:
        return self._key.verdict(move)

    def _show(self, move: Move, key: str, words: str) -> None:
        self._shown, self._said = _with_tile_laid(self._start, move), _notice(key, words)
        self._serial += 1
        self.session.on_change()

    def _turn(self) -> list[tuple[int, Record]]:
        return [(self._serial, self._shown)]

    def _live(self, record: Record) -> wire.Live:
        live = super()._live(record)
        live["canUndo"] = bool(self._said) and not self._is_answered
        live["isInProgress"] = False
        live["question"] = self._question()
        return live

    def _question(self) -> wire.Question:
        is_tried = bool(self._said)
        return {"title": "Exercise", "isTried": is_tried, "canGiveUp": not self._is_answered}


class PracticeScreen(QuestionScreen):
    """A wrong move gets the review's words, which name the better one."""

    def __init__(self, practice: Practice, opened_from: Screen | None) -> None:
        self._practice, self._problem = practice, practice.next()
        super().__init__(self._problem.record, self._problem.question, (), opened_from)
        self._why_unsaved = "Practice: the real match is untouched."
        self._is_noted = False
        self.on_try = lambda _, is_right: self._note(is_right)

    def give_up(self) -> None:
        super().give_up()
        self._note(is_solved=False)

    def next_position(self) -> Screen:
        return PracticeScreen(self._practice, self._opened_from)

    def _note(self, is_solved: bool) -> None:
        """Only the first try counts."""
        if not self._is_noted:
            self._is_noted = True
            self._practice.note(self._problem, is_solved)

    def _verdict(self, move: Move) -> str:
        return self._key.graded(move)

    def _question(self) -> wire.Question:
        return {"title": "Practice", "isTried": bool(self._said), "canGiveUp": not self._said}


def _with_tile_laid(record: Record, move: Move) -> Record:
    """The move's tile and its points, and nothing that follows from the hidden tiles."""
    round_, before, seat = record.current, record.position, record.position.turn or 0
    if not move.tile:
        stopped = replace(before, turn=None, legal_moves=NO_MOVES)
        return replace(record, current=replace(round_, positions=(*round_.positions[:-1], stopped)))
    played = round_.after(move)
    scores = record.rules.credited(before.scores, seat, played.events[-1].points)
    after = replace(
        played.positions[-1], scores=scores, turn=None, legal_moves=NO_MOVES, outcome=None
    )
    return replace(record, current=replace(played, positions=(*round_.positions, after)))


def _notice(key: str, text: str) -> wire.Notice:
    return {"key": key, "text": text, "detail": "", "offer": None, "action": None}
