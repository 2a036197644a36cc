"""Each reason is read back as a claim, and checked against the match with every tile known."""

import re
from collections import Counter
from dataclasses import replace
from itertools import islice, permutations

from dominoes_widget import Match, Tile, odds
from dominoes_widget.game.board import fitting
from dominoes_widget.game.wording import percent
from dominoes_widget.reviews.judge import evaluations
from dominoes_widget.reviews.reasons import KINDS, reasons
from tests.playing import moments, random_rules, short_target
from tests.reviews import NAMES

PAST_THE_TARGET = "fives-and-threes", ["3-2", 4], "3-5 5-2"  # it counts 4 or 6


class Claims:
    """What is so after a move, worked out by playing it."""

    def __init__(self, match, move):
        self.seat, self.tile, self.after = match.turn, move.tile, match.copy()
        self.after.play(move)
        self.move, self.view = move, match.view(match.turn)
        self.odds, self.unseen = odds(match.view(self.seat)), match.view(self.seat).unseen
        self.kept, self.ends = self.after.hands[self.seat], set(self.after.open_ends.values())

    def fitting(self, tiles):
        return sum(not self.ends.isdisjoint(tile) for tile in tiles)

    def lacks(self, number, name, chance=None):
        number, seat = 0 if number == "blank" else int(number), NAMES.index(name)
        held = self.odds.has_number(seat, number)
        if chance:
            is_so = 0 < held < 0.5 and percent(1 - held) == chance
        else:
            is_so = held == 0 and not any(number in tile for tile in self.after.hands[seat])
        return is_so and number in self.ends and seat not in self.after.sides[self.side]

    def suits_partner(self, name):
        seat = NAMES.index(name)
        is_partner = seat != self.seat and seat in self.after.sides[self.side]
        return is_partner and all(self.odds.has_number(seat, n) > 0.5 for n in self.ends)

    def replies(self):
        """The most that each unseen tile scores, when the next seat is given it and lays it."""
        now, seat = self.after.position, (self.seat + 1) % self.after.players
        for tile in self.unseen:
            hands = [*now.hands]
            hands[seat] = (tile, *[Tile(0, 0)] * (len(hands[seat]) - 1))
            given = replace(now, hands=tuple(hands), turn=seat)
            moves = fitting(now.board.open_numbers).get(tile, ())
            yield max((given.scoring(move).points for move in moves), default=0)

    def scoring_replies(self):
        return sum(map(bool, self.replies()))

    @property
    def judged(self):
        return next(each for each in evaluations(self.view) if each.move is self.move)

    @property
    def side(self):
        return self.seat % len(self.after.sides)


CHECKS = {
    r"wins the match": lambda c, other: c.after.winner == c.side != other.after.winner,
    r"goes out without passing the target": lambda c, other: (
        c.after.outcome.points > other.after.outcome.points == 0
    ),
    r"leaves no reply that scores more than (\d+)": lambda c, other, n: (
        max(c.replies()) == int(n) < max(other.replies())
    ),
    r"leaves a (\w+) on every end": lambda c, other, n: (
        c.ends == {0 if n == "blank" else int(n)} and len(other.ends) > 1
    ),
    r"wins this round more often, (.+) against (.+)": lambda c, other, *said: (
        said == (percent(c.judged.wins_round), percent(other.judged.wins_round))
        and c.judged.wins_round > other.judged.wins_round
    ),
    r"is worth (.+) more points in this round, on average": lambda c, other, n: (
        0 < float(n) == round(c.judged.net_points - other.judged.net_points, 1)
    ),
    r"scores ([1-9]\d*)": lambda c, other, n: (
        c.after.history[-1].points == int(n) > other.after.history[-1].points
    ),
    r"leaves a (\w+), which (.+) cannot have": lambda c, _, *said: c.lacks(*said),
    r"leaves a (\w+), which (.+) will probably lack \((.+)\)": lambda c, _, *said: c.lacks(*said),
    r"leaves only numbers that (.+) will probably hold": lambda c, _, name: c.suits_partner(name),
    r"leaves (no|only 1) unseen tile that would score in reply": lambda c, _, n: (
        c.scoring_replies() == (n != "no")
    ),
    r"leaves only 2 unseen tiles that would score in reply": lambda c, _: c.scoring_replies() == 2,
    r"leaves no unseen tile that fits": lambda c, _: not c.fitting(c.unseen),
    r"sheds a double": lambda c, other: c.tile.is_double and not other.tile.is_double,
    r"keeps a tile for every open end": lambda c, _: c.ends <= {n for t in c.kept for n in t},
    r"keeps a tile that fits": lambda c, other: (
        (c.fitting(c.kept), other.fitting(other.kept)) == (1, 0)
    ),
    r"keeps ([2-9]|\d\d) tiles that fit": lambda c, other, n: (
        c.fitting(c.kept) == int(n) > other.fitting(other.kept)
    ),
    r"keeps ([2-7]) different numbers in hand": lambda c, _, n: (
        len({half for tile in c.kept for half in tile}) == int(n)
    ),
    r"sheds 1 pip": lambda c, other: (c.tile, other.tile) == (Tile(1, 0), Tile(0, 0)),
    r"sheds ([2-9]|\d\d) pips": lambda c, other, n: c.tile.pips == int(n) > other.tile.pips,
    r"leaves fewer unseen tiles that fit \(([1-9]\d*)\)": lambda c, other, n: (
        c.fitting(c.unseen) == int(n) < other.fitting(c.unseen)
    ),
}


def checked(match):
    """The pattern of each reason that is given for one legal move over another."""
    view = match.view(match.turn)
    claims = {move: Claims(match, move) for move in view.legal_moves[:3]}
    for move, other in permutations(claims, 2):
        for topic, words in reasons(view, move, other):
            assert topic in KINDS
            if topic != "score":  # said only of a move that the judge prefers for no other reason
                reason = words.format(*NAMES)
                [(pattern, found)] = [(p, m) for p in CHECKS if (m := re.fullmatch(p, reason))]
                assert CHECKS[pattern](claims[move], claims[other], *found.groups()), (reason, view)
                yield pattern


def test_every_reason_is_true_under_any_rules():
    given = Counter(checked(Match.setup(*PAST_THE_TARGET, scores=[59, 0])))
    for seed in range(24):
        rules = random_rules(seed)
        match = Match(rules, target=short_target(rules), seed=seed)
        for now in islice(moments(match, seed), 60):
            if len(now.legal_moves) > 1:
                given.update(checked(now))
    assert set(given) == set(CHECKS)


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = [0, 1e-9, 0.005, 0.0051, 0.9949, 0.995, 1 - 1e-9, 1]
    shown = ["0%", "under 1%", "under 1%", "1%", "99%", "over 99%", "over 99%", "100%"]
    assert list(map(percent, chances)) == shown
    assert [percent(each, 1) for each in (0.9996, 0.999)] == ["over 99.9%", "99.9%"]
