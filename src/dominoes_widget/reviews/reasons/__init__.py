"""Why one move is worse than another. Hint, the coach, Review and exercises all ask here.

`consequences.py` plays both moves out. `effects.py` finds what differs in those rollouts, and
`facts.py` what differs in the position. `explanations.py` pairs them, and `choice.py` chooses.
"""

from .choice import in_words, reason, reason_text, short_name

__all__ = ["in_words", "reason", "reason_text", "short_name"]
