"""One moment of a match as a viewer may see it, ready to draw. It need not be the live one."""

from typing import Literal, NamedTuple

from ...bots.players import STAND_IN
from ...drawing.layout import lay_out, shapes_for
from ...game.board import Board
from ...game.display import chain_of, sum_text
from ...game.moves import DRAW, PASS, PLAYS, Move
from ...game.record import Record, Round
from ...game.refusals import why_not
from ...game.rules import Rules
from ...game.seats import PERSON, side_name
from ...game.tiles import TILE_OF, Tile, pips_in
from ...game.view import missed_numbers
from ...game.wording import counted
from ...saves.format import digest
from ...seating import is_absent
from .. import wire
from . import commentary, results

MOST_PEG_HOLES = 121


class Viewpoint(NamedTuple):
    """The seat that looks. If `is_covered`, other people look too, and its hand is not shown."""

    viewer: int
    can_play: bool = True
    reveal: bool = False
    is_covered: bool = False

    @property
    def told(self) -> int | None:
        """The seat whose drawn tiles may be named."""
        return None if self.is_covered else self.viewer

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
    turn, seats, heading = position.turn, point.seats(rules), record.terms.heading
    is_covered = point.is_covered and turn is not None  # at a round's end every hand is face up
    is_to_move = point.can_play and turn == point.viewer and not is_covered
    moves = position.legal_moves if is_to_move else ()
    board = rules.lay(position.board, suggestion) if suggestion else position.board
    ends = [
        wire.OpenEnd(name=name, number=number)
        for name, number in position.open_ends.items()
        if not (suggestion and suggestion.end == name)
    ]
    anchor = round_.anchor + bool(suggestion and suggestion.end == "start")
    prompt = None if turn is None else commentary.whose_turn(turn, record.names)
    last = _last_move(record, point, seats) if round_.events else None
    if last and suggestion:  # the ends on show are then not those that scored
        last["scoringEnds"] = []
    return {
        "serial": serial,
        "match": digest(f"{record.terms.seed} {heading}".encode()),
        "title": rules.title,
        "round": round_.number,
        "moves": len(round_.events),
        "target": record.terms.target,
        "terms": heading,
        "hasPegs": _is_pegged(record),
        "seats": [_seat(record, seat, point) for seat in seats],
        "sides": [_side(record, seat) for seat in point.sides(rules)],
        "roundGains": gains(round_, point),
        "boneyard": len(position.boneyard),
        "draws": rules.draws,
        "laid": _laid(round_, board, suggestion),
        "ends": ends,
        "layouts": _layouts(board, anchor, ends),
        "sum": sum_text(board) if rules.counts_ends and board.line else None,
        "isCovered": is_covered,
        "whoseHand": None
        if record.names.you == point.viewer
        else f"{record.names[point.viewer]}'s hand",
        "hand": [] if is_covered else _hand(record, point),
        "canDraw": DRAW in moves,
        "canPass": PASS in moves,
        "last": last,
        "prompt": commentary.prompt(record) if is_to_move else prompt,
        "result": results.result(record) if position.outcome else None,
    }


def before_result(ended: wire.Scene, point: Viewpoint) -> wire.Scene:
    """Returns a round's last scene with the tile laid, but no points, result or hand turned up."""
    last, sides = ended["last"], ended["sides"]
    hand: list[wire.HeldTile] = [{**held, "why": None} for held in ended["hand"]]
    return {
        **ended,
        "seats": [
            {**seat, "mood": None, "faceUp": None, "holding": counted(seat["size"], "tile")}
            for seat in ended["seats"]
        ],
        "sides": [{**side, "score": side["score"] - side["gain"], "gain": 0} for side in sides],
        "roundGains": [
            points - side["gain"] for points, side in zip(ended["roundGains"], sides, strict=True)
        ],
        "isCovered": point.is_covered,
        "hand": [] if point.is_covered else hand,
        "last": last and {**last, "callout": None, "scoringEnds": []},
        "result": None,
    }


def log(record: Record, point: Viewpoint) -> list[str]:
    round_, names = record.current, record.names
    return [commentary.event_words(round_, i, point.told, names) for i in range(len(round_.events))]


def gains(round_: Round, point: Viewpoint) -> list[int]:
    return [round_.gains[seat] for seat in point.sides(round_.positions[0].rules)]


