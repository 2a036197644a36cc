"""`Rules` answers every question of rule for one game, with its seats and options."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Literal, NamedTuple, TypeAlias

from .arguments import flag, whole_number
from .board import Board, extended
from .moves import Move
from .options import GAMES, OPTIONS, Amount, Game, Words
from .tiles import TILES
from .unlisted import HasUnlisted
from .wording import listed, quoted

Scores: TypeAlias = tuple[int, ...]

MAX_TARGET = 10_000
TARGET_IN_PIPS, TARGET_IN_ROUNDS = 100, 6  # either makes a match of about ten rounds
PARTNERS = ((0, 2), (1, 3))
# Of the tiles dealt, the one that comes first here must open a first round.
OPENING_ORDER = tuple(sorted(TILES, key=lambda t: (t.is_double, t.pips, t[0]), reverse=True))
_NO_LETTER = re.compile(r"[\W_]")


@dataclass(frozen=True)
class Outcome:
    """How a round ended. `points` is the winner's bonus."""

    reason: Literal["out", "blocked", "target"]
    winner: int | None
    points: int


class Uncounted(Outcome):
    """The outcome of a written round whose bonus depends on unseen hands. `points` is 0."""


class Scoring(NamedTuple):
    """What a move earns: `points` at once, and `capicua` as part of the round's bonus.

    `is_past` marks a move that would pass the target of an exact finish. It earns nothing, not even
    a last tile's bonus.
    """

    points: int = 0
    capicua: int = 0
    is_past: bool = False


NOTHING = Scoring()


