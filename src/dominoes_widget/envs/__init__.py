"""Learning environments for Gymnasium and PettingZoo. docs/environments.md describes them."""

try:
    from .multi_agent import env
    from .single_agent import DominoesEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"The environments need {error.name}. Run: pip install 'dominoes-widget[rl]'",
        name=error.name,
    ) from error

from .actions import MOVES
from .observations import FIELDS, observe
from .policies import as_bot

__all__ = ["FIELDS", "MOVES", "DominoesEnv", "as_bot", "env", "observe"]
