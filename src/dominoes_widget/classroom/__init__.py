"""For lessons: bots playing each other, tournaments, and feedback."""
