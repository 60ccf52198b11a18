"""Trickster's options, as our rules."""

import dataclasses
import json
from typing import Any

from ...model.errors import EuchreError, printable, quoted
from ...model.rules import Rules
from .tags import Tags

_SWITCHES: dict[str, dict[str, Any]] = {
    "stickthedealer": {"stick_the_dealer": True},
    "gounder": {"go_under": "three"},
    "callforbest": {"partners_best": "blind"},
    "allownotrump": {"no_trump": True},
    "alonetake5": {"lone_must_march": True},
    "nowatching": {},
    "nosuggestions": {},
}
_LONGEST_OPTIONS, _HIGHEST_TARGET = 2000, 100


def _options(text: str) -> dict[str, Any]:
    try:
        found = json.loads(text.lower() or "{}") if len(text) <= _LONGEST_OPTIONS else None
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise EuchreError(f"Its GameOptionsJson, {quoted(text)}, cannot be read: copy it again.")
    return found


def rules_in(hand: Tags) -> Rules:
    if (game := hand.get("GameCode") or "Euchre").lower() != "euchre":
        raise EuchreError(f"It is a hand of {quoted(game)}, and not of euchre: leave it out.")
    rules, text = Rules(), hand.get("GameOptionsJson")
    for key, value in _options(text).items():
        if not value:
            continue
        if key in _SWITCHES and value is True:
            rules = dataclasses.replace(rules, **_SWITCHES[key])
        elif key == "gameoverscore" and type(value) is int and 0 < value <= _HIGHEST_TARGET:
            rules = dataclasses.replace(rules, target=value)
        elif (key, value) == ("variation", 1):
            raise EuchreError("It is bid euchre (variation 1), another game: leave it out.")
        else:
            name = printable(text[text.lower().find(f'"{key}"') + 1 :][: min(len(key), 40)])
            raise EuchreError(
                f"It has the option {name} = {quoted(value)}, which euchre-sim does not know: "
                "leave the hand out or, if that does not change the play, take the option out."
            )
    return rules
