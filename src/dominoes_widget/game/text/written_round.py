"""Building one seat's view from a written round, in which the other hands are unknown.

Each move is made in a `Position` with stand-ins for the hidden tiles, so the rules are those of a
match. Whether any deal agrees with the whole round is asked once, at its end.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import dropwhile, takewhile

from ..arguments import whole_number
from ..board import EMPTY, Board
from ..moves import DRAW, PASS, IllegalMoveError, Move
from ..places import first_size, possible_holding, possible_outcomes, unblocking_tiles
from ..position import NO_MOVES, Position, forced_opening, on_turn
from ..rules import OPENING_ORDER, Outcome, Rules, Uncounted, read_target
from ..setup import read_opening, read_scores
from ..tiles import TILES, Tile, Tiles, TileTuple, read_tiles, refuse_repeats
from ..view import View, event_of
from ..wording import counted, listed
from .readings import (
    DeadEnd,
    Entries,
    Entry,
    WrittenEnding,
    WrittenMove,
    after_entry,
    checked_move,
    count_text,
    only_reading,
    why_not_over,
)


def first_view(
    rules: Rules,
    hand: object,
    seat: object,
    opener: object,
    is_forced: object,
    scores: object,
    target: object,
    round_number: object = 1,
    board: Board = EMPTY,
    hand_sizes: Sequence[object] | None = None,
) -> View:
    """Checks a writer's arguments, and returns their view before the round's first move.

    `board` and `hand_sizes` are for a set-up position. If `is_forced` is None, the rules say
    whether the opening is forced, or else the moves will.
    """
    tiles, last_seat = read_tiles(hand), rules.players - 1
    own, turn = (
        whole_number("seat", seat, 0, last_seat),
        whole_number("opener", opener, 0, last_seat),
    )
    given = hand_sizes or [rules.hand_size] * rules.players
    sizes = tuple(whole_number("A hand's size", size, 1, len(TILES)) for size in given)
    spare = len(TILES) - sum(sizes) - len(board.tiles)
    if len(sizes) != rules.players or spare < 0:
        raise ValueError(f"{rules.players} seats cannot hold {listed(sizes, 'and')} tiles here.")
    refuse_repeats((*tiles, *board.tiles), "The position" if board.line else "The hand")
    if len(tiles) != sizes[own]:
        raise ValueError(
            f"The hand has {counted(len(tiles), 'tile')}, but seat {own} is dealt {sizes[own]}. "
            "Give the tiles as they were dealt: with those played since, without those drawn."
        )
    is_unsaid = is_forced is None and not board.line
    if is_forced is None:
        is_forced = is_unsaid and always_forced(rules)
    number, forced = read_opening(round_number, is_forced, board)
    view = View(
        rules=rules,
        target=read_target(target, rules),
        round_number=number,
        seat=own,
        hand=_in_order(tiles),
        board=board,
        scores=read_scores(scores, rules),
        turn=turn,
        legal_moves=NO_MOVES,
        hand_sizes=sizes,
        boneyard_size=spare,
        history=(),
        forced_opening=forced,
        outcome=None,
        _is_opening_unsaid=is_unsaid and not forced and scores is None and number == 1,
    )
    rules.refuse_if_reached(view.scores, view.target)
    view = _with_moves(view)
    if forced and not possible_holding(view):
        raise IllegalMoveError(
            f"Seat {turn} cannot be forced to open: with this hand, "
            f"{'another seat' if turn == own else f'seat {own}'} holds the tile that must. "
            "Say which seat is the opener."
        )
    return view


def always_forced(rules: Rules) -> bool:
    """Whether the highest tile must open even after a round that somebody won."""
    return rules.next_opener(0, 0) is None


def beginning(view: View) -> View:
    """Returns the view as it was before the round's first move."""
    scores, outcome, history = view.scores, view.outcome, view.history
    for event in history:
        scores = view.rules.credited(scores, event.seat, -event.points)
    if outcome and outcome.winner is not None:
        scores = view.rules.credited(scores, outcome.winner, -outcome.points)
    laid = [event.tile for event in history if event.tile and event.seat == view.seat]
    first = replace(
        view,
        hand=_in_order([tile for tile in (*view.hand, *laid) if tile not in view.drawn]),
        board=view.past_boards[0] if history else view.board,
        scores=scores,
        turn=view.opener,
        hand_sizes=tuple(first_size(view, seat) for seat in range(view.players)),
        boneyard_size=view.boneyard_size + sum(event.move is DRAW for event in history),
        history=(),
        outcome=None,
        drawn=(),
    )
    return _with_moves(first)


