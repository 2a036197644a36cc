"""`Match`: the public, changeable form of a `Record`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from os import PathLike
from typing import TYPE_CHECKING, Any

from .drawing.svg import Picture
from .game.arguments import whole_number
from .game.deals import read_deals, read_seed
from .game.moves import DRAW, PASS, Event, MoveLike, read_move
from .game.position import Hands, Position
from .game.record import Record, Terms
from .game.rules import Rules, read_rules, read_target
from .game.seats import UNSAID, named
from .game.setup import read_board, read_hands, read_setup
from .game.state import PublicState
from .game.text.match_text import match_text, read_match_text
from .game.tiles import Tile, TileLike, Tiles, TilesLike
from .game.view import View
from .game.wording import quoted
from .saves.files import read_path
from .saves.format import Save
from .saves.library import write_match
from .saves.reader import load, read_save

if TYPE_CHECKING:
    import pandas as pd


def _from_position(name: str) -> Any:  # noqa: ANN401
    return property(attrgetter(f"_record.position.{name}"))


class Match(PublicState):
    """A match, played in rounds until a side reaches `target`.

    `variant` is a game's name, such as "draw", "block" or "all-fives", or a `Rules`.
    `deals` fixes the first rounds' shuffles, each as all 28 tiles; `seed` gives the later ones.
    `teams` and `spinner` turn on the house rules. `names` has a name, or None, for each seat.
    """

    rules = _from_position("rules")
    board = _from_position("board")
    scores = _from_position("scores")
    turn = _from_position("turn")
    legal_moves = _from_position("legal_moves")
    outcome = _from_position("outcome")
    hand_sizes = _from_position("hand_sizes")
    hands: Hands = _from_position("hands")
    boneyard: Tiles = _from_position("boneyard")

    def __init__(
        self,
        variant: str | Rules = "draw",
        players: int | None = None,
        target: int | None = None,
        seed: int | None = None,
        deals: Iterable[TilesLike] = (),
        *,
        teams: bool | None = None,
        spinner: bool | None = None,
        names: Iterable[str | None] | None = None,
    ) -> None:
        rules, seed = read_rules(variant, players, teams, spinner), read_seed(seed)
        terms = Terms(rules, read_target(target, rules), seed, read_deals(deals, seed))
        self._record = Record.begin(terms, named(UNSAID[rules.players], names))

    @staticmethod
    def setup(
        variant: str | Rules,
        hands: Iterable[TilesLike | int],
        line: TilesLike = "",
        turn: int = 0,
        *,
        scores: Iterable[int] | None = None,
        boneyard: TilesLike = "",
        target: int | None = None,
        seed: int | None = None,
        teams: bool | None = None,
        spinner: bool | TileLike | None = None,
        arms: Mapping[str, TilesLike] | None = None,
        names: Iterable[str | None] | None = None,
    ) -> Match:
        """Returns a match that begins from a position.

        Each of `hands` is a seat's tiles, or a number of tiles to deal by `seed`. The boneyard is
        the tiles of `boneyard`, in order, and then all that are unlisted. `spinner` may name the
        double that is the spinner, and `arms` gives the tiles on its "top" and "bottom".
        """
        given, seed = read_hands(hands), read_seed(seed)
        double = Tile(spinner) if isinstance(spinner, str | tuple | list) else None
        rules = read_rules(variant, len(given), teams, bool(double) or spinner)
        board = read_board(rules, line, arms, double)
        setup = read_setup(rules, given, board, turn, scores, boneyard, seed)
        terms = Terms(rules, read_target(target, rules), seed, setup=setup)
        return match_of(Record.begin(terms, named(UNSAID[rules.players], names)))

    @property
    def target(self) -> int:
        """The score that wins the match."""
        return self._record.terms.target

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name."""
        return tuple(self._record.names)

    @property
    def played_by(self) -> tuple[str | None, ...]:
        """Who plays each seat: "person", a level, a bot's name, or None if nobody has said."""
        return tuple(seat.played_by for seat in self._record.seats)

    @property
    def round_number(self) -> int:
        """The number of the round in play, from 1."""
        return self._record.current.number

    @property
    def position(self) -> Position:
        """The round as it stands, with every tile known, as a value that never changes."""
        position, seat = self._record.position, self._record.shown_seat
        return position if seat == position._viewer else replace(position, _viewer=seat)

    @property
    def winner(self) -> int | None:
        """The seat that has won the match, or None. Of partners, it is the lower seat."""
        return self._record.winner

    @property
    def history(self) -> tuple[Event, ...]:
        """Every move of the match so far, in order."""
        return self._record.history

    def view(self, seat: int) -> View:
        """Returns what that seat can know: its hand, and all that has been played in the open."""
        return self._record.view(seat)

    def play(self, move: MoveLike, end: str | None = None) -> None:
        """Makes a move for the seat on turn. A tile that fits several ends needs its end."""
        self._record = self._record.after(read_move(move, end))

    def draw(self) -> None:
        """Draws one tile from the boneyard for the seat on turn, which stays on turn."""
        self.play(DRAW)

    def pass_turn(self) -> None:
        """Passes for the seat on turn, which is legal only if it can neither play nor draw."""
        self.play(PASS)

    def next_round(self) -> None:
        """Deals the next round, once this one is over."""
        self._record = self._record.next_round()

    def undo(self) -> None:
        """Takes back one move, from the round before if this one has none."""
        self._record = self._record.undone()

    def copy(self) -> Match:
        """Returns a copy of the match. Moves made on it reach neither this one nor any table."""
        return match_of(self._record)

    def at(self, ply: int) -> Match:
        """Returns a copy of the match as it stood just before `history[ply]`."""
        record = self._record
        moves = len(record.history)
        ply = whole_number("ply", ply, -moves, moves)
        return match_of(record.before(ply + moves if ply < 0 else ply))

    def to_json(self) -> str:
        """Returns the match in the save format. It gives every hand away."""
        return Save(self._record, is_from_table=False).text

    @staticmethod
    def from_json(text: str | bytes) -> Match:
        """Reads a match from text in the save format. Raises `SaveError` if it cannot."""
        return match_of(read_save(text, "The text").record)

    def to_text(self) -> str:
        """Returns the match written down, to read and paste. It gives every hand away."""
        return match_text(self._record)

    @staticmethod
    def from_text(text: str) -> Match:
        """Reads a match that `to_text`, or a person, has written down."""
        return match_of(read_match_text(text))

    def save(self, path: str | PathLike[str]) -> None:
        """Writes the match to a file.

        If a table keeps another match in that file, that one is first archived, and can still be
        found under Matches.
        """
        write_match(read_path(path), Save(self._record, is_from_table=False))

    @staticmethod
    def load(path: str | PathLike[str]) -> Match:
        """Opens a file written by `save` or by the table. Raises `SaveError` if it is damaged."""
        return match_of(load(read_path(path)).record)

    def to_frame(self, reveal: bool = False) -> pd.DataFrame:
        """Returns a row for each move.

        Until a round ends, a tile drawn into a hidden hand is named only with `reveal`.
        """
        from .frames import moves_frame

        return moves_frame(self._record, self._record.shown_seat, reveal)

    def rounds_frame(self) -> pd.DataFrame:
        """Returns a row for each round: who opened it, how it ended, and the scores after it."""
        from .frames import rounds_frame

        return rounds_frame(self._record)

    def picture(self, reveal: bool = False) -> Picture:
        """Returns a picture with the person's hand face up, or with `reveal` every hand.

        In a match without people it shows seat 0's hand, and among several people none.
        """
        return self._record.picture(self._record.shown_seat, reveal)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return self._record.text(self._record.shown_seat)


def match_of(record: Record) -> Match:
    """Wraps a record in a new `Match`."""
    match = Match.__new__(Match)
    match._record = record
    return match


def record_of(match: object) -> Record:
    """Returns the record inside a caller's `Match`, or refuses anything that is no match."""
    if not isinstance(match, Match):
        raise ValueError(f"Pass a Match, such as game.match, not {quoted(match)}.")
    return match._record


def read_match(match: object) -> Match:
    """Returns the match that a user gave, as a `Match` or as the path of a save."""
    if isinstance(match, str | PathLike):
        return Match.load(match)
    if not isinstance(match, Match):
        raise ValueError(
            f"Pass a Match, such as game.match, or the path of a save, not {quoted(match)}."
        )
    return match
