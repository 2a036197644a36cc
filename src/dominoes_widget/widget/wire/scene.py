"""A scene: one position of a match as one viewer may see it, ready to draw."""

from typing import Literal, TypedDict

from ...game.moves import End


class Side(TypedDict):
    name: str
    score: int
    gain: int  # what it scored by the last move


class Seat(TypedDict):
    number: int  # in the match, whoever looks
    name: str
    isPerson: bool
    mood: Literal["won", "lost", "knocking"] | None
    level: str
    side: int  # an index in the scene's sides
    size: int
    isOnTurn: bool
    lastTurn: str
    faceUp: list[str] | None
    holding: str


class HeldTile(TypedDict):
    """`ends` are where it may go, with None for an empty table. If nowhere, `why` says why."""

    tile: str
    ends: list[End | None]
    why: str | None
    drawn: int  # 0 if it was dealt, 1 for the first tile drawn, and so on


class LaidTile(TypedDict):
    tile: str
    halves: tuple[int, int]
    mark: Literal["last", "suggested"] | None


class OpenEnd(TypedDict):
    name: End
    number: int


class Layout(TypedDict):
    """In tile widths: a place for each laid tile and a marker for each open end."""

    room: tuple[float, float] | None  # that most lines need; None for a folded layout
    places: list[tuple[float, float, int]]
    markers: list[tuple[float, float]]
    box: tuple[float, float, float, float]


class LastMove(TypedDict):
    seat: int  # an index in the scene's seats
    action: Literal["play", "draw", "pass"]
    tile: str | None
    callout: str | None  # its score as players call it, if the ends are worth points
    scoringEnds: list[End]
    words: str


class CountStep(TypedDict):
    """A hand, or with no `tiles` a rule that changes the total."""

    words: str
    tiles: list[str]
    figure: str
    total: int | None  # after this step; None for a hand that is only compared


class Count(TypedDict):
    """How the `points` that `side` gains at a round's end are added up."""

    round: int
    heading: str
    verdict: str | None  # who wins a blocked round, to be told once the hands are counted
    steps: list[CountStep]
    side: str | None
    points: int


class Result(TypedDict):
    headline: str
    detail: str
    count: Count
    match: str | None
    isWon: bool | None  # the match, by the only side that has people


class Scene(TypedDict):
    """`seats` are in turn order from the viewer's, and `sides` from the viewer's side.

    A scene that `isCovered` is for several people to see together, so it has no `hand`.
    """

    serial: int
    match: str  # the same in every scene of one match
    title: str
    round: int
    moves: int
    target: int
    terms: str  # the game and its options, in a line
    hasPegs: bool
    seats: list[Seat]
    sides: list[Side]
    roundGains: list[int]
    boneyard: int
    draws: bool
    laid: list[LaidTile]
    ends: list[OpenEnd]
    layouts: list[Layout]
    sum: str | None
    isCovered: bool
    whoseHand: str | None  # None if the viewer is "you"
    hand: list[HeldTile]
    canDraw: bool
    canPass: bool
    last: LastMove | None
    prompt: str | None
    result: Result | None


class Mark(TypedDict):
    tile: str | None
    end: End | None