def past_views(view: View) -> list[View]:
    """Returns the seat's view before each move of the round so far."""
    views, drawn = [beginning(view)], iter(view.drawn)
    for event in view.history:
        is_own_draw = event.move is DRAW and event.seat == view.seat
        views.append(
            _moved(views[-1], WrittenMove(event.move, next(drawn) if is_own_draw else None))
        )
    return views[:-1]


def view_after_entries(view: View, entries: Entries) -> View:
    """Returns the view after the entries, or raises an error that names the wrong or unclear one.

    Where nobody has said, an opening double counts as forced for as long as the moves allow. That
    is never used to choose between readings.
    """
    if not view._is_opening_unsaid:
        return only_reading(partial(_follow_reading, view), entries)
    free = only_reading(partial(_follow_reading, replace(view, forced_opening=False)), entries)
    if not free.history:
        return free
    if (opener := free.history[0].tile) and opener.is_double:
        with suppress(IllegalMoveError):
            return only_reading(
                partial(_follow_reading, replace(view, forced_opening=True)), entries
            )
    return replace(free, _is_opening_unsaid=False)


def _follow_reading(view: View, entries: Entries) -> View:
    """Returns the view at the end of one reading, and raises `DeadEnd` if no deal allows it."""
    views = [view]
    try:
        for entry in takewhile(lambda entry: isinstance(entry, WrittenMove), entries):
            if views[-1].outcome:
                break
            views.append(_after(views[-1], entry))
    finally:  # a move that no deal allows may lie before the one that failed
        if len(views) > 1 and not possible_holding(views[-1]):
            index = next(i for i, each in enumerate(views[1:]) if not possible_holding(each))
            raise _refusal(views[index], entries[index], _why_impossible(views[index + 1]))
    view, unblocking = views[-1], unblocking_tiles(views[-1])
    if unblocking is not None and unblocking.isdisjoint(possible_holding(view, unblocking)):
        view = _blocked(view)
    for entry in entries[len(views) - 1 :]:
        view = _after(view, entry)
    if isinstance(view.outcome, Uncounted) and len(outcomes := _outcomes(view)) == 1:
        return _counted(view, *outcomes)
    return view


def _after(view: View, entry: Entry) -> View:
    try:
        return after_entry(view, view.outcome, entry, _moved, _ended)
    except ValueError as error:
        raise _refusal(view, entry, str(error)) from None


def _refusal(view: View, entry: Entry, reason: str) -> DeadEnd:
    """Returns the `DeadEnd` for an entry, with the seat that would have made the move."""
    mover = "" if view.turn is None or isinstance(entry, WrittenEnding) else f" by seat {view.turn}"
    mover += ", your seat" if mover and view.turn == view.seat else ""
    return DeadEnd(len(view.history) + 1, f"{entry}{mover}", reason)


def _moved(view: View, entry: WrittenMove) -> View:
    """Returns the view after one written move by whichever seat is on turn."""
    seat, is_own, drawn = view.turn or 0, view.turn == view.seat, entry.drawn
    _check_seen(view, entry)
    hand = view.hand if is_own else _stand_in(view, entry.move)
    before = _position(view, hand, drawn or TILES[0])
    move = checked_move(before, entry, len(view.history) + 1, is_hand_known=is_own)
    if move is DRAW and is_own and not drawn:
        raise ValueError("Your own draw names its tile, as in draw:6-3.")

    after, event = before.after(move), event_of(view.round_number, before, move)
    sizes = list(view.hand_sizes)
    sizes[seat] += len(after.hands[seat]) - len(hand)
    moved = replace(
        view,
        hand=_in_order(after.hands[seat]) if is_own else view.hand,
        board=after.board,
        scores=view.rules.credited(view.scores, seat, event.points),
        turn=after.turn,
        hand_sizes=tuple(sizes),
        boneyard_size=len(after.boneyard),
        history=(*view.history, event),
        outcome=after.outcome if sizes[seat] else Uncounted("out", seat, 0),
        drawn=(*view.drawn, drawn) if drawn else view.drawn,
    )
    return _with_moves(moved)


def _check_seen(view: View, entry: WrittenMove) -> None:
    """Refuses a move whose tile the seat knows to be elsewhere."""
    tile, is_own = entry.drawn or entry.move.tile, view.turn == view.seat
    if entry.drawn and not is_own:
        raise ValueError("You do not see what another seat draws. Write just draw.")
    if tile in view.board.tiles:
        when = [f", since move {n}" for n, e in enumerate(view.history, 1) if e.tile == tile]
        raise ValueError(f"{tile} is already on the table{''.join(when)}.")
    if tile in view.hand and (entry.drawn or not is_own):
        raise ValueError(f"{tile} is already in your hand.")
    if tile and view.forced_opening and not view.history and not is_own:
        best = min(tile, *view.hand, key=OPENING_ORDER.index)
        if best != tile:
            raise ValueError(f"The opening is forced, and your {best} comes before {tile}.")


