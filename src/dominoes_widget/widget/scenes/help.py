"""The Help page for the rules being played, as headings with lines of plain text."""

from ...game.rules import Rules
from .. import wire

_SAVING = (
    "The match is saved after every move, in this browser and in a file beside the notebook, "
    "unless the foot of the table says otherwise. Run the cell again to go on. Earlier matches "
    "are under Matches."
)


def help_page(rules: Rules, target: int) -> list[wire.HelpSection]:
    sections = {
        f"How to play {rules.title}": [*rules.sentences(target), *_fine_points(rules)],
        "Controls": _controls(rules),
        "Tips": _tips(rules),
        "Saving": [_SAVING],
    }
    return [
        {"heading": heading, "lines": [line for line in lines if line]}
        for heading, lines in sections.items()
    ]


def _fine_points(rules: Rules) -> list[str]:
    """Returns the rules that newcomers miss, with an empty line for any that do not apply."""
    return [
        "If you can play on any open end, you must.",
        "A double at an end adds both its halves: 4-4 adds 8." * rules.counts_ends,
        "A side arm adds to the count once it has a tile. The spinner counts only as an end."
        * (rules.counts_ends and rules.spinner),
    ]


def _tips(rules: Rules) -> list[str]:
    do_pips_matter = bool(rules.pips_score or rules.block_rivals)
    return [
        f"Get rid of {'heavy tiles and ' * do_pips_matter}doubles early.",
        "Keep as many different numbers in your hand as you can.",
        "Remember the numbers that an opponent could not play on, and leave those open.",
        "Check what the next player can make of the count that you leave." * rules.counts_ends,
        "Keep open the numbers that your partner plays, and avoid those that they passed on."
        * rules.teams,
    ]


def _controls(rules: Rules) -> list[str]:
    ends = "S and E choose the start or the end" + ", T and B the top or the bottom" * rules.spinner
    return [
        "Tiles that you can play are raised. Tap one, or drag it onto an end.",
        "If it fits more than one end, those ends glow: tap one, or its button.",
        "When no tile fits, tap the boneyard or press Draw." * rules.draws,
        "Drag a tile along your hand to move it. The menu sorts the hand by number or by weight.",
        "Tap the table to skip the deal, the count or the computer's moves.",
        f"Keys: arrows move through your hand, Enter plays, {ends}, {'D draws, ' * rules.draws}"
        "P passes, H gives a hint, U or Ctrl+Z undoes, and Esc cancels. Shift and an arrow move a "
        "tile, and N and W sort. Tab reaches every button.",
        "Undo goes back to before your last move.",
        "Hint, Odds and the coach use only what you have seen. Hint marks the strongest computer's "
        "choice. Odds gives the chance that each other player holds each number. The coach grades "
        "each choice that you make.",
        "The menu has Scores, with each round's count; Tiles, which shows all 28; Quick play, "
        "which makes forced moves for you; and Pace.",
        "Sound is off until you press the loudspeaker. Full screen is the button in the top right "
        "corner, and Esc leaves it.",
        "Review goes through the finished rounds: what each choice cost, and what was luck.",
    ]
