"""Another seat's position, made ready for a table where the person is seat 0."""

from dataclasses import replace
from itertools import chain

from ..game.record import Record
from ..game.setup import Setup


def turned(record: Record, seat: int) -> Record:
    """The round in play as a match of its own, with every seat moved round so that `seat` is 0.

    The round's moves are kept, and with them all that its draws and passes have shown.
    """
    round_, players = record.current, record.rules.players
    first = round_.positions[0]
    hands = first.hands[seat:] + first.hands[:seat]
    if round_.number == 1 and round_.forced_opening:  # which only a deal can say
        terms = replace(record.terms, deals=((*chain(*hands), *first.boneyard),))
    else:
        scores = round_.scores_before[seat:] + round_.scores_before[:seat]
        setup = Setup(
            hands, first.boneyard, first.board, scores, ((first.turn or 0) - seat) % players
        )
        terms = replace(record.terms, deals=(), setup=setup)
    result = Record.begin(terms)
    for event in round_.events:
        result = result.after(event.move)
    return result
