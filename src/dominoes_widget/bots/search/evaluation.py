"""How `hard` and `expert` judge the moves of a view."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...game.arguments import whole_number
from ...game.moves import Move
from ...game.record import Record, Terms
from ...game.rules import Rules
from ...game.view import View
from ..engine.batch import NOBODY, sides_of
from ..match_equity import MatchEquity
from ..network.estimates import borrowed, clipped, estimates
from .endgame import best_endings
from .rollouts import Rollouts, roll_out
from .settings import SearchSettings, search_settings

MAX_SAMPLES = 100_000
ALIKE = 1e-4  # a smaller gap is between one tile on two like ends


@dataclass(frozen=True)
class Evaluation:
    """What a move promises the seat's side: under perfect play if it `is_exact`.

    A chance is 0 or 1 only if that is proved.
    `error` is the standard error, from sampling, of the gap in `wins_match` to the best move.
    """

    move: Move
    is_exact: bool
    wins_match: float
    wins_round: float
    net_points: float
    error: float = 0.0


def evaluate(
    view: View, samples: int, rng: random.Random | None, level: str = "hard"
) -> list[Evaluation]:
    """Every move open to the view, the best first. That is the one that `level` makes."""
    samples = whole_number("samples", samples, 1, MAX_SAMPLES)
    judge = search_settings(level, view.rules)
    if not (endings := best_endings(view)):
        estimated = _estimated(view, samples, rng, judge)
        found = [_as_proved(_tempered(each, view.rules, judge), view) for each in estimated]
        return sorted(found, key=lambda each: each.wins_match < 1)
    rules, ends = view.rules, endings.values()
    winners = [end.outcome.winner if end.outcome else None for end in ends]
    openers = [rules.next_opener(view.opener, winner) for winner in winners]
    needs = view.target - np.array([end.scores for end in ends]).T[..., None]
    seats = ([[NOBODY if seat is None else seat] for seat in row] for row in (winners, openers))
    exact = _measured(
        view, _measures(view, Rollouts(needs, *map(np.array, seats)), judge.equity), True
    )
    # Of moves that are equal against perfect play, take the best against ordinary play.
    ordinary = {each.move: _merit(each) for each in _estimated(view, 1, rng, judge)}
    exact.sort(key=lambda each: (_merit(each), ordinary[each.move]), reverse=True)
    chances = {
        move: _stated(judge, rules, view.target, end.scores, view.seat, opener)
        for (move, end), opener in zip(endings.items(), openers, strict=True)
    }
    return [replace(each, wins_match=chances[each.move]) for each in exact]


def match_chance(
    rules: Rules,
    target: int,
    scores: Sequence[int],
    seat: int,
    opener: int | None = None,
    level: str = "hard",
) -> float:
    """The seat's chance to win the match at a round's end, if `opener` is to open the next."""
    return _stated(search_settings(level, rules), rules, target, scores, seat, opener)


def prepare(rules: Rules) -> None:
    """Builds what a first move at this table would have to, so that it is on nobody's clock."""
    record = Record.begin(Terms(rules, rules.default_target, seed=0))
    for level in "hard", "expert":
        roll_out(record.view(record.position.turn or 0), 1, None, search_settings(level, rules))


def _stated(
    judge: SearchSettings,
    rules: Rules,
    target: int,
    scores: Sequence[int],
    seat: int,
    opener: int | None,
) -> float:
    needs = target - np.array(scores[: len(rules.sides)])
    chances = judge.equity.chances(needs, NOBODY if opener is None else opener)
    if rules.match_winner(tuple(scores), target) is None:
        chances = chances**judge.calibration_exponent / (chances**judge.calibration_exponent).sum()
        chances = clipped(chances) / clipped(chances).sum()
    return float(chances[seat % len(needs)])


