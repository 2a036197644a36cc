"""The settings of a new match: what the dialog offers, and what carries over from the last one.

A game's usual players, partners, options and target come from `Rules` alone. `next_rules` applies
them for `Dominoes.new_match`, and `CHOICES` lists them for the dialog, which only looks them up.
"""

from contextlib import suppress

from ..game.options import GAMES, OPTIONS, Amount, Choice
from ..game.record import Record, Terms
from ..game.rules import MAX_TARGET, Rules, read_changes, read_rules, read_variant
from ..game.seats import MAX_NAME
from . import wire
from .live.session import Session

PLAYERS = 2, 3, 4
PLAYERS_FOR_PARTNERS = 4


def next_rules(
    now: Rules, variant: object, players: object, teams: object, spinner: object
) -> Rules:
    """Returns the rules of the next match, given those in force and the arguments that are set.

    Another game starts from its usual rules. In the same game, what is left as None stays, except
    that partners and the number of players follow each other.
    """
    if isinstance(variant, Rules):
        return read_rules(variant, players, teams, spinner)
    name = now.variant if variant is None else read_variant(variant)
    base = now if name == now.variant else Rules(name)
    if players is None:
        players = PLAYERS_FOR_PARTNERS if teams is True else base.players
    changes = base.changes
    if players != base.players:
        changes.pop("teams", None)
    given = {"teams": teams, "spinner": spinner}
    changes |= {key: value for key, value in given.items() if value is not None}
    return read_changes(name, players, changes)


def next_target(now: Terms, rules: Rules) -> int:
    """Returns the present target if the game and its scale stay, and else the usual one."""
    is_same = (rules.variant, rules.default_target) == (now.rules.variant, now.rules.default_target)
    return now.target if is_same else rules.default_target


def _variant(name: str) -> wire.Variant:
    usual = Rules(name)
    return {
        "name": name,
        "title": usual.title,
        "summary": usual.game.summary,
        "players": usual.players,
        "spinner": usual.spinner,
        "target": usual.default_target,
        "otherTargets": _other_targets(usual),
        "usual": {str(players): _usual(Rules(name, players)) for players in PLAYERS},
    }


def _usual(rules: Rules) -> wire.UsualRules:
    return {"teams": rules.teams, "options": {key: getattr(rules, key) for key in OPTIONS}}


def _other_targets(usual: Rules) -> list[tuple[str, str, int]]:
    """Returns each option and value that gives this game another target, with that target."""
    found = []
    for key, option in OPTIONS.items():
        for value in option.values if isinstance(option, Choice) else ():
            with suppress(ValueError):  # the game cannot be played with this value
                target = read_changes(usual.variant, usual.players, {key: value}).default_target
                if target != usual.default_target:
                    found.append((key, value, target))
    return found


def _option(key: str, option: Choice | Amount) -> wire.RuleOption:
    if isinstance(option, Amount):
        limits = {str(players): option.limits(players) for players in PLAYERS}
        return {"key": key, "title": option.title, "choices": [], "limits": limits}
    choices = [(value, words.answer) for value, words in option.values.items()]
    return {"key": key, "title": option.title, "choices": choices, "limits": {}}


CHOICES: wire.Choices = {
    "variants": [_variant(name) for name in GAMES],
    "options": [_option(key, option) for key, option in OPTIONS.items()],
    "levels": ["easy", "medium", "hard", "expert"],
    "playersForPartners": PLAYERS_FOR_PARTNERS,
    "maxName": MAX_NAME,
    "maxTarget": MAX_TARGET,
}


def settings_of(session: Session, record: Record) -> wire.Settings:
    """Returns the settings that the dialog opens with, and that Play again deals."""
    rules = record.rules
    seats = session.roster.next_seats(session.save, rules.players)
    return {
        "variant": rules.variant,
        "players": rules.players,
        "target": record.terms.target,
        "teams": rules.teams,
        "spinner": rules.spinner,
        "options": {key: value for key, value in rules.changes.items() if key in OPTIONS},
        "seats": [{"name": s.name or "", "player": s.player or ""} for s in seats],
    }


def rules_of(settings: wire.Settings) -> Rules:
    """Returns the rules that the dialog's settings ask for, or raises a player's error."""
    changes = {**settings["options"], "teams": settings["teams"], "spinner": settings["spinner"]}
    try:
        return read_changes(settings["variant"], settings["players"], changes)
    except ValueError as error:  # its advice, after the cause, is on what to write in Python
        raise ValueError(str(error).partition(" Choose ")[0]) from None
