"""Carrying out what the browser asks for. Nothing that it sends is taken on trust."""

from collections.abc import Callable

from ..bots.calling import describe
from ..game.checks import listed, quoted, whole_number
from ..game.deals import read_seed
from ..game.match import Change
from ..game.moves import IllegalMoveError, read_move
from ..game.record import PERSON, Record, Terms
from ..game.variants import read_players, read_target, read_variant
from .host import Host, undo_for_person
from .scenes import Json, odds_rows
from .seating import read_opponents
from .words import seat_names


def own_move(move: object, end: object = None) -> Change:
    wish = read_move(move, end)

    def change(record: Record) -> Record:
        if record.position.turn not in (PERSON, None):
            raise IllegalMoveError(f"It is seat {record.position.turn}'s turn, not yours.")
        return record.after(wish)

    return change


def start_new_match(host: Host, settings: Json, revision: int | None = None) -> None:
    """A setting that is None stays as it is, but another variant brings its own target."""
    now = host.record.terms
    given = {key: value for key, value in settings.items() if value is not None}
    rules = read_variant(given.get("variant", now.variant))
    players = read_players(given.get("players", now.players))
    target = read_target(given.get("target", now.target if rules is now.rules else None), rules)
    record = Record.begin(Terms(rules.name, players, target, read_seed(given.get("seed"))))
    host.new_match(record, read_opponents(given.get("opponents"), [players]), revision)


def answer(host: Host, request: Json) -> Json:
    """The reply. An error goes in it, because one raised would reach only the log console."""
    try:
        action = request.get("action")
        if not isinstance(action, str) or action not in _ACTIONS:
            raise ValueError(f"{quoted(action)} is not a request. Send {listed(_ACTIONS)}.")
        with host.lock:
            return _ACTIONS[action](host, request) or {}
    except ValueError as error:
        return {"error": str(error).encode(errors="replace").decode()}
    except (Exception, KeyboardInterrupt) as error:
        return {"error": f"Python raised {describe(error)}"}


def _revision(request: Json) -> int:
    return whole_number("revision", request.get("revision"), 0, 2**53)


def _offer(host: Host, request: Json) -> Json:
    copy = request.get("copy")
    if copy is not None and not isinstance(copy, str):
        raise ValueError(f"The browser's copy must be text, not {quoted(copy)}.")
    host.catch_up()
    return {"refusal": None if copy is None else host.meet_browser(copy)}


def _new_match(host: Host, request: Json) -> None:
    # No seed: the page does not get to choose its deals.
    settings = {key: request.get(key) for key in ("variant", "players", "target", "opponents")}
    start_new_match(host, settings, _revision(request))


def _hint(host: Host, request: Json) -> Json:
    from ..bots.advice import hint

    host.refuse_if_stale(_revision(request))
    move, words = hint(host.record.view(PERSON), seat_names(host.record.terms.players))
    return {"hint": {"tile": move.tile and str(move.tile), "end": move.end, "words": words}}


_ACTIONS: dict[str, Callable[[Host, Json], Json | None]] = {
    "move": lambda host, r: host.change(own_move(r.get("move")), _revision(r)),
    "next": lambda host, r: host.change(Record.next_round, _revision(r)),
    "undo": lambda host, r: host.change(undo_for_person, _revision(r)),
    "new": _new_match,
    "retry": lambda host, _: host.open(),
    "dismiss": lambda host, _: host.dismiss_notices(),
    "offer": _offer,
    "hint": _hint,
    "odds": lambda host, _: {"odds": odds_rows(host.record)},
}
