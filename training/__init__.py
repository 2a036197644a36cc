"""Trains the networks of `bots.expert` by self-play. Run it with `python -m training`."""
