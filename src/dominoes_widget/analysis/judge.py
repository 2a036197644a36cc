"""The level whose judgement Hint and Review give."""

JUDGE = "hard"
