"""The Help page of each variant, as headings with lines of plain text."""

from ..game.variants import Variant

_CONTROLS = [
    "Tiles that you can play are raised. Tap one, or drag it onto an end.",
    "If it fits both ends, both glow: tap one, or use the Start or End button.",
    "Keys: arrows move through your hand, Enter plays, S and E choose the start or the end, "
    "D draws, P passes, H gives a hint, and Esc cancels. Tab reaches every button.",
    "Undo goes back to before your last move.",
    "Hint and Odds use only what you have seen. Hint marks the hard computer's choice. Odds gives "
    "the chance that each opponent holds each number.",
]
_TIPS = [
    "Get rid of heavy tiles and doubles early.",
    "Keep as many different numbers in your hand as you can.",
    "Remember the numbers on which an opponent drew or passed, and leave those open.",
    "In All Fives, check what the next player can make of the count that you leave.",
]
_QUESTIONS = [
    "What does a double count in All Fives? At an end, both its halves: 4-4 adds 8.",
    "What if nobody can play? The round is blocked, and the hand with the fewest pips wins it. "
    "If the lightest hands tie, nobody does.",
    "Is the game saved? Yes: after every move, in this browser and in a file beside the "
    "notebook, unless the foot of the table says otherwise. Run the cell again to go on.",
]


def help_page(rules: Variant) -> dict[str, list[str]]:
    return {
        f"How to play {rules.title}": _rules(rules),
        "Controls": _CONTROLS,
        "Tips": _TIPS,
        "Questions": _QUESTIONS,
    }


def _rules(rules: Variant) -> list[str]:
    two, more = rules.hand_size(2), rules.hand_size(3)
    deal = f"{two} tiles" if two == more else f"{two} tiles, or {more} with three or four players"
    lines = [
        f"Everyone is dealt {deal}. The highest double opens the match, or else the heaviest "
        "tile. After that, a round's winner opens the next with any tile.",
        "In turn, lay a tile against an end of the line that shows one of its numbers. "
        "If you can play, you must.",
        "If nothing fits, draw until a tile does. With the boneyard empty, pass."
        if rules.draws
        else "If nothing fits, pass. Nobody draws.",
        "Lay your last tile to win the round and score the pips in the other hands.",
        "The match ends with the round in which someone reaches the target. Highest score wins.",
    ]
    if rules.scores_fives:
        lines.insert(
            -1,
            "After each tile, add the two ends. If they make 5, 10, 15 or 20, score that at once. "
            "The points for winning a round are rounded to the nearest 5.",
        )
    return lines
