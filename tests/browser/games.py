"""Code for cells, for games that several tests use."""

from tests.playing import HOUSE_ROUNDS, ROUNDS, house_rules

# 5-3 fits both ends, 5-1 only the end, and 6-6 neither.
CHOICE = "Dominoes(Match.setup('all-fives', ['5-3 5-1 6-6', '1-0 4-4 0-0'], '3-2 2-5', seed=1))"
# Three draws find the 6-1.
STUCK = "Dominoes(Match.setup('draw', ['0-0', '6-2 5-5'], '6-6', boneyard='1-1 2-2 6-1', seed=1))"
# The top shows a 0 and the other open ends a 4, so the 4-0 fits all four.
FOUR_ENDS = (
    "Dominoes(Match.setup('all-fives', ['4-0 6-6', '5-5 1-1 0-0'], '4-1 1-2 2-4 4-4 4-3 3-5 5-4',"
    " spinner=True, arms={'top': '4-6 6-3 3-1 1-5 5-2 2-6 6-1 1-0'}, seed=1))"
)
MUST_PASS = "Dominoes(Match.setup('block', ['0-0', '6-2 5-5 2-1'], '6-6', seed=1))"
LAST_TILE = "Dominoes(Match.setup('draw', ['6-1', '2-0 4-4'], '6-5', seed=1))"
# 4-0 fits three ends, and wins the match at any of them.
MATCH_POINT = (
    "Dominoes(Match.setup('all-fives', ['4-0', 3, 3, 3], '4-5 5-6 6-4 4-4 4-1 1-3 3-4',"
    " spinner='4-4', teams=True, scores=[140, 100, 140, 100], seed=1))"
)
# 12 + 11 = 23 pips, or 25 to the nearest 5.
GOING_OUT = (
    "Dominoes(Match.setup('all-fives', ['4-1', '6-5 1-0', '6-2 3-0'], '2-4', seed=1,"
    " scores=[40, 0, 0], target={}))"
)
# The 6-1 blocks the game, and the person's side wins the count by 22 pips to 31.
BLOCKING = (
    "Dominoes(Match.setup('latin', ['6-1 5-5 4-0', '2-0 5-2 4-2', '0-0 5-3', '3-0 5-0 4-4'],"
    " '1-0 0-6 6-6 6-2 2-1 1-3 3-6 6-4 4-1 1-1 1-5 5-6', seed=1))"
)
# People always take the last of the legal moves, which is often a mistake.
PLAYED = """
def played(game):
    while game.winner is None:
        game.next_round() if game.match.outcome else game.play(game.legal_moves[-1])
    return game

def with_tiles_laid(game, count):
    while sum(event.tile is not None for event in game.match.history) < count:
        game.play(game.legal_moves[-1])
    return game
"""
FINISHED = "played(Dominoes('block', target=20, seed=1))"


def from_case(what, moves=None):
    case = (ROUNDS | HOUSE_ROUNDS)[what]
    options = {"seed": 1, "deals": [case["deal"]], **house_rules(case)}
    match = f"Match({case['variant']!r}, {case['players']}, **{options})"
    made = case["moves"].split()[:moves]
    return f"Dominoes((lambda m: [m.play(move) for move in {made}] and m)({match}))"
