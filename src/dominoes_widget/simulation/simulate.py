"""Playing the rounds: all at once if every seat has a batched level, and else one by one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

import numpy as np

from ..bots.calls import CALLED
from ..bots.engine.batch import NOBODY, RoundBatch
from ..bots.engine.choices import as_openings, best_steps
from ..bots.engine.masks import Ints, tiles_held
from ..bots.engine.transitions import NO_TILE, transitions_for
from ..bots.players import Bot, Player, read_players
from ..game.arguments import whole_number
from ..game.deals import derived_seed, read_seed
from ..game.rules import Rules, read_rules
from ..game.tiles import pips_in
from ..game.view import View
from ..game.wording import quoted
from ..progress_bar import Progress
from .levels import BATCHED, remember_miss, remember_tile
from .log import BLOCKED, CHUNK, OUT, REASONS, TARGET, Log, codes
from .result import Simulation
from .starts import Fresh, Group, Resumed

MAX_ROUNDS = 10_000_000


def simulate(
    start: str | Rules | View,
    bots: Sequence[str | Bot],
    rounds: int = 10_000,
    *,
    seed: int | None = None,
    opener: int | None = None,
) -> Simulation:
    """Plays many rounds, with a level or a bot for each seat.

    `start` is a game's name or a `Rules`, for first rounds from fresh deals, or a `View`, whose
    hidden tiles are dealt anew for each round. `opener`, if given, opens with any tile.
    An interrupt ends the run, and gives the rounds that were played.
    """
    CALLED.add("simulate")
    beginning = _read_start(start, bots, opener)
    players = read_players(bots, beginning.rules.players)
    size = whole_number("rounds", rounds, 1, MAX_ROUNDS)
    log = Log(beginning, [player.seat for player in players], read_seed(seed), size)
    with Progress(size, "rounds", delay=1) as bar, suppress(KeyboardInterrupt):
        for done in _played(log, players, size):
            log.done = done
            bar.update(done - bar.n)
    return Simulation(log, is_partial=log.done < size)


def _read_start(start: object, bots: object, opener: object) -> Fresh | Resumed:
    if isinstance(start, View):
        if opener is not None:
            raise ValueError("A view already says whose turn it is. Leave opener out.")
        if start.outcome:
            raise ValueError("The round is over, so there is nothing left to simulate.")
        return Resumed(start)
    if not isinstance(start, str | Rules):
        raise ValueError(
            f"start must be a game's name, a Rules or a View, such as match.view(0), "
            f"not {quoted(start)}."
        )
    if not (isinstance(bots, list | tuple) and 2 <= len(bots) <= 4):
        raise ValueError(f"bots must be a list of 2 to 4, one a seat: {quoted(bots)}.")
    rules = read_rules(start, None if isinstance(start, Rules) else len(bots))
    last = rules.players - 1
    return Fresh(rules, None if opener is None else whole_number("opener", opener, 0, last))


def _played(log: Log, players: list[Player], size: int) -> Iterator[int]:
    """Fills the log, and yields how many of its rounds are done."""
    for first in range(0, size, CHUNK):
        last = min(first + CHUNK, size)
        rng = np.random.default_rng(derived_seed(log.seed, "simulate", first))
        log.deals[first:last] = log.start.deal(last - first, rng)
        if all(player.is_level and player.bot in BATCHED for player in players):
            for group in log.start.groups(log.deals[first:last]):
                _play_group(log, group._replace(rows=first + group.rows), players, rng)
            yield last
        else:
            for row in range(first, last):
                _play_one(log, row, players)
                yield row + 1


def _play_group(log: Log, group: Group, players: list[Player], rng: np.random.Generator) -> None:
    rows, first_seat, batch, forced = group
    start, transitions, rules = log.start, batch.transitions, batch.rules
    code_of, flat_log, turns = codes(transitions), log.tiles.reshape(-1), count(1)
    levels = [BATCHED[player.bot] for player in players]
    has_memory = any(player.name == "medium" for player in players)
    # Kept with each round: its next place in the log, its turns so far, and `medium`'s memory.
    batch.policy_state = np.zeros((3, len(rows)), np.int64)
    batch.policy_state[0], batch.policy_state[2] = rows * log.tiles.shape[1], start.memory
    boneyard = batch.boneyard.copy()

    def lay(batch: RoundBatch, seat: int, steps: Ints, turn: int) -> None:
        places, last_turns, memory = batch.policy_state
        flat_log[places] = code = code_of.take(steps)
        has_laid = code < 4 * NO_TILE
        places += has_laid
        np.putmask(last_turns, has_laid, turn)
        if has_memory:
            remember_tile(batch, seat, steps, memory)
        batch.lay(seat, steps)

    def take_turn(batch: RoundBatch, seat: int) -> None:
        turn, (_, last_turns, memory) = next(turns), batch.policy_state
        if has_memory:
            remember_miss(batch, seat, memory)
        # A seat that draws the boneyard empty makes no pass if that blocks the round.
        last_turns[batch.draw(seat)] = turn - 1
        legal, merit = batch.legal(seat), levels[seat](batch, seat, memory)
        lay(batch, seat, best_steps(batch.states * transitions.width, legal, merit, rng), turn)

    seat = first_seat
    if not start.is_opened:
        if forced is None:
            merit, legal = (
                levels[seat](batch, seat, batch.policy_state[2]),
                as_openings(batch.hands[seat]),
            )
            steps = best_steps(np.full(len(rows), transitions.openings[0]), legal, merit, rng)
        lay(
            batch, seat, steps if forced is None else transitions.openings.take(forced), next(turns)
        )
        seat = (seat + 1) % rules.players
    batch.play_out(seat, take_turn)

    last_turns, is_out = batch.policy_state[1], (batch.hands == 0).any(axis=0)
    is_cut_short = rules.stops_at_target & (batch.needs <= 0).any(axis=0) & ~is_out
    ends = batch.count(start.opener(first_seat))
    log.write(
        rows,
        opener=start.opener(first_seat),
        moves=start.moves + last_turns + tiles_held(boneyard ^ batch.boneyard),
        reason=np.where(is_out, OUT, np.where(is_cut_short, TARGET, BLOCKED)),
        winner=np.where(is_cut_short, (first_seat + last_turns - 1) % rules.players, ends.winners),
        bonus=ends.bonuses,
        scores=start.target - batch.needs.T,
        pips=ends.pips.T,
    )


def _play_one(log: Log, row: int, players: list[Player]) -> None:
    record, transitions, laid = log.beginning(row), transitions_for(log.start.rules), []
    while (seat := (position := record.position).turn) is not None:
        move, *others = position.legal_moves
        if others or not players[seat].is_level:
            move = players[seat].move_for_caller(record)
        if move.tile:
            laid.append(transitions.step(position.board, move))
        record = record.after(move)
    assert position.outcome
    log.tiles[row, : len(laid)] = codes(transitions).take(laid)
    winner = position.outcome.winner
    log.write(
        row,
        opener=record.current.opener,
        moves=len(record.current.events),
        reason=REASONS.index(position.outcome.reason),
        winner=NOBODY if winner is None else winner,
        bonus=position.outcome.points,
        scores=position.scores[: len(position.sides)],
        pips=[*map(pips_in, position.hands)],
    )
