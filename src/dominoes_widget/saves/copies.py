"""Comparing two copies of a match, such as the file's and the browser's.

Counting moves would get Undo wrong, so each save has a version vector, `edits`: for each writer,
the revision of its last change. One copy is later than another if it includes that one's last edit.
If neither does, they are branches. The computer's replies are not edits, or an old copy in which
it has just moved would seem new.
"""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from ..game.rules import Rules, Scores
from ..game.seats import Seats
from . import fields
from .decoding import decode
from .format import MAX_WRITERS, FirstTry, Save, checksum, digest
from .reader import read_save
from .upgrade import upgraded


class Summary(NamedTuple):
    """What it takes to list a copy of a match, and to compare it with another."""

    id: str
    rules: Rules
    target: int
    seats: Seats
    taken_over: tuple[int, ...]
    moves: str  # a slash between rounds
    round_number: int
    scores: Scores
    is_round_over: bool
    is_played: bool
    is_mixed: bool  # whether its players changed on the way
    helped: frozenset[int]
    first_tries: tuple[FirstTry, ...] | None
    edits: Mapping[str, int]
    saved_at: float
    is_ordered_by_moves: bool = False
    is_from_table: bool = True

    @property
    def key(self) -> str:
        """A name for this state of this match, by which the browser asks for it."""
        return f"{self.id} {max(self.edits.values(), default=0)} {last_writer(self.edits)}"

    @property
    def winner(self) -> int | None:
        return self.rules.match_winner(self.scores, self.target) if self.is_round_over else None

    @property
    def score(self) -> str:
        return "–".join(str(self.scores[side[0]]) for side in self.rules.sides)

    def __str__(self) -> str:
        where = "finished" if self.winner is not None else f"in round {self.round_number}"
        return f"{self.rules.title} at {self.score}, {where}"

    def goes_on_from(self, key: str) -> bool:
        """Whether this is the state that had this key, or a later one of the same match."""
        parts = key.split(" ", 2)
        is_ours = len(parts) == 3 and parts[0] == self.id and parts[1].isdecimal()
        return is_ours and includes(self.edits, {parts[2]: int(parts[1])})

    def supersedes(self, other: Summary) -> bool:
        """Whether this is the same match as `other`, and has all that `other` has."""
        if self.id != other.id:
            return False
        if self.edits == other.edits:  # so at most the computer's replies differ
            return len(self.moves) >= len(other.moves)
        may_go_by_moves = other.is_ordered_by_moves or not other.is_from_table
        by_moves = may_go_by_moves and not is_later(other, self)
        return is_later(self, other) or (by_moves and self.moves.startswith(other.moves))


def summary(save: Save) -> Summary:
    """Returns the summary of a save that is in memory."""
    record = save.record
    return Summary(
        id=save.id,
        rules=record.rules,
        target=record.terms.target,
        seats=record.seats,
        taken_over=record.taken_over,
        moves="/".join(round_.notation for round_ in record.rounds),
        round_number=record.current.number,
        scores=record.position.scores,
        is_round_over=record.position.outcome is not None,
        is_played=save.is_played,
        is_mixed=save.is_mixed or bool(record.taken_over),
        helped=save.helped,
        first_tries=save.first_tries,
        edits=save.edits,
        saved_at=save.saved_at,
        is_ordered_by_moves=save.is_ordered_by_moves,
        is_from_table=save.is_from_table,
    )


def read_summary(content: bytes, path: Path) -> Summary:
    """Returns a file's summary. If its checksum fits, its moves need not be replayed for that."""
    data = decode(content)
    if data.get("check") != checksum(data):
        return summary(read_copy(content, path))
    data = upgraded(data)
    section, rules = data["table"], fields.read_rules(data)
    taken_over = fields.read_taken_over(data, rules)
    found = Summary(
        id=section["id"],
        rules=rules,
        target=data["target"],
        seats=fields.read_seats(data, rules),
        taken_over=taken_over,
        moves="/".join(data["rounds"]),
        round_number=data.get("setup", {}).get("round", 1) + len(data["rounds"]) - 1,
        scores=tuple(section["scores"]),
        is_round_over=section["round_over"],
        is_played=section["played"],
        is_mixed=section["mixed"] or bool(taken_over),
        helped=fields.read_helped(section),
        first_tries=fields.read_first_tries(section),
        edits=section["edits"],
        saved_at=section["saved_at"],
    )
    return found._replace(is_played=found.is_played or found.winner is not None)


def read_copy(content: bytes, path: Path) -> Save:
    """Returns a file's save, with edits that can be compared with those of other copies."""
    save = read_save(content, path.name)
    return save if save.is_from_table else unrelated(save, path.stat().st_mtime)


def unrelated(save: Save, saved_at: float) -> Save:
    """Returns the save with an edit of its own, so that no copy counts as a later state of it."""
    writer = digest(f"{save.text}{saved_at}".encode())
    return replace(save, edits={writer: 1}, saved_at=saved_at)


def last_writer(edits: Mapping[str, int]) -> str:
    """Returns the writer of the latest edit, or "" if there is none."""
    return max(edits, key=edits.__getitem__, default="")


def includes(ours: Mapping[str, int], theirs: Mapping[str, int]) -> bool:
    """Whether the last of their edits is one of ours, or came before one."""
    writer = last_writer(theirs)
    return ours.get(writer, 0) >= theirs.get(writer, 0)


def is_later(copy: Save | Summary, other: Save | Summary) -> bool:
    """Whether a person made `copy` out of `other`, by moves or by Undo."""
    return (
        copy.id == other.id
        and includes(copy.edits, other.edits)
        and not includes(other.edits, copy.edits)
    )


def may_replace(save: Save, other: Save) -> bool:
    """Whether nothing is lost if `save` is written over `other`."""
    return not other.is_played or is_later(save, other) or summary(save).supersedes(summary(other))


def newer(ours: Save, theirs: Save) -> Save:
    """Returns which of two states of one match goes on. The answer is the same from either side."""
    if is_later(ours, theirs) or is_later(theirs, ours):
        return ours if is_later(ours, theirs) else theirs
    if ours.edits == theirs.edits:
        return max(ours, theirs, key=lambda s: (len(s.record.history), s.saved_at, s.adjusted_at))
    return max(ours, theirs, key=lambda save: save.saved_at)


def dated_now(save: Save) -> Save:
    """Returns the save with the time of its last move set to now, or later if the clock fell."""
    return replace(save, saved_at=_after(save.saved_at), is_ordered_by_moves=False)


def adjusted(save: Save) -> Save:
    """Marks a change that is no move, such as turning the coach on. The match keeps its date."""
    return replace(save, adjusted_at=_after(save.adjusted_at))


def edited(save: Save, writer: str) -> Save:
    """Returns the save with one more change by a person recorded in its edits."""
    edits = {**save.edits, writer: min(max(save.edits.values(), default=0) + 1, 2**53)}
    latest = sorted(edits.items(), key=lambda edit: edit[1])[-MAX_WRITERS:]
    return dated_now(replace(save, edits=dict(latest)))


def _after(earlier: float) -> float:
    return max(time.time(), earlier + 0.001)
