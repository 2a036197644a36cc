"""A scene: one position of a match as one viewer may see it, ready to draw."""

from typing import Literal, TypedDict

from ...game.moves import End


class Side(TypedDict):
    name: str
    score: int
    gain: int  # what it scored by the last move


class Seat(TypedDict):
    number: int  # in the match, whoever the viewer is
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
    """A tile in the viewer's hand.

    `ends` are where it may go, with None for the opening tile. If nowhere, `why` says why.
    """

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
    """Where each laid tile and each open end's marker goes, in tile widths."""

    room: tuple[float, float] | None  # the width and height that most lines need; None if folded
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
    """A line of the count: a hand, or with no `tiles`, a rule that changes the total."""

    words: str
    tiles: list[str]
    figure: str
    total: int | None  # after this step; None for a hand that is only compared


class Count(TypedDict):
    """The count at a round's end: how the `points` that `side` gains are added up."""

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
    """One position, with `seats` in turn order from the viewer's, and `sides` from its side.

    A scene that `isCovered` is for several people to see together, so it has no `hand`.
    """

    serial: int  # rises with every change, so that a request can name the scene it answers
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
    sum: str | None  # the open ends added up, in games where they score
    isCovered: bool
    whoseHand: str | None  # None if the viewer is "you"
    hand: list[HeldTile]
    canDraw: bool
    canPass: bool
    last: LastMove | None
    prompt: str | None
    result: Result | None


class Mark(TypedDict):
    """A tile and an end to highlight, for a hint or a better move."""

    tile: str | None
    end: End | None
