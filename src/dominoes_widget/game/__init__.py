"""The rules. Standard library only: nothing here knows of Jupyter, files or bots."""
