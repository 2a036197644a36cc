"""`expert` against `hard`, at the tables that have a network. At the others it is `hard`."""

from .measuring import VARIANTS, Rows
from .strength import duel

MATCHES = 2000


def run() -> Rows:
    for variant in VARIANTS:
        yield duel("expert", "hard", variant, 2, MATCHES)
    yield duel("expert", "hard", "block", 4, MATCHES, teams=True)
