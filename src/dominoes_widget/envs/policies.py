"""A trained policy as a bot."""

from collections.abc import Callable
from typing import SupportsIndex, TypeAlias

from ..game.moves import Move
from ..game.view import View, moves_of
from ..game.wording import quoted
from .actions import Mask, mask_of, move_of
from .observations import Observation, observe

Policy: TypeAlias = Callable[[Observation, Mask], SupportsIndex]


def as_bot(policy: Policy) -> Callable[[View], Move]:
    """A bot for a table or a tournament, from `policy(observation, mask) -> action`."""
    if not callable(policy):
        raise ValueError(
            f"policy must be a function of (observation, mask), not {quoted(policy)}. For a model, "
            "try: lambda observation, mask: model.predict(observation, action_masks=mask)[0]"
        )

    def bot(view: View) -> Move:
        return move_of(policy(observe(view), mask_of(moves_of(view))))

    name = getattr(policy, "__name__", "<lambda>")
    bot.__name__ = "policy" if name == "<lambda>" else name
    return bot
