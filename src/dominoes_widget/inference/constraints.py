"""The deals that agree with a view, in a form that can be counted."""

from collections import defaultdict

from ..game.places import hidden_places, laid_by_others
from ..game.view import View
from .placements import Group, Placements


def explanations(view: View) -> list[Placements]:
    """The deals that agree with the view: a set for each case of `hidden_places`."""
    found = []
    for places in hidden_places(view):
        alike = defaultdict(list)
        for place in places:
            alike[place.seat, place.allowed].append(place.entered)
        groups = [Group(seat, tuple(times), tiles) for (seat, tiles), times in alike.items()]
        found.append(Placements(groups, laid_by_others(view), view.unseen))
    return found
