"""A model of people: its numbers, their TOML file, and the bidder and player that they make."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEFEND, MISDEAL, UNDER
from ...model.errors import PolicyError, quoted, unknown
from ...model.numbers import is_number
from ...model.rules import Rules
from ...model.texts import PathLike, named
from ..claiming import Heed, claims_under, usual_claim
from ..learning.weights import shipped_rows
from ..policy import Bidder, Player, Routine, numbers_after
from ..settings import numbers_by_key, settings_text
from .bidding import BID_TRAITS, bid_as_people
from .playing import CARD_TRAITS, play_as_people
from .values import call_values

PEOPLE_FORMAT, PEOPLE_KIND = 2, "people"
BID_KEYS = tuple(f"bid.{name}" for name in (*BID_TRAITS, "slip"))
CARD_KEYS = tuple(f"play.{name}" for name in (*CARD_TRAITS, "slip"))
PEOPLE_KEYS = (*BID_KEYS, *CARD_KEYS)
_LARGEST_WEIGHT = 100
# No record was there to fit these to: the heed to a claim's gain, and the lean.
_CLAIMING = {DEFEND: (12.0, -1.5), UNDER: (8.0, 0.0), MISDEAL: (8.0, 0.0)}


@dataclasses.dataclass(frozen=True)
class People:
    """Numbers by dotted key, such as `bid.lean.round_one.3`. One that is left out is 0."""

    name: str
    values: Mapping[str, float]

    def __post_init__(self) -> None:
        for key, value in self.values.items():
            if key not in PEOPLE_KEYS:
                raise PolicyError(unknown("key", key, PEOPLE_KEYS))
            least, most = (0, 1) if key.endswith("slip") else (-_LARGEST_WEIGHT, _LARGEST_WEIGHT)
            if not is_number(value) or not least <= value <= most:
                raise PolicyError(
                    f"{key} must be a number from {least} to {most}, not {quoted(value)}."
                )

    def _numbers(self, network: Array, keys: Sequence[str], *more: float) -> Array:
        weights = [*(self.values.get(key, 0) for key in keys), *more]
        return numbers_after(network, np.array(weights, np.float32))

    def bid_routine(self, stick: bool) -> Routine:
        rows, unit = call_values(stick)
        numbers = self._numbers(rows, BID_KEYS, unit)
        return Routine(bid_as_people, numbers, True, own_chances=True, minds_stakes=True)

    def bidder(self) -> Bidder:
        bid = functools.cache(self.bid_routine)

        @functools.cache
        def under(rules: Rules) -> Bidder:
            slip = self.values.get("bid.slip", 0)
            claims = {
                phase: functools.partial(usual_claim, phase, rules, Heed(*_CLAIMING[phase], slip))
                for phase in claims_under(rules)
            }
            return Bidder(self.name, lambda: bid(rules.stick_the_dealer), claims=claims)

        return Bidder(self.name, lambda: bid(False), adapt=under, player=self.player())

    def player(self) -> Player:
        @functools.cache
        def routine() -> Routine:
            numbers = self._numbers(shipped_rows(), CARD_KEYS)
            return Routine(play_as_people, numbers, True, own_chances=True, minds_stakes=True)

        return Player(self.name, routine, routine)

    def as_toml(self, comment: str) -> str:
        return settings_text({"format": PEOPLE_FORMAT, "kind": PEOPLE_KIND, **self.values}, comment)


def is_people(settings: Mapping[str, Any]) -> bool:
    return str(settings.get("kind")).strip().lower() == PEOPLE_KIND


def people_in(settings: Mapping[str, Any], path: PathLike, name: str | None = None) -> People:
    try:
        values = numbers_by_key(settings, PEOPLE_KEYS)
        values.pop("kind", None)
        return People(name or named(Path(path).name), values)
    except PolicyError as error:
        raise PolicyError(f"{named(path)}: {error}") from None
