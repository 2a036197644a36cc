"""A snapshot: everything that a table shows. Python sends a new one after each change."""

from typing import Literal, TypedDict

from .new_match import Settings
from .practice import Question
from .saving import Notice
from .scene import Mark, Scene


class Uncovered(TypedDict):
    """The last scene with the hand of the person on turn. A new `turn` covers it again."""

    turn: str
    name: str
    scene: Scene


class Live(TypedDict):
    """The parts of a snapshot that only a match in play has.

    With no `file` and no `whyUnsaved`, the file does not yet hold the latest move.
    """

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
    """The parts of a snapshot that only a review or a replay has.

    A review's `progress` is below 1 until it is worked out.
    """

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
    """All that a table shows. `scenes` run from the person's last change to now."""

    sent: int  # counts the snapshots, so that the trait changes even if nothing else has
    screen: int  # differs for each screen that is opened
    scenes: list[Scene]
    uncovered: Uncovered | None
    beforeResult: Scene | None  # shown for a move that ends a round, until the coach lets it stand
    isSettled: bool  # False while Python is still saving or thinking
    isBehind: bool  # Python is leaving changes out until it is asked to refresh
    isAsleep: bool  # newer tables show this match, so this one is not kept up to date
    isSaved: bool
    log: list[str]
    earlierGains: list[list[int]]
    notices: list[Notice]
    back: str | None  # the screen that this one was opened from
    live: Live | None
    study: Study | None
