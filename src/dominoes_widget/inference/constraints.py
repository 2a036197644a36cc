"""What a round's public history says about the hidden hands.

A seat that drew on a 5 had no 5 then, but may have drawn one since. So each place in a hand is
followed from the moment that it was filled, and only the misses after that count against it.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from ..game.board import fitting
from ..game.rules import OPENING_ORDER
from ..game.tiles import TILES, Tile
from ..game.view import View
from .placements import Group, Placements


@dataclass
class _Place:
    entered: int
    may_hold: set[Tile]
    may_have_laid: set[Tile] = field(default_factory=set)


def explanations(view: View) -> list[Placements]:
    """The deals that agree with the view, in sets that do not overlap.

    There is one set, except while another seat is about to make a forced opening: then there is
    one for each tile that it may be holding for that.
    """
    if not view.forced_opening:
        return [_placements(view, None)]
    if view.history or view.legal_moves:
        return [_placements(view, (view.history or view.legal_moves)[0].tile)]
    own_best = min(map(OPENING_ORDER.index, view.hand))
    return [_placements(view, opener) for opener in OPENING_ORDER[:own_best]]


def _placements(view: View, opener: Tile | None) -> Placements:
    unseen = view.unseen
    dealable = OPENING_ORDER[OPENING_ORDER.index(opener) + 1 :] if opener else TILES
    opening_seat = view.history[0].seat if view.history else view.turn
    groups = []
    for seat in range(view.players):
        if seat == view.seat:
            continue
        places = [_Place(0, set(dealable)) for _ in range(_first_size(view, seat))]
        if opener and seat == opening_seat:
            places[0].may_hold = {opener}
        _follow(view, seat, places)
        alike = defaultdict(list)
        for place in places:
            allowed = frozenset(place.may_hold.intersection(unseen) | place.may_have_laid)
            alike[allowed].append(place.entered)
        groups += [Group(seat, len(times), times[0], tiles) for tiles, times in alike.items()]
    laid = [event.tile for event in view.history if event.tile and event.seat != view.seat]
    return Placements(groups, laid, unseen)


def _first_size(view: View, seat: int) -> int:
    actions = [event.action for event in view.history if event.seat == seat]
    return view.hand_sizes[seat] + actions.count("play") - actions.count("draw")


def _follow(view: View, seat: int, places: list[_Place]) -> None:
    for index, event in enumerate(view.history):
        if event.seat != seat:
            continue
        for place in places:
            if event.tile in place.may_hold:
                place.may_have_laid.add(event.tile)
            elif event.tile is None and event.open_ends:
                place.may_hold -= fitting(tuple(event.open_ends.values())).keys()
        if event.action == "draw":
            places.append(_Place(index + 1, set(TILES)))
    if view.outcome and view.outcome.reason == "blocked" and view.ends:
        for place in places:
            place.may_hold -= fitting(view.board.open_numbers).keys()
