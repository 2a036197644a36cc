"""Keeping track of Hint and Undo, so that Progress judges what a person played unaided.

A move is helped if it follows a Hint or takes the place of one that was taken back. The move that
was taken back is kept as a `FirstTry`, and is judged in its place.
"""

from dataclasses import replace

from ...game.record import Record
from ...saves.format import FirstTry, Save


def after_move(save: Save, record: Record) -> Save:
    """Returns the save once a move from the table or a cell has led to `record`."""
    before, helped, tries = save.record, save.helped, save.first_tries
    if save.helped_next:
        helped |= {len(before.history)}
    if tries is None and not _own_plies(before):
        tries = ()  # the table sees the person's first move, and so will see them all
    coming = max(save.helped_next - 1, 0)
    return replace(save, record=record, helped=helped, helped_next=coming, first_tries=tries)


def after_undo(save: Save, ply: int) -> Save:
    """Returns the save once the moves from `history[ply]` on have been taken back."""
    record, tries = save.record, save.first_tries
    undone = tuple(str(event.move) for event in record.history[ply:])
    if tries is not None:
        unaided = (each for each in _own_plies(record) if each >= ply and each not in save.helped)
        choices = (each for each in unaided if len(record.before(each).position.legal_moves) > 1)
        tries += tuple(FirstTry(each, (undone[each - ply],)) for each in choices)
        # Those that branch off later than `ply` now need the moves that led up to them.
        tries = tuple(
            each if each.ply <= ply else FirstTry(ply, undone[: each.ply - ply] + each.moves)
            for each in tries
        )
    return replace(
        save,
        record=record.before(ply),
        helped=frozenset(each for each in save.helped if each < ply),
        helped_next=save.helped_next + sum(e.seat in record.people for e in record.history[ply:]),
        first_tries=tries,
    )


def _own_plies(record: Record) -> list[int]:
    moves = enumerate(record.history)
    return [ply for ply, event in moves if record.is_persons_move(ply, event.seat)]
