# %% Exercise 1
# Of the 16 tiles that they may hold, 5 carry a five: you hold 5-4, and 6-5 carries a six.
chance = 1 - comb(16 - 5, 7) / comb(16, 7)
print(f"{chance:.4f}")
assert abs(chance - odds(after).has_number(1, 5)) < 1e-12

# %% Exercise 2
# They drew because they had no six, but the tile drawn may be one. Then they laid a six, which can
# only be the tile drawn, so they are back to the hand that had none.
assert abs(chances[1] - 5 / 14) < 1e-12  # the five unseen sixes were among 14 in the boneyard
assert chances[2] == 0

# %% Exercise 3
# They drew on 4 and 3, so none of their nine tiles carries either number. Without a six, all nine
# would have only the numbers 0, 1, 2 and 5, and just eight such tiles are unseen.
last = match.view(0)
low_tiles = [tile for tile in last.unseen if set(tile) <= {0, 1, 2, 5}]
assert (len(low_tiles), last.hand_sizes[1]) == (8, 9)
assert abs(chances[-1] - 1) < 1e-12
