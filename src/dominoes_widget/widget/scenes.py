"""One moment of a match as a viewer may see it, ready to draw. It need not be the live one."""

from collections.abc import Sequence
from typing import NamedTuple

from ..drawing.layout import SHAPES, lay_out
from ..game.board import Board
from ..game.display import chain_of, sum_text
from ..game.moves import DRAW, PASS, PLAYS, Move
from ..game.record import Record, Round
from ..game.refusals import why_not
from ..game.rules import Rules
from ..game.seats import Names
from ..game.tiles import TILE_OF, Tile, pips_in
from ..game.view import missed_numbers
from ..game.wording import counted
from . import wire, words


class Viewpoint(NamedTuple):
    """Who looks, what the seats are called, and the level or bot that plays each."""

    viewer: int
    names: Names
    levels: Sequence[str]
    can_play: bool = True
    reveal: bool = False

    def seats(self, rules: Rules) -> list[int]:
        """In turn order, from the viewer's."""
        return [(self.viewer + turns) % rules.players for turns in range(rules.players)]

    def sides(self, rules: Rules) -> list[int]:
        """A seat of each side, from the viewer's."""
        return self.seats(rules)[: len(rules.sides)]


def scene(
    record: Record, point: Viewpoint, serial: int, suggestion: Move | None = None
) -> wire.Scene:
    """`suggestion` is a legal move to show on the line, as if it had been made."""
    position, rules, round_ = record.position, record.rules, record.current
    turn, seats = position.turn, point.seats(rules)
    is_to_move = point.can_play and turn == point.viewer
    moves = position.legal_moves if is_to_move else ()
    board = rules.lay(position.board, suggestion) if suggestion else position.board
    ends = [
        wire.OpenEnd(name=name, number=number)
        for name, number in position.open_ends.items()
        if not (suggestion and suggestion.end == name)
    ]
    anchor = round_.anchor + bool(suggestion and suggestion.end == "start")
    prompt = None if turn is None else words.whose_turn(turn, point.names)
    return {
        "serial": serial,
        "title": rules.title,
        "round": round_.number,
        "moves": len(round_.events),
        "target": record.terms.target,
        "seats": [_seat(round_, seat, point) for seat in seats],
        "sides": [_side(round_, seat, point) for seat in point.sides(rules)],
        "roundGains": gains(round_, point),
        "boneyard": len(position.boneyard),
        "draws": rules.draws,
        "laid": _laid(round_, board, suggestion),
        "ends": ends,
        "layouts": _layouts(board, anchor, ends),
        "sum": sum_text(position.board) if rules.scores_fives and position.line else None,
        "hand": [_held(record, t, point) for t in sorted(position.hands[point.viewer])[::-1]],
        "canDraw": DRAW in moves,
        "canPass": PASS in moves,
        "last": _last_move(round_, point, seats) if round_.events else None,
        "prompt": words.prompt(record) if is_to_move else prompt,
        "result": _result(record, point) if position.outcome else None,
    }


def log(round_: Round, point: Viewpoint) -> list[str]:
    moves = range(len(round_.events))
    return [words.event_words(round_, index, point.viewer, point.names) for index in moves]


def gains(round_: Round, point: Viewpoint) -> list[int]:
    return [round_.gains[seat] for seat in point.sides(round_.positions[0].rules)]


def odds_rows(record: Record, point: Viewpoint) -> list[wire.OddsRow]:
    """Once a round is over every hand is face up, so each chance is 0 or 1."""
    from ..inference.odds import odds

    view, hands = record.view(point.viewer), record.position.hands

    def holds(seat: int, number: int) -> float:
        return float(any(number in tile for tile in hands[seat]))

    chance = holds if view.outcome else odds(view).has_number
    return [
        {
            "name": point.names[seat],
            "missed": sorted(missed_numbers(view, seat)),
            "chances": [chance(seat, number) for number in range(7)],
        }
        for seat in point.seats(record.rules)[1:]
    ]


def mark(move: Move) -> wire.Mark:
    return {"tile": str(move.tile) if move.tile else None, "end": move.end}


def _seat(round_: Round, seat: int, point: Viewpoint) -> wire.Seat:
    position = round_.positions[-1]
    hand, is_over = position.hands[seat], position.outcome is not None
    holding = counted(pips_in(hand), "pip") if is_over else counted(len(hand), "tile")
    return {
        "name": point.names[seat],
        "level": point.levels[seat],
        "side": (seat - point.viewer) % len(position.sides),
        "size": len(hand),
        "isOnTurn": position.turn == seat,
        "lastTurn": "" if is_over else words.last_turn(round_, seat),
        "faceUp": sorted(map(str, hand), reverse=True) if is_over or point.reveal else None,
        "holding": holding if hand else "out",
    }


def _side(round_: Round, seat: int, point: Viewpoint) -> wire.Side:
    position = round_.positions[-1]
    before = round_.positions[-2].scores if round_.events else round_.scores_before
    return {
        "name": words.side_name(position.rules, seat, point.names),
        "score": position.scores[seat],
        "gain": position.scores[seat] - before[seat],
    }


def _laid(round_: Round, board: Board, suggestion: Move | None) -> list[wire.LaidTile]:
    last = next((event.tile for event in reversed(round_.events) if event.tile), None)
    laid: list[wire.LaidTile] = []
    for halves in (*board.line, *board.top, *board.bottom):
        tile = TILE_OF[halves]
        laid.append({"tile": str(tile), "halves": halves, "mark": "last" if tile == last else None})
        if suggestion and tile == suggestion.tile:
            laid[-1]["mark"] = "suggested"
    return laid


def _layouts(board: Board, anchor: int, ends: list[wire.OpenEnd]) -> list[wire.Layout]:
    chain, names = chain_of(board, anchor), list(board.open_ends)
    layouts: list[wire.Layout] = []
    for shape in SHAPES:
        places, markers, box = lay_out(chain, shape)
        layouts.append(
            {
                "room": (shape.width, shape.height),
                "places": [*places],
                "markers": [markers[names.index(end["name"])] for end in ends],
                "box": box,
            }
        )
    return layouts


def _held(record: Record, tile: Tile, point: Viewpoint) -> wire.HeldTile:
    position, why = record.position, words.why_no_move(record, point.viewer, point.names)
    if why or not point.can_play:
        return {"tile": str(tile), "ends": [], "why": why if point.can_play else None}
    ends = [move.end for move in position.legal_moves if move.tile == tile]
    if not ends:
        why = why_not(position, position.hands[point.viewer], PLAYS[tile, None])
    return {"tile": str(tile), "ends": ends, "why": why}


def _last_move(round_: Round, point: Viewpoint, seats: list[int]) -> wire.LastMove:
    event = round_.events[-1]
    return {
        "seat": seats.index(event.seat),
        "action": event.action,
        "tile": mark(event.move)["tile"],
        "words": words.event_words(round_, len(round_.events) - 1, point.viewer, point.names),
    }


def _result(record: Record, point: Viewpoint) -> wire.Result:
    headline, detail = words.round_result(record, point.names)
    return {
        "headline": headline,
        "detail": detail,
        "match": words.match_result(record, point.names),
    }
