"""The heuristics by which `medium` rates a move. Help gives them to the player as advice."""

from ..game.board import fitting
from ..game.moves import Move
from ..game.rules import Rules
from ..game.view import View, missed_numbers

# What each heuristic is worth to `medium`, in pips.
DOUBLE = 4.0  # the tile is a double
VARIETY = 2.0  # for each number left in hand
NEXT_SEAT_LACKS = 5.0  # for each open end that the next seat drew or passed on
PARTNER_OPENED = 3.0  # for each open end with a number that the partner opened
PARTNER_LACKS = -5.0  # for each open end that the partner drew or passed on
POINT = 2.0  # for each point scored
RISK = 2.0  # for each point that the next seat can expect
WIN = 10_000.0  # the move wins the match


def heuristic_merit(view: View, move: Move) -> float:
    """Returns the move's merit, in pips shed."""
    assert move.tile, "a draw or a pass is never one of several moves"
    rules = view.rules
    board = rules.lay(view.board, move)
    ends = board.open_numbers
    kept = {number for tile in view.hand if tile != move.tile for number in tile}
    lacked = missed_numbers(view, (view.seat + 1) % view.players)
    merit = move.tile.pips + DOUBLE * move.tile.is_double + VARIETY * len(kept)
    merit += NEXT_SEAT_LACKS * sum(number in lacked for number in ends)

    for partner in set(rules.side_of(view.seat)) - {view.seat}:
        lacked = missed_numbers(view, partner)
        opened = opened_numbers(view, partner) - lacked
        merit += sum(PARTNER_OPENED * (n in opened) + PARTNER_LACKS * (n in lacked) for n in ends)

    if rules.counts_ends:
        unseen = view.unseen
        replies = [
            max(rules.move_points(board, reply) for reply in moves)
            for tile, moves in fitting(ends).items()
            if tile in unseen
        ]
        held = view.hand_sizes[(view.seat + 1) % view.players] / len(unseen)
        gain = sure_gain(view, move)
        merit += point_worth(rules) * (POINT * gain - RISK * held * sum(replies))
        merit += WIN * (rules.stops_at_target and gain >= view.needs[view.seat])
    return merit


def sure_gain(view: View, move: Move) -> int:
    """Returns what the move is sure to score, counting the least bonus of a last tile."""
    points, capicua, is_past = view.scoring(move)
    return 0 if is_past else points + capicua + (len(view.hand) == 1) * view.rules.bonus(0)


def point_worth(rules: Rules) -> int:
    """Returns what a point scored in play is worth in pips shed: more if pips score nothing."""
    return 1 if rules.pips_score else 5


def opened_numbers(view: View, seat: int) -> set[int]:
    """Returns the numbers that a seat's tiles have left open in this round."""
    numbers: set[int] = set()
    for event in view.history:
        if event.seat == seat and (tile := event.tile):
            numbers.update([tile.pips - event.open_ends[event.end]] if event.end else tile)
    return numbers
