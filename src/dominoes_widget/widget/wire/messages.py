"""The browser's requests, and Python's replies.

A request's `serial` is that of the scene which it answers. Replies and the browser's copy of the
save go as messages, not as traits, so that no saved notebook or export holds them.
"""

from typing import Literal, TypeAlias, TypedDict

from .new_match import NewRequest
from .practice import ChanceRequest, PracticeRequest, Progress, ProgressRequest
from .saving import Copy, DismissRequest, Matches, MatchRequest, ReconcileRequest
from .scene import Count, Mark


class MoveRequest(TypedDict):
    action: Literal["move"]
    serial: int
    move: str


class SceneRequest(TypedDict):
    action: Literal["next", "hint", "takeBack"]
    serial: int


class UndoRequest(TypedDict):
    action: Literal["undo"]
    serial: int
    skipsForced: bool  # to go back past draws and passes, which Quick play would make again


class CoachRequest(TypedDict):
    action: Literal["coach"]
    isOn: bool


class SeekRequest(TypedDict):
    action: Literal["seek"]
    step: int
    reveal: bool


class PlayOnRequest(TypedDict):
    action: Literal["playOn"]
    step: int


class SeatRequest(TypedDict):
    action: Literal["reviewSeat"]
    seat: int  # an index in the study's seats


class PlainRequest(TypedDict):
    action: Literal[
        "refresh",
        "wake",
        "copy",
        "retry",
        "odds",
        "help",
        "counts",
        "matches",
        "review",
        "assess",
        "record",
        "grade",
        "giveUp",
        "nextPosition",
        "back",
    ]


Request: TypeAlias = (
    MoveRequest
    | SceneRequest
    | UndoRequest
    | CoachRequest
    | NewRequest
    | MatchRequest
    | DismissRequest
    | ReconcileRequest
    | SeekRequest
    | PlayOnRequest
    | SeatRequest
    | ProgressRequest
    | PracticeRequest
    | ChanceRequest
    | PlainRequest
)


class Envelope(TypedDict):
    """A request with a random id. It is carried out once, however often the id arrives."""

    id: str
    request: Request


class Hint(TypedDict):
    mark: Mark
    words: str


class OddsRow(TypedDict):
    name: str
    missed: list[int]
    chances: list[float]
    tiles: dict[str, float]  # the chance that it holds each unseen tile


class Advice(TypedDict):
    decision: int
    isGood: bool
    words: str


class SceneOdds(TypedDict):
    serial: int
    rows: list[OddsRow]


class HelpSection(TypedDict):
    heading: str
    lines: list[str]


class Reply(TypedDict, total=False):
    error: str
    said: str
    hint: Hint
    advice: Advice
    odds: list[SceneOdds]
    help: list[HelpSection]
    counts: list[Count]
    matches: Matches
    progress: Progress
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
