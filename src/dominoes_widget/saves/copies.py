"""Comparing two copies of a match. docs/save-format.md gives the reasons."""

import time
from collections.abc import Mapping
from dataclasses import replace

from .format import MAX_WRITERS, Save, digest


def includes(ours: Mapping[str, int], theirs: Mapping[str, int]) -> bool:
    """Whether the last of their edits is one of ours, or came before one."""
    if not theirs:
        return True
    writer = max(theirs, key=theirs.__getitem__)
    return ours.get(writer, 0) >= theirs[writer]


def is_later(save: Save, other: Save) -> bool:
    """Whether the person made `save` out of `other`, by moves or by Undo."""
    return (
        save.id == other.id
        and includes(save.edits, other.edits)
        and not includes(other.edits, save.edits)
    )


def may_replace(save: Save, other: Save) -> bool:
    """The one rule: a match that has been played gives way only to a later state of itself."""
    return not other.is_played or is_later(save, other) or save.record.continues(other.record)


def newer(ours: Save, theirs: Save) -> Save:
    """Which of two states of one match goes on. The answer is the same from either side."""
    if is_later(ours, theirs) or is_later(theirs, ours):
        return ours if is_later(ours, theirs) else theirs
    if ours.edits == theirs.edits:  # so at most the computer's replies differ
        return max(ours, theirs, key=lambda s: (len(s.record.history), s.saved_at))
    return max(ours, theirs, key=lambda save: save.saved_at)


def touched(save: Save) -> Save:
    """With the time of this change, which never falls, even if the clock does."""
    return replace(save, saved_at=max(time.time(), save.saved_at + 0.001))


def edited(save: Save, writer: str) -> Save:
    """With one more change by the person."""
    edits = {**save.edits, writer: min(max(save.edits.values(), default=0) + 1, 2**53)}
    latest = sorted(edits.items(), key=lambda edit: edit[1])[-MAX_WRITERS:]
    return touched(replace(save, edits=dict(latest)))


def standing_alone(save: Save, saved_at: float) -> Save:
    """As one edit that no other copy includes."""
    writer = digest(f"{save.text}{saved_at}".encode())
    return replace(save, edits={writer: 1}, saved_at=saved_at)
