"""What can be said about a match: frames, hints and the review."""
