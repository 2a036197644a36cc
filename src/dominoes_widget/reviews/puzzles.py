"""A position from a match, made ready for one person to play on from."""

from dataclasses import replace

from ..bots.players import STAND_IN
from ..game.deals import derived_seed
from ..game.record import Record
from ..game.seats import PERSON, Seat
from ..game.setup import Setup


def for_seat(record: Record, seat: int) -> Record:
    """Returns the match with a person in this seat and in no other.

    Other people's seats, and empty ones, go to this seat's bot, or else to the usual level.
    """
    own = record.seats[seat]
    spare = Seat(STAND_IN) if own.player in (PERSON, None) else own
    return record.seated(
        each.taken_by(Seat(PERSON) if index == seat else spare)
        if index == seat or each.player in (PERSON, None)
        else each
        for index, each in enumerate(record.seats)
    )


def dealt_afresh(record: Record) -> Record:
    """Returns the match as it stands, with other deals for the rounds still to come."""
    terms = record.terms
    deals = tuple(map(terms.shuffle, range(1, record.current.number + 1)))
    fresh = replace(terms, deals=deals, seed=derived_seed(terms.seed, "what-if"))
    return replace(record, terms=fresh)


def turned(record: Record, seat: int) -> Record:
    """Returns the round in play as a match of its own, with the seats turned so `seat` is 0.

    The round's moves are kept, and with them all that its draws and passes have shown.
    """
    round_, players = record.current, record.rules.players
    first = round_.positions[0]
    hands = first.hands[seat:] + first.hands[:seat]
    scores = round_.scores_before[seat:] + round_.scores_before[:seat]
    turn, is_forced = (round_.opener - seat) % players, round_.forced_opening
    setup = Setup(hands, first.boneyard, first.board, scores, turn, forced_opening=is_forced)
    terms = replace(record.terms, deals=(), setup=setup)
    result = Record.begin(terms)
    for event in round_.events:
        result = result.after(event.move)
    return result.seated(record.seats[seat:] + record.seats[:seat])
