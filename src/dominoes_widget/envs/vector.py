"""Many Gymnasium environments at once, as `gymnasium.make_vec("Dominoes-v0", n)` makes them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, TypeAlias

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, SyncVectorEnv, VectorEnv
from gymnasium.vector.utils import batch_space

from ..bots.batch_players import can_play_batches
from ..bots.encoding.actions import MOVES, Mask, move_of, read_actions
from ..bots.encoding.observations import Observation
from ..bots.engine.batch import NOBODY
from ..game.arguments import whole_number
from ..game.deals import derived_seed, read_seed
from ..game.wording import quoted
from ..match import Match, match_of
from .episodes import ILLEGAL, LOSS, METADATA, SEAT, WIN, fresh_seeds, rendered
from .match_batch import MatchBatch
from .single_agent import DominoesEnv

MAX_ENVS = 2**18
Info: TypeAlias = dict[str, Any]


def make_vector(
    num_envs: int,
    max_episode_steps: int | None = None,
    **keywords: Any,  # noqa: ANN401
) -> VectorEnv[Any, Any, Any]:
    """Returns `num_envs` environments, each as `DominoesEnv(**keywords)` would be.

    They run on the batched engine if every opponent can, and otherwise one after another.
    """
    size, single = whole_number("num_envs", num_envs, 1, MAX_ENVS), DominoesEnv(**keywords)
    if max_episode_steps is not None:
        max_episode_steps = whole_number("max_episode_steps", max_episode_steps, 1, 2**62)
    if all(map(can_play_batches, single._players)) and single.render_mode != "human":
        return BatchedVectorEnv(single, size, max_episode_steps)
    make = partial(gymnasium.make, "Dominoes-v0", max_episode_steps, True, **keywords)
    return LoopedVectorEnv([make] * size)


class LoopedVectorEnv(SyncVectorEnv):
    """Gymnasium's own loop over environments, with the methods of `BatchedVectorEnv`."""

    def match(self, i: int) -> Match:
        match: Match = self.envs[_read_index(i, self.num_envs)].get_wrapper_attr("match")
        return match

    def action_masks(self) -> Mask:
        return np.array(self.call("action_masks"))


class BatchedVectorEnv(VectorEnv[Observation, Any, np.ndarray]):
    """Copies of a `DominoesEnv` on the batched engine.

    An environment whose episode has ended is reset by the next step, which ignores its action.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(self, single: DominoesEnv, size: int, max_episode_steps: int | None) -> None:
        self.num_envs, self.render_mode = size, single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, size)
        self.action_space = batch_space(single.action_space, size)
        self._max_steps = max_episode_steps or np.inf
        self._matches = MatchBatch(single._dealer, single._players, size)
        self._masks = np.zeros((size, len(MOVES)), np.int8)
        self._has_ended = np.zeros(size, bool)
        self._is_ready = False  # before a reset, and after a step that an error has cut short

    def match(self, i: int) -> Match:
        """Returns a copy of environment `i`'s match, with every hand, for `Replay` or `review`."""
        self._check_ready()
        return match_of(self._matches.record(_read_index(i, self.num_envs)))

    def action_masks(self) -> Mask:
        """Returns a row for each environment, with 1 for each action that is legal now."""
        self._check_ready()
        return self._masks.copy()

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Begins new episodes, in every environment or in those of `options["reset_mask"]`.

        Environment `i` gets the deals of `Match(seed=seed + i)`, or of its own seed in a list.
        """
        is_reset = self._read_reset_mask(options or {})
        seeds = self._read_seeds(seed)
        self._is_ready = False
        columns = np.flatnonzero(is_reset)
        self._matches.begin(columns, [seeds[column] for column in columns])
        self._matches.play_opponents(self.np_random)
        self._has_ended &= ~is_reset
        self._update_masks(self._has_ended)
        return self._matches.observations(), self._info(is_reset)

    def step(self, actions: Any) -> tuple[Observation, np.ndarray, np.ndarray, np.ndarray, Info]:  # noqa: ANN401
        """Makes seat 0's move in every environment, and lets the opponents answer."""
        self._check_ready()
        matches, actions = self._matches, read_actions(actions, self.num_envs)
        is_playing = ~self._has_ended
        actions = actions * is_playing
        for extreme in actions.min(), actions.max():
            move_of(extreme)  # which refuses a number that is no action
        is_illegal = is_playing & (self._masks[np.arange(self.num_envs), actions] == 0)

        self._is_ready = False
        acting, ended = np.flatnonzero(is_playing & ~is_illegal), np.flatnonzero(self._has_ended)
        matches.act(acting, actions.take(acting))
        matches.begin(ended, fresh_seeds(self.np_random, len(ended)))
        matches.play_opponents(self.np_random)

        is_over = matches.turns == NOBODY
        rewards = np.select([is_illegal, matches.is_won(), is_over], [ILLEGAL, WIN, LOSS], 0.0)
        terminated, truncated = is_over | is_illegal, matches.agent_moves >= self._max_steps
        self._has_ended = terminated | truncated
        self._update_masks(terminated)
        info = self._info(np.ones(self.num_envs, bool))
        info |= {"illegal": is_illegal, "_illegal": is_playing}
        return matches.observations(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        views = (self.match(i).view(SEAT) for i in range(self.num_envs))
        return tuple(rendered(view, self.render_mode) for view in views)

    def _update_masks(self, has_no_action: np.ndarray) -> None:
        self._masks = self._matches.masks()
        self._masks[has_no_action] = 0
        self._is_ready = True

    def _info(self, is_given: np.ndarray) -> Info:
        """Gymnasium pairs each key with one that says which environments have given it."""
        return {"action_mask": self.action_masks(), "_action_mask": is_given}

    def _check_ready(self) -> None:
        if not self._is_ready:
            raise gymnasium.error.ResetNeeded(
                "No episodes have begun, or an error cut the last step short. Call reset() first."
            )

    def _read_reset_mask(self, options: Info) -> np.ndarray:
        if "reset_mask" not in options:
            return np.ones(self.num_envs, bool)
        self._check_ready()
        mask = np.array(options["reset_mask"])
        if mask.shape != (self.num_envs,) or mask.dtype != bool:
            raise ValueError(
                f"reset_mask must be an array of {self.num_envs:,} booleans, not {quoted(mask)}."
            )
        return mask

    def _read_seeds(self, seed: object) -> list[int]:
        """Returns a seed for each environment. Any that is given seeds the later episodes too."""
        if isinstance(seed, list | tuple | np.ndarray):
            if len(seed) != self.num_envs:
                raise ValueError(f"A list of seeds must have {self.num_envs:,}, not {len(seed):,}.")
            given = [None if each is None else read_seed(each) for each in seed]
            if any(each is not None for each in given):
                super().reset(seed=derived_seed(0, *given))
            fresh = fresh_seeds(self.np_random, self.num_envs)
            return [new if own is None else own for own, new in zip(given, fresh, strict=True)]
        if seed is None:
            return fresh_seeds(self.np_random, self.num_envs)
        first = read_seed(seed)
        super().reset(seed=first)
        return list(range(first, first + self.num_envs))


def _read_index(i: object, size: int) -> int:
    return whole_number("i", i, -size, size - 1)
