"""Which finished matches count as wins and losses. Matches and Progress both tally by this."""

from collections.abc import Iterable

from ..game.seats import peoples_side
from ..game.wording import listed
from .copies import Summary


def results(matches: Iterable[Summary]) -> list[Summary]:
    """Returns the finished matches, the oldest first.

    If the same players finish the same deals again, only the first result is returned.
    """
    first: dict[object, Summary] = {}
    for match in sorted(matches, key=lambda match: match.saved_at):
        if match.winner is not None:
            first.setdefault((match.id, match.seats), match)
    return list(first.values())


def opposition(match: Summary) -> str:
    """Returns the levels that the people played against, or "" if they played each other."""
    side = peoples_side(match.rules, match.seats)
    levels = {seat.played_by: None for index, seat in enumerate(match.seats) if index not in side}
    return listed(levels, "and") if side and None not in levels else ""


def is_counted(match: Summary) -> bool:
    """Whether the same people played the same computer opponents from start to end."""
    return bool(opposition(match)) and not match.is_mixed


def tally(finished: Iterable[Summary]) -> dict[str, str]:
    """Returns the people's record against each opposition, such as {"easy": "2 won, 1 lost"}."""
    wins: dict[str, list[bool]] = {}
    for match in filter(is_counted, finished):
        has_won = match.winner in peoples_side(match.rules, match.seats)
        wins.setdefault(opposition(match), []).append(has_won)
    return {
        levels: f"{each.count(True)} won, {each.count(False)} lost"
        for levels, each in sorted(wins.items())
    }
