"""How `hard` and `expert` judge a move: by solving the round, or by rollouts on many deals."""
