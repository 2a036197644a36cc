"""What the environments share: an episode is a match."""

from typing import Any

import numpy as np
from gymnasium import logger, spaces

from ..bots.encoding.observations import SIZE
from ..game.deals import read_seed
from ..game.record import Record, Terms
from ..game.rules import Rules, read_target
from ..game.seats import CUSTOM, Seats
from ..game.view import View
from ..game.wording import listed, quoted

SEAT = 0  # the agent's, in a Gymnasium environment
AGENT = CUSTOM + "agent"  # who plays a seat whose moves come from `step`
WIN, LOSS, ILLEGAL = 1.0, -1.0, -1.0
METADATA: dict[str, Any] = {"render_modes": ["svg", "rgb_array", "ansi", "human"], "render_fps": 2}
FRAME = 680, 528  # one size for every frame, as a video needs


class Dealer:
    """Begins each episode's match, with the same rules, target and seats."""

    def __init__(self, rules: Rules, target: int | None, seats: Seats) -> None:
        self.rules, self.seats, self.target = rules, seats, read_target(target, rules)

    def begin(self, seed: int) -> Record:
        """Returns a match with the deals of `Match(seed=seed)`."""
        return Record.begin(Terms(self.rules, self.target, read_seed(seed)), self.seats)


def fresh_seeds(rng: np.random.Generator, count: int) -> list[int]:
    """Returns this many random seeds for new matches."""
    seeds: list[int] = rng.integers(2**53, size=count).tolist()
    return seeds


def seed_or_fresh(seed: int | None, rng: np.random.Generator) -> int:
    return fresh_seeds(rng, 1)[0] if seed is None else seed


def observation_box() -> spaces.Space[Any]:
    return spaces.Box(0, 1, (SIZE,), np.float32)


def final_reward(record: Record, seat: int) -> float:
    """Returns a seat's reward for a finished match: 1 if its side won, and otherwise -1."""
    return WIN if record.winner in record.rules.side_of(seat) else LOSS


def read_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in METADATA["render_modes"]:
        modes = listed(map(repr, METADATA["render_modes"]))
        raise ValueError(f"render_mode must be {modes}, not {quoted(mode)}.")
    return mode


def rendered(view: View, mode: str | None) -> Any:  # noqa: ANN401
    """Returns what `render` gives for a view in this mode. In "human" mode it displays it."""
    if mode == "svg":
        return view.picture()
    if mode == "rgb_array":
        return _pixels(view.picture())
    if mode == "ansi":
        return repr(view)
    if mode == "human":
        from IPython.display import display

        return display(view)  # type: ignore[no-untyped-call]  # outside a notebook, as text
    logger.warn("There is nothing to render. Make the environment with render_mode='svg'.")
    return None


def _pixels(svg: str) -> np.ndarray:
    from io import BytesIO

    from PIL import Image, ImageOps
    from resvg_py import svg_to_bytes

    from ..drawing.svg import RIM

    image = Image.open(BytesIO(svg_to_bytes(str(svg), background=RIM))).convert("RGB")
    return np.array(ImageOps.pad(image, FRAME, color=RIM, centering=(0.5, 0)))
