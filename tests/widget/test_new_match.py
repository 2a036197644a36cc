"""The New match dialog only looks up what Python lists, so the list must be the rules' own."""

from contextlib import suppress
from itertools import product

import pytest

from dominoes_widget import Rules
from dominoes_widget.game.options import OPTIONS, Choice
from dominoes_widget.widget.new_match import CHOICES, next_rules


@pytest.mark.parametrize("listed", CHOICES["variants"], ids=lambda listed: listed["name"])
def test_the_dialog_gives_what_new_match_gives(listed):
    before = Rules("block" if listed["name"] == "draw" else "draw", 3, spinner=True, capicua=5)
    rules = next_rules(before, listed["name"], None, None, None)
    usual = listed["usual"][str(listed["players"])]
    options = {"teams": usual["teams"], "spinner": listed["spinner"], **usual["options"]}
    assert rules == Rules(listed["name"], listed["players"], **options)

    choices = {key: each.values for key, each in OPTIONS.items() if isinstance(each, Choice)}
    for players, *values in product((2, 4), *choices.values()):
        options = dict(zip(choices, values, strict=True))
        others = (target for key, value, target in listed["otherTargets"] if options[key] == value)
        with suppress(ValueError):  # rules that cannot go together
            wanted = Rules(listed["name"], players, **options).default_target
            assert next(others, listed["target"]) == wanted
