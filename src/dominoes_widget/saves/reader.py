"""Reading a save by replaying it, so that the rules themselves check every move."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

from ..game.arguments import whole_number
from ..game.deals import read_deals, read_seed
from ..game.record import Record, Round, Settings, Terms
from ..game.rules import Rules, read_rules, read_target
from ..game.seats import PERSON, UNSAID, Seat, Seats, named
from ..game.setup import Setup, read_board, read_hands, read_setup
from ..game.tiles import Tile
from ..game.wording import quoted
from .decoding import decode
from .files import read_content
from .format import MAX_TEXT, MAX_WRITERS, NotOursError, Save, SaveError

T = TypeVar("T")
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "an object",
}
# Version 2's `expert` had a network at these tables alone, and was `hard` at the others.
_EXPERT_IN_VERSION_2 = (
    *(read_rules(variant, 2) for variant in ("block", "draw", "all-fives")),
    read_rules("block", 4, teams=True),
)


def load(path: Path) -> Save:
    return read_save(read_content(path), str(path))


def read_save(content: object, source: str) -> Save:
    """`source` names the file, or whatever else the content came from, in errors."""
    try:
        data = decode(content)
        terms = _terms(data)
        record = _replayed(terms, read_seats(data, terms.rules), _texts(data, "rounds"))
        save = Save(record, version=data["version"], has_table="table" in data)
        return _with_table(save, _get(data, "table", dict)) if save.has_table else save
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


def read_settings(data: dict[str, Any]) -> Settings:
    house_rules = data.get("teams", False), data.get("spinner", False)
    rules = read_rules(_get(data, "variant", str), _get(data, "players", int), *house_rules)
    return Settings(rules, read_target(_get(data, "target", int), rules))


def read_seats(data: dict[str, Any], rules: Rules) -> Seats:
    """Before version 3 only a table said who played, and its person had the first seat."""
    if "played_by" in data:
        key, given = "played_by", _get(data, "played_by", list)
        players = given
    elif "table" in data:
        key, given = "opponents", _texts(_get(data, "table", dict), "opponents")
        players = [PERSON, *given]
    else:
        return named(UNSAID[rules.players], data.get("names"))
    if len(players) != rules.players:
        raise ValueError(f'"{key}" must have {len(given) + rules.players - len(players)} names.')
    _short_texts(key, [player for player in given if player is not None])
    return named(tuple(Seat(player or None) for player in players), data.get("names"))


def _terms(data: dict[str, Any]) -> Terms:
    rules, target = read_settings(data)
    seed = read_seed(_get(data, "seed", int))
    deals = read_deals(_texts(data, "deals"), seed)
    if "setup" not in data:
        return Terms(rules, target, seed, deals)
    setup = _setup(_get(data, "setup", dict), rules, seed, data["version"])
    return Terms(rules, target, seed, deals, setup)


def _setup(given: dict[str, Any], rules: Rules, seed: int, version: int) -> Setup:
    hands = read_hands(_texts(given, "hands"))
    if len(hands) != rules.players:
        raise ValueError(f'"setup" has {len(hands)} hands for {rules.players} players.')
    arms = {arm: _get(given, arm, str) for arm in ("top", "bottom") if arm in given}
    spinner = Tile(_get(given, "spinner", str)) if "spinner" in given else None
    board = read_board(rules, _get(given, "line", str), arms, spinner)
    turn, boneyard = _get(given, "turn", int), _get(given, "boneyard", str)
    scores = _get(given, "scores", list)
    if version == 1 and len(scores) == rules.players:
        # Version 1 wrote a set-up that is blocked at once with the bonus already in its scores.
        bonuses = read_setup(rules, hands, board, turn, None, boneyard, seed).position(rules).scores
        scores = [
            score - bonus if type(score) is int and score >= bonus else score
            for score, bonus in zip(scores, bonuses, strict=True)
        ]
    opening = given.get("round", 1), given.get("forced_opening", False)
    return read_setup(rules, hands, board, turn, scores, boneyard, seed, *opening)


def _replayed(terms: Terms, seats: Seats, notations: list[str]) -> Record:
    if not notations:
        raise ValueError('"rounds" is empty; it needs an entry for round 1.')
    rounds: list[Round] = []
    for round_number, moves in enumerate(notations, 1):
        move_number = 0
        try:
            round_ = terms.round_after(rounds[-1]) if rounds else Record.begin(terms).current
            for move in moves.split():
                move_number += 1
                round_ = round_.after(move)
        except ValueError as error:
            place = f"move {move_number}" if move_number else "before its first move"
            raise ValueError(f"round {round_number}, {place}: {error}") from None
        rounds.append(round_)
    return Record(terms, seats, tuple(rounds[:-1]), rounds[-1])


def _with_table(save: Save, table: dict[str, Any]) -> Save:
    table = {"cell": "", "asked": [], "asked_names": [], "dismissed": [], "mixed": False} | table
    edits, saved_at = _get(table, "edits", dict), table.get("saved_at")
    if not isinstance(saved_at, int | float) or not 0 <= saved_at < 2**53:
        raise ValueError(f'"saved_at" must be a time in seconds, not {quoted(saved_at)}.')
    was_hard = save.version < 3 and save.record.rules not in _EXPERT_IN_VERSION_2
    return replace(
        save,
        edits={
            writer: whole_number('A revision in "edits"', edits[writer], 1, 2**53)
            for writer in _short_texts("edits", edits)
        },
        saved_at=saved_at,
        cell=_short_texts("cell", [table["cell"]])[0],
        asked=_short_texts("asked", _texts(table, "asked")),
        asked_names=tuple(_texts(table, "asked_names")),
        dismissed=_short_texts("dismissed", _texts(table, "dismissed")),
        is_mixed=_get(table, "mixed", bool) or (was_hard and Seat("expert") in save.record.seats),
    )


def _short_texts(key: str, texts: Collection[Any]) -> tuple[str, ...]:
    if len(texts) > MAX_WRITERS:
        raise ValueError(f'"{key}" has more than {MAX_WRITERS} entries.')
    for text in texts:
        if not isinstance(text, str) or len(text) > MAX_TEXT or not text.isprintable():
            raise ValueError(
                f'{quoted(text)} in "{key}" is not a name of up to {MAX_TEXT} characters.'
            )
    return tuple(texts)
