"""What a round's public history says about the hidden hands.

A seat that drew on a 5 had no 5 then, but may have drawn one since. So each place in a hand is
followed from the move that filled it, and only later draws and passes count against it.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import chain, product

from .board import fitting
from .rules import NOTHING, OPENING_ORDER, Outcome, Scoring
from .tiles import TILES, Tile, pips_in
from .view import View


@dataclass
class Place:
    """Room for one tile in another seat's hand, filled just before the move at index `entered`.

    `may_hold` is the unseen tiles that could be in it now, and `may_have_laid` the tiles on the
    board that could have come from it.
    """

    seat: int
    entered: int
    may_hold: set[Tile]
    may_have_laid: set[Tile] = field(default_factory=set)

    @property
    def allowed(self) -> frozenset[Tile]:
        return frozenset(self.may_hold | self.may_have_laid)


def hidden_places(view: View) -> list[list[Place]]:
    """Returns the places in the other hands, as a list for each of some cases that do not overlap.

    There is one case, except while another seat is about to make a forced opening: then there is
    one for each tile that it may be holding for that.
    """
    if not view.forced_opening:
        return [_places(view, None)]
    if view.history or view.legal_moves:
        return [_places(view, (view.history or view.legal_moves)[0].tile)]
    own_best = min(map(OPENING_ORDER.index, view.hand))
    return [_places(view, opener) for opener in OPENING_ORDER[:own_best]]


def laid_by_others(view: View) -> list[Tile]:
    """Returns the tiles that the other seats have laid in this round."""
    return [event.tile for event in view.history if event.tile and event.seat != view.seat]


def first_size(view: View, seat: int) -> int:
    """Returns how many tiles a seat held when the round began."""
    actions = [event.action for event in view.history if event.seat == seat]
    return view.hand_sizes[seat] + actions.count("play") - actions.count("draw")


def unblocking_tiles(view: View) -> set[Tile] | None:
    """Returns the tiles of which another seat must hold one, since the round is not blocked.

    It returns None if the round cannot be blocked now, whatever the others hold.
    """
    if view.outcome or not view.ends or (view.boneyard_size and view.rules.draws):
        return None
    fits = fitting(view.board.open_numbers).keys()
    return fits & set(view.unseen) if fits.isdisjoint(view.hand) else None


def possible_holding(view: View, wanted: Collection[Tile] = ()) -> set[Tile]:
    """Returns the other seats' tiles in one deal that fits the view, or none if no deal does.

    As many as can be are `wanted` ones. This is a bipartite matching by augmenting paths, in which
    a tile that has found a place always keeps one.
    """
    laid = laid_by_others(view)
    for places in hidden_places(view):
        allowed = [place.allowed for place in places]
        filled: dict[int, Tile] = {}
        for tile in (*laid, *sorted(view.unseen, key=lambda tile: tile not in wanted)):
            if len(filled) < len(places):
                _augment(tile, allowed, filled, set())
        if len(filled) == len(places) and set(laid) <= set(filled.values()):
            return set(filled.values())
    return set()


def possible_outcomes(view: View, out: int | None) -> set[Outcome]:
    """Returns every outcome that a finished round has under some sharing of the unseen tiles.

    `out` is the seat that went out, or None if the round was blocked.
    """
    places, seats = hidden_places(view)[0], range(view.players)
    # The hands' pips are the digits of one number in base 256, which is quick to add to. When a
    # seat is out, the counted hands matter only as a sum, so they share a digit.
    digits = {seat: 256**seat for seat in seats}
    last = NOTHING
    if out is not None:
        counted = view.rules.counted_seats(out)
        digits, last = dict.fromkeys(counted, 256 ** min(counted, default=0)), _last_scoring(view)
    room = (*(view.hand_sizes[seat] * (seat != view.seat) for seat in seats), view.boneyard_size)
    sums = {room: {pips_in(view.hand) * digits.get(view.seat, 0)}}
    for tile in view.unseen:
        homes = {view.players, *(place.seat for place in places if tile in place.may_hold)}
        before, sums = sums, defaultdict(set)
        for room, home in product(before, homes):
            if room[home]:
                less = (*room[:home], room[home] - 1, *room[home + 1 :])
                sums[less].update(map((tile.pips * digits.get(home, 0)).__add__, before[room]))
    counts = (each.to_bytes(view.players, "little") for each in chain(*sums.values()))
    return {view.rules.outcome(pips, out, last) for pips in counts}


def _last_scoring(view: View) -> Scoring:
    """Returns what the tile that went out earned. The view's scores do not have the bonus yet."""
    event = view.history[-1]
    need = view.target - view.scores[event.seat] + event.points
    return view.rules.scoring(view.past_boards[-1], event.move, need, is_last=True)


def _augment(
    tile: Tile, allowed: list[frozenset[Tile]], filled: dict[int, Tile], tried: set[int]
) -> bool:
    """Finds the tile a place, moving others if need be, and returns whether it could."""
    homes = [index for index, tiles in enumerate(allowed) if tile in tiles]
    for index in sorted(homes, key=filled.__contains__):
        if index not in tried:
            tried.add(index)
            if index not in filled or _augment(filled[index], allowed, filled, tried):
                filled[index] = tile
                return True
    return False


def _places(view: View, opener: Tile | None) -> list[Place]:
    """Returns the other hands' places, given the tile that had to open, if one had to."""
    dealable = OPENING_ORDER[OPENING_ORDER.index(opener) + 1 :] if opener else TILES
    found, unseen = [], set(view.unseen)
    for seat in range(view.players):
        if seat != view.seat:
            places = [Place(seat, 0, set(dealable)) for _ in range(first_size(view, seat))]
            if opener and seat == view.opener:
                places[0].may_hold = {opener}
            _follow(view, seat, places)
            found += places
    if view.outcome and view.outcome.reason == "blocked":
        unseen -= fitting(view.board.open_numbers).keys()
    for place in found:
        place.may_hold &= unseen
    return found


def _follow(view: View, seat: int, places: list[Place]) -> None:
    """Narrows one seat's places by its moves, and adds a place for each of its draws."""
    for index, event in enumerate(view.history):
        if event.seat != seat:
            continue
        tile = event.tile
        for place in places:
            if tile is None:
                place.may_hold.difference_update(fitting(tuple(event.open_ends.values())))
            elif tile in place.may_hold:
                place.may_have_laid.add(tile)
        if event.action == "draw":
            places.append(Place(seat, index + 1, set(TILES)))
