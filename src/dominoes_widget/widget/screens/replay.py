"""The screens that step through a match, or through a round as one seat saw it."""

from collections.abc import Callable
from itertools import islice

from ...game.arguments import whole_number
from ...game.display import status_text
from ...game.moves import Move
from ...game.position import Position
from ...game.record import Record, Round, Terms
from ...game.seats import PERSON, Seat
from ...game.text.written_round import past_views
from ...game.tiles import Tiles
from ...game.view import View
from .. import wire
from ..scenes import scene as scenes
from .screen import Screen
from .what_if import WhatIf

UNKNOWN_HANDS = "This is one seat's view of the round, so the other hands are not known."


class ReplayScreen(Screen):
    """Shows one step of a match at a time, with the hand of `seat`.

    A step is a deal or a move, and 0 is the first deal. With `reveal`, every hand is face up.
    """

    name = "the replay"

    def __init__(self, record: Record, opened_from: Screen | None = None) -> None:
        super().__init__(opened_from)
        self.record, self.seat = record, record.first_person
        self.step, self.reveal = 0, False
        self.on_seek: Callable[[], None] = lambda: None
        self._steps = record.replay_steps
        self._serial = 0

    @property
    def last_step(self) -> int:
        return len(self._steps) - 1

    @property
    def shown(self) -> Record:
        return self.record.at(*self._steps[self.step])

    @property
    def view(self) -> View:
        return self.shown.view(self.seat)

    @property
    def _is_covered(self) -> bool:
        """Whether the hand is hidden, as it is in a round that several people are still playing."""
        record = self.record
        is_live = self.shown.current.number == record.current.number and not record.position.outcome
        return is_live and len(record.people) > 1 and not self.reveal

    def snapshot(self) -> wire.Snapshot:
        shown = self.shown
        viewpoint = scenes.Viewpoint(
            self.seat, can_play=False, reveal=self.reveal, is_covered=self._is_covered
        )
        self._serial += 1
        scene = scenes.scene(shown, viewpoint, self._serial, self._suggestion())
        snapshot = self._snapshot_of(shown, viewpoint, [scene])
        snapshot["study"] = self._study(scene)
        return snapshot

    def seek(self, step: int, reveal: bool) -> None:
        """Goes to a step, with the other hands face up or down."""
        self.step, self.reveal = whole_number("step", step, 0, self.last_step), reveal
        self.on_seek()

    def play_on(self, step: int) -> WhatIf:
        """Returns a what-if that begins at this step."""
        from ...reviews.puzzles import dealt_afresh, for_seat

        self.seek(step, self.reveal)
        if self.shown.winner is not None:
            raise ValueError("The match is over here. Step back to play on.")
        if self._is_covered:
            raise ValueError("Playing on would show a covered hand. Press Hands open first.")
        # A match that is still on must not have its coming deals shown.
        record = dealt_afresh(self.shown) if self.record.winner is None else self.shown
        return WhatIf(for_seat(record, self.seat), self, self._played_here())

    def _played_here(self) -> Move | None:
        """Returns the move that a what-if from this step is compared with, if there is one."""
        return None

    def _suggestion(self) -> Move | None:
        """Returns a better move to show on the line at this step, if there is one."""
        return None

    def _study(self, scene: wire.Scene) -> wire.Study:
        """Returns the slider, the captions and the comment for this step."""
        last, result = scene["last"], scene["result"]
        headline = last["words"] if last else f"Round {scene['round']} is dealt."
        ending = result and f"{result['headline']} {result['match'] or result['detail']}"
        return {
            "kind": "Replay",
            "step": self.step,
            "lastStep": self.last_step,
            "reveal": self.reveal,
            "roundStarts": [step for step, (_, moves) in enumerate(self._steps) if not moves],
            "progress": 1,
            "chances": [],
            "mistakes": [],
            "summary": [],
            "caption": f"Step {self.step} of {self.last_step}",
            "headline": headline,
            "comment": ending or scene["prompt"] or "",
            "suggestion": None,
            "canPlayOn": not (self._is_covered or (result and result["match"])),
            "seats": [],
            "seat": 0,
        }


class ViewReplayScreen(ReplayScreen):
    """Steps through a round as one seat saw it. The other hands never turn face up."""

    def __init__(self, view: View) -> None:
        self.views = [*past_views(view), view]
        positions = tuple(_face_down(each, view.drawn[len(each.drawn) :]) for each in self.views)
        scores = self.views[0].scores
        round_ = Round(view.round_number, view.forced_opening, scores, positions, view.history)
        seats = tuple(
            Seat(PERSON) if seat == view.seat else Seat(name=f"Seat {seat}")
            for seat in range(view.players)
        )
        super().__init__(Record(Terms(view.rules, view.target, 0), seats, (), round_))

    @property
    def view(self) -> View:
        return self.views[self.step]

    def seek(self, step: int, reveal: bool) -> None:
        if reveal:
            raise ValueError(UNKNOWN_HANDS)
        super().seek(step, reveal)

    def play_on(self, step: int) -> WhatIf:
        raise ValueError(UNKNOWN_HANDS)

    def _study(self, scene: wire.Scene) -> wire.Study:
        study = super()._study(scene)
        study["canPlayOn"], study["reveal"] = False, None
        if self.view.outcome:
            study["comment"] = status_text(self.view)
        return study


def _face_down(view: View, to_draw: Tiles) -> Position:
    """Returns a position that looks like the view, with any unseen tiles in the other hands.

    It has no outcome, since the table shows every hand once there is one.
    """
    spare = iter(view.unseen)
    hands = tuple(
        view.hand if seat == view.seat else tuple(islice(spare, size))
        for seat, size in enumerate(view.hand_sizes)
    )
    boneyard = (*to_draw, *spare)[: view.boneyard_size]
    state = view.board, view.scores, view.turn, view.legal_moves
    return Position(view.rules, view.target, hands, boneyard, *state)
