# %% Exercise 1
def mean_loss(level):
    matches = [autoplay(Match("block", seed=seed), [level, "medium"]) for seed in range(12)]
    return pd.concat(review(each).to_frame() for each in matches)["loss"].mean()


losses = {level: mean_loss(level) for level in ("easy", "greedy", "medium")}
print(losses)
assert losses["easy"] > max(losses["greedy"], losses["medium"])

# %% Exercise 2
# A row's index is its match's seed.
seed = many["luck"].idxmin()
unlucky = autoplay(Match("block", seed=seed), ["medium", "easy"])
found = review(unlucky)
# A round's change runs from its first decision to the next round's, or to the result.
firsts = found.to_frame().groupby("round")["chance"].first()
changes = firsts.shift(-1, fill_value=float(unlucky.winner == 0)) - firsts
print(f"Luck was {found.luck:+.2f}. The chance fell furthest in round {changes.idxmin()}.")
assert found.luck == many["luck"].min() < 0
assert changes.min() < 0

# %% Exercise 3
# Play adds up with every decision, while luck stays as large as a whole result.
short = accounts(["medium", "easy"], 40, target=10)
ratios = [frame["play"].mean() / frame["luck"].std() for frame in (short, many)]
print(ratios)
assert 0 < ratios[0] < ratios[1]
