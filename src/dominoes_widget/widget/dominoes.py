"""`Dominoes`: the table at which a person plays."""

from __future__ import annotations

from contextlib import suppress
from os import PathLike
from typing import TYPE_CHECKING, Any, TypeVar

import traitlets

from ..drawing.svg import Picture
from ..game.board import Line
from ..game.deals import read_seed
from ..game.moves import DRAW, PASS, IllegalMoveError, Move, MoveLike, read_move
from ..game.position import NO_MOVES
from ..game.record import Record, Terms
from ..game.rules import Scores, read_rules, read_target
from ..game.tiles import Halves, Tiles
from ..match import Match
from ..saves.format import PERSON, Save, SaveError
from . import wire
from .audience import Follower
from .browser_copy import CopyFeed
from .exports import note_that_it_is_saved
from .opening import agrees, as_puzzle, open_game, wanted_record
from .screens import Screen
from .seating import Opponents, read_opponents
from .table_widget import TableWidget

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")

# Requests that a page makes by itself, which are no sign that this table is in use.
_AUTOMATIC = ("refresh", "copy", "offer", "odds", "assess")


class _Live(traitlets.TraitType[T, T]):
    """A trait that is read from the match, so it is never behind, and is not synced, so the
    browser cannot write it. Its stored value serves only to tell observers of a change."""

    read_only = True

    def get(self, obj: Any, cls: Any = None) -> Any:  # noqa: ANN401
        return _value(obj._current(), self.name or "")


def _value(record: Record, name: str) -> object:
    position = record.position
    if name == "hand":
        return position.hands[PERSON]
    return record.winner if name == "winner" else getattr(position, name)


