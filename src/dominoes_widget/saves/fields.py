"""Reading the fields of a save's JSON, with an error that names the field that is wrong."""

from collections.abc import Collection
from typing import Any, TypeVar

from ..game.arguments import whole_number
from ..game.deals import read_deals, read_seed
from ..game.record import Terms
from ..game.rules import Rules, read_changes, read_target
from ..game.seats import CUSTOM, UNSAID, Seat, Seats, named
from ..game.setup import Setup, read_board, read_hands, read_setup
from ..game.tiles import Tile
from ..game.wording import quoted
from .format import MAX_TEXT, MAX_WRITERS, FirstTry, NotOursError

T = TypeVar("T")
UPGRADE_ADVICE = "If a later release wrote it, upgrade dominoes-widget to open it."
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}


def get(data: dict[str, Any], key: str, kind: type[T]) -> T:
    """Returns a required field, which must have the type `kind`."""
    if key not in data:
        raise ValueError(f'"{key}" is missing.')
    if not isinstance(value := data[key], kind):
        raise ValueError(f'"{key}" must be {_KINDS[kind]}, not {quoted(value)}.')
    return value


def texts(data: dict[str, Any], key: str) -> list[str]:
    """Returns a required field that must be a list of strings."""
    items = get(data, key, list)
    for number, item in enumerate(items, 1):
        if not isinstance(item, str):
            raise ValueError(f'entry {number} of "{key}" must be text, not {quoted(item)}.')
    return items


def short_texts(key: str, items: Collection[Any]) -> tuple[str, ...]:
    """Checks that a field has only a few entries, each a short printable name."""
    if len(items) > MAX_WRITERS:
        raise ValueError(f'"{key}" has more than {MAX_WRITERS} entries.')
    for text in items:
        if not isinstance(text, str) or len(text) > MAX_TEXT or not text.isprintable():
            raise ValueError(
                f'{quoted(text)} in "{key}" is not a name of up to {MAX_TEXT} characters.'
            )
    return tuple(items)


def count(key: str, value: object) -> int:
    return whole_number(f'A number in "{key}"', value, 0, 2**53)


def seconds(key: str, value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value < 2**53:
        raise ValueError(f'"{key}" must be a time in seconds, not {quoted(value)}.')
    return value


def read_rules(data: dict[str, Any]) -> Rules:
    """Returns a save's rules. Unknown ones raise `NotOursError`: a later release may know them."""
    options = dict(get(data, "rules", dict))
    variant, players = get(options, "variant", str), get(options, "players", int)
    del options["variant"], options["players"]
    try:
        return read_changes(variant, players, options)
    except ValueError as error:
        raise NotOursError(f"{error} {UPGRADE_ADVICE}") from None


def read_terms(data: dict[str, Any]) -> Terms:
    """Returns all that was fixed before a save's first move."""
    rules = read_rules(data)
    target, seed = read_target(get(data, "target", int), rules), read_seed(get(data, "seed", int))
    deals = read_deals(texts(data, "deals"), seed)
    setup = _read_setup(get(data, "setup", dict), rules, seed) if "setup" in data else None
    return Terms(rules, target, seed, deals, setup)


def read_seats(data: dict[str, Any], rules: Rules) -> Seats:
    """Returns a save's seats, each with its name and its player."""
    if "played_by" not in data:
        return named(UNSAID[rules.players], data.get("names"))
    players = _by_seat(data, "played_by", rules)
    short_texts("played_by", [player for player in players if player is not None])
    players = [p if not p or p.startswith(CUSTOM) else p.strip().lower() for p in players]
    return named(tuple(Seat(player or None) for player in players), data.get("names"))


def read_taken_over(data: dict[str, Any], rules: Rules) -> tuple[int, ...]:
    """Returns when a person took each seat over, in moves, or nothing if nobody did."""
    given = _by_seat(data, "taken_over", rules) if "taken_over" in data else []
    plies = tuple(count("taken_over", ply) for ply in given)
    return plies if any(plies) else ()


def read_helped(section: dict[str, Any]) -> frozenset[int]:
    """Returns the plies of the moves that followed a Hint or an Undo."""
    given = [] if section.get("helped") is None else get(section, "helped", list)
    return frozenset(count("helped", ply) for ply in given)


def read_first_tries(section: dict[str, Any]) -> tuple[FirstTry, ...] | None:
    """Returns the moves that were taken back, or None if the save cannot tell."""
    if section.get("first_tries") is None:
        return None
    pairs = (each.partition(" ") for each in texts(section, "first_tries"))
    return tuple(
        FirstTry(count("first_tries", int(ply) if ply.isdecimal() else ply), tuple(moves.split()))
        for ply, _, moves in pairs
    )


def _by_seat(data: dict[str, Any], key: str, rules: Rules) -> list[Any]:
    if len(items := get(data, key, list)) != rules.players:
        raise ValueError(f'"{key}" must have {rules.players} entries, one for each seat.')
    return items


def _read_setup(given: dict[str, Any], rules: Rules, seed: int) -> Setup:
    hands = read_hands(texts(given, "hands"))
    if len(hands) != rules.players:
        raise ValueError(f'"setup" has {len(hands)} hands for {rules.players} players.')
    arms = {arm: get(given, arm, str) for arm in ("top", "bottom") if arm in given}
    spinner = Tile(get(given, "spinner", str)) if "spinner" in given else None
    board = read_board(rules, get(given, "line", str), arms, spinner)
    turn, scores = get(given, "turn", int), get(given, "scores", list)
    opening = given.get("round", 1), given.get("forced_opening", False)
    return read_setup(
        rules, hands, board, turn, scores, get(given, "boneyard", str), seed, *opening
    )
