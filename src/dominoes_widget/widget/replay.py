"""`Replay`: stepping through a match at the table."""

from os import PathLike
from typing import Any

import traitlets

from ..drawing.svg import Picture
from ..game.arguments import whole_number
from ..game.view import View
from ..match import Match, match_of, read_match, record_of
from .screens.replay import UNKNOWN_HANDS, ReplayScreen, ViewReplayScreen
from .table_widget import TableWidget


class Replay(TableWidget):
    """A table with a slider and a play button, over a `Match`, the save at a path, or a `View`.

    `step` and `reveal` are traits. A step is a move or a deal, and 0 is the first deal.
    """

    step = traitlets.Int(0)
    reveal = traitlets.Bool(False)

    _public_traits = ("step", "reveal")
    _public_members = ("match", "view")

    def __init__(
        self,
        match: Match | View | str | PathLike[str],
        reveal: bool = False,
        *,
        layout: Any = None,  # noqa: ANN401
    ) -> None:
        self._seen = match if isinstance(match, View) else None
        self._replay = (
            ViewReplayScreen(self._seen)
            if self._seen
            else ReplayScreen(record_of(read_match(match)))
        )
        self._replay.on_seek = self._follow_screen
        self._replay.reveal = self.reveal = bool(reveal)
        super().__init__(self._replay, layout)
        self.observe(self._follow_traits, ["step", "reveal"])

    @property
    def match(self) -> Match:
        """The match at this step, as a copy to carry on from."""
        if self._seen:
            raise AttributeError(f"{UNKNOWN_HANDS} Use `view` in place of `match`.")
        return match_of(self._replay.shown)

    @property
    def view(self) -> View:
        """What the seat whose hand is shown knew at this step."""
        return self._replay.view

    def __repr__(self) -> str:
        shown = self.view if self._seen else self.match
        return f"Step {self.step} of {self._replay.last_step}\n{shown!r}"

    @traitlets.validate("step")
    def _check_step(self, proposal: traitlets.Bunch) -> int:
        return whole_number("step", proposal["value"], 0, self._replay.last_step)

    @traitlets.validate("reveal")
    def _check_reveal(self, proposal: traitlets.Bunch) -> bool:
        if proposal["value"] and self._seen:
            raise ValueError(UNKNOWN_HANDS)
        return bool(proposal["value"])

    def _picture(self) -> Picture:
        """Returns a picture of the chosen step, or of the match's end if none was chosen."""
        if self._seen:
            return (self.view if self.step else self._seen).picture()
        shown = self.match if self.step else match_of(self._replay.record)
        return shown.picture(self.reveal)

    def _follow_traits(self, _: object) -> None:
        self._replay.step, self._replay.reveal = self.step, self.reveal
        self._draw()

    def _follow_screen(self) -> None:
        self.step, self.reveal = self._replay.step, self._replay.reveal
