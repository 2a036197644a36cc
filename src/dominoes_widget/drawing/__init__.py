"""Layout and SVG from plain numbers. Nothing here knows the game."""
