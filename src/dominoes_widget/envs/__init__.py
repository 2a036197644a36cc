"""Learning environments for Gymnasium and PettingZoo. docs/environments.md describes them."""

try:
    from .multi_agent import env
    from .single_agent import DominoesEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"The environments need {error.name}. Run: pip install 'dominoes-widget[rl]'",
        name=error.name,
    ) from error

from ..bots.encoding.actions import MOVES
from ..bots.encoding.as_bot import as_bot
from ..bots.encoding.observations import FIELDS, observe

__all__ = ["FIELDS", "MOVES", "DominoesEnv", "as_bot", "env", "observe"]
