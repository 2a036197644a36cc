"""Matches won, at the default targets, each deal played from both sides."""

from dominoes_widget import tournament
from dominoes_widget.bots.players import Bot

from .measuring import SEED, VARIANTS, Rows, share


def run() -> Rows:
    for variant in VARIANTS:
        yield duel("hard", "greedy", variant, 2, 1000)
        yield duel("medium", "greedy", variant, 2, 4000)
        for players in (2, 3, 4):
            yield duel("hard", "medium", variant, players, 1000 if players == 2 else 400)
            yield duel("medium", "easy", variant, players, 2000)


def duel(
    level: str, rival: str | Bot, variant: str, players: int, matches: int, **house_rules: bool
) -> tuple[str, str]:
    table = ", ".join([variant, f"{players} players", *house_rules])
    measure = f"{level} against {getattr(rival, '__name__', rival)}, {table}, {matches} matches"
    return measure, share(*win_rate(level, rival, variant, players, matches, **house_rules))


def win_rate(
    level: str, rival: str | Bot, variant: str, players: int, matches: int, **house_rules: bool
) -> tuple[float, float, float]:
    """The level's share of the matches, and the ends of its 95% interval."""
    entrants = {level: level, "rival": rival}
    result = tournament(entrants, variant, players, matches, SEED, timeout=None, **house_rules)
    if result.faults:
        raise RuntimeError(result.faults[0])
    if result.partial:
        raise KeyboardInterrupt
    row = result.to_frame().loc[level]
    return row["win_rate"], row["low"], row["high"]
