"""What `hard` and `expert` make of each legal move: solved where they can, and else estimated."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot, nan

import numpy as np

from ...game.arguments import whole_number
from ...game.moves import Move
from ...game.position import Position
from ...game.record import Record, Terms
from ...game.rules import Rules
from ...game.view import View
from ..engine.batch import NOBODY
from ..network.estimates import clipped
from .estimates import Estimates, checked_by_rollouts, estimate
from .exact import best_endings
from .settings import SearchSettings, search_settings
from .uncertainty import uncertainty

MAX_SAMPLES = 100_000


@dataclass(frozen=True)
class Evaluation:
    """What a move promises the mover's side, under perfect play if it `is_exact`.

    A chance is 0 or 1 only if that is proved. The errors are standard errors of the gap in
    `wins_match` to the best move, as `uncertainty.py` explains. `is_slow` says that the network
    played the rollouts.
    """

    move: Move
    wins_match: float
    wins_round: float
    net_points: float
    is_exact: bool = False
    sampling_error: float | None = 0.0  # None if nothing was sampled
    policy_error: float = 0.0
    is_slow: bool = False

    @property
    def error(self) -> float:
        """Both errors together: 0 for the best move or a proved gap, and NaN with no sampling."""
        if self.sampling_error is None:
            return nan
        return hypot(self.sampling_error, self.policy_error)


def best_move(view: View, samples: int, rng: random.Random | None, level: str) -> Move:
    """Returns the move that `evaluate` puts first, without working out how sure that is."""
    samples, settings = _read(view, samples, level)
    if endings := best_endings(view):
        return _solved(view, endings, rng, settings)[0].move
    return view.legal_moves[_in_order(view, estimate(view, samples, rng, settings))[0]]


def evaluate(
    view: View, samples: int, rng: random.Random | None, level: str = "hard", quick: bool = False
) -> list[Evaluation]:
    """Returns an evaluation of every legal move, the best first. That is the one `level` makes.

    With `quick` the network plays no rollouts, so a close decision may come out another way.
    """
    samples, settings = _read(view, samples, level)
    settings = settings._replace(network_rollouts=None) if quick else settings
    if endings := best_endings(view):
        return _solved(view, endings, rng, settings)
    found = checked_by_rollouts(view, estimate(view, samples, rng, settings), settings)
    return _stated(view, found._replace(order=_in_order(view, found)), settings)


def match_chance(
    rules: Rules,
    target: int,
    scores: Sequence[int],
    seat: int,
    opener: int | None = None,
    level: str = "hard",
) -> float:
    """Returns the seat's chance to win the match between rounds, if `opener` opens the next."""
    return _between_rounds(search_settings(level, rules), rules, target, scores, seat, opener)


def prepare(rules: Rules) -> None:
    """Fills the caches that a first move under these rules needs, so that no bot is timed on it."""
    record = Record.begin(Terms(rules, rules.default_target, seed=0))
    for level in "hard", "expert":
        estimate(record.view(record.position.turn or 0), 1, None, search_settings(level, rules))


def _read(view: View, samples: int, level: str) -> tuple[int, SearchSettings]:
    return whole_number("samples", samples, 1, MAX_SAMPLES), search_settings(level, view.rules)


def _solved(
    view: View, endings: dict[Move, Position], rng: random.Random | None, settings: SearchSettings
) -> list[Evaluation]:
    """Evaluates each move by the end that perfect play leads to."""
    rules, seat, other = view.rules, view.seat, (view.seat + 1) % view.players
    # Of moves that are equal against perfect play, take the best against ordinary play.
    ordinary = [view.legal_moves[index] for index in estimate(view, 1, rng, settings).order]
    found = []
    for move in ordinary:
        end = endings[move]
        winner = end.outcome.winner if end.outcome else None
        opener = rules.next_opener(view.opener, winner)
        chance = _between_rounds(settings, rules, view.target, end.scores, seat, opener)
        lead = end.scores[seat] - end.scores[other] - (view.scores[seat] - view.scores[other])
        found.append((chance, lead, float(winner in rules.side_of(seat)), move))
    found.sort(key=lambda row: row[:2], reverse=True)
    if not view.teams:
        return [Evaluation(move, chance, won, lead, True) for chance, lead, won, move in found]
    # The other seats may not know what this one does, so the best play is not theirs for sure.
    evaluations = []
    for rank, (chance, lead, won, move) in enumerate(found):
        chance, won = clipped(np.array([chance, won])).tolist()
        evaluations.append(Evaluation(move, chance, won, lead, False, None if rank else 0.0))
    return evaluations


