"""What the table says about the game, in a player's words."""

from itertools import dropwhile, takewhile

from ...game.moves import DRAW, PASS
from ...game.record import Record, Round
from ...game.seats import Names
from ...game.wording import listed

_NUMBERS = "no one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
WITHIN_REACH = 10  # points short of an exact target, from which the table says how many


def callout(round_: Round, index: int) -> str | None:
    """Returns a move's score as players call it, such as "15 for eight points", if it has one."""
    before, move = round_.positions[index], round_.events[index].move
    if not (points := before.rules.move_points(before.board, move)):
        return None
    count = round_.positions[index + 1].count
    number = _NUMBERS[points] if points < len(_NUMBERS) else points
    words = (
        f"{count} points" if points == count else f"{count} for {number} point{'s' * (points != 1)}"
    )
    return f"{words}, too many" if before.scoring(move).is_past else words


def event_words(round_: Round, index: int, viewer: int | None, names: Names) -> str:
    """Returns a sentence for one move. A drawn tile is named only if the `viewer` drew it."""
    event = round_.events[index]
    name = names[event.seat]
    if event.tile:
        did = (
            f"played {event.tile} at the {event.end}" if event.end else f"opened with {event.tile}"
        )
        if event.points and event.points == round_.positions[index + 1].count:
            return f"{name} {did}, scoring {event.points}."
        called = callout(round_, index)
        return f"{name} {did}: {called}." if called else f"{name} {did}."
    if event.move is DRAW and event.seat == viewer:
        return f"{name} drew {round_.positions[index].boneyard[0]}."
    numbers = listed(dict.fromkeys(event.open_ends.values()))
    return f"{name} {'drew' if event.move is DRAW else 'passed'}, having no {numbers}."


def took_back(record: Record, ply: int) -> str:
    """Names the move at `ply` as taken back, and says nothing of what followed it."""
    event = record.history[ply]
    if len(record.people) > 1:  # the tile is in a covered hand again
        return f"Took back {record.names[event.seat]}'s move"
    return f"Took back your {event.tile or event.action}"


def undo_words(record: Record, ply: int) -> str:
    """Says all that going back to before `ply` undoes: the move, a round's end and the score."""
    event, back, words = record.history[ply], record.before(ply), took_back(record, ply)
    if record.position.outcome or record.current.number != event.round:
        words += f", and the end of round {event.round}"
    if back.position.scores != record.position.scores:
        scores = (str(back.position.scores[side[0]]) for side in record.rules.sides)
        words += f". The score is {'–'.join(scores)} again"
    return f"{words}."


def last_turn(round_: Round, seat: int) -> str:
    """Returns a seat's latest turn in a few words, such as "drew 3, laid 6-4"."""
    since = dropwhile(lambda event: event.seat != seat, reversed(round_.events))
    turn = list(takewhile(lambda event: event.seat == seat, since))
    if not turn:
        return ""
    draws, last = sum(event.move is DRAW for event in turn), turn[0]
    parts = (
        draws and f"drew {draws}",
        last.move is PASS and "passed",
        last.tile and f"laid {last.tile}",
    )
    return ", ".join(str(part) for part in parts if part)


def whose_turn(seat: int, names: Names) -> str:
    return "Your turn." if seat == names.you else f"{names[seat]} to play."


def prompt(record: Record) -> str:
    """Tells the person on turn what to do, and how many points an exact finish needs."""
    position, rules = record.position, record.rules
    need = position.target - position.scores[position.turn or 0]
    if rules.finish != "exactly" or not rules.counts_ends or need > WITHIN_REACH:
        return _task(record)
    is_free = position.line and position.legal_moves[0].tile
    return f"{'Your turn.' if is_free else _task(record)} You need exactly {need}."


def _task(record: Record) -> str:
    position = record.position
    move = position.legal_moves[0]
    if move is DRAW:
        return "No tile fits: draw one."
    if move is PASS:
        return "No tile fits: you must pass."
    if position.line and max(position.scores) >= record.terms.target:
        return "Your turn. Scores are checked at the round's end."
    if position.line:
        return "Your turn: tap a tile, or drag it to an end."
    if not record.current.forced_opening:
        return "You open, with any tile."
    why = "highest double" if move.tile and move.tile.is_double else "heaviest tile"
    return f"You hold the {why}: open with {move.tile}."


def why_no_move(record: Record, seat: int) -> str | None:
    """Returns why this seat can make no move at all, or None if it is on turn."""
    turn = record.position.turn
    if turn is None:
        return f"The {'round' if record.winner is None else 'match'} is over."
    return None if turn == seat else f"It is not your turn: {whose_turn(turn, record.names)}"
