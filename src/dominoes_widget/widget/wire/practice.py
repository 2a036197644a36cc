"""The types sent to and from the browser about progress, practice and exercises."""

from typing import Literal, TypedDict


class Question(TypedDict):
    """A position that asks for a move or a chance. Its words are among the table's notices."""

    title: Literal["Practice", "Exercise"]
    isTried: bool  # a move is on show
    canGiveUp: bool
    asksForChance: bool


class ChanceRequest(TypedDict):
    action: Literal["answerChance"]
    typed: str


class ProgressRequest(TypedDict):
    """Has Python review matches briefly and say how far it has got. It waits to be asked again."""

    action: Literal["progress"]
    person: int  # an index in the people at the table
    isFirst: bool  # to list the folder's matches anew


class PracticeRequest(TypedDict):
    action: Literal["practice"]
    kind: int | None  # an index in the report's kinds, to practise that kind first


class Report(TypedDict):
    heading: str
    sentences: list[str]
    chart: str | None  # as SVG
    chartLabel: str
    kinds: list[str]
    caveats: list[str]


class Progress(TypedDict):
    reviewed: int
    matches: int
    report: Report | None  # once all are reviewed
