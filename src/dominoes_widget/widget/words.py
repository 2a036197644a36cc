"""What the table says about the game."""

from itertools import dropwhile, takewhile

from ..game.checks import counted, listed
from ..game.moves import DRAW, PASS
from ..game.record import PERSON, Record, Round
from ..game.tiles import pips_in


def seat_names(players: int) -> list[str]:
    others = ["Computer"] if players == 2 else [f"Computer {seat}" for seat in range(1, players)]
    return ["You", *others]


def event_words(round_: Round, index: int) -> str:
    event, before = round_.events[index], round_.positions[index]
    name = seat_names(len(before.hands))[event.seat]
    if event.tile:
        deed = (
            f"played {event.tile} at the {event.end}" if event.end else f"opened with {event.tile}"
        )
        return f"{name} {deed}, scoring {event.points}." if event.points else f"{name} {deed}."
    if event.move is DRAW and event.seat == PERSON:
        return f"You drew {before.boneyard[0]}."
    numbers = listed(dict.fromkeys(event.ends or ()))
    return f"{name} {'drew' if event.move is DRAW else 'passed'}, having no {numbers}."


def last_turn(round_: Round, seat: int) -> str:
    """A seat's latest turn in a few words, such as "drew 3, played 6-4, +10"."""
    since = dropwhile(lambda event: event.seat != seat, reversed(round_.events))
    turn = list(takewhile(lambda event: event.seat == seat, since))
    if not turn:
        return ""
    draws, last = sum(event.move is DRAW for event in turn), turn[0]
    parts = (
        draws and f"drew {draws}",
        last.move is PASS and "passed",
        last.tile and f"played {last.tile}",
        last.points and f"+{last.points}",
    )
    return ", ".join(str(part) for part in parts if part)


def prompt(record: Record) -> str:
    """What happens next, while a round is on."""
    position = record.position
    if position.turn != PERSON:
        return f"{seat_names(record.terms.players)[position.turn or 0]} is to play."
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


def round_result(record: Record) -> tuple[str, str]:
    """A finished round's headline, and how its points came about."""
    position, names = record.position, seat_names(record.terms.players)
    assert position.outcome
    winner, points = position.outcome.winner, position.outcome.points
    pips = [pips_in(hand) for hand in position.hands]
    if winner is None:
        headline = "Blocked, with no winner."
        detail = f"The lightest hands tie at {counted(min(pips), 'pip')}, so there is no bonus."
    else:
        others = pips[:winner] + pips[winner + 1 :]
        total = counted(sum(others), "pip")
        if len(others) > 1:
            total = f"{' + '.join(map(str, others))} = {total}"
        detail = f"The other {'hands hold' if len(others) > 1 else 'hand holds'} {total}"
        detail += "." if points == sum(others) else f", which rounds to {points}."
        headline = f"{names[winner]} went out: {counted(points, 'point')}."
        if position.outcome.reason == "blocked":
            headline = f"Blocked. {names[winner]} won {counted(points, 'point')}."
            detail = f"The lightest hand, with {counted(pips[winner], 'pip')}, wins. {detail}"
    if record.winner is None and max(position.scores) >= record.terms.target:
        detail += " The leaders are level, so there is another round."
    return headline, detail


def match_result(record: Record) -> str | None:
    if record.winner is None:
        return None
    verb = "win" if record.winner == PERSON else "wins"
    *_, second, best = sorted(record.position.scores)
    return (
        f"{seat_names(record.terms.players)[record.winner]} {verb} the match, {best} to {second}."
    )
