# %% Exercise 1
from math import comb

exact = comb(7, 4) * comb(21, 3) / comb(28, 7)
seen = ((rounds.dealt()[doubles] == 0).sum(axis=1) == 4).mean()
errors = (seen - exact) / np.sqrt(exact * (1 - exact) / len(rounds))
print(f"{exact:.5f} by counting and {seen:.5f} by simulation: {errors:+.1f} standard errors.")
assert abs(errors) < 3

# %% Exercise 2
# One double is no burden to the opener, who can begin with it. Each further one is.
its_doubles = (led.dealt()[doubles] == 0).sum(axis=1).clip(upper=4)
by_doubles = (led.to_frame()["side"] == 0).fillna(False).groupby(its_doubles).mean()
print(by_doubles.round(3))
assert by_doubles[1:].is_monotonic_decreasing


# %% Exercise 3
# In Block. In Draw a seat that is stuck takes more tiles, which soon outweighs a lead of one.
def edge(game):
    sides = simulate(game, ["medium", "medium"], 50_000, seed=1, opener=0).to_frame()["side"]
    return ((sides == 0).sum() - (sides == 1).sum()) / len(sides)


edges = {game: edge(game) for game in ("block", "draw")}
print(edges)
assert edges["block"] > edges["draw"] > 0