def _tempered(estimate: Evaluation, rules: Rules, judge: SearchSettings) -> Evaluation:
    """As `_stated` does, with the other sides taken as level."""
    chance, others = min(max(estimate.wins_match, 0), 1), len(rules.sides) - 1
    own, theirs = (
        chance**judge.calibration_exponent,
        others * ((1 - chance) / others) ** judge.calibration_exponent,
    )
    return replace(estimate, wins_match=own / (own + theirs))


def _as_proved(estimate: Evaluation, view: View) -> Evaluation:
    """The estimate, with certainty only in what the move itself settles."""
    wins_match, wins_round = clipped(np.array([estimate.wins_match, estimate.wins_round])).tolist()
    rules, seat = view.rules, view.seat
    if len(view.hand) == 1 and estimate.move.tile:
        scoring, unseen = view.scoring(estimate.move), sorted(tile.pips for tile in view.unseen)
        counted = [other for other in rules.counted_seats(seat) if other != seat]
        held = sum(view.hand_sizes[other] for other in counted)
        # The counted hands weigh between the lightest unseen tiles and the heaviest.
        weights = sum(unseen[:held]), sum(unseen[len(unseen) - held :])
        hands = ([pips * (s in counted[:1]) for s in range(view.players)] for pips in weights)
        gains = (scoring.points + rules.outcome(pips, seat, scoring).points for pips in hands)
        ends = (rules.credited(view.scores, seat, gain) for gain in gains)
        least, most = (rules.match_winner(scores, view.target) for scores in ends)
        wins_round = 1.0
        if least is not None and least == most:
            wins_match = float(least in rules.side_of(seat))
    elif rules.stops_at_target and view.scoring(estimate.move).points >= view.needs[seat]:
        wins_match = wins_round = 1.0
    return replace(estimate, wins_match=wins_match, wins_round=wins_round)


def _merit(evaluation: Evaluation) -> tuple[float, float]:
    return evaluation.wins_match, evaluation.net_points


def _estimated(
    view: View, samples: int, rng: random.Random | None, judge: SearchSettings
) -> list[Evaluation]:
    moves, opinion = view.legal_moves, []
    # A network was trained on choices alone, and a last tile leaves nothing to judge.
    network = judge.network if len(moves) > 1 and len(view.hand) > 1 else None
    if network and judge.close is not None:
        advantages, *opinion = estimates(network, view)
        gaps = advantages.max() - advantages
        if not ((gaps > ALIKE) & (gaps < judge.close)).any():
            order = np.argsort(-advantages, kind="stable")
            return [Evaluation(moves[i], False, *(float(row[i]) for row in opinion)) for i in order]
    measures = _measures(view, roll_out(view, samples, rng, judge), judge.equity)
    if network and judge.close is None:
        gaps = borrowed(network, view, judge.equity)
        opinion = [measures[0][gaps.argmax()].mean() + gaps]
    for index, judged in enumerate(opinion):
        measures[index] = judge.share * measures[index] + (1 - judge.share) * judged[:, None]
    return sorted(_measured(view, measures, is_exact=False), key=_merit, reverse=True)


def _measures(view: View, ends: Rollouts, equity: MatchEquity) -> list[np.ndarray]:
    """By move and deal: the chance to win the match, whether the round is won, the net points."""
    side = view.seat % len(ends.needs)
    gains = np.array(view.needs[: len(ends.needs)])[:, None, None] - ends.needs
    chances = equity.chances(ends.needs, ends.openers)[side]
    return [
        chances,
        sides_of(view.rules, ends.winners) == side,
        2 * gains[side] - gains.sum(axis=0),
    ]


def _measured(view: View, measures: list[np.ndarray], is_exact: bool) -> list[Evaluation]:
    chances, means = measures[0], [measure.mean(axis=1).tolist() for measure in measures]
    errors = (chances - chances[np.argmax(means[0])]).std(axis=1) / np.sqrt(chances.shape[1])
    rows = zip(view.legal_moves, *means, errors.tolist(), strict=True)
    return [Evaluation(move, is_exact, *figures) for move, *figures in rows]
