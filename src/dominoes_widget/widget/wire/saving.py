"""The types sent to and from the browser about saved matches: notices, Matches and its copy."""

from typing import Literal, TypedDict


class Notice(TypedDict):
    key: str
    text: str
    detail: str
    offer: str | None  # a match to resume
    action: Literal["retry", "dismiss"] | None


class MatchRequest(TypedDict):
    action: Literal["resume", "delete", "reviewSaved"]
    match: str


class DismissRequest(TypedDict):
    action: Literal["dismiss"]
    key: str


class ReconcileRequest(TypedDict):
    """What the browser has in storage, for Python to compare with the table's match."""

    action: Literal["reconcile"]
    copy: str | None
    former: str | None  # what is stored under `formerKey`


class MatchRow(TypedDict):
    match: str
    notebook: str  # empty for this notebook's own
    isElsewhere: bool  # it is another notebook's or file's, and is shown on request
    tableIn: str  # the notebook or file whose table has this match, if another table has it
    savedAt: float
    settings: str
    players: str
    score: str
    result: str
    isCurrent: bool
    isOver: bool
    canReview: bool


class Matches(TypedDict):
    rows: list[MatchRow]
    tally: list[str]


class Patch(TypedDict):
    kept: int  # characters of this part of the last copy
    added: str


class KeyMove(TypedDict):
    """A copy that goes to another key, since its notebook was renamed."""

    old: str
    new: str
    match: str  # its id, since the old key may be another notebook's by now


class Copy(TypedDict):
    """The save for localStorage: the parts of version `base`, or of nothing, patched."""

    key: str
    formerKey: str | None  # where an earlier release kept it, if that differs
    moves: list[KeyMove]
    base: int | None
    version: int
    parts: list[Patch]
