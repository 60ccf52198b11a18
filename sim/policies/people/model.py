"""A model of people: its numbers, their TOML file, and the bidder and player that they make."""

import dataclasses
import functools
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEFEND, MISDEAL, UNDER
from ...model.errors import PolicyError, quoted, unknown
from ...model.parse.numbers import is_number
from ...model.parse.texts import PathLike, named
from ...model.rules import Rules, changes_the_cards, claims_under
from ..bidding.claims import Heed, usual_claim
from ..play.learned.weights import shipped_rows
from ..policy import Bidder, Player, Routine, numbers_after
from ..stored.settings import numbers_by_key, settings_text
from .bidding import BID_TRAITS, bid_as_people, bid_with_no_trump
from .giving import give_as_people
from .playing import CARD_TRAITS, play_as_people
from .values import call_values, valued_under

PEOPLE_FORMAT, PEOPLE_KIND = 2, "people"
BID_KEYS = tuple(f"bid.{name}" for name in (*BID_TRAITS, "slip"))
CARD_KEYS = tuple(f"play.{name}" for name in (*CARD_TRAITS, "slip"))
PEOPLE_KEYS = (*BID_KEYS, *CARD_KEYS)
# In the order that format 1 had them, which the digests in datasets and checkpoints depend on.
_FORMAT_1_HABITS = (
    "rule_of_thumb lowest take_the_trick lead_side_ace lead_trump_making lead_trump_defending "
    "higher_of_equals upcard"
)
_FORMAT_1_KEYS = (
    *(key for key in PEOPLE_KEYS[:-1] if "habit" not in key and key != "bid.three_trumps"),
    *(f"play.habit.{name}" for name in _FORMAT_1_HABITS.split()),
    "play.slip",
)
_LARGEST_WEIGHT = 100
# No record was there to fit these to: the heed to a claim's gain, and the lean.
_CLAIMING = {DEFEND: (12.0, -1.5), UNDER: (8.0, 0.0), MISDEAL: (8.0, 0.0)}
CARRIED_OVER = (
    "The people are carried over from the plain game, as we have no record of play under these "
    "rules."
)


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

    def _routine(self, kernel: Any, network: Array, keys: Sequence[str], *more: float) -> Routine:
        def numbers(keys: Iterable[str]) -> Array:
            weights = [*(self.values.get(key, 0) for key in keys), *more]
            return numbers_after(network, np.array(weights, np.float32))

        first = [key for key in _FORMAT_1_KEYS if key in keys]
        as_first = None if any(self.values.get(k) for k in {*keys} - {*first}) else numbers(first)
        return Routine(
            kernel, numbers(keys), True, own_chances=True, minds_stakes=True, known_by=as_first
        )

    def bid_routine(self, rules: Rules) -> Routine:
        rows, unit = call_values(valued_under(rules))
        kernel = bid_with_no_trump if rules.no_trump else bid_as_people
        return self._routine(kernel, rows, BID_KEYS, unit)

    def bidder(self) -> Bidder:
        valuing = functools.lru_cache(32)(self.bid_routine)

        @functools.cache
        def under(rules: Rules) -> Bidder:
            slip = self.values.get("bid.slip", 0)
            claims = {
                phase: functools.partial(usual_claim, phase, rules, Heed(*_CLAIMING[phase], slip))
                for phase in claims_under(rules)
            }
            bid = functools.partial(valuing, valued_under(rules))
            caveat = CARRIED_OVER * changes_the_cards(rules)
            return Bidder(self.name, bid, claims=claims, caveat=caveat, no_trump=bid)

        return Bidder(self.name, lambda: valuing(Rules()), adapt=under, player=self.player())

    def player(self) -> Player:
        @functools.cache
        def routine() -> Routine:
            return self._routine(play_as_people, shipped_rows(), CARD_KEYS)

        slip = np.array([self.values.get("play.slip", 0)], np.float32)
        give = Routine(give_as_people, slip, True, own_chances=True)
        return Player(self.name, routine, routine, give=lambda: give)

    def as_toml(self, comment: str) -> str:
        return settings_text({"format": PEOPLE_FORMAT, "kind": PEOPLE_KIND, **self.values}, comment)


def is_people(settings: Mapping[str, Any]) -> bool:
    says_so = str(settings.get("kind")).strip().lower() == PEOPLE_KIND
    return says_so or any(key.startswith(("bid.", "play.")) for key in settings)


def people_in(settings: Mapping[str, Any], path: PathLike, name: str | None = None) -> People:
    try:
        values = numbers_by_key(settings, PEOPLE_KEYS)
        values.pop("kind", None)
        return People(name or named(Path(path).name), values)
    except PolicyError as error:
        raise PolicyError(f"{named(path)}: {error}") from None