class Dominoes(TableWidget):
    """A table of dominoes against the computer. You have seat 0.

    `variant` is "draw" (the default), "block" or "all-fives", or a `Match` to play on a copy of.
    `players` is 2 unless given. `teams` and `spinner` turn on the house rules.
    `opponents` is a level ("easy", "medium", "hard", "expert"), a bot, or a list with one a seat.
    `save` is a path, or False to store nothing. Left out, the match is saved beside the notebook
    and resumed, unless a `seed` or a `Match` makes it a lesson that begins anew on every run.
    """

    scores: _Live[Scores] = _Live()
    hand: _Live[Tiles] = _Live()
    line: _Live[Line] = _Live()
    ends: _Live[Halves | None] = _Live()
    turn: _Live[int | None] = _Live()
    winner: _Live[int | None] = _Live()

    _public_traits = ("scores", "hand", "line", "ends", "turn", "winner")
    _public_members = (
        *("match", "legal_moves", "play", "draw", "pass_turn"),
        *("next_round", "undo", "new_match", "hint"),
    )

    def __init__(
        self,
        variant: str | Match | None = None,
        players: int | None = None,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
        save: str | PathLike[str] | bool | None = None,
        *,
        teams: bool | None = None,
        spinner: bool | None = None,
        layout: Any = None,  # noqa: ANN401
    ) -> None:
        given = _given(players=players, target=target, seed=seed, teams=teams, spinner=spinner)
        wanted = wanted_record(variant, given)
        if isinstance(variant, Match):
            wanted, opponents = as_puzzle(variant, opponents)
        is_lesson = isinstance(variant, Match) or seed is not None
        self._game = game = open_game(wanted, is_lesson, opponents, save)
        self._session, self._feed = game.session, CopyFeed()
        self._follower = Follower(self._draw, self._tell_observers, self._set_asleep)

        terms, given = wanted.terms, given | _given(variant=variant)
        game.home.expect(terms, lambda t: t == terms if is_lesson else agrees(t, terms, given))
        super().__init__(game.home, layout)
        self._tell_observers()
        game.audience.join(self._follower)
        sizes = [terms.rules.players, game.session.record.rules.players]
        game.session.seat(read_opponents(opponents, sizes))

    @property
    def match(self) -> Match:
        """The live match. A move made on it is answered, shown and saved like any other."""
        self._game.audience.wake(self._follower)
        self._session.catch_up()
        return self._session.match

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Your moves. There are none when it is not your turn."""
        position = self._current().position
        return position.legal_moves if position.turn == PERSON else NO_MOVES

    def play(self, move: MoveLike, end: str | None = None) -> None:
        """Make your move. A tile that fits several ends needs its end."""
        asked = read_move(move, end)

        def change(record: Record) -> Record:
            if record.position.turn not in (PERSON, None):
                raise IllegalMoveError(
                    f"It is seat {record.position.turn}'s turn, not yours. If it has stopped, "
                    "press Try again on the table, or run the table's cell again."
                )
            return record.after(asked)

        self._use()
        self._session.change(change)

    def draw(self) -> None:
        self.play(DRAW)

    def pass_turn(self) -> None:
        self.play(PASS)

    def next_round(self) -> None:
        self._use()
        self._session.next_round()

    def undo(self) -> None:
        """Go back to before your last move."""
        self._use()
        self._session.undo()

    def new_match(
        self,
        variant: str | None = None,
        players: int | None = None,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
        *,
        teams: bool | None = None,
        spinner: bool | None = None,
    ) -> None:
        """Deal a new match. What is left out stays, but another variant brings its own target."""
        now = self._current().terms
        kept = {
            name: getattr(now.rules, name) for name in ("variant", "players", "teams", "spinner")
        }
        given = _given(variant=variant, players=players, teams=teams, spinner=spinner)
        rules = read_rules(**kept | given)
        if target is None and rules.variant == now.rules.variant:
            target = now.target
        record = Record.begin(Terms(rules, read_target(target, rules), read_seed(seed)))
        asked = read_opponents(opponents, [rules.players])
        self._use()
        self._session.switch_to(Save(record), asked)

    def hint(self) -> pd.DataFrame:
        """What the Hint button works from: `analyse` of your view, the best move first."""
        from ..analysis.analyse import analyse
        from ..reviews.judge import JUDGE

        return analyse(self.match.view(PERSON), level=JUDGE)

    def close(self) -> None:
        if hasattr(self, "_follower"):  # not so if the arguments were refused
            self._game.audience.leave(self._follower)
        super().close()

    def __repr__(self) -> str:
        notices = [notice["text"] for notice in self._game.home.notices()]
        invitation = "Run this cell in a trusted notebook to play."
        return "\n".join([self._current().text(PERSON), *notices, invitation])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401
        self._game.audience.wake(self._follower)
        if self._session.store and not self._session.store.trouble:
            note_that_it_is_saved()
        return super()._repr_mimebundle_(**kwargs)

    def _picture(self) -> Picture:
        return self._current().picture(PERSON)

    def _current(self) -> Record:
        self._session.catch_up()
        return self._session.record

    def _use(self) -> None:
        """A change made from code brings the table back from a review."""
        self._screens = self._screens[:1]
        self._game.audience.wake(self._follower)

    def _set_asleep(self, is_asleep: bool) -> None:
        if self._is_asleep != is_asleep:
            self._is_asleep = is_asleep
            self._draw(is_asked=True)

    def _tell_observers(self) -> None:
        errors = []
        for name in self._public_traits:
            try:
                self.set_trait(name, _value(self._session.record, name))
            except Exception as error:  # the other traits' observers are still told
                errors.append(error)
        if errors:
            raise errors[0]

    def _before_drawing(self) -> None:
        if self._feed.has_reader and not self._session.is_working:
            self._send_copy()

    def _send_copy(self) -> None:
        with suppress(SaveError):  # it is too large, which the table says
            store = self._session.store
            if store and (copy := self._feed.news(store.path, self._session.save.text)):
                self._send_message({"kind": "copy", "copy": copy})

    def _handle(self, request: wire.Request) -> wire.Reply | Screen | None:
        if request["action"] not in _AUTOMATIC:
            self._game.audience.wake(self._follower)
        if request["action"] == "offer":
            return {"isCopyTaken": self._session.meet_browser(request["copy"])}
        if request["action"] == "copy" and self._session.store:
            self._session.catch_up()
            with self._drawing:
                self._send_copy()
                return {"copy": self._feed.whole()}
        return super()._handle(request)


def _given(**arguments: object) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}
