# %% Exercise 1
# It beats greedy by more than it beats medium. Against itself it wins half, apart from luck.
against_greedy, against_itself = win_rate(weights, "greedy"), win_rate(weights, learner)
print(f"{against_greedy:.1%} against greedy, and {against_itself:.1%} against itself")
assert against_greedy > won
assert abs(against_itself - 0.5) < 0.05


# %% Exercise 2
# Counting their tiles that fit matters most: it is how the agent makes its opponent pass.
def rounds_won(weights):
    bot = as_bot(policy_with(weights), batched=True)
    return (simulate("block", [bot, "medium"], 20_000, seed=1).to_frame()["side"] == 0).sum()


without = pd.Series({name: rounds_won(weights * (np.array(NAMES) != name)) for name in NAMES})
print(without.sort_values())
assert without.idxmin() == "their tiles that fit"

# %% Exercise 3
# Each round's luck now moves the weights a long way, and they grow large. The softmax then gives
# one move nearly all the chance, so there is little left to compare it with.
hasty = train(envs, steps=200, learning_rate=0.2)[NAMES].iloc[-1]
print(hasty.round(1))
assert abs(hasty).max() > 2 * abs(weights).max()
