"""The review at the table: a replay of the finished rounds, with chances, grades and Try again."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from ..game.moves import Move
from ..game.record import Record
from ..match import SeatBots
from ..saves.format import PERSON
from ..saves.notices import Notice
from . import scenes, wire
from .replay_screen import ReplayScreen, WhatIf
from .screens import Screen

if TYPE_CHECKING:
    from ..reviews import Assessment, Decision

SLICE_SECONDS = 0.12  # of work for each request, so that the table answers in between


class ReviewScreen(ReplayScreen):
    name = "the review"

    def __init__(self, record: Record, bots: SeatBots) -> None:
        from ..reviews.walk import assess

        if not record.position.outcome:
            if not record.finished:
                raise ValueError("There is nothing to review until a round has ended.")
            record = record.at(record.current.number - 1, len(record.finished[-1].events))
        super().__init__(record, bots)
        self.step = self.last_step
        self._work, self._progress = assess(record, PERSON), 0.0
        self._assessment: Assessment | None = None

    def handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        if request["action"] != "assess":
            return super().handle(request)
        deadline = time.monotonic() + SLICE_SECONDS
        try:
            while self._assessment is None and time.monotonic() < deadline:
                self._progress = min(next(self._work), 0.99)
        except StopIteration as done:
            if done.value is None:  # an interrupt ended the work
                raise ValueError("The review was interrupted. Open it again.") from None
            self._assessment = done.value
        return None

    @property
    def _decision(self) -> Decision | None:
        decisions = self._assessment.decisions if self._assessment else ()
        return next((each for each in decisions if each.moment == self.step), None)

    def _suggestion(self) -> Move | None:
        decision = self._decision
        return decision.best if decision and decision.is_mistake else None

    def _what_if(self) -> WhatIf:
        if not (decision := self._decision):
            raise ValueError("You had no choice to make here.")
        return _Retrial(self.shown, self.bots, decision.played)

    def _study(self, scene: wire.Scene) -> wire.Study:
        from ..reviews import explain, percent, summary

        study, assessment, decision = super()._study(scene), self._assessment, self._decision
        study["kind"], study["canPlayOn"] = "Review", decision is not None
        if not assessment:
            study["progress"] = self._progress
            return study
        names, better = self.viewpoint.names, self._suggestion()
        study["chances"] = [round(chance, 3) for chance in assessment.chances]
        when = ", last judged" if self.step in assessment.carried else " the match"
        study["caption"] = f"Your chance to win{when}: {percent(assessment.chances[self.step])}"
        study["summary"] = list(summary(assessment, names))
        study["mistakes"] = [
            {"step": each.moment, "grade": each.grade}
            for each in assessment.decisions
            if each.is_mistake
        ]
        if decision:
            study["comment"] = explain(self.shown.view(PERSON), decision, names)
            study["suggestion"] = scenes.mark(better) if better else None
        return study


class _Retrial(WhatIf):
    """A what-if that says how its first move compares with the one that was `played`."""

    def __init__(self, record: Record, bots: SeatBots, played: Move) -> None:
        super().__init__(record, bots)
        self._played = played

    def _live(self, record: Record) -> wire.Live:
        live = super()._live(record)
        live["isInProgress"] = len(self._own_moves(record)) > 1  # one try is not worth a question
        return live

    def standing_notices(self) -> list[Notice]:
        from ..reviews import compare

        since = self._own_moves(self.session.record)
        if not since:
            return [Notice("retrial", "Try again: choose a move, knowing only what you knew then.")]
        verdict = compare(self._began.view(PERSON), since[0], self._played)
        return [Notice(f"retrial {since[0]}", verdict)]
