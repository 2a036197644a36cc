"""Builds a scene: one position of a match as a viewer may see it, ready to draw."""

from dataclasses import replace
from typing import Literal, NamedTuple

from ...bots.players import STAND_IN
from ...drawing.layout import lay_out, shapes_for
from ...game.board import Board
from ...game.display import chain_of, sum_text
from ...game.moves import DRAW, PASS, PLAYS, Move
from ...game.position import NO_MOVES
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
    """Whose hand is shown, and how much else.

    Without `can_play` no move is offered. With `reveal` every hand is face up. If `is_covered`,
    other people see the screen too, so the viewer's own hand is hidden.
    """

    viewer: int
    can_play: bool = True
    reveal: bool = False
    is_covered: bool = False

    @property
    def sees_draws_of(self) -> int | None:
        """The seat whose drawn tiles may be named, if any."""
        return None if self.is_covered else self.viewer

    def seats(self, rules: Rules) -> list[int]:
        """Returns the seats in turn order, from the viewer's."""
        return [(self.viewer + turns) % rules.players for turns in range(rules.players)]

    def sides(self, rules: Rules) -> list[int]:
        """Returns one seat of each side, from the viewer's side."""
        return self.seats(rules)[: len(rules.sides)]


def scene(
    record: Record, viewpoint: Viewpoint, serial: int, suggestion: Move | None = None
) -> wire.Scene:
    """Returns the scene for the match's present position.

    `suggestion` is a legal move to show on the line, as if it had been made.
    """
    position, rules, round_ = record.position, record.rules, record.current
    turn, seats, heading = position.turn, viewpoint.seats(rules), record.terms.heading
    is_covered = viewpoint.is_covered and turn is not None  # at a round's end every hand is face up
    is_to_move = viewpoint.can_play and turn == viewpoint.viewer and not is_covered
    moves = position.legal_moves if is_to_move else ()
    board = rules.lay(position.board, suggestion) if suggestion else position.board
    ends = [
        wire.OpenEnd(name=name, number=number)
        for name, number in position.open_ends.items()
        if not (suggestion and suggestion.end == name)
    ]
    anchor = round_.anchor + bool(suggestion and suggestion.end == "start")
    prompt = None if turn is None else commentary.whose_turn(turn, record.names)
    last = _last_move(record, viewpoint, seats) if round_.events else None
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
        "seats": [_seat(record, seat, viewpoint) for seat in seats],
        "sides": [_side(record, seat) for seat in viewpoint.sides(rules)],
        "roundGains": gains(round_, viewpoint),
        "boneyard": len(position.boneyard),
        "draws": rules.draws,
        "laid": _laid(round_, board, suggestion),
        "ends": ends,
        "layouts": _layouts(board, anchor, ends),
        "sum": sum_text(board) if rules.counts_ends and board.line else None,
        "isCovered": is_covered,
        "whoseHand": None
        if record.names.you == viewpoint.viewer
        else f"{record.names[viewpoint.viewer]}'s hand",
        "hand": [] if is_covered else _hand(record, viewpoint),
        "canDraw": DRAW in moves,
        "canPass": PASS in moves,
        "last": last,
        "prompt": commentary.prompt(record) if is_to_move else prompt,
        "result": results.result(record) if position.outcome else None,
    }


def with_tile_laid(record: Record, move: Move, turn: int | None = None) -> Record:
    """Returns the match with the move's tile laid and its points scored, and then stopped.

    Nothing that follows from the hidden tiles happens: no tile is drawn, and no round ends.
    The seat `turn` is shown as the one to play, but has no moves.
    """
    round_, before, seat = record.current, record.position, record.position.turn or 0
    if not move.tile:
        stopped = replace(before, turn=turn, legal_moves=NO_MOVES)
        return replace(record, current=replace(round_, positions=(*round_.positions[:-1], stopped)))
    played = round_.after(move)
    scores = record.rules.credited(before.scores, seat, played.events[-1].points)
    after = replace(
        played.positions[-1], scores=scores, turn=turn, legal_moves=NO_MOVES, outcome=None
    )
    return replace(record, current=replace(played, positions=(*round_.positions, after)))


def before_result(ended: Record, viewpoint: Viewpoint, serial: int) -> wire.Scene:
    """Returns the scene after a round's last move, as it would look if the round went on."""
    round_ = ended.current
    last, before = round_.events[-1], ended.at(round_.number, len(round_.events) - 1)
    turn = (last.seat + 1) % ended.rules.players if ended.position.hands[last.seat] else None
    return scene(
        with_tile_laid(before, last.move, turn), viewpoint._replace(can_play=False), serial
    )


