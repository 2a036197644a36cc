"""The words that reasons share. A reason speaks to the mover, and names no seat."""

from typing import NamedTuple

from ...bots.network.estimates import LEAST_CHANCE
from ...game.view import View
from ...game.wording import percent

NUMBERS = "blank", "one", "two", "three", "four", "five", "six"
SUITS = "blanks", "ones", "twos", "threes", "fours", "fives", "sixes"


class Words(NamedTuple):
    """What is said of a move after its name, in a long and a short form.

    `briefly` is for when the other move has just been described in `full`.
    """

    full: str
    briefly: str

    @staticmethod
    def plain(text: str) -> "Words":
        return Words(text, text)

    def after(self, prefix: str) -> "Words":
        return Words(prefix + self.full, prefix + self.briefly)


def sampled_percent(share: float) -> str:
    """Returns a percentage that is never 0% or 100%, since a sample proves nothing."""
    return percent(min(max(share, LEAST_CHANCE), 1 - LEAST_CHANCE))


def stuck_verb(view: View) -> str:
    """Returns what a seat with no tile that fits has to do."""
    return "draw" if view.rules.draws and view.boneyard_size else "pass"


def missed_on(view: View) -> str:
    """Returns how a seat shows that it lacks a number: it has "drawn on" or "passed on" it."""
    return "drawn on" if view.rules.draws else "passed on"


def next_player(view: View) -> str:
    return "your opponent" if view.players == 2 else "the next player"


def an_opponent(view: View) -> str:
    return "your opponent" if view.players == 2 else "an opponent"
