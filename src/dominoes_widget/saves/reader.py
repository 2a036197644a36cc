"""Reading a save by replaying it, so that the rules themselves check every move."""

from typing import Any, TypeVar

from ..game.checks import quoted, whole_number
from ..game.deals import read_deals, read_seed
from ..game.record import Record, Terms
from ..game.setup import book_position
from ..game.variants import read_players, read_target, read_variant
from .decoding import decode
from .format import MAX_NAME, MAX_WRITERS, NotOursError, Save, SaveError

T = TypeVar("T")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object"}


def read_save(content: object, source: str) -> Save:
    """`source` names the file, or whatever else the content came from, in errors."""
    try:
        data = decode(content)
        record = _replayed(_terms(data), _texts(data, "rounds"))
        return _with_table(record, _get(data, "table", dict)) if "table" in data else Save(record)
    except ValueError as error:
        kind = NotOursError if isinstance(error, NotOursError) else SaveError
        raise kind(f"{source} cannot be loaded: {error}") from None


def _get(data: dict[str, Any], key: str, kind: type[T]) -> T:
    if key not in data:
        raise ValueError(f'"{key}" is missing.')
    if not isinstance(value := data[key], kind):
        raise ValueError(f'"{key}" must be {_KINDS[kind]}, not {quoted(value)}.')
    return value


def _texts(data: dict[str, Any], key: str) -> list[str]:
    items = _get(data, key, list)
    for number, item in enumerate(items, 1):
        if not isinstance(item, str):
            raise ValueError(f'entry {number} of "{key}" must be text, not {quoted(item)}.')
    return items


def _terms(data: dict[str, Any]) -> Terms:
    rules = read_variant(_get(data, "variant", str))
    players = read_players(_get(data, "players", int))
    target = read_target(_get(data, "target", int), rules)
    seed = read_seed(_get(data, "seed", int))
    deals = read_deals(_texts(data, "deals"), seed)
    if "setup" not in data:
        return Terms(rules.name, players, target, seed, deals)

    given = _get(data, "setup", dict)
    hands, line, boneyard = (
        _texts(given, "hands"),
        _get(given, "line", str),
        _get(given, "boneyard", str),
    )
    if len(hands) != players:
        raise ValueError(f'"setup" has {len(hands)} hands for {players} players.')
    turn, scores = _get(given, "turn", int), _get(given, "scores", list)
    setup = book_position(rules, hands, line, turn, scores, boneyard, seed)
    return Terms(rules.name, players, target, seed, deals, setup)


def _replayed(terms: Terms, rounds: list[str]) -> Record:
    if not rounds:
        raise ValueError('"rounds" is empty; it needs an entry for round 1.')
    record = Record.begin(terms)
    for round_number, moves in enumerate(rounds, 1):
        move_number = 0
        try:
            if round_number > 1:
                record = record.next_round()
            for move in moves.split():
                move_number += 1
                record = record.after(move)
        except ValueError as error:
            place = f"move {move_number}" if move_number else "before its first move"
            raise ValueError(f"round {round_number}, {place}: {error}") from None
    return record


def _with_table(record: Record, table: dict[str, Any]) -> Save:
    opponents, edits = _texts(table, "opponents"), _get(table, "edits", dict)
    if len(opponents) != record.terms.players - 1:
        raise ValueError(f'"opponents" must have {record.terms.players - 1} names.')
    if len(edits) > MAX_WRITERS:
        raise ValueError(f'"edits" has more than {MAX_WRITERS} entries.')
    for name in (*opponents, *edits):
        if len(name) > MAX_NAME or not name.isprintable():
            raise ValueError(f"{quoted(name)} is not a name of up to {MAX_NAME} characters.")
    for revision in edits.values():
        whole_number('A revision in "edits"', revision, 1, 2**53)
    saved_at = table.get("saved_at")
    if not isinstance(saved_at, int | float) or not 0 <= saved_at < 2**53:
        raise ValueError(f'"saved_at" must be a time in seconds, not {quoted(saved_at)}.')
    return Save(record, tuple(opponents), edits, saved_at)
