"""Matches won, at the default targets, each deal played from both sides."""

from dominoes_widget import Rules, tournament
from dominoes_widget.bots.players import Bot

from .measuring import SEED, VARIANTS, Rows, share


def run() -> Rows:
    for variant in VARIANTS:
        yield duel("hard", "greedy", Rules(variant), 1000)
        yield duel("medium", "greedy", Rules(variant), 4000)
        for players in (2, 3, 4):
            yield duel("hard", "medium", Rules(variant, players), 1000 if players == 2 else 400)
            yield duel("medium", "easy", Rules(variant, players), 2000)


def duel(level: str, rival: str | Bot, rules: Rules, matches: int) -> tuple[str, str]:
    heading = rules.heading(rules.default_target)
    measure = f"{level} against {getattr(rival, '__name__', rival)}, {heading}, {matches} matches"
    return measure, share(*win_rate(level, rival, rules, matches))


def win_rate(
    level: str, rival: str | Bot, rules: Rules, matches: int
) -> tuple[float, float, float]:
    """The level's share of the matches, and the ends of its 95% interval."""
    entrants = {level: level, "rival": rival}
    result = tournament(entrants, rules, matches=matches, seed=SEED, timeout=None)
    if result.faults:
        raise RuntimeError(result.faults[0])
    if result.partial:
        raise KeyboardInterrupt
    row = result.to_frame().loc[level]
    return row["win_rate"], row["low"], row["high"]
