"""Stepping through a match that is not live, and playing on from any moment of it."""

from collections import Counter

from ..bots.players import STAND_IN, read_player
from ..game.arguments import whole_number
from ..game.moves import Move
from ..game.record import Record
from ..game.seats import Names
from ..match import SeatBots
from ..saves.format import PERSON
from . import scenes, seating, wire, words
from .help import help_page
from .presenter import Presenter
from .screens import Screen
from .session import Session


class WhatIf(Presenter):
    """The person plays on from a moment, against those who played. Nothing is stored."""

    name = "the what-if"

    def __init__(self, record: Record, bots: SeatBots) -> None:
        others = [bot or read_player(STAND_IN) for bot in bots[PERSON + 1 :]]
        super().__init__(Session(record, others), "A what-if: the real match is untouched.")
        self.session.seat(others)
        self._began = self.session.record

    def handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        if request["action"] == "undo" and not self._own_moves(self.session.record):
            raise ValueError("There is no move to take back.")
        return super().handle(request)

    def _own_moves(self, record: Record) -> list[Move]:
        since = record.history[len(self._began.history) :]
        return [event.move for event in since if event.seat == PERSON]

    def _live(self, record: Record) -> wire.Live:
        live = super()._live(record)
        live["canUndo"] = live["isInProgress"] = bool(self._own_moves(record))
        live["canReview"], live["isWhatIf"] = False, True
        return live


class ReplayScreen(Screen):
    """A step is a deal or a move, and 0 is the first deal."""

    name = "the replay"

    def __init__(self, record: Record, bots: SeatBots) -> None:
        super().__init__()
        self.step, self.reveal = 0, False
        self.record, self.bots = record, bots
        self._moments = record.moments
        self._serial = 0

    @property
    def last_step(self) -> int:
        return len(self._moments) - 1

    @property
    def shown(self) -> Record:
        return self.at(self.step)

    def at(self, step: int) -> Record:
        return self.record.at(*self._moments[step])

    @property
    def viewpoint(self) -> scenes.Viewpoint:
        rules, levels = self.record.rules, [seating.level_name(bot) for bot in self.bots]
        if self.bots and self.bots[PERSON] is None:
            names = words.table_names(rules, PERSON)
        else:
            names = Names(_numbered(levels or ["Player"] * rules.players))
            levels = [""] * rules.players
        return scenes.Viewpoint(PERSON, names, levels, can_play=False, reveal=self.reveal)

    def table(self) -> wire.Table:
        shown, point = self.shown, self.viewpoint
        self._serial += 1
        scene = scenes.scene(shown, point, self._serial, self._suggestion())
        table = self._table_of([scene])
        table["log"] = scenes.log(shown.current, point)
        table["earlierGains"] = [scenes.gains(round_, point) for round_ in shown.finished]
        table["study"] = self._study(scene)
        return table

    def handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        if request["action"] == "look":
            self.step = whole_number("step", request["step"], 0, self.last_step)
            self.reveal = request["reveal"]
            return None
        if request["action"] == "playOn" and self.shown.winner is None:
            return self._what_if()
        if request["action"] == "help":
            return {"help": help_page(self.record.rules)}
        raise ValueError("That cannot be done here.")

    def _what_if(self) -> WhatIf:
        return WhatIf(self.shown, self.bots)

    def _suggestion(self) -> Move | None:
        return None

    def _study(self, scene: wire.Scene) -> wire.Study:
        last, result = scene["last"], scene["result"]
        headline = last["words"] if last else f"Round {scene['round']} is dealt."
        ending = result and f"{result['headline']} {result['match'] or result['detail']}"
        return {
            "kind": "Replay",
            "step": self.step,
            "lastStep": self.last_step,
            "reveal": self.reveal,
            "roundStarts": [step for step, (_, moves) in enumerate(self._moments) if not moves],
            "progress": 1,
            "chances": [],
            "mistakes": [],
            "summary": [],
            "caption": f"Step {self.step} of {self.last_step}",
            "headline": headline,
            "comment": ending or scene["prompt"] or "",
            "suggestion": None,
            "canPlayOn": not (result and result["match"]),
        }


def _numbered(names: list[str]) -> list[str]:
    """Tells apart the seats that share a name."""
    seen = Counter[str]()
    numbered = []
    for name in names:
        seen[name] += 1
        numbered.append(f"{name} {seen[name]}" if names.count(name) > 1 else name)
    return numbered
