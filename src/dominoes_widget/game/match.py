"""The game without a screen: a changeable face on a `Record`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

from .deals import read_deals, read_seed
from .line import Line
from .moves import DRAW, PASS, Move, MoveLike, read_move
from .position import Hands, Outcome, Position, Scores, Tiles
from .record import Record, Terms
from .setup import book_position
from .text import position_text
from .tiles import Halves, TilesLike
from .variants import read_players, read_target, read_variant
from .view import Event, View

if TYPE_CHECKING:
    import pandas as pd

    from ..pictures.svg import Picture

Change: TypeAlias = Callable[[Record], Record]


class Match:
    """A match of "draw", "block" or "all-fives", played in rounds until a seat reaches `target`.

    `deals` fixes the first rounds' shuffles, each as all 28 tiles; `seed` gives the later ones.
    """

    # A widget that shows this match sets this, to make each change itself and answer it.
    _host: Callable[[Change], None] | None = None

    def __init__(
        self,
        variant: str = "draw",
        players: int = 2,
        target: int | None = None,
        seed: int | None = None,
        deals: Iterable[TilesLike] = (),
    ) -> None:
        rules = read_variant(variant)
        seats, goal = read_players(players), read_target(target, rules)
        seed = read_seed(seed)
        self._record = Record.begin(Terms(rules.name, seats, goal, seed, read_deals(deals, seed)))

    @staticmethod
    def setup(
        variant: str,
        hands: Iterable[TilesLike | int],
        line: TilesLike = "",
        turn: int = 0,
        *,
        scores: Iterable[int] | None = None,
        boneyard: TilesLike = "",
        target: int | None = None,
        seed: int | None = None,
    ) -> Match:
        """A match that begins from a position. A hand may be just a size, dealt by `seed`.

        The boneyard is the tiles of `boneyard`, in order, and then all that are unlisted.
        """
        rules, seed = read_variant(variant), read_seed(seed)
        first = book_position(rules, hands, line, turn, scores, boneyard, seed)
        terms = Terms(rules.name, len(first.hands), read_target(target, rules), seed, setup=first)
        return match_of(Record.begin(terms))

    @property
    def variant(self) -> str:
        return self._record.terms.variant

    @property
    def players(self) -> int:
        return self._record.terms.players

    @property
    def target(self) -> int:
        return self._record.terms.target

    @property
    def round_number(self) -> int:
        return self._record.current.number

    @property
    def position(self) -> Position:
        return self._record.position

    @property
    def turn(self) -> int | None:
        return self.position.turn

    @property
    def hands(self) -> Hands:
        return self.position.hands

    @property
    def boneyard(self) -> Tiles:
        return self.position.boneyard

    @property
    def line(self) -> Line:
        return self.position.line

    @property
    def ends(self) -> Halves | None:
        return self.position.ends

    @property
    def count(self) -> int:
        return self.position.count

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        return self.position.legal_moves

    @property
    def scores(self) -> Scores:
        return self.position.scores

    @property
    def outcome(self) -> Outcome | None:
        return self.position.outcome

    @property
    def winner(self) -> int | None:
        return self._record.winner

    @property
    def history(self) -> tuple[Event, ...]:
        return self._record.history

    def view(self, seat: int) -> View:
        """What that seat can know."""
        return self._record.view(seat)

    def play(self, move: MoveLike, end: str | None = None) -> None:
        """Make a move for the seat on turn. A tile that fits both ends needs its end."""
        wish = read_move(move, end)
        self._change(lambda record: record.after(wish))

    def draw(self) -> None:
        self.play(DRAW)

    def pass_turn(self) -> None:
        self.play(PASS)

    def next_round(self) -> None:
        self._change(Record.next_round)

    def undo(self) -> None:
        """Take back one move, from the round before if this one has none."""
        self._change(Record.undone)

    def copy(self) -> Match:
        """The same match, free of any widget."""
        return match_of(self._record)

    def to_json(self) -> str:
        from ..saves.format import Save

        return Save(self._record).text

    @staticmethod
    def from_json(text: str | bytes) -> Match:
        from ..saves.reader import read_save

        return match_of(read_save(text, "The text").record)

    def save(self, path: str | PathLike[str]) -> None:
        from ..saves.files import read_path, write_atomically

        write_atomically(read_path(path), self.to_json().encode())

    @staticmethod
    def load(path: str | PathLike[str]) -> Match:
        """Open a file written by `save` or by the widget."""
        from ..saves.files import load, read_path

        return match_of(load(read_path(path)).record)

    def to_frame(self, reveal: bool = False) -> pd.DataFrame:
        """A row a move. What other seats than 0 drew in a round still on needs `reveal`."""
        from ..classroom.frames import moves_frame

        return moves_frame(self._record, reveal)

    def rounds_frame(self) -> pd.DataFrame:
        """A row a round."""
        from ..classroom.frames import rounds_frame

        return rounds_frame(self._record)

    def picture(self, reveal: bool = False) -> Picture:
        """The table as seat 0 sees it; with `reveal`, every hand face up."""
        from ..pictures.svg import record_picture

        return record_picture(self._record, reveal)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        text = position_text(self.position, f"{self._record.terms}, round {self.round_number}")
        return text if self.winner is None else f"{text} Seat {self.winner} wins the match."

    def __getstate__(self) -> dict[str, Record]:
        return {"_record": self._record}

    def _change(self, change: Change) -> None:
        if self._host:
            self._host(change)
        else:
            self._record = change(self._record)


def match_of(record: Record) -> Match:
    match = Match.__new__(Match)
    match._record = record
    return match
