# %% Exercise 1
# More deals only take the noise out of each estimate. They cannot show the hidden tiles or change
# the deal, and some rounds are lost whatever is played, like this one.
lost = Match.setup("block", ["6-3 5-3 2-2", "6-6"], "6-4 4-4 4-3", turn=1, seed=0)
lost.play("6-6")
assert lost.outcome.winner == 1
gains = curve["win_rate"].diff()
assert gains[512] < gains[8]

# %% Exercise 2
# A share says how often a move wins if everybody plays on by that policy, so the shares change.
# Only their order matters to the bot.
shares = pd.DataFrame({"easy": results.mean()})
shares["medium"] = pd.DataFrame(play_out(view, 300, 1, "medium")).mean()
print(shares.round(2), shares.idxmax(), sep="\n")
assert (shares["easy"] != shares["medium"]).any()

from dominoes_widget import simulate

rounds = simulate("block", [imaginer, "easy"], 40, seed=1)
assert (rounds.to_frame()["side"] == 0).sum() > len(rounds) / 2

# %% Exercise 3
# No. It is handed only the view, and the two views are equal.
other = Match.setup("block", ["6-3 5-3 5-1 5-0 2-2", 5], "6-4 4-4 4-3", seed=1)
assert other.hands[1] != match.hands[1]
assert other.view(0) == view
assert bots.hard(other.view(0)) == bots.hard(view)
