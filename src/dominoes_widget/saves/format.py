"""What a save holds and how it is written. docs/save-format.md describes it."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ..game.deals import shuffled
from ..game.record import Record, Terms
from ..game.setup import Setup
from ..game.tiles import written

FORMAT = "dominoes-widget"
VERSION = 5
MAX_BYTES = 5_000_000
MAX_NESTING = 16
MAX_WRITERS = 64
MAX_TEXT = 80


class SaveError(ValueError):
    """A save cannot be read. The message names the file, the place and the cause."""


class NotOursError(SaveError):
    """The file is not a damaged save, but another program's or a later release's. Leave it be."""


class FirstTry(NamedTuple):
    """A move that a person made unaided and then took back.

    It is the last of `moves`, which branch off from the match just before `history[ply]`.
    """

    ply: int
    moves: tuple[str, ...]


@dataclass(frozen=True)
class Save:
    """A match, and what a table stores with it. docs/save-format.md explains each field.

    `first_tries` is None where nobody can tell which moves were taken back, as in a match that
    was begun away from a table.
    """

    record: Record
    edits: Mapping[str, int] = field(default_factory=dict)
    saved_at: float = 0.0
    adjusted_at: float = 0
    asked: tuple[str, ...] = ()
    asked_names: tuple[str, ...] = ()
    is_coached: bool = False
    dismissed: tuple[str, ...] = ()
    is_mixed: bool = False
    helped: frozenset[int] = frozenset()
    helped_next: int = 0
    first_tries: tuple[FirstTry, ...] | None = None
    is_ordered_by_moves: bool = False  # see `upgrade.is_ordered_by_moves`
    is_from_table: bool = True  # False for what `match.save` writes

    @property
    def id(self) -> str:
        """A hash that is the same in every state of a match, and in every version of the format."""
        return _match_id(self.record.terms)

    @property
    def is_played(self) -> bool:
        """Whether the match is worth keeping: it is over, or a person has moved in it.

        In a match without people, any move counts.
        """
        record = self.record
        movers = record.people or range(record.rules.players)
        return record.winner is not None or any(map(record.has_moved, movers))

    def with_settings_of(self, other: Save) -> Save:
        """Returns this match with the other save's coach, and what its cell last asked for.

        Those belong to a table, so they stay when its match is replaced.
        """
        return replace(
            self, asked=other.asked, asked_names=other.asked_names, is_coached=other.is_coached
        )

    @cached_property
    def text(self) -> str:
        """The save as JSON, which the file and the browser both hold."""
        record, terms, rules = self.record, self.record.terms, self.record.rules
        shuffles = range(len(terms.deals) + 1, record.current.number + 1)
        data = {
            "format": FORMAT,
            "version": VERSION,
            "names": [seat.name for seat in record.seats],
            "played_by": [seat.player for seat in record.seats],
            **({"taken_over": record.taken_over} if record.taken_over else {}),
            "rules": {"variant": rules.variant, "players": rules.players, **rules.changes},
            **_terms_data(terms),
        }
        data["deals"] += [_seeded_deal(terms.seed, number) for number in shuffles]
        data["rounds"] = [round_.notation for round_ in record.rounds]
        if self.is_from_table:
            tries = self.first_tries
            data["table"] = {
                "edits": self.edits,
                "saved_at": self.saved_at,
                "adjusted_at": self.adjusted_at,
                "asked": self.asked,
                "asked_names": self.asked_names,
                "coach": self.is_coached,
                "dismissed": self.dismissed,
                "mixed": self.is_mixed,
                "helped": sorted(self.helped),
                "helped_next": self.helped_next,
                "first_tries": tries and [" ".join((str(ply), *moves)) for ply, moves in tries],
                "id": self.id,
                "played": self.is_played,
                "scores": record.position.scores,
                "round_over": record.position.outcome is not None,
            }
            data["check"] = checksum(data)
        text = json.dumps(data, indent=1) + "\n"
        if len(text) > MAX_BYTES:
            raise SaveError(
                f"The match cannot be saved: its {len(data['deals']):,} deals make it larger "
                f"than the limit of {MAX_BYTES:,} bytes."
            )
        return text


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def checksum(data: Mapping[str, Any]) -> str:
    """Returns the hash that a save stores as `check`, of all its other keys."""
    return digest(json.dumps({**data, "check": None}, sort_keys=True).encode())


@lru_cache(maxsize=64)
def _match_id(terms: Terms) -> str:
    """Hashes the terms. An option enters only if it is set, so a new option changes no old id."""
    always = {key: getattr(terms.rules, key) for key in ("variant", "players", "teams", "spinner")}
    options = dict(sorted(terms.rules.changes.items()))
    return digest(json.dumps(always | options | _terms_data(terms)).encode())


@lru_cache(maxsize=2**12)
def _seeded_deal(seed: int, round_number: int) -> str:
    return written(shuffled(seed, round_number))


def _terms_data(terms: Terms) -> dict[str, Any]:
    """Returns the terms as JSON. A match's id hashes this, so a new key would change every id."""
    return {
        "target": terms.target,
        "seed": terms.seed,
        **({"setup": _setup_data(terms.setup)} if terms.setup else {}),
        "deals": [written(deal) for deal in terms.deals],
    }


def _setup_data(setup: Setup) -> dict[str, object]:
    line, spinner, top, bottom = setup.board
    data: dict[str, object] = {
        "hands": [written(hand) for hand in setup.hands],
        "line": written(line),
        "turn": setup.turn,
        "scores": setup.scores,
        "boneyard": written(setup.boneyard),
    }
    if spinner is not None:
        data |= {"spinner": f"{spinner}-{spinner}", "top": written(top), "bottom": written(bottom)}
    if setup.round_number > 1 or setup.forced_opening:  # only then, so that old ids stay
        data |= {"round": setup.round_number, "forced_opening": setup.forced_opening}
    return data