@dataclass(frozen=True, init=False, repr=False)
class Rules(HasUnlisted):
    """A game, a number of seats, the house rules and the options, as one value.

    What is left as None takes the game's default, and reads back filled in. In a cell it shows its
    rules in words.
    """

    variant: str
    players: int
    teams: bool
    spinner: bool
    hand_size: int
    lead: str
    block: str
    round_score: str
    capicua: int
    finish: str

    def __init__(
        self,
        variant: str = "draw",
        players: int | None = None,
        *,
        teams: bool | None = None,
        spinner: bool | None = False,
        hand_size: int | None = None,
        lead: str | None = None,
        block: str | None = None,
        round_score: str | None = None,
        capicua: int | None = 0,
        finish: str | None = None,
    ) -> None:
        if isinstance(variant, Rules):
            raise ValueError(f"Give the game's name, {variant.variant!r}, with all of its options.")
        given, name = dict(locals()), read_variant(variant)
        seats = GAMES[name].players if players is None else whole_number("players", players, 2, 4)
        values = {"variant": name, "players": seats}
        for key, own in _defaults(name, seats).items():
            values[key] = own if given[key] is None else _read_option(key, given[key], seats)
        for key, value in values.items():
            object.__setattr__(self, key, value)
        if self.teams and seats != 4:
            raise ValueError(f"teams=True needs four players, two on each side, not {seats}.")
        if self.is_exact and self.pips_score:
            raise ValueError(
                f"An exact finish needs one point a round, not {self._words('round_score').answer}"
                ". Choose round_score 'one', or finish 'at-once' or 'round-end'."
            )

    @cached_property
    def game(self) -> Game:
        return GAMES[self.variant]

    @property
    def title(self) -> str:
        return self.game.title

    @property
    def default_target(self) -> int:
        """The game's own target, unless these rules change the scale of all its scores."""
        if self.counts_ends or "round_score" not in self.changes:
            return self.game.default_target
        return TARGET_IN_PIPS if self.pips_score else TARGET_IN_ROUNDS

    @property
    def changes(self) -> dict[str, Any]:
        """The house rules and options that differ from this game's defaults for as many players."""
        own = _defaults(self.variant, self.players)
        return {key: getattr(self, key) for key in own if getattr(self, key) != own[key]}

    # Seats

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats that score together."""
        return PARTNERS if self.teams else tuple((seat,) for seat in range(self.players))

    def side_of(self, seat: int) -> tuple[int, ...]:
        return self.sides[seat % len(self.sides)]

    def opponents_of(self, seat: int) -> tuple[int, ...]:
        return tuple(other for other in range(self.players) if other not in self.side_of(seat))

    def next_opener(self, opener: int, winner: int | None) -> int | None:
        """Returns who opens the next round with any tile, or None if the highest tile must."""
        return {"winner": winner, "rotates": (opener + 1) % self.players}.get(self.lead)

    # A move

    @cached_property
    def draws(self) -> bool:
        return self.game.draws

    @cached_property
    def counts_ends(self) -> bool:
        """Whether a tile can score as it is laid."""
        return bool(self.game.counting.each)

    @cached_property
    def laying(self) -> object:
        """A cache key that is equal for all rules that lay tiles and count the ends alike."""
        return self.spinner, *self.game.counting.each.items()

    def lay(self, board: Board, move: Move) -> Board:
        """Returns the board after a move that fits it."""
        return extended(board, move.tile, move.end, self.spinner) if move.tile else board

    def points(self, count: int) -> int:
        """Returns what this count on the ends scores."""
        return self._by_count[count]

    @cached_property
    def _by_count(self) -> list[int]:
        each = self.game.counting.each.items()
        return [
            sum(count // n * worth for n, worth in each if count % n == 0) for count in range(49)
        ]

    def move_points(self, board: Board, move: Move) -> int:
        """Returns what the count after a move scores, leaving the target out of account."""
        return self.points(self.lay(board, move).total) if self.counts_ends and move.tile else 0

    def is_capicua(self, board: Board, move: Move) -> bool:
        """Whether the move would be a capicúa as a last tile."""
        tile = move.tile
        return tile is not None and not tile.is_double and set(tile) <= set(board.open_numbers)

    def scoring(self, board: Board, move: Move, need: int, is_last: bool) -> Scoring:
        """Returns what a move earns a side that is `need` points short of the target."""
        goes_out = is_last and move.tile is not None
        is_capicua = goes_out and self.is_capicua(board, move)
        return self.earned(self.move_points(board, move), goes_out, is_capicua, need)

    def earned(self, points: int, goes_out: bool, is_capicua: bool, need: int) -> Scoring:
        """Returns what a move earns, as `scoring` does, given the `points` of its count."""
        capicua = self.capicua if goes_out and is_capicua else 0
        if self.is_exact and points + capicua + goes_out * self.bonus(0) > need:
            return Scoring(is_past=True)
        return Scoring(points, capicua) if points or capicua else NOTHING

    def are_alike(self, board: Board, move: Move, other: Move) -> bool:
        """Whether two moves differ only in which of two like ends takes the tile."""
        one, two = self.lay(board, move), self.lay(board, other)
        return (
            move.tile == other.tile
            and sorted(one.open_numbers) == sorted(two.open_numbers)
            and (not self.counts_ends or sorted(one.count_terms) == sorted(two.count_terms))
        )

    def credited(self, scores: Scores, seat: int, points: int) -> Scores:
        """Returns the scores with points added for a seat, and for its partner."""
        after = [*scores]
        for each in self.side_of(seat):
            after[each] += points
        return tuple(after)

    # The end of a round

    @cached_property
    def pips_score(self) -> bool:
        """Whether a round's winner scores pips, and not one point."""
        return self.round_score != "one"

    def counted_seats(self, winner: int) -> tuple[int, ...]:
        """Returns the seats whose pips make up the winner's bonus."""
        by_score = {"opponents": self.opponents_of(winner), "all-hands": range(self.players)}
        return tuple(by_score.get(self.round_score, ()))

    def bonus(self, pips: int) -> int:
        """Returns what a winner scores for this many pips in the counted hands, without capicúa."""
        step = self.game.rounds_to
        return (pips + step // 2) // step * step if self.pips_score else 1

    @cached_property
    def block_rivals(self) -> tuple[tuple[int, ...], ...]:
        """The groups of seats whose pips are compared when a round is blocked."""
        singly = tuple((seat,) for seat in range(self.players))
        return {"lightest-side": self.sides, "lightest-hand": singly}.get(self.block, ())

    def outcome(self, pips: Sequence[int], out: int | None, last: Scoring = NOTHING) -> Outcome:
        """Returns how a round ends with these pips in each hand.

        `out` is the seat that laid its last tile, which earned `last`, or None if it is blocked.
        """
        winner = self._block_winner(pips) if out is None else out
        if winner is None:
            return Outcome("blocked", None, 0)
        bonus = self.bonus(sum(map(pips.__getitem__, self.counted_seats(winner)))) + last.capicua
        return Outcome("blocked" if out is None else "out", winner, 0 if last.is_past else bonus)

    def _block_winner(self, pips: Sequence[int]) -> int | None:
        held = {group: sum(map(pips.__getitem__, group)) for group in self.block_rivals}
        lightest = [seat for group in held if held[group] == min(held.values()) for seat in group]
        is_one_side = len({self.side_of(seat) for seat in lightest}) == 1
        return min(lightest, key=pips.__getitem__) if is_one_side else None

    # The end of the match

    @cached_property
    def stops_at_target(self) -> bool:
        """Whether reaching the target ends a round there and then."""
        return self.finish != "round-end"

    @cached_property
    def is_exact(self) -> bool:
        """Whether a move that would pass the target scores nothing."""
        return self.finish == "exactly"

    def match_winner(self, scores: Scores, target: int) -> int | None:
        """Returns the winning side's lowest seat if a round ends with these scores, or None."""
        by_side = scores[: len(self.sides)]
        best = max(by_side)
        return by_side.index(best) if best >= target and by_side.count(best) == 1 else None

    def refuse_if_reached(self, scores: Scores, target: int) -> None:
        """Refuses scores that a round cannot begin with, since they would have ended the match."""
        if self.stops_at_target and max(scores) >= target:
            raise ValueError(
                f"A score of {max(scores)} has reached the target of {target}, which ends this "
                "match at once. Give lower scores, or a higher target."
            )

    # In a player's words

    @property
    def house_rules(self) -> str:
        """The end of a heading, such as " with partners and a spinner", or no text."""
        names = ["partners"] * self.teams + ["a spinner"] * self.spinner
        names += [self._words(key).phrase for key in self.changes if key in OPTIONS]
        return f" with {listed(names, 'and')}" if names else ""

    def heading(self, target: int) -> str:
        """Returns a match's title, such as "Draw to 100 for 2 players with a spinner"."""
        return f"{self.title} to {target} for {self.players} players{self.house_rules}"

    def sentences(self, target: int) -> list[str]:
        """Returns the rules of a match to this target, in the order in which they come up."""
        said = {key: self._words(key, target).sentence for key in OPTIONS if getattr(self, key)}
        stuck = "draw until one does, and pass once the boneyard is empty" if self.draws else "pass"
        count = "After your tile, add up the open ends, where a double counts both its halves."
        sentences = [
            self.teams and "Players who sit opposite are partners, and share one score.",
            said.pop("hand_size"),
            "The highest double opens the match, or else the heaviest tile.",
            said.pop("lead"),
            f"Lay a tile on an end with its number. If none fits, {stuck}.",
            self.spinner
            and "The first double is the spinner. Once the line runs on from both its sides, "
            "its top and bottom take tiles too.",
            self.counts_ends and f"{count} {self.game.counting.sentence}",
            "The first to lay their last tile wins the round.",
            f"If nobody can play, the round is blocked. {said.pop('block')}",
            *said.values(),
        ]
        return [sentence for sentence in sentences if sentence]

    def _words(self, key: str, target: int | None = None) -> Words:
        """Returns the words for an option's value, with their blanks filled in."""
        option, value, step = OPTIONS[key], getattr(self, key), self.game.rounds_to
        words = option.words if isinstance(option, Amount) else option.values[value]
        rounded = f", rounded to the nearest {step}" if step > 1 else ""
        side = "side" if self.teams else "player"
        return Words(
            *(w.format(value=value, target=target, side=side, rounded=rounded) for w in words)
        )

    def __repr__(self) -> str:
        lines = (f"- {sentence}" for sentence in self.sentences(self.default_target))
        return "\n".join([self.heading(self.default_target), *lines])

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        """The hash, which is cached because rules are the key of many caches."""
        return hash(tuple(getattr(self, field.name) for field in fields(self)))

    def __reduce__(self) -> tuple[object, ...]:
        return partial(Rules, **self.changes), (self.variant, self.players)


Rules._unlisted = frozenset(name for name in vars(Rules) if name[0] != "_") - {"default_target"}


@cache
def _defaults(variant: str, players: int) -> Mapping[str, Any]:
    """Returns every house rule and option, as this game has it for this many players."""
    game = GAMES[variant]
    usual = {
        key: 0 if isinstance(o, Amount) else next(iter(o.values)) for key, o in OPTIONS.items()
    }
    return {
        "teams": game.has_partners and players == 4,
        "spinner": False,
        **usual,
        "hand_size": 7 if players == 2 else game.hand_for_more,
        **game.own,
    }


def _read_option(key: str, value: object, players: int) -> object:
    if (option := OPTIONS.get(key)) is None:
        return flag(key, value)
    if isinstance(option, Amount):
        return whole_number(key, value, *option.limits(players))
    if found := _spelled(value, option.values):
        return found
    raise ValueError(f"{key} must be {listed(map(repr, option.values))}, not {quoted(value)}.")


def _spelled(value: object, names: Iterable[str]) -> str | None:
    """Returns the name that the value spells, in any case and with any spaces or marks."""
    letters = (
        _NO_LETTER.sub("", value.lower().replace("&", "and")) if isinstance(value, str) else None
    )
    return next((name for name in names if name.replace("-", "") == letters), None)


def read_variant(value: object) -> str:
    """Returns the name in `GAMES` that a caller means, or raises an error that lists them."""
    if found := _spelled(value, GAMES):
        return found
    raise ValueError(f"{quoted(value)} is not a variant. Choose {listed(map(repr, GAMES))}.")


def read_rules(
    variant: object, players: object = None, teams: object = None, spinner: object = None
) -> Rules:
    """Returns the rules that a public call means by a name or `Rules`, and the other arguments."""
    beside = {"players": players, "teams": teams, "spinner": spinner}
    given = {
        key: whole_number(key, value, 2, 4) if key == "players" else flag(key, value)
        for key, value in beside.items()
        if value is not None
    }
    if not isinstance(variant, Rules):
        return _plain_rules(read_variant(variant), **given)
    for key, value in given.items():
        if value != getattr(variant, key):
            raise ValueError(
                f"These Rules have {key}={getattr(variant, key)}, so it cannot be {value}. "
                "Change it in Rules(...), and leave it out here."
            )
    return variant


_plain_rules = lru_cache(maxsize=None)(Rules)


def read_changes(variant: object, players: object, changes: Mapping[str, object]) -> Rules:
    """Rebuilds rules from their `changes`. An unknown key is refused: it may be a later option."""
    known = ["teams", "spinner", *OPTIONS]
    for key, value in changes.items():
        if key not in known:
            raise ValueError(f"{quoted(key)} is not a rule. The rules are {listed(known, 'and')}.")
        if value is None:
            raise ValueError(f"The rule {key} has no value.")
    return Rules(variant, whole_number("players", players, 2, 4), **changes)  # type: ignore[arg-type]


def read_target(value: object, rules: Rules) -> int:
    """Checks a caller's target. None means the usual one for these rules."""
    return rules.default_target if value is None else whole_number("target", value, 1, MAX_TARGET)