def odds_rows(record: Record, point: Viewpoint) -> list[wire.OddsRow]:
    """Once a round is over every hand is face up, so each chance is 0 or 1."""
    from ...inference.odds import odds

    view, hands = record.view(point.viewer), record.position.hands

    chances = None if view.outcome else odds(view)

    def of_number(seat: int, number: int) -> float:
        is_held = any(number in tile for tile in hands[seat])
        return chances.has_number(seat, number) if chances else float(is_held)

    def of_tile(seat: int, tile: Tile) -> float:
        return chances.has_tile(seat, tile) if chances else float(tile in hands[seat])

    return [
        {
            "name": record.names[seat],
            "missed": sorted(missed_numbers(view, seat)),
            "chances": [of_number(seat, number) for number in range(7)],
            "tiles": {str(tile): of_tile(seat, tile) for tile in view.unseen},
        }
        for seat in point.seats(record.rules)[1:]
    ]


def mark(move: Move) -> wire.Mark:
    return {"tile": str(move.tile) if move.tile else None, "end": move.end}


def _seat(record: Record, seat: int, point: Viewpoint) -> wire.Seat:
    position, sitter, name = record.position, record.seats[seat], record.names[seat]
    level = STAND_IN if is_absent(sitter) and point.can_play else sitter.played_by or ""
    hand, is_over = position.hands[seat], position.outcome is not None
    holding = counted(pips_in(hand), "pip") if is_over else counted(len(hand), "tile")
    return {
        "number": seat,
        "name": name,
        "isPerson": sitter.player == PERSON,
        "mood": _mood(record, seat),
        "level": level if sitter.player != PERSON and (record.people or sitter.name) else "",
        "side": (seat - point.viewer) % len(position.sides),
        "size": len(hand),
        "isOnTurn": position.turn == seat,
        "lastTurn": "" if is_over else commentary.last_turn(record.current, seat),
        "faceUp": sorted(map(str, hand), reverse=True) if is_over or point.reveal else None,
        "holding": holding if hand else "out",
    }


def _mood(record: Record, seat: int) -> Literal["won", "lost", "knocking"] | None:
    """A seat that passed shows it until its next turn."""
    position, events = record.position, record.current.events
    if position.outcome:
        winner = position.outcome.winner if record.winner is None else record.winner
        return None if winner is None else "won" if winner in record.rules.side_of(seat) else "lost"
    last = next((event for event in reversed(events) if event.seat == seat), None)
    return "knocking" if last and last.move is PASS and position.turn != seat else None


def _is_pegged(record: Record) -> bool:
    """A peg board suits a match that is scored a few points at a time, in play."""
    rules = record.rules
    return rules.counts_ends and not rules.pips_score and record.terms.target <= MOST_PEG_HOLES


def _side(record: Record, seat: int) -> wire.Side:
    position, round_ = record.position, record.current
    before = round_.positions[-2].scores if round_.events else round_.scores_before
    return {
        "name": side_name(record.rules, record.seats, seat),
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
    for shape in shapes_for(chain):
        places, markers, box = lay_out(chain, shape)
        layouts.append(
            {
                "room": None if shape.folds else (shape.width, shape.height),
                "places": [*places],
                "markers": [markers[names.index(end["name"])] for end in ends],
                "box": box,
            }
        )
    return layouts


def _hand(record: Record, point: Viewpoint) -> list[wire.HeldTile]:
    """Returns the viewer's tiles, highest first, each with its legal ends or why it has none."""
    position, drawn = record.position, record.current.drawn_by(point.viewer)
    tiles = position.hands[point.viewer]
    why_no_move = commentary.why_no_move(record, point.viewer) if point.can_play else None
    moves = position.legal_moves if point.can_play and not why_no_move else ()
    hand: list[wire.HeldTile] = []
    for tile in sorted(tiles, reverse=True):
        ends = [move.end for move in moves if move.tile == tile]
        why = why_not(position, tiles, PLAYS[tile, None]) if moves and not ends else why_no_move
        order = drawn.index(tile) + 1 if tile in drawn else 0
        hand.append({"tile": str(tile), "ends": ends, "why": why, "drawn": order})
    return hand


def _last_move(record: Record, point: Viewpoint, seats: list[int]) -> wire.LastMove:
    round_ = record.current
    event, board = round_.events[-1], record.position.board
    return {
        "seat": seats.index(event.seat),
        "action": event.action,
        "tile": mark(event.move)["tile"],
        "callout": commentary.callout(round_, len(round_.events) - 1),
        "scoringEnds": list(board.open_ends)[: len(board.tips)] if event.points else [],
        "words": commentary.event_words(round_, len(round_.events) - 1, point.told, record.names),
    }
