"""Effects: what the rollouts show to be clearly worse after the first move than the second.

Each function yields its effect only if the difference is large enough for a player to use.
"""

from collections.abc import Iterator
from typing import NamedTuple, TypeAlias

import numpy as np

from ...bots.engine.masks import tile_mask
from ...game.tiles import Tile
from ...game.view import View
from .consequences import Consequences
from .phrases import Words, an_opponent, sampled_percent, stuck_verb

LEAST_SHARE = 0.06  # of the deals
LEAST_TURNS = 0.2
_TURNS = " at {} turns on average"


class Effect(NamedTuple):
    """A consequence: its `harm` by move and deal, and `words` with each move's figure."""

    harm: np.ndarray
    words: list[Words]


Effects: TypeAlias = Iterator[Effect]


def stuck(view: View, found: Consequences, seat: int) -> Effects:
    """Yields the effect that the mover, or its partner, has to draw or pass more often."""
    words = f"{'you have' if seat == view.seat else 'your partner has'} to {stuck_verb(view)}"
    shares = [
        *_more_often(found.is_stuck_next[seat], f"{words} next turn"),
        *_more_often(found.times_stuck[seat] > 0, f"{words} later in the round"),
    ]
    yield from shares or _more(found.times_stuck[seat], words + _TURNS, "{:.1f}", LEAST_TURNS)


def opponents_not_stuck(view: View, found: Consequences) -> Effects:
    """Yields the effect that the opponents have to draw or pass less often."""
    times = found.times_stuck[[*view.rules.opponents_of(view.seat)]].sum(axis=0)
    verb = stuck_verb(view)
    shares = [*_less_often(times > 0, f"{an_opponent(view)} has to {verb} later in the round")]
    who = "your opponent has" if view.players == 2 else "your opponents have"
    yield from shares or _more(times, f"{who} to {verb}{_TURNS}", "{:.1f}", LEAST_TURNS, True)


def block_lost(view: View, found: Consequences) -> Effects:
    """Yields the effect that the round more often ends in a block that the mover does not win."""
    if view.rules.block_rivals:
        is_lost = found.is_blocked & ~found.has_won
        yield from _more_often(is_lost, "the round ends in a block that you do not win")


def block_not_won(found: Consequences) -> Effects:
    """Yields the effect that the mover less often wins the round by a block."""
    yield from _less_often(found.is_blocked & found.has_won, "you win the round by a block")


def own_double_dies(view: View, found: Consequences, double: Tile) -> Effects:
    """Yields the effect that the mover more often ends the round still holding this double."""
    is_left = found.hands_left[view.seat] & tile_mask([double]) != 0
    yield from _more_often(is_left, "you are stuck with it")


def their_double_lives(view: View, found: Consequences, double: Tile) -> Effects:
    """Yields the effect that an opponent less often ends the round still holding this double."""
    hands = found.hands_left[[*view.rules.opponents_of(view.seat)]]
    is_left = (hands & tile_mask([double]) != 0).any(axis=0)
    yield from _less_often(is_left, f"{an_opponent(view)} is stuck with it")


def not_out_first(view: View, found: Consequences) -> Effects:
    """Yields the effect that the mover's side less often goes out first."""
    who = "your side goes" if view.teams else "you go"
    yield from _less_often(found.is_out & found.has_won, f"{who} out first")


def pips_left(view: View, found: Consequences) -> Effects:
    """Yields the effect that the mover ends the round with more pips."""
    return _more(found.pips_left[view.seat], "you end the round with {} pips", "about {:.0f}", 2)


def match_decided(found: Consequences) -> Effects:
    """Yields the effects that this round less often wins the match, or more often loses it."""
    yield from _less_often(found.has_won_match, "you win the match in this round")
    yield from _more_often(found.has_lost_match, "you lose the match in this round")


def points_later(view: View, found: Consequences) -> Effects:
    """Yields the effects that the opponents go on to score more, or the mover's side less."""
    least = min(view.rules.game.counting.each.values(), default=1) / 4
    theirs = "your opponent goes" if view.players == 2 else "your opponents go"
    ours = "your side goes" if view.teams else "you go"
    for who, seats in (
        (theirs, view.rules.opponents_of(view.seat)),
        (ours, view.rules.side_of(view.seat)),
    ):
        points, clause = (
            found.points_later[[*seats]].sum(axis=0),
            f"{who} on to score {{}} in this round",
        )
        yield from _more(points, clause, "about {:.1f}", least, is_good=view.seat in seats)


def _more_often(happens: np.ndarray, clause: str) -> Effects:
    if np.subtract(*happens.mean(axis=1)) >= LEAST_SHARE:
        yield Effect(happens, _share_words(happens, clause, "raises that risk", "cuts that risk"))


def _less_often(happens: np.ndarray, clause: str) -> Effects:
    if -np.subtract(*happens.mean(axis=1)) >= LEAST_SHARE:
        yield Effect(
            ~happens, _share_words(happens, clause, "cuts that chance", "raises that chance")
        )


def _share_words(happens: np.ndarray, clause: str, *changes: str) -> list[Words]:
    shares = zip(map(sampled_percent, happens.mean(axis=1)), changes, strict=True)
    return [
        Words(f"{clause} {share} of the time", f"{change} to {share}") for share, change in shares
    ]


def _more(
    amounts: np.ndarray, clause: str, form: str, least: float, is_good: bool = False
) -> Effects:
    """Compares means. `clause` has {} where a mean goes, and `form` says how to write it."""
    harm, changes = (-amounts, ("cuts", "raises")) if is_good else (amounts, ("raises", "cuts"))
    if np.subtract(*harm.mean(axis=1)) >= least:
        means = zip(map(form.format, amounts.mean(axis=1)), changes, strict=True)
        yield Effect(
            harm, [Words(clause.format(mean), f"{change} that to {mean}") for mean, change in means]
        )
