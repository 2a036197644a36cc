"""Many matches on the batched engine, each played on until seat 0 is on turn or it is over."""

from collections.abc import Sequence

import numpy as np

from ..bots.batch_players import BatchPlayers
from ..bots.encoding.actions import DRAW_ACTION, Mask
from ..bots.encoding.batch_observations import batch_masks, observe_batch
from ..bots.encoding.observations import Observation
from ..bots.engine import deals
from ..bots.engine.batch import NOBODY, RoundBatch, decided
from ..bots.engine.masks import Ints, tile_bits
from ..bots.engine.move_log import NOTHING_LAID, replay, step_codes
from ..bots.players import Player
from ..game.deals import shuffle_keys
from ..game.record import Record
from ..game.tiles import TILES
from .episodes import SEAT, Dealer, fresh_seeds

_ROUND_OVER = -2  # in place of the seat on turn, until the round has been scored


class MatchBatch:
    """One match a column. Each has a seed, and the deals of `Match(seed=seed)`.

    `turns` has the seat on turn, or `NOBODY` once a match is over. `agent_moves` counts the moves
    that seat 0 has made in it.
    """

    def __init__(self, dealer: Dealer, opponents: Sequence[Player], size: int) -> None:
        self._dealer, self._rules, self._target = dealer, dealer.rules, dealer.target
        self._players = BatchPlayers(self._rules, self._target, [None, *opponents])
        self._seeds = np.zeros(size, object)  # Python's integers, since a seed may have 128 bits
        self.turns, self.agent_moves = np.full(size, NOBODY, np.int64), np.zeros(size, np.int64)
        self._round_numbers, self._openers, self._openings = np.zeros((3, size), np.int64)
        self._log, self._log_lengths = np.zeros((size, 256), np.uint8), np.zeros(size, np.int64)
        unshuffled = np.tile(np.arange(len(TILES)), (size, 1))
        self._batch = self._dealt(unshuffled, np.full((len(self._rules.sides), 1), self._target))

    def begin(self, columns: Ints, seeds: Sequence[int]) -> None:
        """Deals a new match in each of these columns. Call `play_opponents` next."""
        if len(columns):
            self._seeds[columns] = seeds
            for counter in self._round_numbers, self._log_lengths, self.agent_moves:
                counter[columns] = 0
            self._batch.needs[:, columns] = self._target
            self._deal(columns, np.full(len(columns), NOBODY))

    def act(self, columns: Ints, actions: Ints) -> None:
        """Makes seat 0's legal action in each of these columns. Call `play_opponents` next."""
        if len(columns):
            rounds = self._batch.picked(columns)
            steps = self._players.act(rounds, SEAT, actions)
            self.agent_moves[columns] += 1
            self._after_move(columns, rounds, steps, np.where(actions == DRAW_ACTION, 0, 1))

    def play_opponents(self, rng: np.random.Generator) -> None:
        """Plays the other seats and deals further rounds, until each match awaits seat 0 or is
        over. One that is over before seat 0 has moved is dealt again, with another seed."""
        while (self.turns > SEAT).any() or (self.turns == _ROUND_OVER).any():
            for seat in range(1, self._rules.players):
                if len(columns := np.flatnonzero(self.turns == seat)):
                    rounds, openings = self._batch.picked(columns), self._openings.take(columns)
                    steps, _ = self._players.take_turn(rounds, seat, rng, openings)
                    self._after_move(columns, rounds, steps, (seat + 1) % self._rules.players)
            if len(columns := np.flatnonzero(self.turns == _ROUND_OVER)):
                self._end_rounds(columns)
                unplayed = np.flatnonzero((self.turns == NOBODY) & (self.agent_moves == 0))
                self.begin(unplayed, fresh_seeds(rng, len(unplayed)))

    def observations(self) -> Observation:
        return observe_batch(self._players.history(self._batch), SEAT, self._target, self.turns)

    def masks(self) -> Mask:
        """Returns seat 0's legal actions. The row of a match that is over means nothing."""
        return batch_masks(self._players.history(self._batch), SEAT, self._openings)

    def is_won(self) -> np.ndarray:
        """Returns whether seat 0's side has won each match."""
        is_won: np.ndarray = (self.turns == NOBODY) & decided(self._batch.needs)[1][SEAT]
        return is_won

    def record(self, column: int) -> Record:
        """Returns one match as it stands, by replaying its moves on the readable engine."""
        record, moves_left = self._dealer.begin(self._seeds[column]), self.agent_moves[column]
        codes = iter(self._log[column, : self._log_lengths[column]].tolist())
        while record.winner is None:
            for record in replay(record.next_round_if_due(), codes):  # noqa: B020
                if record.position.turn == SEAT:
                    if not moves_left:
                        return record
                    moves_left -= 1
        return record

    def _after_move(
        self, columns: Ints, rounds: RoundBatch, steps: Ints, turns: Ints | int
    ) -> None:
        """Stores the rounds, logs the tiles laid, and gives the turn to `turns`."""
        self._batch.put(columns, rounds)
        codes, lengths = step_codes(rounds.transitions).take(steps), self._log_lengths.take(columns)
        if lengths.max() == self._log.shape[1]:
            self._log = np.hstack([self._log, np.zeros_like(self._log)])
        self._log[columns, lengths] = codes
        self._log_lengths[columns] = lengths + (codes < NOTHING_LAID)
        is_unfinished = np.zeros(len(columns), bool)
        is_unfinished[rounds.unfinished()] = True
        self.turns[columns], self._openings[columns] = (
            np.where(is_unfinished, turns, _ROUND_OVER),
            0,
        )

    def _end_rounds(self, columns: Ints) -> None:
        """Scores these finished rounds, and deals the next in each match that goes on."""
        rounds = self._batch.picked(columns)
        openers = rounds.count(self._openers.take(columns)).openers
        self._batch.needs[:, columns] = rounds.needs
        is_over, _ = decided(rounds.needs)
        self.turns[columns[is_over]] = NOBODY
        if not is_over.all():
            self._deal(columns[~is_over], openers[~is_over])

    def _deal(self, columns: Ints, openers: Ints) -> None:
        """Deals the next round. Where the opener is `NOBODY`, the highest tile dealt must open."""
        self._round_numbers[columns] += 1
        numbers = self._round_numbers.take(columns).tolist()
        keys = b"".join(map(shuffle_keys, self._seeds.take(columns), numbers))
        shuffles = np.frombuffer(keys, ">u8").reshape(len(columns), -1).argsort(kind="stable")
        rounds = self._dealt(shuffles, self._batch.needs.take(columns, axis=1))
        self._batch.put(columns, rounds)
        if self._rules.draws:
            self._batch.draw_order[columns] = rounds.draw_order

        is_forced, (holders, tiles) = (
            openers == NOBODY,
            deals.forced_openings(shuffles, self._rules),
        )
        self.turns[columns] = self._openers[columns] = seats = np.where(is_forced, holders, openers)
        hands = tile_bits(rounds.hands[seats, np.arange(len(columns))])
        self._openings[columns] = np.where(is_forced, 1 << tiles, hands)

    def _dealt(self, shuffles: np.ndarray, needs: Ints) -> RoundBatch:
        rounds = deals.dealt(self._rules, shuffles, needs)
        self._players.begin(rounds)
        return rounds
