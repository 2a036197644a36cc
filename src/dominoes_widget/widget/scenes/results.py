"""How a round and a match ended: in a player's words, and as the steps of a count."""

from collections.abc import Sequence

from ...game.record import Record
from ...game.rules import NOTHING
from ...game.seats import peoples_side, side_name
from ...game.tiles import pips_in
from ...game.wording import counted
from .. import wire


def result(record: Record) -> wire.Result:
    """Describes the round that has just ended, and the match if that is over too."""
    ending, winner = _RoundEnd(record), record.winner
    side = peoples_side(record.rules, record.seats)
    return {
        "headline": ending.headline(),
        "detail": " ".join(filter(None, ending.sentences())),
        "count": ending.count(),
        "match": None if winner is None else _match_words(record, winner),
        "isWon": winner in side if side and winner is not None else None,
    }


def count(record: Record) -> wire.Count:
    """Returns the steps that add up to the points for the round that has just ended."""
    return _RoundEnd(record).count()


def _match_words(record: Record, winner: int) -> str:
    rules = record.rules
    *_, second, best = sorted(record.position.scores[side[0]] for side in rules.sides)
    return f"{side_name(rules, record.seats, winner)} won the match, {best} to {second}."


class _RoundEnd:
    """Words for a round that is over. Every figure is the rules' own, so they match the score."""

    def __init__(self, record: Record) -> None:
        outcome = record.position.outcome
        assert outcome
        self.record, self.rules, self.outcome = record, record.rules, outcome
        round_, winner = record.current, outcome.winner
        self.pips = [pips_in(hand) for hand in record.position.hands]
        self.last = last = round_.events[-1] if round_.events else None
        self.scoring = round_.positions[-2].scoring(last.move) if last else NOTHING
        self.has_bonus = winner is not None and outcome.reason != "target"
        self.counted = () if winner is None else self.rules.counted_seats(winner) * self.has_bonus
        self.held = sum(self.pips[seat] for seat in self.counted)
        self.bonus = self.rules.bonus(self.held)
        self.side = None if winner is None else side_name(self.rules, record.seats, winner)
        is_ours = last and winner in self.rules.side_of(last.seat)
        self.in_play = self.scoring.points if is_ours else 0
        self.points = outcome.points + self.in_play

    def headline(self) -> str:
        """Returns who won the round and for how many points, in a sentence."""
        points = counted(self.points, "point") if self.points else "no points"
        if self.outcome.winner is None:
            return "Blocked, with no winner."
        if self.outcome.reason == "blocked":
            return f"Blocked. {self.side} won {points}."
        if self.outcome.reason == "target":
            return f"{self._heading()}."
        return f"{self._heading()}: {points}{f' for {self.side}' * self.rules.teams}."

    def sentences(self) -> list[str | None]:
        """Returns the sentences that explain the points, with None for any that do not apply."""
        record, scoring = self.record, self.scoring
        said = [self._last_tile(), self._block() if self.outcome.reason == "blocked" else None]
        if self.counted and not scoring.is_past:
            said.append(self._pips())
        if scoring.capicua:
            said.append(f"Capicúa! {scoring.capicua} more.")
        if record.winner is None and max(record.position.scores) >= record.terms.target:
            said.append("The leaders are level, so there is another round.")
        return said

    def count(self) -> wire.Count:
        """Returns the hands and the other steps that the table adds up, one after another."""
        is_compared = self.outcome.reason == "blocked" and self.rules.block_rivals
        steps, total = list[wire.CountStep](), 0
        for seat, hand in enumerate(self.record.position.hands):
            if hand and seat in self.counted:
                total += self.pips[seat]
                steps.append(self._hand(seat, total))
            elif is_compared:
                steps.append(self._hand(seat, None))

        def add(words: str, points: int, figure: str = "") -> None:
            nonlocal total
            total += points
            steps.append(
                {"words": words, "tiles": [], "figure": figure or f"+{points}", "total": total}
            )

        if self.has_bonus and not self.counted:
            add(self._what_for().capitalize(), self.bonus)
        elif self.has_bonus and self.bonus != self.held:
            add(
                f"To the nearest {self.rules.game.rounds_to}",
                self.bonus - self.held,
                str(self.bonus),
            )
        if self.scoring.capicua:
            add("Capicúa!", self.scoring.capicua)
        if self.in_play:
            add(f"The ends make {self.record.position.count}", self.in_play)
        if self.scoring.is_past and self.outcome.reason == "out":
            steps = []
            add(f"That would go past {self.record.terms.target}", -total, "0")
        return {
            "round": self.record.current.number,
            "heading": self._heading(),
            "verdict": self._verdict() if is_compared else None,
            "steps": steps,
            "side": self.side,
            "points": total,
        }

    def _heading(self) -> str:
        winner = self.outcome.winner
        if winner is None or self.outcome.reason == "blocked":
            return "Blocked"
        if self.outcome.reason == "target":
            return f"{self.side} reached {self.record.terms.target}"
        return f"{self.record.names[winner]} went out"

    def _verdict(self) -> str:
        winner = self.outcome.winner
        return "a tie" if winner is None else f"{self._lightest(winner)} had the fewest pips"

    def _lightest(self, winner: int) -> str | None:
        """Returns the name of the side, or of the single hand, that won a blocked round."""
        return self.side if len(self._rivals_of(winner)) > 1 else self.record.names[winner]

    def _what_for(self) -> str:
        return "for going out" if self.outcome.reason == "out" else "for the block"

    def _hand(self, seat: int, total: int | None) -> wire.CountStep:
        """Returns a hand's step. `total` is the running total, or None if it is only compared."""
        return {
            "words": self.record.names[seat],
            "tiles": sorted(map(str, self.record.position.hands[seat]), reverse=True),
            "figure": str(self.pips[seat]),
            "total": total,
        }

    def _last_tile(self) -> str | None:
        """Says what the last tile scored, if it scored or would have."""
        last, target = self.last, self.record.terms.target
        if not last:
            return None
        if self.scoring.is_past:
            return f"The points for {last.tile} would go past {target}, so they do not count."
        if not (points := self.scoring.points):
            return None
        scored = f"{self.record.names[last.seat]} scored {points} with {last.tile}"
        if self.in_play and self.has_bonus and not self.counted:
            return f"{scored}, and {self.bonus} {self._what_for()}."
        return f"{scored}."

    def _block(self) -> str:
        """Says who won a blocked round and why."""
        winner, rivals = self.outcome.winner, self.rules.block_rivals
        if not rivals:
            return "Nobody scores for a blocked round."
        are_sides = len(rivals[0]) > 1
        if winner is None:
            least = counted(min(sum(self.pips[seat] for seat in each) for each in rivals), "pip")
            tied = "sides" if are_sides else "lightest hands"
            return f"The {tied} tie at {least}, so nobody wins the round."
        pips, lightest = self._added(self._rivals_of(winner)), self._lightest(winner)
        if are_sides:
            return f"{lightest} held less, with {pips}."
        return f"{lightest} had the lightest hand, with {pips}."

    def _pips(self) -> str:
        """Says whose pips the winner scores, and what they come to."""
        seats, rules = self.counted, self.rules
        holders = "side holds" if rules.teams else "hands hold" if len(seats) > 1 else "hand holds"
        is_yours = seats == rules.side_of(seats[0]) and self.record.names.you in seats
        whose = f"{'Your' if is_yours else 'The other'} {holders}"
        if len(seats) == rules.players:
            whose, seats = (
                "All hands count:",
                tuple(s for s in seats if self.record.position.hands[s]),
            )
        rounded = f", or {self.bonus} to the nearest {rules.game.rounds_to}" * (
            self.bonus != self.held
        )
        return f"{whose} {self._added(seats)}{rounded}."

    def _added(self, seats: Sequence[int]) -> str:
        """Returns the pips of these seats as a sum, such as "3 + 4 = 7 pips"."""
        total = counted(sum(self.pips[seat] for seat in seats), "pip")
        terms = " + ".join(str(self.pips[seat]) for seat in seats)
        return f"{terms} = {total}" if len(seats) > 1 else total

    def _rivals_of(self, seat: int) -> tuple[int, ...]:
        """Returns the seats whose pips count together with this seat's in a blocked round."""
        return next(group for group in self.rules.block_rivals if seat in group)
