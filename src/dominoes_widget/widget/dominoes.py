"""The widget. This is the only file that touches anywidget."""

from __future__ import annotations

import json
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import anywidget
import traitlets

from ..bots.calling import Bot
from ..game.line import Line
from ..game.match import Change, Match
from ..game.moves import DRAW, PASS, MoveLike
from ..game.position import Scores, Tiles
from ..game.record import PERSON, Record
from ..game.tiles import Halves
from .exports import add_picture
from .host import undo_for_person
from .opening import open_game
from .requests import answer, own_move, start_new_match
from .scenes import MENU, Json

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
Opponents: TypeAlias = str | Bot | Sequence[str | Bot] | None

STATIC = Path(__file__).parent.parent / "static"
MAX_REPLIES = 8  # more than one, because two tabs can ask at once


class _Live(traitlets.TraitType[T, T]):
    """A trait that is read from the match, so it is never behind, and is not synced, so the
    browser cannot write it. Its stored value serves only to tell observers of a change."""

    read_only = True

    def get(self, obj: Any, cls: Any = None) -> Any:  # noqa: ANN401
        return _value(obj.match, self.name or "")


def _value(match: Match, name: str) -> object:
    return match.hands[PERSON] if name == "hand" else getattr(match, name)


class Dominoes(anywidget.AnyWidget):
    """A table of dominoes against the computer. You have seat 0.

    `variant` is "draw", "block" or "all-fives", or a `Match` to play on a copy of.
    `opponents` is a level ("easy", "medium", "hard"), a bot, or a list with one a seat.
    `save` is a path, or False to store nothing. Left out, the match is saved beside the notebook
    and resumed, unless a `seed` or a `Match` makes it a lesson that begins anew on every run.
    """

    _esm = STATIC / "table.js"
    _css = STATIC / "table.css"

    scores: _Live[Scores] = _Live()
    hand: _Live[Tiles] = _Live()
    line: _Live[Line] = _Live()
    ends: _Live[Halves | None] = _Live()
    turn: _Live[int | None] = _Live()
    winner: _Live[int | None] = _Live()

    _menu = traitlets.Any(MENU).tag(sync=True)
    # As one string, since ipywidgets walks a nested value at both ends, which slows every tap.
    # Some hosts send every trait back with a request; that copy is ignored.
    _table = traitlets.Any().tag(
        sync=True, to_json=lambda table, _: json.dumps(table), from_json=lambda _, game: game._table
    )
    _request = traitlets.Any().tag(sync=True, echo_update=False)
    _replies = traitlets.Any({}).tag(sync=True)

    def __init__(
        self,
        variant: str | Match = "draw",
        players: int = 2,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
        save: str | PathLike[str] | bool | None = None,
    ) -> None:
        if not isinstance(variant, Match):
            wanted, is_lesson = Match(variant, players, target, seed), seed is not None
        elif players in (2, variant.players) and target in (None, variant.target) and seed is None:
            wanted, is_lesson = variant, True
        else:
            raise ValueError("A ready Match has its own players, target and seed. Leave them out.")
        self._host = open_game(wanted._record, is_lesson, opponents, save)
        self._answered: Json = {}
        super().__init__(_table=self._host.table())
        self.observe(self._on_request, "_request")
        self._wake()

    @property
    def match(self) -> Match:
        """The live match. A move made on it is answered, shown and saved like any other."""
        self._host.catch_up()
        return self._host.match

    def play(self, move: MoveLike, end: str | None = None) -> None:
        """Make your move. A tile that fits both ends needs its end."""
        self._change(own_move(move, end))

    def draw(self) -> None:
        self.play(DRAW)

    def pass_turn(self) -> None:
        self.play(PASS)

    def next_round(self) -> None:
        self._change(Record.next_round)

    def undo(self) -> None:
        """Go back to before your last move."""
        self._change(undo_for_person)

    def new_match(
        self,
        variant: str | None = None,
        players: int | None = None,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
    ) -> None:
        """Deal a new match. What is left out stays, but another variant brings its own target."""
        self._wake()
        self._host.catch_up()
        settings = {"variant": variant, "players": players, "target": target, "seed": seed}
        start_new_match(self._host, {**settings, "opponents": opponents})

    def hint(self) -> pd.DataFrame:
        """What the Hint button works from: `analyse` of your view, the best move first."""
        from ..bots.advice import analyse

        return analyse(self.match.view(PERSON))

    def close(self) -> None:
        if hasattr(self, "_host"):  # not so if the arguments were refused
            self._host.audience.leave(self._show)
        super().close()

    def __repr__(self) -> str:
        invitation = "Run this cell in a trusted notebook to play."
        return "\n".join([repr(self.match), *self._host.warnings, *self._host.notices, invitation])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401
        self._wake()
        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            add_picture(bundle[0], self.match.picture())
        return bundle

    def _change(self, change: Change) -> None:
        self._wake()
        self._host.change(change)

    def _wake(self) -> None:
        with self._host.lock:
            self._host.audience.wake(self._show)

    def _show(self, table: Json) -> None:
        self._table = table
        if table["settled"]:
            for name in ("scores", "hand", "line", "ends", "turn", "winner"):
                self.set_trait(name, _value(self._host.match, name))

    def _on_request(self, change: traitlets.Bunch) -> None:
        request = change["new"]
        name = request.get("id") if isinstance(request, dict) else None
        if not (isinstance(name, str) and name.isalnum() and len(name) <= 64):
            return  # there is nobody to reply to
        if name in self._answered:
            return
        self._wake()
        replies = [*self._answered.items(), (name, answer(self._host, request))]
        self._replies = self._answered = dict(replies[-MAX_REPLIES:])
