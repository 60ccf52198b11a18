"""House rules."""

import dataclasses
import numbers
from typing import Any, Literal

from ..engine.game.cardsets import pack_with
from ..engine.game.laws import TO_MAKE, Scoring
from ..engine.game.order import CLAIMS, TRICKS
from .errors import EuchreError, listed, quoted

HIGHEST_TARGET = 100
_CHOICES: dict[str, tuple[Any, ...]] = {
    "stick_the_dealer": (True, False),
    "redeal_by": ("next", "same"),
    "lone_euchre": (2, 3, 4),
    "canadian_loner": (True, False),
    "loner_lead": ("dealer", "loner"),
    # These five are in the engine's order.
    "defend_alone": ("no", "loner", "any"),
    "go_under": ("no", "farmer", "same", "three"),
    "misdeal": ("no", "farmer", "ace-no-face"),
    "joker": ("no", "blind", "spades", "hearts"),
    "partners_best": ("no", "blind", "after"),
    "must_hold_trump": (True, False),
    "super_euchre": (True, False),
    "no_trump": (True, False),
    "lone_must_march": (True, False),
}
RULE_WORDS = {
    "stick": ("stick_the_dealer", True),
    "redeal": ("stick_the_dealer", False),
    "canadian": ("canadian_loner", True),
    "stick-the-dealer": ("stick_the_dealer", True),
    "canadian-loner": ("canadian_loner", True),
    "must-hold-trump": ("must_hold_trump", True),
    "super-euchre": ("super_euchre", True),
    "no-trump": ("no_trump", True),
    "lone-must-march": ("lone_must_march", True),
}
SWITCH_WORDS = ("canadian", "must-hold-trump", "super-euchre", "no-trump", "lone-must-march")
SETTINGS = [
    "redeal-by",
    "lone-euchre",
    "loner-lead",
    "defend-alone",
    "go-under",
    "misdeal",
    "lone-march",
    "hands",
    "joker",
    "partners-best",
]
# What the word alone, or true, means.
PLAINLY = {"defend_alone": "loner", "go_under": "three", "joker": "blind", "partners_best": "after"}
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
    joker: Literal["no", "blind", "spades", "hearts"] = "no"
    partners_best: Literal["no", "after", "blind"] = "no"
    no_trump: bool = False
    lone_must_march: bool = False

    def __post_init__(self) -> None:
        for field, choices in _CHOICES.items():
            value = getattr(self, field)
            if choices[0] == "no" and isinstance(value, bool):
                value = PLAINLY.get(field, value) if value else "no"
            if value not in choices:
                allowed = listed(str(choice).lower() for choice in choices)
                raise EuchreError(f"The rule {field} must be {allowed}, not {quoted(value)}.")
            object.__setattr__(self, field, choices[choices.index(value)])
        if self.no_trump and self.joker != "no":
            raise EuchreError(
                "The joker cannot be played with no-trump, as tables differ on what it is then "
                "worth: keep one of the two."
            )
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
    shutout, lone_needs = (
        4 if rules.super_euchre else 2,
        TRICKS if rules.lone_must_march else TO_MAKE,
    )
    return Scoring(rules.lone_euchre, rules.lone_march, shutout, lone_needs)


def has_joker(rules: Rules) -> bool:
    return rules.joker != "no"


def pack_under(rules: Rules) -> int:
    """Every card, as an engine set."""
    return pack_with(has_joker(rules))


def changes_the_cards(rules: Rules) -> bool:
    """Whether they alter the deck, the calls, or a loner's hand or task.

    No game was recorded under such rules, and they have bidding networks of their own.
    """
    return (
        has_joker(rules) or rules.no_trump or rules.lone_must_march or rules.partners_best != "no"
    )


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
