"""Reading a save by replaying it, so that the rules themselves check every move."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from ..game.arguments import whole_number
from ..game.record import Record, Round, Terms
from ..game.seats import Seats
from ..game.wording import quoted
from . import fields
from .decoding import decode
from .fields import get, short_texts, texts
from .files import read_content
from .format import NotOursError, Save, SaveError
from .upgrade import is_ordered_by_moves, refuses_unknown_keys, upgraded

_KEYS = {
    "the save": "format version names played_by taken_over rules target seed setup deals rounds "
    "table check",
    "setup": "hands line turn scores boneyard spinner top bottom round forced_opening",
    "table": "edits saved_at adjusted_at asked asked_names coach dismissed mixed helped "
    "helped_next first_tries id played scores round_over",
}


def load(path: Path) -> Save:
    """Reads the save in a file."""
    return read_save(read_content(path), str(path))


def read_save(content: object, source: str) -> Save:
    """Reads a save of any version. `source` names where the content came from, in errors."""
    try:
        data = upgraded(decode(content), source)
        terms = fields.read_terms(data)
        record = _replayed(terms, fields.read_seats(data, terms.rules), texts(data, "rounds"))
        record = replace(record, taken_over=fields.read_taken_over(data, terms.rules))
        save = Save(record, is_ordered_by_moves=is_ordered_by_moves(data), is_from_table=False)
        save = _with_section(save, get(data, "table", dict)) if "table" in data else save
        if refuses_unknown_keys(data):
            _refuse_unknown_keys(data)
        return save
    except ValueError as error:
        kind = NotOursError if isinstance(error, NotOursError) else SaveError
        raise kind(f"{source} cannot be loaded: {error}") from None


def _refuse_unknown_keys(data: dict[str, Any]) -> None:
    """Keeps a match with a later release's option from being opened as another game."""
    for place, known in _KEYS.items():
        part = data if place == "the save" else data.get(place, ())
        if unknown := [key for key in part if key not in known.split()]:
            advice = fields.UPGRADE_ADVICE
            raise NotOursError(f"{quoted(unknown[0])} is not a key of {place}. {advice}")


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


def _with_section(save: Save, section: dict[str, Any]) -> Save:
    lists: dict[str, Any] = {key: [] for key in ("asked", "asked_names", "dismissed")}
    section = lists | {"coach": False, "mixed": False, "helped_next": 0, "adjusted_at": 0} | section
    edits = get(section, "edits", dict)
    return replace(
        save,
        is_from_table=True,
        edits={
            writer: whole_number('A revision in "edits"', edits[writer], 1, 2**53)
            for writer in short_texts("edits", edits)
        },
        saved_at=fields.seconds("saved_at", section.get("saved_at")),
        adjusted_at=fields.seconds("adjusted_at", section["adjusted_at"]),
        is_coached=get(section, "coach", bool),
        helped=fields.read_helped(section),
        helped_next=fields.count("helped_next", section["helped_next"]),
        first_tries=fields.read_first_tries(section),
        asked=short_texts("asked", texts(section, "asked")),
        asked_names=tuple(texts(section, "asked_names")),
        dismissed=short_texts("dismissed", texts(section, "dismissed")),
        is_mixed=get(section, "mixed", bool),
    )
