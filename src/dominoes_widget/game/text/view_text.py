"""Building a view from what a person types, and writing one down as `View.setup`'s arguments."""

from ..moves import DRAW
from ..rules import Rules
from ..tiles import MAX_TYPED, written
from ..view import View
from .headers import Lines, opening_lines, text_of
from .notation import read_entries, round_text
from .written_round import always_forced, beginning, first_view, view_after_entries

_KEYS = ("Round", "Seat", "Hand", "Hand sizes", "Moves")


def view_text(view: View) -> str:
    """Returns a view as "Key: value" lines, from which `read_view` rebuilds it."""
    first, own = beginning(view), iter(view.drawn)
    drawn = (next(own) if e.seat == view.seat else None for e in view.history if e.move is DRAW)
    is_dealt = set(first.hand_sizes) == {view.rules.hand_size}
    return text_of(
        opening_lines(view.rules, view.target, first.board)
        | {
            "Round": view.round_number,
            "Scores": " ".join(map(str, first.scores)),
            "Seat": view.seat,
            "Hand": written(first.hand),
            "Hand sizes": None if is_dealt else " ".join(map(str, first.hand_sizes)),
            "Opener": first.turn,
            "Forced opening": view.forced_opening or (False if always_forced(view.rules) else None),
            "Moves": round_text(view.history, drawn, view.outcome),
        }
    )


def read_view(text: object) -> View:
    """Returns the view that a text describes, or raises an error that says what is wrong."""
    if isinstance(text, str) and "\nseed:" in text[:MAX_TYPED].lower():
        raise ValueError("The text has a seed, so it is a whole match. Use Match.from_text.")
    lines = Lines(text, MAX_TYPED, _KEYS)
    rules, board = lines.rules_and_board()
    seats = lines.number("Seat", 0), lines.number("Opener", 0), lines.flag("Forced opening")
    standing = lines.numbers("Scores"), lines.number("Target"), lines.number("Round", 1)
    first = first_view(rules, lines["Hand"], *seats, *standing, board, lines.numbers("Hand sizes"))
    return view_after_entries(first, read_entries(lines.get("Moves", ""), rules))


def set_up(
    rules: Rules,
    hand: object,
    moves: object,
    seat: object,
    opener: object,
    is_forced: object,
    scores: object,
    target: object,
) -> View:
    """Returns the view that the arguments of `View.setup` describe."""
    first = first_view(rules, hand, seat, opener, is_forced, scores, target)
    return view_after_entries(first, read_entries(moves, rules))


def view_after(view: View, move: object) -> View:
    """Returns the view after a written move by whichever seat is on turn."""
    if not (entries := read_entries([move], view.rules, len(view.history) + 1)):
        raise ValueError("Give a move, such as '6-3', 'draw' or 'pass'.")
    return view_after_entries(view, entries)
