"""A snapshot: everything that a table shows. Python sends a new one after each change."""

from typing import Literal, TypedDict

from .new_match import Settings
from .practice import Question
from .saving import Notice
from .scene import Mark, Scene


class Uncovered(TypedDict):
    """The last scene as the person on turn sees it. `turn` changes when it must be covered."""

    turn: str
    name: str
    scene: Scene


class Live(TypedDict):
    """What only a match in play has. With no `file` and no `whyUnsaved`, the file is behind."""

    settings: Settings | None  # None at a question, where no match can be dealt
    canUndo: bool
    canReview: bool
    isInProgress: bool
    file: str | None
    whyUnsaved: str | None
    isWhatIf: bool
    question: Question | None
    isCoached: bool
    decision: int | None  # the serial of the scene after the last move that the coach can grade


class Graded(TypedDict):
    step: int
    grade: str


class Study(TypedDict):
    """A review or a replay. A review has `progress` below 1 until it is worked out."""

    kind: Literal["Review", "Replay"]
    step: int
    lastStep: int
    reveal: bool | None  # None if the other hands are not known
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
    seats: list[str]  # whose play can be reviewed, if there is a choice
    seat: int  # an index in those


class Snapshot(TypedDict):
    """`scenes` run from the person's last change to now. `screen` changes with what is shown."""

    sent: int
    screen: int
    scenes: list[Scene]
    uncovered: Uncovered | None
    beforeResult: Scene | None  # shown for a move that ends a round, until the coach lets it stand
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
