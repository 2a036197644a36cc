"""Each reason is read back as a claim, and checked by playing with every tile known."""

import re
from collections import Counter
from functools import cache
from itertools import islice
from statistics import fmean

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dominoes_widget import Match, Move, Tile, View, odds, review
from dominoes_widget.game.tiles import pips_in
from dominoes_widget.game.wording import percent
from dominoes_widget.reviews.judge import evaluations
from dominoes_widget.reviews.reasons import kinds, reason, reason_text
from dominoes_widget.reviews.reasons.consequences import consequences
from dominoes_widget.reviews.reasons.explanations import causes, results
from dominoes_widget.reviews.reasons.kinds import KINDS, AfterMove
from tests.playing import any_rules, moments, random_rules, short_target

LATIN = {
    "hand": "66 64 62 60 50 40 21",
    "seat": 3,
    "scores": [0] * 4,
    "moves": "44 54@end 51 64 61@start 11@end 10@end 60 63 53 pass 50 41 pass 43 40 31 pass 42",
}


class Played:
    """What is so after a move, worked out by making it on sampled positions."""

    def __init__(self, view, move):
        self.view, self.tile, self.seat = view, move.tile, view.seat
        self.afters = [position.after(move) for position in deals_for(view)]
        self.points = self.afters[0].scores[self.seat] - view.scores[self.seat]
        self.kept, self.ends = self.afters[0].hands[self.seat], {*self.afters[0].open_ends.values()}
        self.side = view.rules.side_of(self.seat)
        self.partners = [seat for seat in self.side if seat != self.seat]
        self.opponents = [seat for seat in range(view.players) if seat not in self.side]
        self.next = (self.seat + 1) % view.players

    def fitting(self, tiles):
        return [tile for tile in tiles if self.ends & {*tile}]

    def blocked(self):
        """The deals in which the round is blocked with no other tile laid."""
        for after in self.afters:
            while after.legal_moves == (Move("draw"),) or after.legal_moves == (Move("pass"),):
                after = after.after(after.legal_moves[0])
            if after.outcome and after.outcome.reason == "blocked":
                yield after

    def share_next_can_play(self):
        return fmean(bool(self.fitting(after.hands[self.next])) for after in self.afters)

    def numbers(self, seats, of):
        events = [event for event in self.view.history if event.seat in seats]
        return {number for event in events for number in of(event)}

    def lacked(self, seats):
        return self.numbers(seats, lambda e: () if e.tile else e.open_ends.values())

    def laid(self, seats):
        return self.numbers(seats, lambda event: event.tile or ())

    def holds_most(self, number):
        return sum(number in t for t in self.kept) > sum(number in t for t in self.view.unseen)


@cache
def deals_for(view):
    return odds(view).sample(300, seed=1)


def numbers_in(tiles):
    return {number for tile in tiles for number in tile}


# What a player would take each kind to say of the move played, `a`, beside the better one, `b`.
TRUE_OF = {
    kinds.MISSED_WIN: lambda a, b: b.afters[0].outcome and b.afters[0].outcome.winner == b.seat,
    kinds.MISSED_POINTS: lambda a, b: a.points < b.points,
    kinds.LEFT_A_SCORE: lambda a, b: a.view.rules.counts_ends and a.fitting(a.view.unseen),
    kinds.BLOCKED: lambda a, b: any(a.blocked()),
    kinds.MISSED_BLOCK: lambda a, b: len([*a.blocked()]) < len([*b.blocked()]),
    kinds.TIGHTENED: lambda a, b: (
        len(a.fitting([*a.kept, *a.view.unseen])) < len(b.fitting([*b.kept, *b.view.unseen]))
    ),
    kinds.LOOSENED: lambda a, b: TRUE_OF[kinds.TIGHTENED](b, a),
    kinds.LET_NEXT_PLAY: lambda a, b: a.share_next_can_play() > b.share_next_can_play() - 0.03,
    kinds.COVERED_THEIR_GAP: lambda a, b: a.lacked(a.opponents) & b.ends - a.ends,
    kinds.LEFT_THEIR_NUMBER: lambda a, b: a.laid(a.opponents) & a.ends - b.ends,
    kinds.GAVE_UP_SUIT: lambda a, b: any(
        b.holds_most(n) and not (n in a.ends and a.holds_most(n)) for n in b.ends
    ),
    kinds.NOTHING_TO_PLAY: lambda a, b: b.fitting(b.kept) and not a.fitting(a.kept),
    kinds.USED_UP_NUMBER: lambda a, b: {*a.tile} - numbers_in(a.kept),
    kinds.FEWER_TO_PLAY: lambda a, b: len(a.fitting(a.kept)) < len(b.fitting(b.kept)),
    kinds.KILLED_PARTNERS: lambda a, b: a.laid(a.partners) & b.ends - a.ends,
    kinds.LEFT_PARTNERS_GAP: lambda a, b: a.lacked(a.partners) & a.ends,
    kinds.KEPT_DOUBLE: lambda a, b: not a.tile.is_double and any(t.is_double for t in a.kept),
    kinds.LET_DOUBLE_IN: lambda a, b: any(Tile(n, n) in a.view.unseen for n in a.ends - b.ends),
    kinds.KEPT_HEAVY: lambda a, b: b.tile in a.kept and b.tile.pips > a.tile.pips + 2,
    kinds.ENDGAME: lambda a, b: a.view.players == 2 and not a.view.boneyard_size,
    kinds.MISJUDGED: lambda a, b: True,
}


