"""House rules."""

import dataclasses
import numbers
import os
import re
from typing import Any, Literal, TypeAlias

from .errors import EuchreError, listed, quoted, unknown
from .lacking import refuse_if_lacking
from .numbers import SWITCHES
from .texts import PathLike, named, read_settings

RULES_FORMAT = 1
HIGHEST_TARGET = 100
_CHOICES: dict[str, tuple[Any, ...]] = {
    "stick_the_dealer": (True, False),
    "redeal_by": ("next", "same"),
    "lone_euchre": (2, 4),
    "canadian_loner": (True, False),
    "loner_lead": ("dealer", "loner"),
}
_WORDS = {
    "stick": ("stick_the_dealer", True),
    "redeal": ("stick_the_dealer", False),
    "canadian": ("canadian_loner", True),
    "stick-the-dealer": ("stick_the_dealer", True),
    "canadian-loner": ("canadian_loner", True),
}
_SETTINGS = ("redeal-by", "lone-euchre", "loner-lead", "target")


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules in force. `docs/rules.md` explains each."""

    stick_the_dealer: bool = False
    redeal_by: Literal["next", "same"] = "next"
    lone_euchre: Literal[2, 4] = 2
    canadian_loner: bool = False
    loner_lead: Literal["dealer", "loner"] = "dealer"
    target: int = 10

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            value = getattr(self, field)
            if value not in choices:
                allowed = listed(str(choice).lower() for choice in choices)
                raise EuchreError(f"The rule {field} must be {allowed}, not {quoted(value)}.")
            object.__setattr__(self, field, choices[choices.index(value)])
        whole = isinstance(self.target, numbers.Integral) and not isinstance(self.target, bool)
        if not (whole and 1 <= self.target <= HIGHEST_TARGET):
            raise EuchreError(
                f"The target must be a whole number from 1 to {HIGHEST_TARGET}, "
                f"not {quoted(self.target)}."
            )
        object.__setattr__(self, "target", int(self.target))

    def __str__(self) -> str:
        """The rules as `--rules` takes them."""
        words = ["stick" if self.stick_the_dealer else "redeal"] + [
            "canadian"
        ] * self.canadian_loner
        for setting in _SETTINGS:
            field = setting.replace("-", "_")
            if getattr(self, field) != getattr(Rules, field):
                words.append(f"{setting}={getattr(self, field)}")
        return ",".join(words)


RulesLike: TypeAlias = Rules | PathLike | None
STANDARD = Rules()
FIELDS = tuple(field.name for field in dataclasses.fields(Rules))


def _value(given: Any) -> Any:
    if not isinstance(given, str):
        return given
    text = given.strip().lower()
    return int(text) if re.fullmatch(r"-?\d{1,9}", text) else SWITCHES.get(text, text)


def _from_words(text: str, base: Rules) -> Rules:
    said: dict[str, tuple[str, Any]] = {}
    for word in re.findall(r"[^,;\s]+", re.sub(r"\s*=\s*", "=", text.lower().replace("_", "-"))):
        name, equals, given = word.partition("=")
        if name in _WORDS:
            field, value = _WORDS[name]
            if equals:
                switch = _value(given)
                value = switch == value if isinstance(switch, bool) else given
        elif name in _SETTINGS:
            field, value = name.replace("-", "_"), _value(given)
        else:
            refuse_if_lacking(name)
            raise EuchreError(unknown("rule", name, ("stick", "redeal", "canadian", *_SETTINGS)))
        earlier, earlier_value = said.setdefault(field, (word, value))
        if earlier_value != value:
            raise EuchreError(
                f"The rules {quoted(earlier)} and {quoted(word)} contradict each other: keep one."
            )
    return dataclasses.replace(base, **{field: value for field, (_, value) in said.items()})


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
                refuse_if_lacking(key)
                raise EuchreError(unknown("rule", key, FIELDS))
        return dataclasses.replace(base, **settings)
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
