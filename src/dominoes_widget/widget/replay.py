"""Stepping through a match."""

from html import escape
from os import PathLike

import ipywidgets
import traitlets

from ..game.checks import quoted, whole_number
from ..game.match import Match, match_of

STEP_MILLISECONDS = 700


class Replay(ipywidgets.VBox):  # type: ignore[misc]
    """A slider and a play button over a `Match`, or over the save at a path.

    `step` and `reveal` are traits. A step is a move or a deal, and 0 is the first deal.
    """

    step = traitlets.Int(0)
    reveal = traitlets.Bool(False)

    def __init__(self, match: Match | str | PathLike[str], reveal: bool = False) -> None:
        if not isinstance(match, Match | str | PathLike):
            raise ValueError(
                f"Pass a Match, such as game.match, or the path of a save, not {quoted(match)}."
            )
        self._record = (match if isinstance(match, Match) else Match.load(match))._record
        self._steps = [
            (round_.number, moves)
            for round_ in self._record.rounds
            for moves in range(len(round_.positions))
        ]
        last = len(self._steps) - 1
        player = ipywidgets.Play(max=last, interval=STEP_MILLISECONDS, show_repeat=False)
        slider = ipywidgets.IntSlider(max=last, description="Step")
        slider.layout.flex = "0 1 32em"
        steppers = [self._stepper("Back", -1), self._stepper("Forward", 1)]
        hands = ipywidgets.Checkbox(description="Hands open", indent=False)
        hands.layout.width = "auto"
        what_if = ipywidgets.Button(description="Play on from here")
        self._picture, self._what_if = ipywidgets.HTML(), ipywidgets.VBox()
        controls = ipywidgets.HBox([player, *steppers, slider, hands, what_if])
        controls.layout.flex_flow = "row wrap"
        super().__init__([controls, self._picture, self._what_if], reveal=bool(reveal))

        traitlets.link((self, "step"), (slider, "value"))
        traitlets.link((self, "step"), (player, "value"))
        traitlets.link((self, "reveal"), (hands, "value"))
        what_if.on_click(self._play_on)
        self.observe(self._draw, ["step", "reveal"])
        self._draw()

    @property
    def match(self) -> Match:
        """The match at this step, as a copy to carry on from."""
        return match_of(self._record.at(*self._steps[self.step]))

    def __repr__(self) -> str:
        return f"Step {self.step} of {len(self._steps) - 1}\n{self.match!r}"

    @traitlets.validate("step")
    def _check_step(self, proposal: traitlets.Bunch) -> int:
        return whole_number("step", proposal["value"], 0, len(self._steps) - 1)

    def _stepper(self, name: str, by: int) -> ipywidgets.Button:
        def take_step(_: object) -> None:
            self.step = min(max(self.step + by, 0), len(self._steps) - 1)

        button = ipywidgets.Button(description=name, layout={"width": "auto"})
        button.on_click(take_step)
        return button

    def _draw(self, _: object = None) -> None:
        match = self.match
        events = match._record.current.events
        caption = f"Seat {events[-1].seat}: {events[-1]}" if events else "The deal"
        self._picture.value = f"<div>{escape(caption)}</div>{match.picture(self.reveal)}"

    def _play_on(self, _: object) -> None:
        from ..widget.dominoes import Dominoes

        for old in self._what_if.children:
            old.close()
        self._what_if.children = [Dominoes(self.match)]
