"""What one seat can know."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from .line import Line, count_of, ends_of, extended
from .moves import Action, End, Move, MoveLike
from .position import Outcome, Scores, Tiles
from .refusals import legal_move
from .text import view_text
from .tiles import TILE_OF, TILES, Halves, Tile
from .variants import VARIANTS

if TYPE_CHECKING:
    from ..pictures.svg import Picture


@dataclass(frozen=True)
class Event:
    """A move as the whole table saw it. `ends` are those it faced; `points` leave out a bonus."""

    round: int
    seat: int
    move: Move
    ends: Halves | None
    points: int

    @property
    def action(self) -> Action:
        return self.move.action

    @property
    def tile(self) -> Tile | None:
        return self.move.tile

    @property
    def end(self) -> End | None:
        return self.move.end

    def __str__(self) -> str:
        return str(self.move)


@dataclass(frozen=True, repr=False)
class View:
    """A seat's own hand and all that is public. Get one from `match.view(seat)`."""

    variant: str
    target: int
    round_number: int
    seat: int
    hand: Tiles
    line: Line
    scores: Scores
    turn: int | None
    legal_moves: tuple[Move, ...]
    hand_sizes: tuple[int, ...]
    boneyard_size: int
    history: tuple[Event, ...]
    forced_opening: bool
    outcome: Outcome | None

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def ends(self) -> Halves | None:
        return ends_of(self.line)

    @property
    def count(self) -> int:
        return count_of(self.line)

    @property
    def unseen(self) -> Tiles:
        """The tiles that are in other hands or in the boneyard."""
        seen = {*self.hand, *(TILE_OF[halves] for halves in self.line)}
        return tuple(tile for tile in TILES if tile not in seen)

    def points(self, move: MoveLike) -> int:
        """What a legal move scores at once, leaving out a round's bonus."""
        legal = legal_move(self, self.hand, move)
        if legal.tile is None:
            return 0
        return VARIANTS[self.variant].points(count_of(extended(self.line, legal.tile, legal.end)))

    def ends_after(self, move: MoveLike) -> Halves | None:
        """The open ends that a legal move leaves."""
        legal = legal_move(self, self.hand, move)
        return ends_of(extended(self.line, legal.tile, legal.end) if legal.tile else self.line)

    def picture(self) -> Picture:
        from ..pictures.svg import view_picture

        return view_picture(self)

    def _repr_svg_(self) -> str:
        return str(self.picture())

    def __repr__(self) -> str:
        return view_text(self, f"{VARIANTS[self.variant].title}, as seat {self.seat} sees it")
