"""The Help page for the rules being played, as headings with lines of plain text."""

from ..game.rules import Rules
from . import wire

_CONTROLS = [
    "Tiles that you can play are raised. Tap one, or drag it onto an end.",
    "If it fits more than one end, those ends glow: tap one, or the button of its colour.",
    "Keys: arrows move through your hand, Enter plays, S and E choose the start or the end "
    "(T and B a spinner's top or bottom), D draws, P passes, H gives a hint, U or Ctrl+Z undoes, "
    "and Esc cancels. Tab reaches every button.",
    "Undo goes back to before your last move.",
    "Hint and Odds use only what you have seen. Hint marks the strongest computer's choice. Odds, "
    "in the menu, gives the chance that each other player holds each number.",
    "Review goes through the finished rounds: what each of your choices cost, and what was luck.",
]
_TIPS = [
    "Get rid of heavy tiles and doubles early.",
    "Keep as many different numbers in your hand as you can.",
    "Remember the numbers on which an opponent drew or passed, and leave those open.",
    "In All Fives, check what the next player can make of the count that you leave.",
]
_PARTNERS = [
    "The player across from you is your partner. You share one score, but not your tiles.",
    "When either of you goes out, you score the pips in your two opponents' hands.",
    "If the round is blocked, the side with fewer pips in its two hands scores the other side's. "
    "The lighter hand of that side opens the next round.",
    "Keep open the numbers that your partner plays, and avoid those that your partner passed on.",
]
_SPINNER = [
    "The first double of a round is the spinner.",
    "Once the line runs on from both its sides, its tips take tiles with its number too: first "
    "the top, then the bottom. If you can play on any open end, you must.",
]
_SPINNER_COUNT = (
    "A side arm adds to the count once it has a tile. The spinner counts only as an end."
)


def help_page(rules: Rules) -> list[wire.HelpSection]:
    sections = {
        f"How to play {rules.title}": _rules(rules),
        "Partners": _PARTNERS * rules.teams,
        "The spinner": (_SPINNER + [_SPINNER_COUNT] * rules.scores_fives) * rules.spinner,
        "Controls": _CONTROLS,
        "Tips": _TIPS,
        "Questions": _questions(rules),
    }
    return [{"heading": heading, "lines": lines} for heading, lines in sections.items() if lines]


def _rules(rules: Rules) -> list[str]:
    whose = "your opponents'" if rules.teams else "the other"
    lines = [
        f"Everyone is dealt {rules.hand_size} tiles. The highest double opens the match, or else "
        "the heaviest tile. After that, a round's winner opens the next with any tile.",
        "In turn, lay a tile against an open end that shows one of its numbers. "
        "If you can play, you must.",
        "If nothing fits, draw until a tile does. With the boneyard empty, pass."
        if rules.draws
        else "If nothing fits, pass. Nobody draws.",
        f"Lay your last tile to win the round and score the pips in {whose} hands.",
        "The match ends with the round in which someone reaches the target. Highest score wins.",
    ]
    if rules.scores_fives:
        lines.insert(
            -1,
            "After each tile, add up the ends. If they make a multiple of 5, score that at once. "
            "The points for winning a round are rounded to the nearest 5.",
        )
    return lines


def _questions(rules: Rules) -> list[str]:
    who = "side" if rules.teams else "hand"
    return [
        "What does a double count in All Fives? At an end, both its halves: 4-4 adds 8.",
        f"What if nobody can play? The round is blocked, and the {who} with the fewest pips wins "
        "it. If that is a tie, nobody does.",
        "Is the game saved? Yes: after every move, in this browser and in a file beside the "
        "notebook, unless the foot of the table says otherwise. Run the cell again to go on. "
        "Earlier matches are under Matches.",
    ]
