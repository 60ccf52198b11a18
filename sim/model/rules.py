"""House rules."""

import dataclasses
import functools
import numbers
import os
import re
from typing import Any, Literal, TypeAlias

from ..engine.game.laws import Scoring
from .errors import EuchreError, listed, quoted, unknown
from .lacking import refuse_if_lacking
from .numbers import SWITCHES
from .texts import PathLike, named, read_settings

RULES_FORMAT = 1
HIGHEST_TARGET = 100
_CHOICES: dict[str, tuple[Any, ...]] = {
    "stick_the_dealer": (True, False),
    "redeal_by": ("next", "same"),
    "lone_euchre": (2, 3, 4),
    "canadian_loner": (True, False),
    "loner_lead": ("dealer", "loner"),
    # These three are in the engine's order.
    "defend_alone": ("no", "loner", "any"),
    "go_under": ("no", "farmer", "same", "three"),
    "misdeal": ("no", "farmer", "ace-no-face"),
    "must_hold_trump": (True, False),
    "super_euchre": (True, False),
}
_WORDS = {
    "stick": ("stick_the_dealer", True),
    "redeal": ("stick_the_dealer", False),
    "canadian": ("canadian_loner", True),
    "stick-the-dealer": ("stick_the_dealer", True),
    "canadian-loner": ("canadian_loner", True),
    "must-hold-trump": ("must_hold_trump", True),
    "super-euchre": ("super_euchre", True),
}
_SWITCH_WORDS = ("canadian", "must-hold-trump", "super-euchre")
_SETTINGS = [
    "redeal-by",
    "lone-euchre",
    "loner-lead",
    "defend-alone",
    "go-under",
    "misdeal",
    "lone-march",
    "hands",
]
_SHORT_FOR = {"farmer": "go-under=farmer", "farmers": "go-under=farmer"}
_PLAINLY = {"defend_alone": "loner", "go_under": "three"}  # what the word alone, or true, means
_RANGES = {"lone_march": (2, 10), "hands": (0, 100), "target": (1, HIGHEST_TARGET)}


class _Unstated(int):
    """The usual target, which a game of so many hands does without."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules in force. `docs/rules.md` explains each."""

    stick_the_dealer: bool = False
    redeal_by: Literal["next", "same"] = "next"
    lone_euchre: Literal[2, 3, 4] = 2
    canadian_loner: bool = False
    loner_lead: Literal["dealer", "loner"] = "dealer"
    target: int = _Unstated(10)
    defend_alone: Literal["no", "loner", "any"] = "no"
    go_under: Literal["no", "farmer", "same", "three"] = "no"
    misdeal: Literal["no", "farmer", "ace-no-face"] = "no"
    must_hold_trump: bool = False
    super_euchre: bool = False
    lone_march: int = 4
    hands: int = 0

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            value = getattr(self, field)
            if choices[0] == "no" and isinstance(value, bool):
                value = _PLAINLY.get(field, value) if value else "no"
            if value not in choices:
                allowed = listed(str(choice).lower() for choice in choices)
                raise EuchreError(f"The rule {field} must be {allowed}, not {quoted(value)}.")
            object.__setattr__(self, field, choices[choices.index(value)])
        if isinstance(self.target, _Unstated) and self.hands:
            object.__setattr__(self, "target", 0)
        for field, (least, most) in _RANGES.items():
            value = getattr(self, field)
            whole = isinstance(value, numbers.Integral) and not isinstance(value, bool)
            if not (
                whole and (least <= value <= most or (field, value) == ("target", 0) and self.hands)
            ):
                name = "The target" if field == "target" else f"The rule {field}"
                raise EuchreError(
                    f"{name} must be a whole number from {least} to {most}, not {quoted(value)}."
                )
            object.__setattr__(self, field, int(value))

    def __str__(self) -> str:
        """The rules as `--rules` takes them."""
        words = ["stick" if self.stick_the_dealer else "redeal"]
        words += [word for word in _SWITCH_WORDS if getattr(self, _WORDS[word][0])]
        for setting in _SETTINGS:
            if (value := getattr(self, field := setting.replace("-", "_"))) != getattr(
                Rules, field
            ):
                words.append(setting if value == _PLAINLY.get(field) else f"{setting}={value}")
        stated = self.target != (0 if self.hands else Rules.target)
        return ",".join(words + [f"target={self.target}"] * stated)


def engine_choice(rules: Rules, field: str) -> int:
    return _CHOICES[field].index(getattr(rules, field))


def scoring_under(rules: Rules) -> Scoring:
    return Scoring(rules.lone_euchre, rules.lone_march, 4 if rules.super_euchre else 2)


def has_claims(rules: Rules) -> bool:
    return (rules.defend_alone, rules.go_under, rules.misdeal) != ("no", "no", "no")


def _changed(base: Rules, settings: dict[str, Any]) -> Rules:
    """A target that nobody stated gives way to a number of hands, and comes back without one."""
    usual = base.target == (0 if base.hands else Rules.target)
    settings = {"target": Rules.target, **settings} if usual else settings
    return dataclasses.replace(base, **settings)


RulesLike: TypeAlias = Rules | PathLike | None
STANDARD = Rules()
FIELDS = tuple(field.name for field in dataclasses.fields(Rules))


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
        if name in _WORDS:
            field, value = _WORDS[name]
            if equals:
                switch = _value(given)
                value = switch == value if isinstance(switch, bool) else given
        elif name in (*_SETTINGS, "target"):
            field, value = name.replace("-", "_"), _value(given)
            value = value if equals else _PLAINLY.get(field, value)
        else:
            refuse_if_lacking(name)
            known = ("stick", "redeal", *_SWITCH_WORDS, "farmer", *_SETTINGS, "target")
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
                refuse_if_lacking(key)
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


def rules_as_dict(rules: Rules) -> dict[str, Any]:
    """For JSON. The rules that few tables play are there only where they are in force."""
    usual = FIELDS[: FIELDS.index("target") + 1]
    return {k: v for k, v in vars(rules).items() if k in usual or v != getattr(Rules, k)}
