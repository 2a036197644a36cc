# %% Exercise 1
# It rises: a round's winner collects from three hands.
fours = [autoplay(Match("all-fives", 4, seed=seed), ["medium"] * 4) for seed in range(100)]
with_four = sum(match.to_frame()[["points", "bonus"]].sum() for match in fours)
share = with_four["bonus"] / with_four["points"]
print(f"{share:.0%} with four players.")
assert share > totals["bonus"] / totals["points"] + 0.05

# %% Exercise 2
import ipywidgets


def pips(hand):
    return f"{sum(tile.pips for tile in hand)} pips"


game.new_match(seed=4)
label = ipywidgets.Label()
ipywidgets.dlink((game, "hand"), (label, "value"), pips)
before = label.value
game.play(game.legal_moves[0])
assert before != label.value == pips(game.hand)
label
