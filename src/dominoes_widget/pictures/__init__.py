"""Where the line's tiles lie, and SVG pictures for cells."""
