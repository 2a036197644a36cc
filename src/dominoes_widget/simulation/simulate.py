"""`simulate`: plays rounds all at once if every bot can play a batch, and else one by one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count

import numpy as np

from ..bots.batch_players import BatchPlayers, can_play_batches
from ..bots.calls import CALLED
from ..bots.engine.batch import NOBODY, REASONS, TARGET, RoundBatch
from ..bots.engine.masks import Ints, tile_bits, tiles_held
from ..bots.engine.move_log import NOTHING_LAID, step_codes
from ..bots.engine.transitions import transitions_for
from ..bots.players import Bot, Player, read_players
from ..game.arguments import whole_number
from ..game.deals import derived_seed, read_seed
from ..game.rules import Rules, read_rules
from ..game.tiles import pips_in
from ..game.view import View
from ..game.wording import quoted
from ..progress_bar import ProgressBar
from .log import CHUNK, Log
from .result import Simulation
from .starts import Fresh, Group, Resumed

MAX_ROUNDS = 10_000_000


def simulate(
    start: str | Rules | View,
    bots: Sequence[str | Bot],
    rounds: float = 10_000,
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
    size = _read_rounds(rounds)
    log = Log(beginning, [player.seat for player in players], read_seed(seed), size)
    with ProgressBar(size, "rounds", delay=1) as bar, suppress(KeyboardInterrupt):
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


def _read_rounds(rounds: object) -> int:
    is_whole_float = isinstance(rounds, float) and rounds.is_integer()  # such as 1e6
    return whole_number("rounds", int(rounds) if is_whole_float else rounds, 1, MAX_ROUNDS)  # type: ignore[call-overload]


def _played(log: Log, players: list[Player], size: int) -> Iterator[int]:
    """Plays the rounds into the log, and yields from time to time how many are done."""
    for first in range(0, size, CHUNK):
        last = min(first + CHUNK, size)
        rng = np.random.default_rng(derived_seed(log.seed, "simulate", first))
        log.deals[first:last] = log.start.deal(last - first, rng)
        if all(map(can_play_batches, players)):
            seated = BatchPlayers(log.start.rules, log.start.target, players)
            for group in log.start.groups(log.deals[first:last]):
                _play_group(log, group._replace(rows=first + group.rows), seated, rng)
            yield last
        else:
            for row in range(first, last):
                _play_one(log, row, players)
                yield row + 1


def _play_group(log: Log, group: Group, players: BatchPlayers, rng: np.random.Generator) -> None:
    """Plays rounds that have the same seat on turn, all at once, and writes them in the log."""
    rows, first_seat, batch, forced = group
    start, rules, boneyard = log.start, batch.rules, batch.boneyard.copy()
    code_of, flat_log, turns = step_codes(batch.transitions), log.tiles.reshape(-1), count(1)
    players.begin(batch, start.view)
    # Two more rows go with each round: its next place in the log, and the turns that it has had.
    places = rows * log.tiles.shape[1]
    batch.policy_state = np.vstack([batch.policy_state, places, np.zeros_like(places)])

    def take_turn(batch: RoundBatch, seat: int, openings: Ints | None = None) -> None:
        turn, (places, last_turns) = next(turns), batch.policy_state[-2:]
        steps, drew = players.take_turn(batch, seat, rng, openings)
        # A seat that draws the boneyard empty makes no pass if that blocks the round.
        last_turns[drew] = turn - 1
        flat_log[places] = codes = code_of.take(steps)
        has_laid = codes < NOTHING_LAID
        places += has_laid
        np.putmask(last_turns, has_laid, turn)

    seat = first_seat
    if not start.is_opened:
        take_turn(
            batch,
            seat,
            tile_bits(batch.hands[seat]) if forced is None else 1 << forced.astype(np.int64),
        )
        seat = (seat + 1) % rules.players
    batch.play_out(seat, take_turn)

    last_turns, ends = batch.policy_state[-1], batch.count(start.opener(first_seat))
    last_movers = (first_seat + last_turns - 1) % rules.players
    log.write(
        rows,
        opener=start.opener(first_seat),
        moves=start.moves + last_turns + tiles_held(boneyard ^ batch.boneyard),
        reason=ends.reasons,
        winner=np.where(ends.reasons == TARGET, last_movers, ends.winners),
        bonus=ends.bonuses,
        scores=start.target - batch.needs.T,
        pips=ends.pips.T,
    )


def _play_one(log: Log, row: int, players: list[Player]) -> None:
    """Plays one round on the readable engine, and writes it in the log."""
    record, transitions, laid = log.beginning(row), transitions_for(log.start.rules), []
    while (seat := (position := record.position).turn) is not None:
        move, *others = position.legal_moves
        if others or not players[seat].is_level:
            move = players[seat].move_for_caller(record)
        if move.tile:
            laid.append(transitions.step(position.board, move))
        record = record.after(move)
    assert position.outcome
    log.tiles[row, : len(laid)] = step_codes(transitions).take(laid)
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
