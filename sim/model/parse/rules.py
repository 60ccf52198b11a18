"""House rules from words, or from a TOML file."""

import dataclasses
import functools
import os
import re
from typing import Any, TypeAlias

from ..errors import EuchreError, quoted, unknown
from ..rules import FIELDS, PLAINLY, RULE_WORDS, SETTINGS, STANDARD, SWITCH_WORDS, Rules
from .numbers import SWITCHES
from .texts import PathLike, named, read_settings
from .unsupported import refuse_if_unsupported

RULES_FORMAT = 1
_SHORT_FOR = {"farmer": "go-under=farmer", "farmers": "go-under=farmer"}
_ALSO_CALLED = {
    "benny": "joker",
    "notrump": "no-trump",
    "no-trumps": "no-trump",
    "nt": "no-trump",
    "partner's-best": "partners-best",
    "partner\u2019s-best": "partners-best",
}


def _changed(base: Rules, settings: dict[str, Any]) -> Rules:
    """A target that nobody stated gives way to a number of hands, and comes back without one."""
    usual = base.target == (0 if base.hands else Rules.target)
    settings = {"target": Rules.target, **settings} if usual else settings
    return dataclasses.replace(base, **settings)


RulesLike: TypeAlias = Rules | PathLike | None


def _value(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    text = given.strip().lower()
    return (
        int(text)
        if re.fullmatch(r"-?\d{1,9}", text)
        else SWITCHES.get(text, text.replace("_", "-"))
    )


@functools.lru_cache(256)
def _from_words(text: str, base: Rules) -> Rules:
    said: dict[str, tuple[str, Any]] = {}
    value: Any
    for word in re.findall(r"[^,;\s]+", re.sub(r"\s*=\s*", "=", text.lower().replace("_", "-"))):
        name, equals, given = _SHORT_FOR.get(word, word).partition("=")
        name = _ALSO_CALLED.get(name, name)
        if name in RULE_WORDS:
            field, value = RULE_WORDS[name]
            if equals:
                switch = _value(given)
                value = switch == value if isinstance(switch, bool) else given
        elif name in (*SETTINGS, "target"):
            field, value = name.replace("-", "_"), _value(given)
            value = value if equals else PLAINLY.get(field, value)
        else:
            refuse_if_unsupported(name)
            known = ("stick", "redeal", *SWITCH_WORDS, "farmer", *SETTINGS, "target")
            raise EuchreError(unknown("rule", name, known))
        earlier, earlier_value = said.setdefault(field, (word, value))
        if earlier_value != value:
            raise EuchreError(
                f"The rules {quoted(earlier)} and {quoted(word)} contradict each other: keep one."
            )
    return _changed(base, {field: value for field, (_, value) in said.items()})


def read_rule_words(stored: object) -> Rules:
    """Rules that a file holds as words. They can never be the name of another file."""
    if not isinstance(stored, str):
        raise EuchreError(f"Rules are words, not {quoted(stored)}.")
    return _from_words(stored, STANDARD)


def _from_file(path: PathLike, base: Rules) -> Rules:
    settings = {
        key.removeprefix("rules."): _value(value)
        for key, value in read_settings(path, RULES_FORMAT).items()
    }
    try:
        if not settings:
            raise EuchreError("It sets no rule: add a line such as stick_the_dealer = true.")
        for key in settings:
            if key not in FIELDS:
                refuse_if_unsupported(key)
                raise EuchreError(unknown("rule", key, FIELDS))
        return _changed(base, settings)
    except EuchreError as error:
        raise EuchreError(f"{named(path)}: {error}") from None


def read_rules(given: RulesLike, base: Rules = STANDARD) -> Rules:
    """Rules from words such as `stick,lone-euchre=4`, or from a TOML file of the fields.

    What they do not mention is as in `base`.
    """
    if given is None or isinstance(given, Rules):
        return given or base
    if isinstance(given, os.PathLike) or str(given).lower().endswith(".toml"):
        return _from_file(given, base)
    if not isinstance(given, str):
        raise EuchreError(f"Rules must be a Rules, a text or a file's path, not {quoted(given)}.")
    return _from_words(given, base)
