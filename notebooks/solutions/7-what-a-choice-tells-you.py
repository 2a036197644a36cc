# %% Exercise 1
# With k more sixes in hand, they would have picked the 6-1 only one time in k + 1. So hands with
# few sixes explain the choice best. Four sixes are unseen, and 16 other tiles.
from math import comb

weights = {k: comb(4, k) * comb(16, 6 - k) / (k + 1) for k in range(5)}
exact = sum(weight * k / 4 for k, weight in weights.items()) / sum(weights.values())
sampled = beliefs(view, lambda deal: likelihood(deal, 0), 4000).loc["6-5", "posterior"]
print(f"{exact:.3f} by counting, and {sampled:.3f} by sampling")
assert abs(sampled - exact) < 0.02
assert exact < odds(view).has_tile(1, "6-5")

# %% Exercise 2
# They would most likely have played the 6-5 whatever else they held. The likelihood is then much
# the same for every hand, and the posterior stays near the prior.
other = beliefs(View.setup("block", 2, "6-6 6-4 5-4 4-1 3-2 2-0 1-1", "6-6 6-5"), heavy_first, 4000)
print(other.loc[["6-3", "6-2", "6-1", "6-0"]].round(2))
moved = [(frame["posterior"] - frame["prior"]).abs().max() for frame in (other, found)]
assert moved[0] < moved[1] / 2

# %% Exercise 3
# The moves are evidence on the kind of opponent too, so the deals that suit the wrong kind get
# less of the weight. Allowing for both kinds takes away the harm that the wrong model did.


def either(deal):
    return (likelihood(deal, -0.7) + likelihood(deal, 0.7)) / 2


hedged = brier(predictions(either, true_beta=-0.7))
print(hedged.round(3))
assert hedged["posterior"] < hedged["prior"] + 0.002 < brier(wrong)["posterior"]
