"""Who sits in the other seats."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import TypeAlias

from ..bots.players import STAND_IN, Bot, Player, read_player, saved_player
from ..game.wording import counted, listed
from ..saves.format import digest
from ..saves.notices import Notice

Opponents: TypeAlias = str | Bot | Sequence[str | Bot] | None

_saved_player = lru_cache(maxsize=64)(saved_player)  # it is asked for on every move


def read_opponents(opponents: object, table_sizes: Collection[int]) -> tuple[Player, ...]:
    """One player for every other seat, or one for each. Left out, none."""
    if opponents is None:
        return ()
    if not isinstance(opponents, list | tuple):
        return (read_player(opponents),)
    if len(opponents) + 1 not in table_sizes:
        raise ValueError(
            f"opponents lists {counted(len(opponents), 'bot')}, but the table has "
            f"{counted(min(table_sizes) - 1, 'other seat')}. Give one for each, or a single one."
        )
    return tuple(map(read_player, opponents))


def saved_names(bots: Sequence[Player]) -> tuple[str, ...]:
    return tuple(bot.saved_name for bot in bots)


def filled(names: Sequence[str], players: int) -> tuple[str, ...]:
    """A name for each other seat. The last fills spare seats."""
    names = names or [STAND_IN]
    return tuple(names[min(index, len(names) - 1)] for index in range(players - 1))


def seated(names: Sequence[str], supplied: Sequence[Player]) -> list[Player]:
    """The player for each saved name. Two bots may share one, so a seat's own is tried first."""
    players = []
    for index, name in enumerate(names):
        fitting = (bot for bot in (*supplied[index:], *supplied[::-1]) if bot.saved_name == name)
        players.append(next(fitting, None) or _saved_player(name))
    return players


def level_name(player: Player | None) -> str:
    """What a seat's card says of who plays it."""
    return "" if player is None else STAND_IN if player.is_absent else player.name


def change_notice(before: Sequence[str], after: Sequence[str]) -> Notice:
    was, now = (
        listed(dict.fromkeys(saved_player(name).name for name in names), "and")
        for names in (before, after)
    )
    return Notice(
        "opponents", f"This cell changed the opponents of this match from {was} to {now}."
    )


def absence_notice(player: Player) -> Notice:
    text = (
        f"This match was played against the bot {player.name}, which this cell does not supply, "
        f"so {STAND_IN} plays its seat."
    )
    key = f"absent {digest(player.name.encode())}"
    return Notice(key, text, "To bring it back, pass it as opponents=.")
