"""Code for cells, for games that several tests use."""

from tests.playing import ROUNDS

# 5-3 fits both ends, 5-1 only the end, and 6-6 neither.
CHOICE = "Dominoes(Match.setup('all-fives', ['5-3 5-1 6-6', '1-0 4-4 0-0'], '3-2 2-5', seed=1))"
# Three draws find the 6-1.
STUCK = "Dominoes(Match.setup('draw', ['0-0', '6-2 5-5'], '6-6', boneyard='1-1 2-2 6-1', seed=1))"
MUST_PASS = "Dominoes(Match.setup('block', ['0-0', '6-2 5-5 2-1'], '6-6', seed=1))"


def from_case(what, moves=None):
    case = ROUNDS[what]
    match = f"Match({case['variant']!r}, {case['players']}, seed=1, deals=[{case['deal']!r}])"
    made = case["moves"].split()[:moves]
    return f"Dominoes((lambda m: [m.play(move) for move in {made}] and m)({match}))"
