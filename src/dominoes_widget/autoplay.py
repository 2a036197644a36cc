"""Bots playing a match out, in this process."""

from collections.abc import Sequence

from .bots.players import Bot, read_players
from .game.arguments import whole_number
from .game.seats import Seat
from .match import Match, match_of, record_of


def autoplay(match: Match, bots: Sequence[str | Bot], *, rounds: int | None = None) -> Match:
    """Returns a copy of the match, played on by these bots or levels, one for each seat.

    It stops at the match's end, or when `rounds` rounds have ended, the present one counting.
    """
    record = record_of(match)
    players = read_players(bots, match.players)
    last = None if rounds is None else match.round_number + whole_number("rounds", rounds, 1, 10**9)
    if record.winner is None:
        record = record.seated(map(Seat.taken_by, record.seats, [p.seat for p in players]))
    while record.winner is None:
        if (turn := record.position.turn) is not None:
            record = record.after(players[turn].move_for_caller(record))
        elif record.current.number + 1 == last:
            break
        else:
            record = record.next_round()
    return match_of(record)
