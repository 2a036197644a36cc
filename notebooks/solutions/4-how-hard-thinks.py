# %% Exercise 1
# More deals only take the noise out of each estimate. They cannot show the hidden tiles or change
# the deal, and some rounds are lost whatever is played, like this one.
lost = Match.setup("block", ["6-3 5-3 2-2", "6-6"], "6-4 4-4 4-3", turn=1, seed=0)
lost.play("6-6")
assert lost.outcome.winner == 1
gains = curve["win_rate"].diff()
assert gains[512] < gains[8]

# %% Exercise 2


def imaginer(view, rng):
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    won = play_out(view, odds(view).sample(20, seed=rng.randrange(2**32)), rng)
    return max(won, key=lambda move: sum(won[move]))


duel = tournament({"imaginer": imaginer}, "block", matches=60, seed=1, against="greedy")
assert not duel.faults
assert duel.to_frame().loc["imaginer", "win_rate"] > 0.5
duel

# %% Exercise 3
# No. It is handed only the view, and the two views are equal.
other = Match.setup("block", ["6-3 5-3 5-1 5-0 2-2", 5], "6-4 4-4 4-3", seed=1)
assert other.hands[1] != match.hands[1]
assert other.view(0) == view
assert bots.hard(other.view(0)) == bots.hard(view)
