"""What the browser is given to draw. js/protocol.ts declares the same shapes."""

from typing import Any, TypeAlias

from ..game.line import count_terms
from ..game.moves import DRAW, PASS, PLAYS
from ..game.position import Position
from ..game.record import PERSON, Record, Round
from ..game.refusals import why_not
from ..game.tiles import TILE_OF, Tile, pips_in
from ..game.variants import MAX_TARGET, VARIANTS
from ..pictures.layout import MEDIUM, NARROW, WIDE, anchor_of, lay_out
from .help import help_page
from .words import event_words, last_turn, match_result, prompt, round_result, seat_names

Json: TypeAlias = dict[str, Any]

MENU: Json = {
    "variants": [
        {"name": rules.name, "title": rules.title, "target": rules.target, "help": help_page(rules)}
        for rules in VARIANTS.values()
    ],
    "levels": ["easy", "medium", "hard"],
    "maxTarget": MAX_TARGET,
}


def scene(record: Record, serial: int) -> Json:
    """One moment, as the person may see it."""
    position, terms, round_ = record.position, record.terms, record.current
    own_moves = position.legal_moves if position.turn == PERSON else ()
    names, anchor = seat_names(terms.players), anchor_of(round_)
    return {
        "serial": serial,
        "variant": terms.variant,
        "target": terms.target,
        "round": round_.number,
        "moves": len(round_.events),
        "turn": position.turn,
        "seats": [_seat(round_, seat, name) for seat, name in enumerate(names)],
        "gains": _gains(round_),
        "boneyard": len(position.boneyard),
        "draws": terms.rules.draws,
        "line": [{"tile": str(TILE_OF[halves]), "halves": halves} for halves in position.line],
        "layouts": [
            {"room": shape[1:], **lay_out(position.line, anchor, shape)._asdict()}
            for shape in (WIDE, MEDIUM, NARROW)
        ],
        "sum": _sum(position) if terms.rules.scores_fives and position.line else None,
        "hand": [_held(position, tile) for tile in sorted(position.hands[PERSON], reverse=True)],
        "canDraw": DRAW in own_moves,
        "canPass": PASS in own_moves,
        "canUndo": record.has_moved(PERSON),
        "last": _last_move(round_) if round_.events else None,
        "prompt": None if position.outcome else prompt(record),
        "result": _result(record) if position.outcome else None,
    }


def log(record: Record) -> list[str]:
    return [event_words(record.current, index) for index in range(len(record.current.events))]


def score_sheet(record: Record) -> list[list[int]]:
    """What each seat gained in each earlier round. This round's gains are in the scene."""
    return [_gains(round_) for round_ in record.rounds[:-1]]


def _gains(round_: Round) -> list[int]:
    first, last = round_.positions[0].scores, round_.positions[-1].scores
    return [after - before for before, after in zip(first, last, strict=True)]


def odds_rows(record: Record) -> list[Json]:
    from ..bots import levels
    from ..bots.chances import odds

    view = record.view(PERSON)
    chances = odds(view)
    return [
        {
            "name": name,
            "missed": sorted(levels.missed_numbers(view, seat)),
            "chances": [chances.has_number(seat, number) for number in range(7)],
        }
        for seat, name in enumerate(seat_names(view.players))
        if seat != PERSON
    ]


def _seat(round_: Round, seat: int, name: str) -> Json:
    position = round_.positions[-1]
    hand = position.hands[seat]
    turned_up = {"tiles": sorted(map(str, hand), reverse=True), "pips": pips_in(hand)}
    return {
        "name": name,
        "score": position.scores[seat],
        "size": len(hand),
        "lastTurn": last_turn(round_, seat),
        "shown": turned_up if position.outcome else None,
    }


def _held(position: Position, tile: Tile) -> Json:
    if position.turn not in (PERSON, None):
        return {"tile": str(tile), "ends": [], "why": "It is not your turn."}
    ends = [move.end for move in position.legal_moves if move.tile == tile]
    why = None if ends else why_not(position, position.hands[PERSON], PLAYS[tile, None])
    return {"tile": str(tile), "ends": ends, "why": why}


def _sum(position: Position) -> str:
    start, end = count_terms(position.line)
    return f"{start} + {end} = {start + end}"


def _last_move(round_: Round) -> Json:
    event = round_.events[-1]
    return {
        "seat": event.seat,
        "action": event.action,
        "points": event.points,
        "words": event_words(round_, len(round_.events) - 1),
        "laid": next((str(e.tile) for e in reversed(round_.events) if e.tile), None),
    }


def _result(record: Record) -> Json:
    assert record.position.outcome
    headline, detail = round_result(record)
    return {
        "winner": record.position.outcome.winner,
        "points": record.position.outcome.points,
        "headline": headline,
        "detail": detail,
        "match": match_result(record),
    }
