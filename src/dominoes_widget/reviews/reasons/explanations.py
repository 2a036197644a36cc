"""Every way to explain why one move is worse than another: a fact, and what follows from it."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

import numpy as np

from ...bots.engine.masks import tile_mask
from ...game.rules import Rules
from ...game.wording import counted, listed, percent
from . import effects, facts, kinds
from .consequences import Consequences
from .effects import LEAST_SHARE, Effect
from .facts import Fact
from .kinds import KINDS, AfterMove
from .phrases import SUITS, Words, missed_on, next_player, sampled_percent, stuck_verb


class Explanation(NamedTuple):
    """What is wrong with one move and right with the other. `harm` is as in an `Effect`."""

    kind: str
    fault: Words
    merit: Words
    harm: np.ndarray


def causes(played: AfterMove, best: AfterMove, found: Consequences) -> Iterator[Explanation]:
    """Yields the explanations by a direct consequence, such as a block, a pass or a dead double."""
    view, moves = played.view, (played, best)
    yield from blocks(played, best, found)
    yield from _points_now(played, best, found)
    yield from _points_in_reply(played, best, found)
    yield from _next_player_stuck(played, best, found)
    yield from _paired(facts.of_closing(*moves), effects.block_lost(view, found))
    yield from _paired(facts.of_opening_up(*moves), effects.block_not_won(found))
    yield from _paired(facts.of_own_hand(*moves), effects.stuck(view, found, view.seat))
    yield from _paired(facts.of_opponents(*moves), effects.opponents_not_stuck(view, found))
    if played.partner is not None:
        yield from _paired(facts.of_partner(*moves), effects.stuck(view, found, played.partner))
    if view.rules.counts_ends and not view.rules.pips_score:
        return  # a dead double costs next to nothing
    for double, fact in facts.of_own_doubles(*moves):
        for each in _paired([fact], effects.own_double_dies(view, found, double)):
            if best.tile == double:  # then only the move played has a figure
                each = each._replace(
                    fault=Words.plain(each.fault.full), merit=Words.plain(fact.merit)
                )
            yield each
    for double, fact in facts.of_unseen_doubles(*moves):
        yield from _paired([fact], effects.their_double_lives(view, found, double))


def results(played: AfterMove, best: AfterMove, found: Consequences) -> Iterator[Explanation]:
    """Yields the explanations by how the round turns out, for a loss that `causes` leaves open."""
    view, moves = played.view, (played, best)
    yield from _paired(facts.of_own_hand(*moves), effects.not_out_first(view, found))
    yield from _paired(facts.of_partner(*moves), effects.not_out_first(view, found))
    yield from _paired(facts.of_weight(*moves), effects.pips_left(view, found))
    for effect in (
        *effects.not_out_first(view, found),
        *effects.stuck(view, found, view.seat),
        *(() if played.partner is None else effects.stuck(view, found, played.partner)),
        *effects.opponents_not_stuck(view, found),
        *effects.block_lost(view, found),
        *effects.block_not_won(found),
        *effects.match_decided(found),
        *effects.points_later(view, found),
    ):
        fault, merit = (Words(f"means that {full}", briefly) for full, briefly in effect.words)
        yield Explanation(kinds.MISJUDGED, fault, merit, effect.harm)


def blocks(played: AfterMove, best: AfterMove, found: Consequences) -> Iterator[Explanation]:
    """Yields the explanation by a block at once, if either move is likely to make one."""
    shares = found.is_blocked_at_once.mean(axis=1)
    is_missed = not played.surely_blocks and (best.surely_blocks or shares[1] > shares[0])
    kind = kinds.MISSED_BLOCK if is_missed else kinds.BLOCKED
    if shares.max() >= 0.5 and KINDS[kind](played, best):
        fault, merit = (
            _block_words(move, found, index)
            if shares[index] >= 0.5
            else _open_words(move, found, index)
            for index, move in enumerate((played, best))
        )
        harm = found.is_blocked_at_once != is_missed
        yield Explanation(kind, Words.plain(fault), Words.plain(merit), harm)


def _paired(true_facts: Iterable[Fact], found: Iterable[Effect]) -> Iterator[Explanation]:
    """Yields each effect with the first of the facts, if there is one."""
    for (kind, *said), effect in product([*true_facts][:1], found):
        fault, merit = (
            w.after(f"{fact}, and ") for fact, w in zip(said, effect.words, strict=True)
        )
        yield Explanation(kind, fault, merit, effect.harm)


def _block_words(move: AfterMove, found: Consequences, index: int) -> str:
    rules, blocked = move.view.rules, found.is_blocked_at_once[index]
    words = "blocks the game"
    if not move.surely_blocks:
        words += f" {sampled_percent(blocked.mean())} of the time"
    if not rules.block_rivals:
        return f"{words}, and nobody wins the round"
    ours, theirs = _counts(rules, move.view.seat, found.pips_left[:, index, blocked])
    pips = f"about {counted(round(ours.mean()), 'pip')} to {theirs.mean():.0f}"
    if (ours > theirs).all() or (ours < theirs).all():
        return f"{words}, and you {'win' if ours[0] < theirs[0] else 'lose'} the count, {pips}"
    wins = sampled_percent(found.has_won[index, blocked].mean())
    return f"{words}, and you win the count {wins} of the time, with {pips}"


def _open_words(move: AfterMove, found: Consequences, index: int) -> str:
    """Says what the round is worth after the move that does not block."""
    may_block = found.is_blocked_at_once[index].any()
    words = "most likely keeps the game open" if may_block else "keeps the game open"
    wins, points = found.has_won.mean(axis=1), found.net_points.mean(axis=1)
    if wins[1] - wins[0] >= LEAST_SHARE:
        return f"{words}, and you win the round {sampled_percent(wins[index])} of the time"
    if move.view.rules.pips_score and (gap := round(points[1] - points[0])) > 0:
        return f"{words}, which {'gains' if index else 'costs'} you about {counted(gap, 'point')}"
    return words


def _counts(rules: Rules, seat: int, pips: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Returns the two numbers of pips that decide a block: the seat's side's, and its rivals'."""
    own = rules.side_of(seat)
    held = {group: pips[[*group]].sum(axis=0) for group in rules.block_rivals}
    ours = np.min([total for group, total in held.items() if group[0] in own], axis=0)
    return ours, np.min([total for group, total in held.items() if group[0] not in own], axis=0)


