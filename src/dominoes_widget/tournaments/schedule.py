"""Which deal and which seats each match of a pairing has."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from ..game.deals import derived_seed
from ..game.moves import Move
from ..game.record import Record, Terms
from ..game.rules import Rules
from ..game.seats import MAX_NAME, Seat
from ..match import Match, match_of

# Which of a pairing's two bots has each seat. Each deal is played once so and once the other way
# about, so both bots get every hand, and an even match is 50% with any number of seats.
_SEATINGS: dict[int, list[tuple[int, ...]]] = {
    2: [(0, 1)],
    3: [(0, 1, 1), (1, 0, 1), (1, 1, 0)],
    4: [(0, 1, 0, 1)],  # with partners, a bot has both seats of a side
}


@dataclass(frozen=True)
class Schedule:
    """The matches that every pairing plays. Numbers 2k and 2k + 1 share a deal."""

    rules: Rules
    seed: int
    matches: int
    timeout: float
    loading_seconds: float = 60
    asleep_seconds: float = 5  # over one move, times `timeout` if that is above 1

    def hang_limits(self, is_move: bool) -> tuple[float, float]:
        """Returns after how many seconds at work, or asleep or blocked, a bot has hung."""
        if is_move:
            return 2 * self.timeout, self.asleep_seconds * max(self.timeout, 1)
        return self.loading_seconds, self.loading_seconds

    def terms(self, number: int) -> Terms:
        """Returns the rules, target and seed of the match with this number."""
        seed = derived_seed(self.seed, "deal", number // 2)
        return Terms(self.rules, self.rules.default_target, seed)

    def seating(self, number: int, pair: tuple[int, ...]) -> tuple[int, ...]:
        """Returns which of the pair has each seat in the match with this number."""
        deal, is_swapped = divmod(number, 2)
        seatings = _SEATINGS[self.rules.players]
        return tuple(pair[bot ^ is_swapped] for bot in seatings[deal % len(seatings)])

    def match(self, number: int, moves: tuple[Move, ...], seats: Sequence[Seat]) -> Match:
        """Rebuilds a match from its moves. The seats' names are made short, plain and distinct."""
        names = [_seat_name(str(seat.name)) for seat in seats]
        if len({name.casefold() for name in names}) < len(names):
            names = [f"{name[: MAX_NAME - 4]} ({index})" for index, name in enumerate(names)]
        named = tuple(Seat(seat.player, name) for seat, name in zip(seats, names, strict=True))
        record = Record.begin(self.terms(number), named)
        for move in moves:
            record = record.after(move).next_round_if_due()
        return match_of(record)


def _seat_name(name: str) -> str:
    shown = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(unicodedata.normalize("NFC", shown).split())[:MAX_NAME].rstrip() or "Bot"
