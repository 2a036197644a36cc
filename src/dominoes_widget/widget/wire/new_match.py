"""The types for the New match dialog: what it offers, and what was chosen."""

from typing import Literal, TypedDict


class SeatSettings(TypedDict):
    name: str  # empty for the usual one
    player: str  # "person", a level, or "bot:" and the name of a custom bot at this table


class Settings(TypedDict):
    """The settings of a match, as the dialog shows them and sends them back.

    The first of `seats` is always a person's. An option that is left out is the game's own.
    """

    variant: str
    players: int
    target: int
    teams: bool
    spinner: bool
    options: dict[str, str | int]
    seats: list[SeatSettings]


class UsualRules(TypedDict):
    """How a game is usually played by some number of players."""

    teams: bool
    options: dict[str, str | int]


class Variant(TypedDict):
    """A game, with the settings that choosing it gives."""

    name: str
    title: str
    summary: str
    players: int
    spinner: bool
    target: int
    otherTargets: list[tuple[str, str, int]]  # an option, a value of it, and the target with that
    usual: dict[str, UsualRules]  # by the number of players


class RuleOption(TypedDict):
    """An option of the rules: one of `choices`, each a value and its words, or else a number."""

    key: str
    title: str
    choices: list[tuple[str, str]]
    limits: dict[str, tuple[int, int]]  # by the number of players


class Choices(TypedDict):
    """All that the New match dialog offers."""

    variants: list[Variant]
    options: list[RuleOption]
    levels: list[str]
    playersForPartners: int
    maxName: int
    maxTarget: int


class NewRequest(TypedDict):
    action: Literal["new"]
    serial: int
    settings: Settings