def _in_order(view: View, found: Estimates) -> list[int]:
    """Returns the estimates' order, but with any move that is sure to win the match first."""
    return sorted(found.order, key=lambda index: _proved(view, view.legal_moves[index])[0] != 1)


def _stated(view: View, found: Estimates, settings: SearchSettings) -> list[Evaluation]:
    """Turns estimates into evaluations that are no surer than their rollouts allow."""
    errors, sides = uncertainty(view, found, settings), len(view.sides)
    below_target = [min(score, view.target - 1) for score in view.scores]
    by_scores = _between_rounds(settings, view.rules, view.target, below_target, view.seat, None)
    estimated, wins_round, net_points = found.means
    estimated = estimated.clip(0, 1)
    by_side = np.array([estimated, *[(1 - estimated) / (sides - 1)] * (sides - 1)])
    wins_match = _bounded(_calibrated(by_side, settings)[0], by_scores, errors.upset)
    wins_round = _bounded(wins_round, 1 / sides, errors.upset)

    evaluations: list[Evaluation] = []
    best, ceiling = view.legal_moves[found.order[0]], 1.0
    for index in found.order:
        move = view.legal_moves[index]
        sure_match, sure_round = _proved(view, move)
        if sure_match is None:
            ceiling = min(ceiling, wins_match[index])  # the bounds must not change the order
        # One tile on two like ends is one move, but its two sets of rollouts may differ by chance.
        is_level = estimated[index] == estimated[found.order[0]]
        is_twin = is_level and view.rules.are_alike(view.board, move, best)
        is_gap_proved = move is best or is_twin or None not in (sure_match, _proved(view, best)[0])
        evaluations.append(
            Evaluation(
                move,
                float(ceiling if sure_match is None else sure_match),
                float(sure_round or wins_round[index]),
                float(net_points[index]),
                sampling_error=0.0 if is_gap_proved else errors.sampling_error[index],
                policy_error=0.0 if is_gap_proved else float(errors.policy_error[index]),
                is_slow=len(found.samples) > 1,
            )
        )
    return evaluations


def _bounded(chances: np.ndarray, prior: float, upset: np.ndarray) -> np.ndarray:
    """Keeps estimated chances away from 0 and 1, as far as the rollouts may be misleading.

    `upset` is the chance that the rollouts say nothing, in which case the chance is `prior`.
    """
    return clipped(chances.clip(upset * prior, 1 - upset * (1 - prior)))


def _calibrated(by_side: np.ndarray, settings: SearchSettings) -> np.ndarray:
    powers = by_side**settings.calibration_exponent
    shares: np.ndarray = powers / powers.sum(axis=0)
    return shares


def _between_rounds(
    settings: SearchSettings,
    rules: Rules,
    target: int,
    scores: Sequence[int],
    seat: int,
    opener: int | None,
) -> float:
    needs = target - np.array(scores[: len(rules.sides)])
    chances = settings.equity.chances(needs, NOBODY if opener is None else opener)
    if rules.match_winner(tuple(scores), target) is None:
        chances = clipped(_calibrated(chances, settings))
        chances /= chances.sum()
    return float(chances[seat % len(needs)])


def _proved(view: View, move: Move) -> tuple[bool | None, bool | None]:
    """Returns whether the move itself wins the match, and the round, or None where it may not."""
    rules, seat = view.rules, view.seat
    if len(view.hand) > 1 or not move.tile:
        wins = rules.stops_at_target and view.scoring(move).points >= view.needs[seat]
        return (True, True) if wins else (None, None)
    scoring, unseen = view.scoring(move), sorted(tile.pips for tile in view.unseen)
    counted = [other for other in rules.counted_seats(seat) if other != seat]
    held = sum(view.hand_sizes[other] for other in counted)
    # The counted hands weigh between the lightest unseen tiles and the heaviest.
    weights = sum(unseen[:held]), sum(unseen[len(unseen) - held :])
    hands = ([pips * (s in counted[:1]) for s in range(view.players)] for pips in weights)
    gains = (scoring.points + rules.outcome(pips, seat, scoring).points for pips in hands)
    ends = (rules.credited(view.scores, seat, gain) for gain in gains)
    least, most = (rules.match_winner(scores, view.target) for scores in ends)
    return (least in rules.side_of(seat) if least is not None and least == most else None), True
