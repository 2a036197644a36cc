"""A whole match written down. Reading it replays it, so the rules check every move."""

import json
import re
from collections.abc import Iterator
from functools import partial
from itertools import count, takewhile

from ..board import EMPTY
from ..deals import read_deals, read_seed
from ..record import Record, Terms
from ..rules import read_target
from ..seats import CUSTOM, LEVEL_NAMES, PERSON, Seat, Seats, named
from ..setup import read_hands, read_setup
from ..tiles import written
from ..wording import quoted
from .headers import POSITION_KEYS, Lines, opening_lines, text_of
from .notation import read_entries, round_text
from .readings import (
    DeadEnd,
    Entries,
    WrittenEnding,
    WrittenMove,
    after_entry,
    checked_move,
    count_text,
    only_reading,
    why_not_over,
)

MAX_MATCH_TEXT = 1_000_000  # characters
_KEYS = ("Seed", "Seat N", "Played by", "Deal N", "Round N", "Hand N", "Boneyard")
_UNSAID, _MAX_PLAYER = "unknown", 80  # as a save allows
_WORDS = (PERSON, *LEVEL_NAMES, _UNSAID)
_PLAYER = re.compile(r'bot\s*("(?:[^"\\]|\\["\\])*")|([^\s,]+)', re.IGNORECASE)


def match_text(record: Record) -> str:
    """Returns the match as "Key: value" lines, from which `read_match_text` rebuilds it."""
    terms, setup, seats = record.terms, record.terms.setup, record.seats
    lines = opening_lines(terms.rules, terms.target, setup.board if setup else EMPTY)
    lines |= {f"Seat {index}": seat.name for index, seat in enumerate(seats)}
    if any(seat.player for seat in seats):
        lines["Played by"] = ", ".join(map(_player_text, seats))
    lines["Seed"] = terms.seed
    lines |= {f"Deal {number}": written(deal) for number, deal in enumerate(terms.deals, 1)}
    if setup:
        lines |= {f"Hand {seat}": written(hand) for seat, hand in enumerate(setup.hands)}
        lines |= {"Boneyard": written(setup.boneyard), "Scores": " ".join(map(str, setup.scores))}
        lines |= {"Opener": setup.turn, "Forced opening": setup.forced_opening or None}
    for round_ in record.rounds:
        drawn, outcome = iter(round_.positions[0].boneyard), round_.positions[-1].outcome
        lines[f"Round {round_.number}"] = round_text(round_.events, drawn, outcome)
    return text_of(lines)


def read_match_text(text: object) -> Record:
    """Replays a written match, or raises an error that names the line or move that is wrong."""
    if isinstance(text, str) and "\nhand:" in text[:MAX_MATCH_TEXT].lower():
        raise ValueError("The text has only one seat's hand. Use View.from_text.")
    lines = Lines(text, MAX_MATCH_TEXT, _KEYS)
    rules, board = lines.rules_and_board()
    seed = read_seed(lines.number("Seed") if lines["Seed"] else "")
    numbers = [int(key.split()[1]) for key in lines if re.fullmatch(r"Round \d+", key)] or [1]
    setup, first = None, 1
    if any(key in POSITION_KEYS or re.fullmatch(r"Hand \d+|Boneyard", key) for key in lines):
        hands, first = read_hands([lines[f"Hand {n}"] for n in range(rules.players)]), min(numbers)
        state = lines.number("Opener", 0), lines.numbers("Scores"), lines.get("Boneyard", "")
        is_forced = bool(lines.flag("Forced opening"))
        setup = read_setup(rules, hands, board, *state, seed, first, is_forced)
    deals = read_deals(list(_pop_numbered(lines, "Deal", 1)), seed)
    terms = Terms(rules, read_target(lines.number("Target"), rules), seed, deals, setup)
    record = Record.begin(terms, _read_seats(lines, rules.players))
    for index, moves in enumerate(_pop_numbered(lines, "Round", first)):
        has_next = f"Round {first + index + 1}" in lines
        try:
            record = record.next_round() if index else record
            entries = read_entries(moves, rules)
            record = only_reading(partial(_follow_reading, record, has_next), entries)
        except ValueError as error:
            raise type(error)(f"Round {first + index}. {error}") from None
    for key in lines:
        kind, _, number = key.partition(" ")
        if number.isdigit() and (kind not in ("Seat", "Hand") or int(number) >= rules.players):
            raise ValueError(f"{key} is out of order: one before it, or its seat, is missing.")
    return record


def _pop_numbered(lines: Lines, kind: str, first: int) -> Iterator[str]:
    """Removes and yields the values of a run of keys, such as Round 1, Round 2 and so on."""
    return map(lines.pop, takewhile(lines.__contains__, (f"{kind} {n}" for n in count(first))))


def _follow_reading(record: Record, has_next: bool, entries: Entries) -> Record:
    """Returns the match after one reading of a round, which must be over if another follows."""
    for entry in entries:
        try:
            record = after_entry(record, record.position.outcome, entry, _moved, _ended)
        except ValueError as error:
            raise DeadEnd(len(record.current.events) + 1, str(entry), str(error)) from None
    if has_next and not record.position.outcome:
        reason = why_not_over(record.position, len(record.position.boneyard))
        raise DeadEnd(len(record.current.events) + 1, "missing", reason)
    return record


def _moved(record: Record, entry: WrittenMove) -> Record:
    return record.after(checked_move(record.position, entry, len(record.current.events) + 1))


def _ended(record: Record, ending: WrittenEnding) -> Record:
    """Returns the match as it is, after checking that its round ended as was written."""
    position, outcome = record.position, record.position.outcome
    if not outcome:
        raise ValueError(why_not_over(position, len(position.boneyard)))
    if not ending.agrees(record.rules, outcome):
        raise ValueError(f"The round ended '{outcome.reason}, {count_text(outcome)}'.")
    return record


def _player_text(seat: Seat) -> str:
    if seat.player in (None, *_WORDS):
        return seat.player or _UNSAID
    return f"bot {json.dumps(seat.played_by, ensure_ascii=False)}"


def _read_seats(lines: Lines, players: int) -> Seats:
    found = _PLAYER.findall(lines.get("Played by", f"{_UNSAID} " * players))
    said = [CUSTOM + json.loads(name) if name else word.lower() for name, word in found]
    are_known = all(name or word.lower() in _WORDS for name, word in found)
    are_short = all(each.isprintable() and len(each) <= _MAX_PLAYER for each in said)
    if len(said) != players or not are_known or not are_short:
        raise ValueError(
            f'Played by must have {", ".join(_WORDS)} or bot "name" for each of {players} seats, '
            f"not {quoted(lines['Played by'])}."
        )
    seats = tuple(Seat(None if player == _UNSAID else player) for player in said)
    return named(seats, [lines.get(f"Seat {seat}") for seat in range(players)])
