"""Takes the turns in a batch of rounds for levels and batched policies.

`simulate` and the vector environment both play through this.
"""

from collections.abc import Sequence

import numpy as np

from ..game.rules import Rules
from ..game.view import View
from .encoding.actions import DRAW_ACTION, PASS_ACTION
from .encoding.as_bot import BatchedBot
from .encoding.batch_history import BatchHistory, first_history
from .encoding.batch_observations import batch_masks, observe_batch
from .engine.batch import RoundBatch
from .engine.choices import best_steps
from .engine.masks import Ints, tiles_held
from .engine.transitions import NO_NUMBER
from .players import Player
from .policies.levels import BATCHED_LEVELS, memory_of, remember_miss, remember_tile


def can_play_batches(player: Player) -> bool:
    """Whether this player can choose a move in many rounds at once."""
    is_batched_level = player.is_level and player.name in BATCHED_LEVELS
    return is_batched_level or isinstance(player.bot, BatchedBot)


class BatchPlayers:
    """The player in each seat, with None for a seat whose actions the caller gives.

    What they must remember of a round is in the first rows of the batch's `policy_state`:
    `medium`'s memory, and then a `BatchHistory` if any seat needs observations.

    Several methods take `openings`. For each round it has a bit for every tile that may open it,
    and is 0 once the round has opened.
    """

    def __init__(self, rules: Rules, target: int, players: Sequence[Player | None]) -> None:
        self._rules, self._target, self._players = rules, target, players
        self._has_memory = any(each and each.name == "medium" for each in players)
        self._has_history = not all(each and each.is_level for each in players)

    def begin(self, batch: RoundBatch, view: View | None = None) -> None:
        """Gives the batch its `policy_state`, for fresh deals or for a view's round."""
        column = [memory_of(view) if view else 0]
        if self._has_history:
            column += first_history(self._rules, view)
        batch.policy_state = np.array(column, np.int64)[:, None].repeat(len(batch.states), axis=1)

    def history(self, batch: RoundBatch) -> BatchHistory:
        return BatchHistory(batch, batch.policy_state[1:])

    def take_turn(
        self, batch: RoundBatch, seat: int, rng: np.random.Generator, openings: Ints | None = None
    ) -> tuple[Ints, Ints]:
        """Has the seat's player draw where it must, and then lay a tile or pass, in every round.

        Returns the steps, and the columns of the rounds in which it drew.
        """
        if self._has_memory:
            remember_miss(batch, seat, batch.policy_state[0])
        boneyard = batch.boneyard.copy() if self._has_history else batch.boneyard
        drew = batch.draw(seat)
        firsts, legal = batch.states * batch.transitions.width, batch.legal(seat)
        if self._has_history:
            self._add_misses(batch, seat, drew, boneyard, legal)
        if openings is not None:
            firsts = np.where(openings, batch.transitions.openings[0], firsts)
            legal = np.where(openings, openings, legal)

        player = self._players[seat]
        assert player
        if isinstance(player.bot, BatchedBot):
            steps = self._ask(player.bot, batch, seat, firsts, legal, openings)
        else:
            merit = BATCHED_LEVELS[player.name](batch, seat, batch.policy_state[0])
            steps = best_steps(firsts, legal, merit, rng)
        self._lay(batch, seat, steps)
        return steps, drew

    def act(self, batch: RoundBatch, seat: int, actions: Ints) -> Ints:
        """Makes a legal action in every round, where a draw is of one tile. Returns the steps."""
        if self._has_memory:
            remember_miss(batch, seat, batch.policy_state[0])
        history, draws = self.history(batch), np.flatnonzero(actions == DRAW_ACTION)
        history.add_miss(seat, np.flatnonzero(actions == PASS_ACTION), is_draw=False)
        if len(draws):
            history.add_miss(seat, draws, is_draw=True)
            batch.draw_one(seat, draws)
        steps = history.steps_of(actions)
        self._lay(batch, seat, steps)
        return steps

    def _add_misses(
        self, batch: RoundBatch, seat: int, drew: Ints, boneyard_before: Ints, legal: Ints
    ) -> None:
        """Records the draws that the seat has just made, and the passes that it is about to."""
        history = self.history(batch)
        if len(drew):
            history.add_miss(seat, drew, is_draw=True)
            drawn = tiles_held(boneyard_before.take(drew) ^ batch.boneyard.take(drew))
            history.add_miss(seat, drew[drawn > 1], is_draw=True)  # a third would add nothing
        unfinished = batch.unfinished()  # nobody passes in a round that is blocked
        passes = unfinished[legal.take(unfinished) == 1 << NO_NUMBER]
        history.add_miss(seat, passes, is_draw=False)

    def _ask(
        self,
        bot: BatchedBot,
        batch: RoundBatch,
        seat: int,
        firsts: Ints,
        legal: Ints,
        openings: Ints | None,
    ) -> Ints:
        """Asks a batched policy for its step in each round, where there are several to choose."""
        steps = best_steps(firsts, legal & -legal, lambda columns, _: columns)
        if len(columns := np.flatnonzero(legal & (legal - 1))):
            history = self.history(batch.picked(columns))
            masks = batch_masks(history, seat, 0 if openings is None else openings.take(columns))
            actions = bot.actions(observe_batch(history, seat, self._target, seat), masks)
            steps[columns] = history.steps_of(actions)
        return steps

    def _lay(self, batch: RoundBatch, seat: int, steps: Ints) -> None:
        if self._has_memory:
            remember_tile(batch, seat, steps, batch.policy_state[0])
        if self._has_history:
            self.history(batch).add_tiles(seat, steps)
        batch.lay(seat, steps)