def pairs_of_moves(rules, seed, most):
    """Views with the judge's worst move and its best, where those are unlike."""
    match = Match(rules, target=short_target(rules), seed=seed)
    views = [m.view(m.turn) for m in islice(moments(match, seed), 60) if len(m.legal_moves) > 1]
    for view in views[:: len(views) // most + 1]:
        best, *_, worst = (each.move for each in evaluations(view))
        if not rules.are_alike(view.board, best, worst):
            yield view, worst, best


def check_words(text, move):
    """Checks every figure that needs no rollout, in the words for one move."""
    if found := re.search(r"(?:^|but |^scores \d+ and )scores (?:only )?(\d+)$", text):
        assert int(found[1]) == move.points or not move.kept
    if found := re.search(r"leaves you (?:only )?(\d+) tiles? for", text):
        assert int(found[1]) == len(move.fitting(move.kept))
    if found := re.search(r", so .* to (?:pass|draw) (\d+)% of the time", text):
        assert int(found[1]) / 100 == pytest.approx(1 - move.share_next_can_play(), abs=0.11)
    if found := re.search(r"blocks the game,.* about (\d+) pips? to (\d+)", text):
        rivals = move.view.rules.block_rivals
        for said, is_ours in zip(found.groups(), (True, False), strict=True):
            groups = [group for group in rivals if (group[0] in move.side) == is_ours]
            pips = (
                min(sum(pips_in(e.hands[s]) for s in g) for g in groups) for e in move.blocked()
            )
            assert int(said) == pytest.approx(fmean(pips), abs=2)


@settings(max_examples=12)
@given(any_rules, st.integers(0, 1000))
def test_a_reason_and_its_kind_are_true_under_any_rules(rules, seed):
    for view, worst, best in pairs_of_moves(rules, seed, 3):
        played, better = Played(view, worst), Played(view, best)
        text = reason_text(view, worst, best)
        assert TRUE_OF[reason(view, worst, best).kind](played, better), text
        assert text.startswith(str(worst.tile))
        assert not re.search(r"@|_|[Ss]eat|\b100%|\b0%", text)
        if played.points > better.points and played.kept and "judgement" not in text:
            assert f"gives up {played.points - better.points} point" in text


def test_every_explanation_that_could_be_chosen_is_true():
    seen = Counter()
    partner_passed = View.setup("latin", None, "66 61 20 55 53 33 00", "66 64@end pass 42")
    pairs = [pair for seed in range(12) for pair in pairs_of_moves(random_rules(seed), seed, 6)]
    for view, *moves in *pairs, (partner_passed, Move("2-0@end"), Move("6-1@start")):
        for a, b in moves, moves[::-1]:
            known = [AfterMove(view, move, odds(view)) for move in (a, b)]
            found, played, better = consequences(view, a, b), Played(view, a), Played(view, b)
            for kind, fault, merit, _ in *causes(*known, found), *results(*known, found):
                assert KINDS[kind](*known)
                assert TRUE_OF[kind](played, better), (kind, view, a, b)
                check_words(fault.full, played)
                check_words(merit.full, better)
                seen[kind] += 1
    assert set(KINDS) - set(seen) <= {kinds.MISSED_WIN, kinds.ENDGAME}


@pytest.mark.parametrize("game", ["block", "draw", "jamaican", "fives-and-threes"])
def test_a_sure_block_by_either_move_is_always_named(game):
    named = 0
    for match in islice(moments(Match(game, target=10_000, seed=1)), 4000):
        view = match.view(match.turn or 0)
        if len(view.legal_moves) < 2 or len(view.line) < 9 or len(view.hand) < 2 or named >= 4:
            continue
        for move in view.legal_moves:
            ends = {*view.ends_after(move)}
            if not any(ends & {*tile} for tile in (*view.hand, *view.unseen) if tile != move.tile):
                other = next(each for each in view.legal_moves if each is not move)
                assert "blocks the game" in reason_text(view, move, other)
                assert "blocks the game" in reason_text(view, other, move)
                named += 1
    assert named


def test_a_block_that_loses_the_count_says_so_with_the_pips():
    view = View.setup("latin", **LATIN).after("21@end")
    worst = review(view).to_frame().iloc[-1]
    assert worst["kind"] == "Blocking the game at the wrong time"
    assert worst["reason"].startswith(
        "2-1 at the end blocks the game, and you lose the count, about 50 pips to 18. "
        "6-2 keeps the game open"
    )


def test_leaving_only_a_number_that_was_passed_on_says_so():
    view = View.setup("block", 2, "6-6 6-3 3-1 6-0 5-5 2-2 4-0", "6-6 pass 6-0@end 3-0")
    a, b = Move("3-1@end"), Move("6-3@end")
    known = [AfterMove(view, move, odds(view)) for move in (a, b)]
    merits = [each.merit.full for each in causes(*known, consequences(view, a, b))]
    assert "leaves only sixes, which your opponent has already passed on" in merits


def test_a_missed_win_comes_before_all_else():
    view = Match.setup("fives-and-threes", ["3-2 1-1", 4], "3-5 5-1 1-2", scores=[59, 0]).view(0)
    assert reason_text(view, Move("3-2@start"), Move("3-2@end")) == (
        "3-2 at the start does not reach the target. 3-2 at the end wins the match at once."
    )


def test_a_chance_is_never_rounded_to_a_certainty():
    chances = [0, 1e-9, 0.005, 0.0051, 0.9949, 0.995, 1 - 1e-9, 1]
    shown = ["0%", "under 1%", "under 1%", "1%", "99%", "over 99%", "over 99%", "100%"]
    assert list(map(percent, chances)) == shown
    assert [percent(each, 1) for each in (0.9996, 0.999)] == ["over 99.9%", "99.9%"]
