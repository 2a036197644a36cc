"""Bots playing a match out, in this process."""

from collections.abc import Sequence

from ..bots.players import Bot, read_player
from ..game.wording import quoted
from ..match import Match, match_of, record_of


def autoplay(match: Match, bots: Sequence[str | Bot]) -> Match:
    """A copy of the match, played to its end by these bots or levels, one a seat."""
    record = record_of(match)
    if not isinstance(bots, list | tuple) or len(bots) != match.players:
        raise ValueError(f"bots must be a list of {match.players}, one a seat: {quoted(bots)}.")
    players = [read_player(bot) for bot in bots]
    while (record := record.dealt_on()).position.turn is not None:
        record = record.after(players[record.position.turn].move_for_caller(record))
    return match_of(record, players)
