"""Which of the package's players and judges have been called in this process.

A tournament reads this after each move, to tell a teacher that a hand-in asked `expert` for it.
"""

CALLED: set[str] = set()  # by the names that users know, such as "bots.expert"
