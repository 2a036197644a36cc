"""Who sits in the other seats."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ..bots.calling import Player, read_player
from ..bots.levels import LEVELS
from ..game.checks import counted
from ..saves.format import MAX_NAME

STAND_IN = "medium"
_CUSTOM = "bot:"  # so that a custom bot called "hard" is not taken for the level


@dataclass(frozen=True)
class Seating:
    """`names` go in the save. They outlast a custom bot that a stand-in plays for."""

    players: tuple[Player, ...]
    names: tuple[str, ...]

    @property
    def absences(self) -> list[str]:
        return [
            f"This match was played against the bot {name.removeprefix(_CUSTOM)}, which this cell "
            f"does not supply, so {STAND_IN} plays its seat. To bring it back, pass opponents=."
            for name, player in dict(zip(self.names, self.players, strict=True)).items()
            if name != _saved_name(player)
        ]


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


def seated(asked: Sequence[Player], saved: Sequence[str], players: int) -> Seating:
    """Those asked for, else those of the save, else the stand-in. The last fills spare seats."""
    names = [_saved_name(player) for player in asked] or list(saved) or [STAND_IN]
    bots = list(asked) or [read_player(name if name in LEVELS else STAND_IN) for name in names]
    picks = [min(seat, len(bots) - 1) for seat in range(players - 1)]
    return Seating(tuple(bots[pick] for pick in picks), tuple(names[pick] for pick in picks))


def shown_name(player: Player) -> str:
    return "".join(filter(str.isprintable, player.name))[: MAX_NAME - len(_CUSTOM)]


def _saved_name(player: Player) -> str:
    return player.name if player.is_level else _CUSTOM + shown_name(player)
