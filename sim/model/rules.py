"""House rules."""

import dataclasses
import numbers
from typing import Any, Literal

from ..engine.game.laws import Scoring
from ..engine.game.order import CLAIMS
from .errors import EuchreError, listed, quoted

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
RULE_WORDS = {
    "stick": ("stick_the_dealer", True),
    "redeal": ("stick_the_dealer", False),
    "canadian": ("canadian_loner", True),
    "stick-the-dealer": ("stick_the_dealer", True),
    "canadian-loner": ("canadian_loner", True),
    "must-hold-trump": ("must_hold_trump", True),
    "super-euchre": ("super_euchre", True),
}
SWITCH_WORDS = ("canadian", "must-hold-trump", "super-euchre")
SETTINGS = [
    "redeal-by",
    "lone-euchre",
    "loner-lead",
    "defend-alone",
    "go-under",
    "misdeal",
    "lone-march",
    "hands",
]
PLAINLY = {"defend_alone": "loner", "go_under": "three"}  # what the word alone, or true, means
_RANGES = {"lone_march": (2, 10), "hands": (0, 100), "target": (1, HIGHEST_TARGET)}


class _Unstated(int):
    """The usual target, which a game of so many hands does without."""


@dataclasses.dataclass(frozen=True, kw_only=True)
class Rules:
    """The house rules in force. `docs/players/rules.md` explains each."""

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
                value = PLAINLY.get(field, value) if value else "no"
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
        words += [word for word in SWITCH_WORDS if getattr(self, RULE_WORDS[word][0])]
        for setting in SETTINGS:
            if (value := getattr(self, field := setting.replace("-", "_"))) != getattr(
                Rules, field
            ):
                words.append(setting if value == PLAINLY.get(field) else f"{setting}={value}")
        stated = self.target != (0 if self.hands else Rules.target)
        return ",".join(words + [f"target={self.target}"] * stated)


def engine_choice(rules: Rules, field: str) -> int:
    return _CHOICES[field].index(getattr(rules, field))


def scoring_under(rules: Rules) -> Scoring:
    return Scoring(rules.lone_euchre, rules.lone_march, 4 if rules.super_euchre else 2)


STANDARD = Rules()
FIELDS = tuple(field.name for field in dataclasses.fields(Rules))


def claims_under(rules: Rules) -> list[int]:
    """The phases that these rules add."""
    allowed = zip(CLAIMS, (rules.defend_alone, rules.go_under, rules.misdeal), strict=True)
    return [phase for phase, rule in allowed if rule != "no"]


def rules_as_dict(rules: Rules) -> dict[str, Any]:
    """For JSON. The rules that few tables play are there only where they are in force."""
    usual = FIELDS[: FIELDS.index("target") + 1]
    return {k: v for k, v in vars(rules).items() if k in usual or v != getattr(Rules, k)}
