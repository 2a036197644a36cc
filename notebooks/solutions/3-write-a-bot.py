# %% Exercise 1
# Changing the 2 is not enough. This bot also leaves ends that few of the opponent's tiles can fit.


def blocker(view):
    passed = [e for e in view.history if e.seat != view.seat and e.action == "pass"]
    lacks = {number for event in passed for number in event.ends}
    possible = [tile for tile in view.unseen if lacks.isdisjoint(tile)]

    def merit(move):
        if move.tile is None:
            return 0
        ends = set(view.ends_after(move))
        mine = sum(bool(ends & set(tile)) for tile in view.hand if tile != move.tile)
        theirs = sum(bool(ends & set(tile)) for tile in possible)
        return move.tile.pips + 4 * move.tile.is_double + 6 * mine - 5 * theirs

    return max(view.legal_moves, key=merit)


tuned = tournament({"blocker": blocker}, "block", matches=200, seed=1, against="medium")
assert tuned.to_frame().loc["blocker", "win_rate"] > 0.5
tuned

# %% Exercise 2
# Only a seed that played no part in the tuning gives a fair interval.
fresh = tournament({"blocker": blocker}, "block", matches=200, seed=2, against="medium")
assert fresh.to_frame().loc["blocker", "win_rate"] > 0.5
fresh
