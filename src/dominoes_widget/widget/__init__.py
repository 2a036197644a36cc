"""The table in a notebook: a live game, a review or a replay, and what goes to the browser."""
