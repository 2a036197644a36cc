"""The computer players. A bot is a function `bot(view)` or `bot(view, rng)` that returns a move."""

from .levels import easy, expert, greedy, hard, medium

__all__ = ["easy", "expert", "greedy", "hard", "medium"]
