"""Everything that passes between Python and the browser, declared once.

js/wire.ts is made from this file by `python -m scripts.wire`.
"""

from typing import Literal, TypeAlias, TypedDict

from ..game.moves import End

# A scene is one moment of a match, for one viewer.


class Side(TypedDict):
    name: str
    score: int
    gain: int  # what it scored by the last move


class Seat(TypedDict):
    name: str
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


class LaidTile(TypedDict):
    tile: str
    halves: tuple[int, int]
    mark: Literal["last", "suggested"] | None


class OpenEnd(TypedDict):
    name: End
    number: int


class Layout(TypedDict):
    """In tile widths: a place for each laid tile and a marker for each open end."""

    room: tuple[float, float]
    places: list[tuple[float, float, int]]
    markers: list[tuple[float, float]]
    box: tuple[float, float, float, float]


class LastMove(TypedDict):
    seat: int  # an index in the scene's seats
    action: Literal["play", "draw", "pass"]
    tile: str | None
    words: str


class Result(TypedDict):
    headline: str
    detail: str
    match: str | None


class Scene(TypedDict):
    """`seats` are in turn order from the viewer's, and `sides` from the viewer's side."""

    serial: int
    title: str
    round: int
    moves: int
    target: int
    seats: list[Seat]
    sides: list[Side]
    roundGains: list[int]
    boneyard: int
    draws: bool
    laid: list[LaidTile]
    ends: list[OpenEnd]
    layouts: list[Layout]
    sum: str | None
    hand: list[HeldTile]
    canDraw: bool
    canPass: bool
    last: LastMove | None
    prompt: str | None
    result: Result | None


class Mark(TypedDict):
    tile: str | None
    end: End | None


# A table is all that a widget shows.


class Offer(TypedDict):
    label: str
    match: str


class Notice(TypedDict):
    key: str
    text: str
    detail: str
    offers: list[Offer]
    action: Literal["retry", "dismiss"] | None


class Settings(TypedDict):
    """`level` is None where the opponents are not all of one level."""

    variant: str
    players: int
    target: int
    teams: bool
    spinner: bool
    level: str | None


class Live(TypedDict):
    """What only a match in play has. With no `file` and no `whyUnsaved`, the file is behind."""

    settings: Settings
    canUndo: bool
    canReview: bool
    isInProgress: bool
    file: str | None
    whyUnsaved: str | None
    isWhatIf: bool


class Graded(TypedDict):
    step: int
    grade: str


class Study(TypedDict):
    """A review or a replay. A review has `progress` below 1 until it is worked out."""

    kind: Literal["Review", "Replay"]
    step: int
    lastStep: int
    reveal: bool
    roundStarts: list[int]
    progress: float
    chances: list[float]
    mistakes: list[Graded]
    summary: list[str]
    caption: str
    headline: str
    comment: str
    suggestion: Mark | None
    canPlayOn: bool


class Table(TypedDict):
    """`scenes` run from the person's last change to now. `screen` changes with what is shown."""

    sent: int
    screen: int
    scenes: list[Scene]
    isSettled: bool  # False while Python is still saving or thinking
    isBehind: bool  # Python is leaving changes out until it is asked to refresh
    isAsleep: bool
    isSaved: bool
    log: list[str]
    earlierGains: list[list[int]]
    notices: list[Notice]
    back: str | None  # the screen that this one was opened from
    live: Live | None
    study: Study | None


class Variant(TypedDict):
    name: str
    title: str
    target: int


class Seating(TypedDict):
    variant: str
    players: int
    teams: bool
    spinner: bool


class Menu(TypedDict):
    """At other tables than `expertTables`, the level `expert` plays as `hard` does."""

    variants: list[Variant]
    levels: list[str]
    expertTables: list[Seating]
    maxTarget: int


# Requests come from the browser. `serial` is the scene that one answers.


class MoveRequest(TypedDict):
    action: Literal["move"]
    serial: int
    move: str


class SceneRequest(TypedDict):
    action: Literal["next", "undo", "hint"]
    serial: int


class NewRequest(TypedDict):
    action: Literal["new"]
    serial: int
    settings: Settings


class MatchRequest(TypedDict):
    action: Literal["resume", "delete", "reviewSaved"]
    match: str


class DismissRequest(TypedDict):
    action: Literal["dismiss"]
    key: str


class OfferRequest(TypedDict):
    action: Literal["offer"]
    copy: str | None


class LookRequest(TypedDict):
    action: Literal["look"]
    step: int
    reveal: bool


class PlainRequest(TypedDict):
    action: Literal[
        "refresh",
        "wake",
        "copy",
        "retry",
        "odds",
        "help",
        "matches",
        "review",
        "assess",
        "playOn",
        "back",
    ]


Request: TypeAlias = (
    MoveRequest
    | SceneRequest
    | NewRequest
    | MatchRequest
    | DismissRequest
    | OfferRequest
    | LookRequest
    | PlainRequest
)


class Envelope(TypedDict):
    """A request is carried out once, however often its id arrives."""

    id: str
    request: Request


# Replies and the browser's copy go as messages, so that no saved notebook or export holds them.


class Hint(TypedDict):
    mark: Mark
    words: str


class OddsRow(TypedDict):
    name: str
    missed: list[int]
    chances: list[float]


class SceneOdds(TypedDict):
    serial: int
    rows: list[OddsRow]


class HelpSection(TypedDict):
    heading: str
    lines: list[str]


class MatchRow(TypedDict):
    match: str
    savedAt: float
    settings: str
    level: str
    score: str
    result: str
    isCurrent: bool
    isOver: bool
    canReview: bool
    canDelete: bool


class Matches(TypedDict):
    rows: list[MatchRow]
    tally: list[str]


class Patch(TypedDict):
    kept: int  # characters of this part of the last copy
    added: str


class Copy(TypedDict):
    """The save for localStorage: the parts of version `base`, or of nothing, patched."""

    key: str
    sharedKey: str | None  # where the first release kept it, if that differs
    base: int | None
    version: int
    parts: list[Patch]


class Reply(TypedDict, total=False):
    error: str
    hint: Hint
    odds: list[SceneOdds]
    help: list[HelpSection]
    matches: Matches
    copy: Copy
    isCopyTaken: bool


class ReplyMessage(TypedDict):
    kind: Literal["reply"]
    id: str
    reply: Reply


class CopyMessage(TypedDict):
    kind: Literal["copy"]
    copy: Copy


Message: TypeAlias = ReplyMessage | CopyMessage
