"""What a level thinks of a view, as a pandas frame."""
