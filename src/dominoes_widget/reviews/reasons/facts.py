"""Facts: what a player can see to differ between the positions after two moves.

Each function yields the facts that hold, the most telling first.
"""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from ...game.tiles import Tile
from ...game.wording import counted
from . import kinds
from .kinds import KINDS, AfterMove, suit_size
from .phrases import NUMBERS, SUITS, an_opponent, missed_on


class Fact(NamedTuple):
    """A kind of mistake, and what it says of the move played and of the better one."""

    kind: str
    fault: str
    merit: str


Facts: TypeAlias = Iterator[Fact]


def of_own_hand(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the ways in which the move played leaves the mover's own hand harder to play."""
    few, more = (f"{counted(len(m.kept_that_fit), 'tile')} for the ends" for m in (played, best))
    if KINDS[kinds.NOTHING_TO_PLAY](played, best):
        yield Fact(kinds.NOTHING_TO_PLAY, "leaves you no tile for the ends", f"leaves you {more}")
    yield from of_suits(played, best)
    if KINDS[kinds.FEWER_TO_PLAY](played, best):
        yield Fact(kinds.FEWER_TO_PLAY, f"leaves you only {few}", f"leaves you {more}")
    for number in _in_question(kinds.USED_UP_NUMBER, played, best):
        if suit_size(played.view.unseen, number):  # else it cannot come up again
            name = NUMBERS[number]
            yield Fact(kinds.USED_UP_NUMBER, f"uses up your last {name}", f"keeps a {name} in hand")


def of_suits(played: AfterMove, best: AfterMove) -> Facts:
    """Yields each number that the mover controls after the better move, and not the one played."""
    for number in _in_question(kinds.GAVE_UP_SUIT, played, best):
        own, unseen = suit_size(best.kept, number), suit_size(best.view.unseen, number)
        held = f"{own} of the last {own + unseen}" if unseen else "all that are left"
        merit = f"leaves {SUITS[number]} open while you hold {held}"
        yield Fact(kinds.GAVE_UP_SUIT, f"gives up control of the {SUITS[number]}", merit)


def of_partner(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the ways in which the move played hinders the partner."""
    view = played.view
    for number in _in_question(kinds.LEFT_PARTNERS_GAP, played, best):
        fault = f"leaves a {NUMBERS[number]}, which your partner has {missed_on(view)}"
        yield Fact(kinds.LEFT_PARTNERS_GAP, fault, f"spares your partner the {NUMBERS[number]}")
    for number in _in_question(kinds.KILLED_PARTNERS, played, best):
        suit = f"your partner's {SUITS[number]}"
        if number in view.board.open_numbers:
            yield Fact(kinds.KILLED_PARTNERS, f"kills {suit}", f"keeps {suit} open")
        else:
            yield Fact(kinds.KILLED_PARTNERS, f"does not open {suit}", f"opens {suit}")


def of_opponents(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the ways in which the move played makes it easier for an opponent to play."""
    view = played.view
    for number in _in_question(kinds.COVERED_THEIR_GAP, played, best):
        gap = f"the {NUMBERS[number]} that {an_opponent(view)} has {missed_on(view)}"
        yield Fact(kinds.COVERED_THEIR_GAP, f"covers {gap}", f"leaves {gap}")
    yield from of_suits(played, best)
    for number in _in_question(kinds.LEFT_THEIR_NUMBER, played, best):
        suit = f"{an_opponent(view)}'s {SUITS[number]}"
        if number in view.board.open_numbers:
            yield Fact(kinds.LEFT_THEIR_NUMBER, f"leaves {suit} open", f"kills {suit}")
        else:
            yield Fact(kinds.LEFT_THEIR_NUMBER, f"opens {suit}", f"shuts out {suit}")


def of_closing(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the fact that fewer tiles fit after the move played, if that is so."""
    if KINDS[kinds.TIGHTENED](played, best):
        yield Fact(kinds.TIGHTENED, "closes the game down", "leaves the game more open")


def of_opening_up(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the fact that more tiles fit after the move played, if that is so."""
    if KINDS[kinds.LOOSENED](played, best):
        yield Fact(kinds.LOOSENED, "opens the game up", "tightens the game")


def of_weight(played: AfterMove, best: AfterMove) -> Facts:
    """Yields the fact that the move played keeps a heavier tile, where pips matter."""
    if KINDS[kinds.KEPT_HEAVY](played, best) and kinds.pips_matter(played.view.rules):
        merit = f"sheds {best.tile.pips - played.tile.pips} more pips"
        yield Fact(kinds.KEPT_HEAVY, "keeps a heavier tile", merit)


def of_own_doubles(played: AfterMove, best: AfterMove) -> Iterator[tuple[Tile, Fact]]:
    """Yields each of the mover's doubles that the move played keeps or puts at risk."""
    for double in _in_question(kinds.KEPT_DOUBLE, played, best):
        merit = (
            "sheds a double while it can" if best.tile == double else f"looks after your {double}"
        )
        fault = (
            f"holds on to the {double}" if best.tile == double else f"puts your {double} at risk"
        )
        yield double, Fact(kinds.KEPT_DOUBLE, fault, merit)


def of_unseen_doubles(played: AfterMove, best: AfterMove) -> Iterator[tuple[Tile, Fact]]:
    """Yields each unseen double that fits after the move played, and not the better one."""
    for double in _in_question(kinds.LET_DOUBLE_IN, played, best):
        name = f"the double {NUMBERS[double[0]]}"  # only a tile that the player has seen is "5-5"
        yield double, Fact(kinds.LET_DOUBLE_IN, f"lets {name} in", f"shuts {name} out")


def _in_question(kind: str, played: AfterMove, best: AfterMove) -> list[Any]:
    """Returns the numbers or tiles for which a kind's test holds, the highest first."""
    return sorted(KINDS[kind](played, best) or (), reverse=True)
