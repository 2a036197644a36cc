"""A match, and what a level thinks of a view, as pandas frames."""
