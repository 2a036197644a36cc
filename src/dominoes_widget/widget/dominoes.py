"""`Dominoes`: the table at which a person plays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import traitlets

from .. import seating
from ..drawing.svg import Picture
from ..game.arguments import flag
from ..game.board import Line
from ..game.deals import read_seed
from ..game.moves import DRAW, PASS, IllegalMoveError, Move, MoveLike, read_move
from ..game.position import NO_MOVES
from ..game.record import Record, Terms
from ..game.rules import Rules, Scores, read_target
from ..game.seats import named, read_names
from ..game.tiles import Halves, Tiles
from ..match import Match, record_of
from ..saves.format import Save
from ..seating import Opponents, read_opponents
from . import wire
from .exports import publish_saved_reminder
from .games import save_place, saved_game, unsaved_game
from .new_match import next_rules, next_target
from .requests import Answer
from .table_widget import TableWidget

if TYPE_CHECKING:
    import pandas as pd

# Requests that a page makes by itself, which are no sign that this table is in use.
_AUTOMATIC = ("refresh", "copy", "reconcile", "odds", "assess", "grade", "record", "counts")


class _Live(traitlets.TraitType):  # type: ignore[type-arg]  # not generic in traitlets 5.7
    """A read-only trait whose value is read from the match each time, so it is never behind.

    It is not synced, so the browser cannot write it. Its stored value serves only to tell
    observers of a change.
    """

    read_only = True

    def get(self, obj: Any, cls: Any = None) -> Any:  # noqa: ANN401
        return _value(obj._current(), self.name or "")


def _value(record: Record, name: str) -> object:
    position = record.position
    if name == "hand":
        return position.hands[record.viewer]
    return record.winner if name == "winner" else getattr(position, name)


class Dominoes(TableWidget):
    """A table of dominoes. You have seat 0.

    `variant` is a game's name ("draw" unless given), a `Rules`, or a `Match` to play on a copy of.
    `players` is the game's usual number unless given. `teams` and `spinner` are house rules.
    `opponents` is a level ("easy", "medium", "hard", "expert"), a bot, "person" for somebody at
    the same screen, or a list with one for each other seat. `names` has one for every seat.
    With `coach`, the table grades each decision as it is made.
    `save` is a path, or False to store nothing. Left out, the match is saved beside the notebook
    and resumed, but one with a `seed` or a ready `Match` begins anew on every run.
    """

    scores = cast(Scores, _Live())
    hand = cast(Tiles, _Live())
    line = cast(Line, _Live())
    ends = cast(Halves | None, _Live())
    turn = cast(int | None, _Live())
    winner = cast(int | None, _Live())

    _public_traits = ("scores", "hand", "line", "ends", "turn", "winner")
    _public_members = (
        *("match", "opponents", "names", "seat", "legal_moves", "play", "draw", "pass_turn"),
        *("next_round", "undo", "new_match", "hint"),
    )

    def __init__(
        self,
        variant: str | Rules | Match | None = None,
        players: int | None = None,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
        save: str | PathLike[str] | bool | None = None,
        *,
        teams: bool | None = None,
        spinner: bool | None = None,
        names: Iterable[str | None] | None = None,
        coach: bool | None = None,
        layout: Any = None,  # noqa: ANN401
    ) -> None:
        given = _given(players=players, target=target, seed=seed, teams=teams, spinner=spinner)
        wanted = _wanted_record(variant, given)
        is_repeatable = isinstance(variant, Match) or seed is not None
        place = save_place(wanted, opponents, is_repeatable, save)
        path = place.path if place else None
        # A list of opponents or names may fit the saved match, which can have more or fewer seats.
        size = wanted.rules.players
        sizes = {size, *_players_saved(path, opponents)}
        asked = read_opponents(opponents, [each - 1 for each in sizes])
        names = () if names is None else read_names(names)
        wanted = seating.seated(wanted, asked) if asked and wanted.winner is None else wanted
        if names and (len(names) == size or len(names) not in _players_saved(path, names)):
            wanted = wanted.seated(named(wanted.seats, names))
        is_coached = coach is not None and flag("coach", coach)

        home = saved_game(wanted, place) if place else unsaved_game(wanted, is_repeatable, save)
        self._home, self._session = home, home.session
        terms, given = wanted.terms, given | _given(variant=variant)
        home.expect(terms, lambda t: t == terms if is_repeatable else _agrees(t, terms, given))
        home.find_offer()
        super().__init__(home, layout)
        self._tell_observers()
        home.audience.join(self)
        self._session.roster.ask(asked, names)
        if coach is not None:
            self._session.set_coach(is_coached)
        self._session.resume()

    @property
    def match(self) -> Match:
        """The live match. A move made on it is answered, shown and saved like any other."""
        self._home.audience.wake(self)
        self._session.catch_up()
        return self._session.match

    @property
    def opponents(self) -> tuple[str | None, ...]:
        """Who plays the other seats. Assign what the argument takes, and the match goes on."""
        return tuple(seat.played_by for seat in seating.opponents_in(self._current()))

    @opponents.setter
    def opponents(self, opponents: Opponents) -> None:
        if asked := read_opponents(opponents, [self._current().rules.players - 1]):
            self._use()
            self._session.roster.ask(asked, insists=True)
            self._session.resume()

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name. Assign what the argument takes, to mend a name in mid-match."""
        return tuple(self._current().names)

    @names.setter
    def names(self, names: Iterable[str | None]) -> None:
        seats = named(self._current().seats, names)
        self._use()
        self._session.rename(seats)

    @property
    def seat(self) -> int:
        """The person whom `hand` and `play` are for: the one on turn, or else the last who was."""
        return self._current().viewer

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Your moves. There are none when it is not your turn."""
        record = self._current()
        return record.position.legal_moves if record.position.turn in record.people else NO_MOVES

    def play(self, move: MoveLike, end: str | None = None) -> None:
        """Makes your move, which the computer answers. If a tile fits several ends, name one."""
        asked, record, serial = (
            read_move(move, end),
            self._session.record,
            self._session.state.serial,
        )
        if record.position.turn not in (*record.people, None):
            raise IllegalMoveError(
                f"It is seat {record.position.turn}'s turn, not yours. If it has stopped, "
                "press Try again on the table, or run the table's cell again."
            )
        self._use()
        self._session.play(asked, serial)

    def draw(self) -> None:
        """Draws one tile from the boneyard for you."""
        self.play(DRAW)

    def pass_turn(self) -> None:
        """Passes your turn, which is legal only if you can neither play nor draw."""
        self.play(PASS)

    def next_round(self) -> None:
        """Deals the next round, once this one is over."""
        self._use()
        self._session.next_round()

    def undo(self) -> None:
        """Goes back to before your last move."""
        self._use()
        self._session.undo()

    def new_match(
        self,
        variant: str | Rules | None = None,
        players: int | None = None,
        target: int | None = None,
        opponents: Opponents = None,
        seed: int | None = None,
        *,
        teams: bool | None = None,
        spinner: bool | None = None,
        names: Iterable[str | None] | None = None,
    ) -> None:
        """Deals a new match, and keeps the old one under Matches if this table saves.

        An argument that is left out stays as it is, except that another `variant` brings its own
        usual players, options and target.
        """
        now = self._current().terms
        rules = next_rules(now.rules, variant, players, teams, spinner)
        target = next_target(now, rules) if target is None else target
        terms, session = Terms(rules, read_target(target, rules), read_seed(seed)), self._session
        record = Record.begin(terms, session.roster.next_seats(session.save, rules.players))
        if asked := read_opponents(opponents, [rules.players - 1]):
            record = seating.seated(record, asked)
        record = record.seated(named(record.seats, names))
        self._use()
        session.roster.supply(asked)
        session.switch_to(Save(record))

    def hint(self) -> pd.DataFrame:
        """Returns `analyse` of your view, the best move first, as the Hint button uses it."""
        from ..reviews.analyse import analyse
        from ..reviews.judge import JUDGE

        moves = analyse(self.match.view(self.seat), level=JUDGE)
        self._session.mark_hinted()
        return moves

    def close(self) -> None:
        if hasattr(self, "_home"):  # not so if the arguments were refused
            self._home.audience.leave(self)
        super().close()

    def __repr__(self) -> str:
        notices = [notice["text"] for notice in self._home.notices()]
        invitation = "Run this cell in a trusted notebook to play."
        record = self._current()
        return "\n".join([record.text(record.shown_seat), *notices, invitation])

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:  # noqa: ANN401
        self._home.audience.wake(self)
        if self._session.store and not self._session.store.trouble:
            publish_saved_reminder()
        return super()._repr_mimebundle_(**kwargs)

    def _picture(self) -> Picture:
        record = self._current()
        return record.picture(record.shown_seat)

    def _current(self) -> Record:
        self._session.catch_up()
        return self._session.record

    def _use(self) -> None:
        """Wakes this table and returns it to the live match, as a change from code must."""
        self._screen = self._home
        self._home.audience.wake(self)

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

    def _handle(self, request: wire.Request) -> Answer:
        if request["action"] not in _AUTOMATIC:
            self._home.audience.wake(self)
        return super()._handle(request)


def _wanted_record(variant: str | Rules | Match | None, given: Mapping[str, object]) -> Record:
    """Returns the match to deal if none is saved. `given` has the arguments that were passed."""
    if not isinstance(variant, Match):
        return record_of(Match("draw" if variant is None else variant, **given))  # type: ignore[arg-type]
    for name, value in given.items():
        is_usual = (name, value) in (("players", 2), ("teams", False), ("spinner", False))
        if name == "seed" or not (is_usual or value == getattr(variant, name)):
            raise ValueError(
                "A ready Match has its own players, target, seed and house rules. Leave them out."
            )
    record = record_of(variant)
    if seat := record.first_person:  # as in a review's mistake of another seat
        from ..reviews.puzzles import turned

        return turned(record, seat)
    return record


def _agrees(terms: Terms, wanted: Terms, given: Mapping[str, object]) -> bool:
    """Whether a match has the settings that were asked for by name."""
    names = {"variant", "players", "teams", "spinner"}.intersection(given)
    same_rules = all(getattr(terms.rules, name) == getattr(wanted.rules, name) for name in names)
    if isinstance(given.get("variant"), Rules):
        same_rules = terms.rules == wanted.rules
    return same_rules and ("target" not in given or terms.target == wanted.target)


def _players_saved(path: Path | None, by_seat: object) -> list[int]:
    """Returns the saved match's number of seats, in a list, if `by_seat` is a list."""
    with suppress(OSError, ValueError):
        if path and isinstance(by_seat, list | tuple):
            return [Match.load(path).players]
    return []


def _given(**arguments: object) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}
