"""The Gymnasium environment, in which the agent has seat 0 and bots have the rest."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

import gymnasium

from ..bots.encoding.actions import MOVES, Mask, mask_of, move_of
from ..bots.encoding.observations import Observation, observe
from ..bots.players import STAND_IN, Bot, player_in, read_player
from ..game.record import Record
from ..game.rules import Rules, read_rules
from ..game.seats import Seat, people_in
from ..game.view import View
from ..match import Match, match_of
from ..seating import filled, read_opponents
from .episodes import (
    AGENT,
    ILLEGAL,
    METADATA,
    SEAT,
    Dealer,
    final_reward,
    observation_box,
    read_render_mode,
    rendered,
    seed_or_fresh,
)


class DominoesEnv(gymnasium.Env[Observation, SupportsIndex]):
    """A Gymnasium environment, whose episode is a match worth 1 if seat 0's side wins, else -1.

    `opponents` is a level, a bot, or a list with one for each other seat. An illegal action ends
    the episode with -1.
    """

    metadata = METADATA

    def __init__(
        self,
        variant: str | Rules = "draw",
        players: int | None = None,
        opponents: str | Bot | Sequence[str | Bot] = STAND_IN,
        *,
        target: int | None = None,
        teams: bool | None = None,
        spinner: bool | None = None,
        render_mode: str | None = None,
    ) -> None:
        rules = read_rules(variant, players, teams, spinner)
        others = rules.players - 1
        seats = filled(read_opponents(opponents, [others]), others)
        if people_in(seats):
            raise ValueError("An environment has no seat for a person. Give a level or a bot.")
        self._players = list(map(player_in, seats))
        self._dealer = Dealer(rules, target, (Seat(AGENT), *seats))
        self.render_mode = read_render_mode(render_mode)
        self.observation_space = observation_box()
        self.action_space = gymnasium.spaces.Discrete(len(MOVES))
        self._record: Record | None = None
        self._is_over = True

    @property
    def match(self) -> Match:
        """A copy of the episode, for `Replay` or `review`. It holds every hand."""
        return match_of(self._begun())

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Begins a new match, and lets the opponents move until it is seat 0's turn."""
        super().reset(seed=seed)
        record = self._after_opponents(self._dealer.begin(seed_or_fresh(seed, self.np_random)))
        while record.position.turn is None:  # a short match may end before seat 0 has moved
            record = self._after_opponents(self._dealer.begin(seed_or_fresh(None, self.np_random)))
        self._record, self._is_over = record, False
        return self._observation_and_info()

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Makes seat 0's move, and lets the opponents answer. An illegal one ends the episode."""
        record, move = self._begun(), move_of(action)
        if self._is_over:
            raise gymnasium.error.ResetNeeded("The episode is over. Call reset() for the next.")
        is_illegal = not record.position.legal_moves.count(move)  # `in` takes any end
        if is_illegal:
            self._is_over, reward = True, ILLEGAL
        else:
            self._record = record = self._after_opponents(record.after(move))
            self._is_over = record.position.turn is None
            reward = final_reward(record, SEAT) if self._is_over else 0.0
        observation, info = self._observation_and_info()
        return observation, reward, self._is_over, False, {**info, "illegal": is_illegal}

    def action_masks(self) -> Mask:
        """Returns 1 for each action that is legal now. Once the episode is over, none is."""
        moves = self._begun().position.legal_moves
        return mask_of(() if self._is_over else moves)

    def render(self) -> Any:  # noqa: ANN401
        return rendered(self._view(), self.render_mode)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_players": [player.bot for player in self._players]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _players=list(map(read_player, state["_players"])))

    def _begun(self) -> Record:
        if self._record is None:
            raise gymnasium.error.ResetNeeded("No episode has begun. Call reset() first.")
        return self._record

    def _view(self) -> View:
        return self._begun().view(SEAT)

    def _observation_and_info(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        return observe(self._view()), {"action_mask": self.action_masks()}

    def _after_opponents(self, record: Record) -> Record:
        """Returns the match once the bots have moved, up to seat 0's turn or the end."""
        while (seat := (record := record.next_round_if_due()).position.turn) not in (SEAT, None):
            assert seat
            player, moves = self._players[seat - 1], record.position.legal_moves
            # A level keeps no state, so it need not be asked for a forced move.
            is_forced = len(moves) == 1 and player.is_level
            record = record.after(moves[0] if is_forced else player.move_for_caller(record))
        return record


gymnasium.register(
    "Dominoes-v0", f"{__name__}:DominoesEnv", vector_entry_point=f"{__package__}.vector:make_vector"
)
