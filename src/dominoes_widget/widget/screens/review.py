"""The review at the table: a replay of the finished rounds, with chances, grades and Try again."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ...game.arguments import whole_number
from ...game.moves import Move
from ...game.record import Record
from ...game.wording import percent
from .. import wire
from ..scenes import scene as scenes
from .replay import ReplayScreen
from .screen import Screen

if TYPE_CHECKING:
    from ...reviews import Assessment, Decision

SLICE_SECONDS = 0.12  # of work for each request, so that the table answers in between


class ReviewScreen(ReplayScreen):
    """Reviews the finished rounds for the person on turn.

    Once the match is over, any person's seat may be chosen.
    """

    name = "the review"

    def __init__(self, record: Record, opened_from: Screen) -> None:
        seat, people = record.viewer, record.people or tuple(range(record.rules.players))
        if not record.position.outcome:
            if not record.finished:
                raise ValueError("There is nothing to review until a round has ended.")
            record = record.at(record.current.number - 1, len(record.finished[-1].events))
        super().__init__(record, opened_from)
        self.step = self.last_step
        self._choices = people if record.winner is not None else (seat,)
        self.choose_seat(0)

    def choose_seat(self, seat: int) -> None:
        """Starts the review afresh for another person. `seat` is an index among the choices."""
        from ...reviews import assess

        self.seat = self._choices[whole_number("seat", seat, 0, len(self._choices) - 1)]
        self._work, self._progress = assess(self.record, self.seat), 0.0
        self._assessment: Assessment | None = None

    def assess(self) -> None:
        """Works on the review for a short time. The browser asks again until it is done."""
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            while self._assessment is None and time.monotonic() < deadline:
                self._progress = min(next(self._work), 0.99)
        except StopIteration as done:
            if done.value is None:  # an interrupt ended the work
                raise ValueError("The review was interrupted. Open it again.") from None
            self._assessment = done.value

    @property
    def _decision(self) -> Decision | None:
        """The graded choice that the seat faced at this step, if it faced one."""
        decisions = self._assessment.decisions if self._assessment else ()
        return next((each for each in decisions if each.step == self.step), None)

    def _suggestion(self) -> Move | None:
        decision = self._decision
        return decision.best if decision and decision.is_mistake else None

    def _played_here(self) -> Move:
        if not (decision := self._decision):
            raise ValueError("There was no choice to make here.")
        return decision.played

    def _study(self, scene: wire.Scene) -> wire.Study:
        from ...reviews import explain, summary

        study, assessment, decision = super()._study(scene), self._assessment, self._decision
        study["kind"], study["canPlayOn"] = "Review", decision is not None
        names, better = self.record.names, self._suggestion()
        if len(self._choices) > 1:
            study["seats"] = [names[seat] for seat in self._choices]
            study["seat"] = self._choices.index(self.seat)
        if not assessment:
            study["progress"] = self._progress
            return study
        whose = "Your" if self.seat == names.you else f"{names[self.seat]}'s"
        study["chances"] = [round(chance, 3) for chance in assessment.chances]
        when = ", last judged" if self.step in assessment.carried else " the match"
        study["caption"] = f"{whose} chance to win{when}: {percent(assessment.chances[self.step])}"
        study["summary"] = list(summary(assessment, names))
        study["mistakes"] = [
            {"step": each.step, "grade": each.grade}
            for each in assessment.decisions
            if each.is_mistake
        ]
        if decision:
            study["comment"] = explain(decision)
            study["suggestion"] = scenes.mark(better) if better else None
        return study
