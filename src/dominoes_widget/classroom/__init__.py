"""For lessons: frames, replays and tournaments."""
