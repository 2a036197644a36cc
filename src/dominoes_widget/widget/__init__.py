"""The table: the widgets `Dominoes`, `Replay` and `Exercise`, and all that only they use."""
