"""Policies that choose a move in every round of a batch at once."""
