"""The board as it stood before each move of a round."""

from ..game.board import Board
from ..game.view import View


def past_boards(view: View) -> list[Board]:
    """One for each event of the view's history, found by taking the tiles off again."""
    line, spinner, top, bottom = view.board
    boards = []
    for event in reversed(view.history):
        if event.end == "start":
            line = line[1:]
        elif event.end == "top":
            top = top[:-1]
        elif event.end == "bottom":
            bottom = bottom[:-1]
        elif event.tile:
            line = line[:-1]
        if event.tile == (spinner, spinner):
            spinner = None
        boards.append(Board(line, spinner, top, bottom))
    return boards[::-1]
