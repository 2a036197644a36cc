"""What a save holds and how it is written. docs/save-format.md describes it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from ..game.record import Record
from ..game.setup import Setup
from ..game.tiles import written

FORMAT = "dominoes-widget"
VERSION = 2
MAX_BYTES = 5_000_000
MAX_NESTING = 16
MAX_WRITERS = 64
MAX_NAME = 80


class SaveError(ValueError):
    """A save cannot be read. The message names the file, the place and the cause."""


class NotOursError(SaveError):
    """It is no damaged save, but something that this release has no business changing."""


@dataclass(frozen=True)
class Save:
    """A match, and what the widget stores with it.

    `edits` holds, for each kernel that has changed this match, the revision of its last change.
    Revisions only rise, also through Undo and New match. An untouched deal has no edits.
    """

    record: Record
    opponents: tuple[str, ...] = ()
    edits: Mapping[str, int] = field(default_factory=dict)
    saved_at: float = 0.0

    def descends_from(self, other: Save) -> bool:
        """Whether the last change to `other` is in this save's past."""
        if not other.edits:
            return True
        writer = max(other.edits, key=other.edits.__getitem__)
        return self.edits.get(writer, 0) >= other.edits[writer]

    @cached_property
    def text(self) -> str:
        terms, rounds = self.record.terms, self.record.rounds
        known_deals = max(len(rounds), len(terms.deals))
        data: dict[str, object] = {
            "format": FORMAT,
            "version": VERSION,
            "variant": terms.rules.variant,
            "players": terms.rules.players,
            "teams": terms.rules.teams,
            "spinner": terms.rules.spinner,
            "target": terms.target,
            "seed": terms.seed,
            "deals": [written(terms.shuffle(number + 1)) for number in range(known_deals)],
            "rounds": [round_.notation for round_ in rounds],
        }
        if terms.setup:
            data["setup"] = _setup_data(terms.setup)
        if self.opponents:
            data["table"] = {
                "opponents": self.opponents,
                "edits": self.edits,
                "saved_at": self.saved_at,
            }
        return json.dumps(data, indent=1) + "\n"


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
    return data
