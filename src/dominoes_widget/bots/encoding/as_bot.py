"""`as_bot`: a policy on arrays, as a bot that can play anywhere."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ...game.arguments import flag
from ...game.moves import Move
from ...game.view import View, moves_of
from ...game.wording import error_text, listed, quoted
from ..engine.masks import Ints
from ..players import BotError
from .actions import MOVES, Mask, mask_of, move_of, read_actions
from .observations import Observation, observe

Policy: TypeAlias = Callable[[Observation, Mask], Any]


def as_bot(policy: Policy, *, batched: bool = False) -> Callable[[View], Move]:
    """Makes a bot of `policy(observation, mask)`, which returns an action.

    With `batched`, the policy gets a row for each decision and returns an action for each. Then
    `simulate` and the vector environment ask it about thousands of rounds in one call.
    """
    if not callable(policy):
        raise ValueError(
            f"policy must be a function of (observation, mask), not {quoted(policy)}. For a model, "
            "try: lambda observation, mask: model.predict(observation, action_masks=mask)[0]"
        )

    def unbatched(view: View) -> Move:
        return move_of(policy(observe(view), mask_of(moves_of(view))))

    bot: Any = BatchedBot(policy) if flag("batched", batched) else unbatched
    name = getattr(policy, "__name__", "<lambda>")
    bot.__name__ = "policy" if name == "<lambda>" else name
    return bot  # type: ignore[no-any-return]


class BatchedBot:
    """A bot that can also choose for many rounds at once."""

    __name__: str

    def __init__(self, policy: Policy) -> None:
        self._policy = policy

    def __call__(self, view: View) -> Move:
        answer = self._policy(observe(view)[None], mask_of(moves_of(view))[None])
        return move_of(read_actions(answer, 1)[0])

    def actions(self, observations: Observation, masks: Mask) -> Ints:
        """Returns the policy's action for each row. Raises a `BotError` unless all are legal."""
        try:
            answer = self._policy(observations, masks.copy())
        except Exception as error:
            raise BotError(f"The bot {self.__name__} raised {error_text(error)}") from error
        try:
            actions = read_actions(answer, len(masks))
        except ValueError as error:
            raise BotError(f"The bot {self.__name__} returned a wrong answer. {error}") from None
        is_legal = masks[np.arange(len(masks)), actions.clip(0, len(MOVES) - 1)] == 1
        if len(wrong := np.flatnonzero(~is_legal | (actions < 0) | (actions >= len(MOVES)))):
            row = wrong[0]
            legal = listed(f"{action} ({MOVES[action]})" for action in np.flatnonzero(masks[row]))
            raise BotError(
                f"The bot {self.__name__} returned the illegal action {actions[row]} for row {row} "
                f"of {len(masks):,}. That row's mask allows {legal}."
            )
        return actions
