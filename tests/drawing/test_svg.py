from xml.etree import ElementTree

import pytest
from IPython.core.formatters import DisplayFormatter

from dominoes_widget import Match, Tile
from tests.playing import ROUNDS, SET, played

MATCH = played(ROUNDS["the bonus rounds the sum, not each hand"], 9)


def pips(svg):
    return len(ElementTree.fromstring(svg).findall(".//{*}circle"))


def shown(thing):
    return DisplayFormatter().format(thing)[0]["image/svg+xml"]


def test_every_tile_has_its_pips():
    assert [pips(shown(tile)) for tile in SET] == [tile.pips for tile in SET]


@pytest.mark.parametrize(
    ("thing", "seats"),
    [
        (MATCH, [0]),
        (MATCH.position, [0]),
        (MATCH.view(2), [2]),
        (MATCH.picture(reveal=True), [0, 1, 2, 3]),
        (MATCH.position.picture(reveal=True), [0, 1, 2, 3]),
    ],
)
def test_hands_are_face_down_unless_asked_for(thing, seats):
    face_up = [*map(Tile, MATCH.line), *(tile for seat in seats for tile in MATCH.hands[seat])]
    assert pips(shown(thing)) == sum(tile.pips for tile in face_up)


def test_a_picture_does_not_depend_on_what_is_hidden():
    first, second = (Match.setup("draw", ["6-4", 7], "6-6", seed=seed) for seed in (1, 2))
    assert shown(first) == shown(second)