def _points_now(played: AfterMove, best: AfterMove, found: Consequences) -> Iterator[Explanation]:
    if KINDS[kinds.MISSED_POINTS](played, best):
        fault = f"scores only {played.points}" if played.points else "scores nothing"
        if played.view.scoring(played.move).is_past:
            fault = "goes past the target, so it scores nothing"
        words = Words.plain(fault), Words.plain(f"scores {best.points}")
        harm = np.outer([1, 0], np.ones(len(found.weights)))
        yield Explanation(kinds.MISSED_POINTS, *words, harm)


def _points_in_reply(
    played: AfterMove, best: AfterMove, found: Consequences
) -> Iterator[Explanation]:
    least = min(played.view.rules.game.counting.each.values(), default=1) / 4
    if played.expected_reply - best.expected_reply >= least:
        harm = np.zeros(found.wins_match.shape)
        hands = found.hands_before[played.next_seat]
        for most, move, hand in zip(harm, (played, best), hands, strict=True):
            for tile, points in move.replies.items():
                np.maximum(most, points * (hand & tile_mask([tile]) != 0), out=most)
        yield Explanation(kinds.LEFT_A_SCORE, _reply_words(played), _reply_words(best), harm)


def _reply_words(move: AfterMove) -> Words:
    who = next_player(move.view)
    if not (chance := move.chance_of(move.next_seat, move.replies)):
        return Words.plain(f"leaves {who} no score in hand")
    points = move.expected_reply / chance
    amount = f"{points:.0f}" if len({*move.replies.values()}) == 1 else f"about {points:.1f}"
    often = f", {percent(chance)} of the time" if chance < 1 else ""
    return Words(f"lets {who} score {amount} in reply{often}", f"lets them score {amount}{often}")


def _next_player_stuck(
    played: AfterMove, best: AfterMove, found: Consequences
) -> Iterator[Explanation]:
    seat = played.next_seat
    if played.chance_to_play(seat) - best.chance_to_play(seat) >= LEAST_SHARE:
        fits = np.array([[tile_mask(move.unseen_that_fit)] for move in (played, best)], np.int64)
        harm = found.hands_before[seat] & fits != 0
        yield Explanation(kinds.LET_NEXT_PLAY, _ends_words(played), _ends_words(best), harm)


def _ends_words(move: AfterMove) -> Words:
    view, stuck = move.view, 1 - move.chance_to_play(move.next_seat)
    suits = listed((SUITS[number] for number in sorted(move.ends, reverse=True)), "and")
    words, who = f"leaves {'only ' * (len(move.ends) == 1)}{suits}", next_player(view)
    if stuck == 1 and move.ends_missed_by([move.next_seat]) == move.ends:
        return Words.plain(f"{words}, which {who} has already {missed_on(view)}")
    if stuck == 0:
        return Words.plain(f"{words}, so {who} is sure to have a tile")
    often = f" {percent(stuck)} of the time" if stuck < 1 else ""
    verb = f"to {stuck_verb(view)}{often}"
    return Words(f"{words}, so {who} has {verb}", f"{words}, so they have {verb}")
