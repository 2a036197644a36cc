"""Judging moves: Hint, the coach and the review."""
