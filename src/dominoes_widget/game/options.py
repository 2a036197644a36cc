"""The games, and the options that they are made of, each with its words for a player.

Saves, the notation, New match and Help go through `GAMES` and `OPTIONS`, and name no option
themselves.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from .tiles import TILES

MAX_CAPICUA = 1000


class Counting(NamedTuple):
    """How the ends score in play. `each` has the points for each 3 or 5 in their count."""

    each: Mapping[int, int]
    sentence: str


NO_COUNT = Counting({}, "")
FIVES = Counting({5: 5}, "If that is a multiple of 5, you score it.")
FIVES_AND_THREES = Counting(
    {5: 1, 3: 1},
    "If 3 divides that count you score a point for each 3, and if 5 does, a point for each 5. "
    "So 6 and 10 score 2, 15 scores 8, and 7 nothing.",
)


class Game(NamedTuple):
    """One of the named games. `own` has the options whose value in it is not the usual one."""

    title: str
    summary: str
    default_target: int
    players: int = 2  # how many usually play
    has_partners: bool = False  # when four play
    draws: bool = False
    hand_for_more: int = 7  # the tiles dealt when three or four play
    counting: Counting = NO_COUNT
    rounds_to: int = 1  # a bonus of pips is rounded to a multiple of this
    own: Mapping[str, str] = {}


GAMES = {
    "draw": Game(
        "Draw", "Draw until a tile fits, and be the first out.", 100, draws=True, hand_for_more=5
    ),
    "block": Game("Block", "No drawing: if nothing fits, you pass.", 100),
    "all-fives": Game(
        "All Fives",
        "Score whenever the ends add up to a multiple of 5.",
        150,
        draws=True,
        hand_for_more=5,
        counting=FIVES,
        rounds_to=5,
    ),
    "fives-and-threes": Game(
        "Fives and Threes",
        "The English pub game: peg fives and threes, to exactly 61.",
        61,
        hand_for_more=5,
        counting=FIVES_AND_THREES,
        own={"lead": "rotates", "block": "nobody", "round_score": "one", "finish": "exactly"},
    ),
    "latin": Game(
        "Latin",
        "Partners to 100, and the lead goes round the table.",
        100,
        players=4,
        has_partners=True,
        own={"lead": "rotates"},
    ),
    "puerto-rican": Game(
        "Puerto Rican",
        "Partners to 200, and the winners count every hand.",
        200,
        players=4,
        has_partners=True,
        own={"round_score": "all-hands"},
    ),
    "jamaican": Game(
        "Jamaican",
        "Partners, first to six rounds. The lightest hand wins a block.",
        6,
        players=4,
        has_partners=True,
        own={"block": "lightest-hand", "round_score": "one"},
    ),
}


class Words(NamedTuple):
    """How one value of an option is put to a player.

    `phrase` follows "with" in a heading, `sentence` is the rule as Help gives it, and `answer`
    stands under the option's title in New match. In them, {value} is a number option's value and
    {target} the match's. {side} is "player" or "side", and {rounded} says how pips are rounded, if
    they are.
    """

    phrase: str
    sentence: str
    answer: str = ""


class Choice(NamedTuple):
    """An option with named values, of which the first is the usual one."""

    title: str
    values: Mapping[str, Words]


class Amount(NamedTuple):
    """An option that is a whole number. `limits` gives its least and greatest, by players."""

    title: str
    limits: Callable[[int], tuple[int, int]]
    words: Words


OPTIONS: Mapping[str, Choice | Amount] = {
    "hand_size": Amount(
        "Tiles in a hand",
        lambda players: (3, len(TILES) // players),
        Words("hands of {value}", "Each player is dealt {value} tiles."),
    ),
    "lead": Choice(
        "Who opens later rounds",
        {
            "winner": Words(
                "the winner leading",
                "The winner of a round opens the next, with any tile. "
                "After a round with no winner, the highest double opens again.",
                "the last winner",
            ),
            "rotates": Words(
                "the lead going round",
                "After that the lead goes round the table, and the leader opens with any tile.",
                "each seat in turn",
            ),
            "highest": Words(
                "the highest double always leading",
                "Every round opens in the same way.",
                "the highest double",
            ),
        },
    ),
    "block": Choice(
        "Who wins a blocked round",
        {
            "lightest-side": Words(
                "blocks won by the lightest side",
                "The {side} with the fewest pips wins it, and if that is a tie, nobody does.",
                "the lightest side",
            ),
            "lightest-hand": Words(
                "blocks won by the lightest hand",
                "The single hand with the fewest pips wins it, "
                "and if opponents tie for that, nobody does.",
                "the lightest hand",
            ),
            "nobody": Words("blocks won by nobody", "Nobody wins it.", "nobody"),
        },
    ),
    "round_score": Choice(
        "What a round is worth",
        {
            "opponents": Words(
                "the opponents' pips counted",
                "The winner scores the pips that the opponents still hold{rounded}.",
                "the opponents' pips",
            ),
            "all-hands": Words(
                "all hands counted",
                "The winner scores the pips left in every hand, the winning {side}'s too{rounded}.",
                "the pips in all hands",
            ),
            "one": Words(
                "one point a round", "The winner scores one point, whatever the pips.", "one point"
            ),
        },
    ),
    "capicua": Amount(
        "Points for capicúa",
        lambda _: (0, MAX_CAPICUA),
        Words(
            "{value} for capicúa",
            "Capicúa, which is going out with a tile that is no double and whose two numbers "
            "are both open, scores {value} more.",
        ),
    ),
    "finish": Choice(
        "When the match is won",
        {
            "round-end": Words(
                "the last round played out",
                "When a round ends with a {side} on {target} or more, the highest score wins "
                "the match. If the highest are level, all play another round.",
                "at a round's end",
            ),
            "at-once": Words(
                "a finish in mid-round",
                "The first {side} to reach {target} wins the match, even in mid-round.",
                "on reaching the target",
            ),
            "exactly": Words(
                "an exact finish",
                "The first {side} to reach exactly {target} wins the match, even in mid-round. "
                "A move that would go past scores nothing, and a last tile's points "
                "and those for going out score together or not at all.",
                "on exactly the target",
            ),
        },
    ),
}
