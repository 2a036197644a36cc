"""Judging moves: Hint, the coach and the review. These names are what the table uses."""

from ..game.wording import percent
from .assessment import Assessment, Decision
from .comments import coached, compare, explain
from .hints import hint
from .judge import GOOD, JUDGE
from .summaries import summary
from .walk import assess

__all__ = [
    "GOOD",
    "JUDGE",
    "Assessment",
    "Decision",
    "assess",
    "coached",
    "compare",
    "explain",
    "hint",
    "percent",
    "summary",
]
