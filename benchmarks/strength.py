"""Matches won, at the default targets, each deal played from both sides."""

from dominoes_widget import tournament

from .measuring import SEED, VARIANTS, Rows, share


def run() -> Rows:
    for variant in VARIANTS:
        yield _duel("hard", "greedy", variant, 2, 1000)
        yield _duel("medium", "greedy", variant, 2, 4000)
        for players in (2, 3, 4):
            yield _duel("hard", "medium", variant, players, 1000 if players == 2 else 400)
            yield _duel("medium", "easy", variant, players, 2000)


def _duel(bot: str, rival: str, variant: str, players: int, matches: int) -> tuple[str, str]:
    result = tournament({bot: bot, rival: rival}, variant, players, matches, SEED, timeout=None)
    if result.faults:
        raise RuntimeError(result.faults[0])
    row = result.to_frame().loc[bot]
    measure = f"{bot} against {rival}, {variant}, {players} players, {matches} matches"
    return measure, share(row["win_rate"], row["low"], row["high"])
