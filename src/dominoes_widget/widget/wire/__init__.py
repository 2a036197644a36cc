"""Everything that passes between Python and the browser, declared once.

js/src/wire.ts is made from this package by `python -m scripts.wire`.
"""

# ruff: noqa: F403
from .messages import *
from .new_match import *
from .practice import *
from .saving import *
from .scene import *
from .snapshot import *
