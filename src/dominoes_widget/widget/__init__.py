"""The table in a notebook: the game's host, what goes over the wire, and the traits."""
