"""Judging moves: Hint, the coach and the review. These names are what the table uses."""

from .assessment import Assessment, Decision
from .hints import hint
from .judge import GOOD, JUDGE
from .reasons import percent
from .walk import assess, coached, compare, explain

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
]
