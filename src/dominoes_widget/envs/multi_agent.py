"""The PettingZoo environment, in which every seat is an agent."""

from typing import Any, ClassVar, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils.seeding import np_random
from pettingzoo import AECEnv
from pettingzoo.utils.env_logger import EnvLogger

from ..bots.encoding.actions import MOVES, mask_of, move_of
from ..bots.encoding.observations import observe
from ..game.record import Record
from ..game.rules import Rules, read_rules
from ..game.seats import Seat
from ..match import Match, match_of
from .episodes import (
    AGENT,
    ILLEGAL,
    METADATA,
    Dealer,
    final_reward,
    observation_box,
    read_render_mode,
    rendered,
    seed_or_fresh,
)


class MultiAgentEnv(AECEnv):  # type: ignore[misc]
    """The environment that `env` returns.

    It makes the checks of PettingZoo's usual wrappers itself, since they slow every step.
    """

    metadata: ClassVar = {**METADATA, "name": "dominoes_v0", "is_parallelizable": False}

    def __init__(self, dealer: Dealer, render_mode: str | None) -> None:
        super().__init__()
        self._dealer, self.render_mode = dealer, render_mode
        self._seats = {str(seat.name): index for index, seat in enumerate(dealer.seats)}
        self.possible_agents = list(self._seats)
        self.action_spaces = {agent: spaces.Discrete(len(MOVES)) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}
        self._rng, _ = np_random()
        self._record: Record | None = None

    @property
    def match(self) -> Match:
        """A copy of the episode, for `Replay` or `review`. It holds every hand."""
        return match_of(self._begun())

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begins a new match. With a `seed`, it has the deals of `Match(seed=seed)`."""
        if seed is not None:
            self._rng, _ = np_random(seed)
        self.agents = list(self._seats)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self._move_to(self._dealer.begin(seed_or_fresh(seed, self._rng)))

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        """Returns the agent's observation, and the mask of its legal actions."""
        view = self._begun().view(self._seats[agent])
        moves = () if self._is_over(agent) else view.legal_moves
        return {"observation": observe(view), "action_mask": mask_of(moves)}

    def step(self, action: SupportsIndex | None) -> None:
        """Makes the move of the agent on turn. An illegal action ends the episode."""
        record, agent = self._begun(), self.agent_selection
        if not self.agents:
            EnvLogger.warn_step_after_terminated_truncated()
        elif self._is_over(agent):
            # A wrapper may have ended only this agent's episode, and no match goes on without one.
            for other in self.agents:
                self.truncations[other] |= not self.terminations[other]
            self._was_dead_step(action)
        elif record.position.legal_moves.count(move := move_of(action)):  # `in` takes any end
            self._move_to(record.after(move).next_round_if_due())
        else:
            EnvLogger.warn_on_illegal_move()
            self._end({**self.rewards, agent: ILLEGAL})

    def render(self) -> Any:  # noqa: ANN401
        """Shows the position as the agent on turn sees it."""
        return rendered(self._begun().view(self._seats[self.agent_selection]), self.render_mode)

    def close(self) -> None:
        pass

    def _begun(self) -> Record:
        if self._record is None:
            raise AssertionError("No episode has begun. Call reset() first.")  # as PettingZoo's do
        return self._record

    def _is_over(self, agent: str) -> bool:
        return self.terminations.get(agent, True) or self.truncations[agent]

    def _move_to(self, record: Record) -> None:
        self._record = record
        if (seat := record.position.turn) is None:
            self._end({agent: final_reward(record, seat) for agent, seat in self._seats.items()})
        else:
            self.agent_selection = self.possible_agents[seat]
        if self.render_mode == "human":
            self.render()

    def _end(self, rewards: dict[str, float]) -> None:
        self.rewards, self.terminations = rewards, dict.fromkeys(self.agents, True)
        self._accumulate_rewards()


def env(
    variant: str | Rules = "draw",
    players: int | None = None,
    *,
    target: int | None = None,
    teams: bool | None = None,
    spinner: bool | None = None,
    render_mode: str | None = None,
) -> MultiAgentEnv:
    """Returns a PettingZoo AEC environment, in which an episode is a match.

    The reward is 1 for each seat that wins it, and -1 for the rest. An illegal action ends it
    with -1 for that agent and 0 for the others.
    """
    rules = read_rules(variant, players, teams, spinner)
    seats = tuple(Seat(AGENT, f"player_{seat}") for seat in range(rules.players))
    return MultiAgentEnv(Dealer(rules, target, seats), read_render_mode(render_mode))


def _observation_space() -> spaces.Dict:
    mask = spaces.Box(0, 1, (len(MOVES),), np.int8)
    return spaces.Dict({"observation": observation_box(), "action_mask": mask})