def _stand_in(view: View, move: Move) -> Tiles:
    """Returns a hidden hand that allows the move: copies of its tile, or nothing that fits."""
    if move.tile:
        return (move.tile,) * view.hand_sizes[view.turn or 0]
    return () if view.line else view.unseen[:1]


def _position(view: View, hand: Tiles, drawn: Tile = TILES[0]) -> Position:
    """Returns a position in which the seat on turn holds `hand`, and would draw `drawn`.

    The other seats hold every tile, so that it is never blocked.
    """
    rules, turn, boneyard = view.rules, view.turn or 0, (drawn,) * view.boneyard_size
    hands = tuple(hand if seat == turn else TILES for seat in range(view.players))
    position = on_turn(rules, hands, boneyard, view.board, view.scores, turn, view.target)
    if view.forced_opening and not view.history:
        return replace(
            position, legal_moves=forced_opening(rules, (hand,), (), (), view.target).legal_moves
        )
    return position


def _with_moves(view: View) -> View:
    """Returns the view with its legal moves worked out again."""
    moves = _position(view, view.hand).legal_moves if view.turn == view.seat else NO_MOVES
    return view if moves is view.legal_moves else replace(view, legal_moves=moves)


def _in_order(tiles: Sequence[Tile]) -> Tiles:
    return TileTuple(sorted(tiles, reverse=True))


def _why_impossible(view: View) -> str:
    """Says why no deal allows the view's last move."""
    *earlier, last = view.history
    if not last.tile and last.seat != view.seat:
        numbers = listed(dict.fromkeys(last.open_ends.values()))
        return f"Too few tiles are left that lack {numbers}, so it must hold one that fits."
    if not last.tile:
        return "The draws and passes so far show that another seat holds that tile."
    for number, event in reversed(list(enumerate(earlier, 1))):
        missed = set(event.open_ends.values()).intersection(last.tile)
        if missed and event.seat == last.seat and not event.tile:
            return (
                f"Its {event.action} at move {number} showed that it had no {max(missed)}, "
                f"and it cannot have drawn {last.tile} since."
            )
    opener = view.history[0].tile
    if view.forced_opening and min(opener, last.tile, key=OPENING_ORDER.index) != opener:
        return f"The opening was forced, and {last.tile} would have come before {opener}."
    return "After the moves so far, no deal of the other tiles allows it."


def _blocked(view: View) -> View:
    """Returns the view as a blocked round, without its last passes, which a match does not have."""
    kept = tuple(dropwhile(lambda event: event.move is PASS, reversed(view.history)))[::-1]
    outcome = Uncounted("blocked", None, 0)
    return replace(view, history=kept, turn=None, legal_moves=NO_MOVES, outcome=outcome)


def _ended(view: View, ending: WrittenEnding) -> View:
    """Returns the view after words such as "blocked" or "seat 1 scores 12", if a deal ends so."""
    if view.outcome is None:
        if (
            ending.reason not in (None, "blocked")
            or unblocking_tiles(view) is None
            or not possible_holding(_blocked(view))
        ):
            raise ValueError(why_not_over(view, view.boneyard_size))
        view = _blocked(view)
    assert view.outcome
    if ending.reason == view.outcome.reason:
        return view
    outcomes = _outcomes(view)
    if agreeing := [each for each in outcomes if ending.agrees(view.rules, each)]:
        return _counted(view, max(agreeing, key=lambda each: each.winner == ending.scorer))
    by_points = sorted(outcomes, key=lambda each: (each.points, each.winner or 0))
    counts = dict.fromkeys(repr(count_text(each)) for each in (by_points[0], by_points[-1]))
    raise ValueError(
        f"No deal ends so. The round ended as {view.outcome.reason!r}, and its count is "
        f"{'from ' * (len(counts) > 1)}{' to '.join(counts)}."
    )


def _outcomes(view: View) -> set[Outcome]:
    """Returns every outcome that the finished round may have had."""
    assert view.outcome
    is_open = isinstance(view.outcome, Uncounted)
    return possible_outcomes(view, view.outcome.winner) if is_open else {view.outcome}


def _counted(view: View, outcome: Outcome) -> View:
    """Returns the view with this outcome, and with its bonus added to the scores."""
    if outcome.winner is None or outcome == view.outcome:
        return replace(view, outcome=outcome)
    scores = view.rules.credited(view.scores, outcome.winner, outcome.points)
    return replace(view, outcome=outcome, scores=scores)