def log(record: Record, viewpoint: Viewpoint) -> list[str]:
    """Returns a sentence for each move of the present round."""
    round_, names = record.current, record.names
    return [
        commentary.event_words(round_, i, viewpoint.sees_draws_of, names)
        for i in range(len(round_.events))
    ]


def gains(round_: Round, viewpoint: Viewpoint) -> list[int]:
    """Returns the points that each side scored in a round, from the viewer's side."""
    return [round_.gains[seat] for seat in viewpoint.sides(round_.positions[0].rules)]


def odds_rows(record: Record, viewpoint: Viewpoint) -> list[wire.OddsRow]:
    """Returns, for each other seat, the chance that it holds each number and each unseen tile.

    Once a round is over every hand is face up, so each chance is 0 or 1.
    """
    from ...inference.odds import odds

    view, hands = record.view(viewpoint.viewer), record.position.hands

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
        for seat in viewpoint.seats(record.rules)[1:]
    ]


def mark(move: Move) -> wire.Mark:
    """Returns the tile and the end to highlight for a move."""
    return {"tile": str(move.tile) if move.tile else None, "end": move.end}


def _seat(record: Record, seat: int, viewpoint: Viewpoint) -> wire.Seat:
    position, occupant, name = record.position, record.seats[seat], record.names[seat]
    level = STAND_IN if is_absent(occupant) and viewpoint.can_play else occupant.played_by or ""
    hand, is_over = position.hands[seat], position.outcome is not None
    holding = counted(pips_in(hand), "pip") if is_over else counted(len(hand), "tile")
    return {
        "number": seat,
        "name": name,
        "isPerson": occupant.player == PERSON,
        "mood": _mood(record, seat),
        "level": level if occupant.player != PERSON and (record.people or occupant.name) else "",
        "side": (seat - viewpoint.viewer) % len(position.sides),
        "size": len(hand),
        "isOnTurn": position.turn == seat,
        "lastTurn": "" if is_over else commentary.last_turn(record.current, seat),
        "faceUp": sorted(map(str, hand), reverse=True) if is_over or viewpoint.reveal else None,
        "holding": holding if hand else "out",
    }


def _mood(record: Record, seat: int) -> Literal["won", "lost", "knocking"] | None:
    """Returns what a seat's portrait shows: a win, a loss, or a pass until its next turn."""
    position, events = record.position, record.current.events
    if position.outcome:
        winner = position.outcome.winner if record.winner is None else record.winner
        return None if winner is None else "won" if winner in record.rules.side_of(seat) else "lost"
    last = next((event for event in reversed(events) if event.seat == seat), None)
    return "knocking" if last and last.move is PASS and position.turn != seat else None


def _is_pegged(record: Record) -> bool:
    """Returns whether to show a peg board, which suits a match scored a few points at a time."""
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
    """Returns the tiles' places in each shape of felt, for the browser to choose from."""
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


def _hand(record: Record, viewpoint: Viewpoint) -> list[wire.HeldTile]:
    """Returns the viewer's tiles, highest first, each with its legal ends or why it has none."""
    position, drawn = record.position, record.current.drawn_by(viewpoint.viewer)
    tiles = position.hands[viewpoint.viewer]
    why_no_move = commentary.why_no_move(record, viewpoint.viewer) if viewpoint.can_play else None
    moves = position.legal_moves if viewpoint.can_play and not why_no_move else ()
    hand: list[wire.HeldTile] = []
    for tile in sorted(tiles, reverse=True):
        ends = [move.end for move in moves if move.tile == tile]
        why = why_not(position, tiles, PLAYS[tile, None]) if moves and not ends else why_no_move
        order = drawn.index(tile) + 1 if tile in drawn else 0
        hand.append({"tile": str(tile), "ends": ends, "why": why, "drawn": order})
    return hand


def _last_move(record: Record, viewpoint: Viewpoint, seats: list[int]) -> wire.LastMove:
    round_ = record.current
    event, board = round_.events[-1], record.position.board
    return {
        "seat": seats.index(event.seat),
        "action": event.action,
        "tile": mark(event.move)["tile"],
        "callout": commentary.callout(round_, len(round_.events) - 1),
        "scoringEnds": list(board.open_ends)[: len(board.tips)] if event.points else [],
        "words": commentary.event_words(
            round_, len(round_.events) - 1, viewpoint.sees_draws_of, record.names
        ),
    }
