"""Point counts: the TOML format, and its translation into the kernel's numbers."""

import dataclasses
import functools
import itertools
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.order import DEFEND, MISDEAL, UNDER
from ...model.cards import RANK_NAMES
from ...model.errors import PolicyError, quoted, unknown
from ...model.parse.numbers import is_number
from ...model.parse.texts import PathLike, named, read_settings
from ..policy import Bidder, Routine
from ..stored.settings import numbers_by_key, settings_text
from . import counting

COUNT_FORMAT = 1
LARGEST_VALUE = 10_000
_SCALE = 1000  # values are kept to three decimal places, so that sums are exact
_NEVER = 1 << 30

_TRUMPS = ("nine", "ten", "queen", "king", "ace", "left", "right")
_UPCARDS = (*_TRUMPS[:5], None, "jack")  # an upcard is never the left bower
_NUMBERS = ("zero", "one", "two", "three", "four", "five")
_UPCARD_GOES_TO = ("opponents", "partner", "opponents", "dealer")
_SITUATIONS = (("round_one",), ("next", "round_two"), ("green", "round_two"))
BY_SEAT = ("bonus", "call", "alone")


def _sources() -> list[tuple[str, ...]]:
    """For each of the kernel's numbers, the keys that can set it, most particular first."""
    sources: list[tuple[str, ...]] = [(f"trump.{card}",) for card in _TRUMPS]
    for colour, rank in itertools.product(("next", "green"), RANK_NAMES):
        sources.append((f"side.{colour}.{rank}", f"side.{rank}"))
    sources += [(f"suits.{number}",) for number in _NUMBERS[1:5]]
    sources += [(f"length.{number}",) for number in _NUMBERS]
    for taker, card in itertools.product(_UPCARD_GOES_TO, _UPCARDS):
        sources.append((f"upcard.{taker}.{card}",) if card else ())
    for section, names, seat in itertools.product(BY_SEAT, _SITUATIONS, (1, 2, 3, 4)):
        sources.append(
            tuple(f"{section}.{name}{end}" for name in names for end in (f".{seat}", ""))
        )
    return sources


_SOURCES = _sources()
CLAIM_MARKS = {
    DEFEND: ("defend_alone.loner", "defend_alone.partners"),
    UNDER: ("go_under.below",),
    MISDEAL: ("misdeal.below",),
}
COUNT_KEYS = tuple(dict.fromkeys(k for keys in (*_SOURCES, *CLAIM_MARKS.values()) for k in keys))


@dataclasses.dataclass(frozen=True)
class PointCount:
    """A point count's numbers by dotted key, such as `trump.right` or `call.next.1`."""

    name: str
    values: Mapping[str, float]

    def __post_init__(self) -> None:
        for key, value in self.values.items():
            if key not in COUNT_KEYS:
                raise PolicyError(_unknown_key(key))
            if not is_number(value) or abs(value) > LARGEST_VALUE:
                raise PolicyError(
                    f"{key} must be a number from {-LARGEST_VALUE:,} to {LARGEST_VALUE:,}, "
                    f"not {quoted(value)}."
                )
        for keys in _SOURCES[counting.CALL_AT : counting.ALONE_AT]:
            if not any(key in self.values for key in keys):
                raise PolicyError(f"No mark is set for {keys[0]}: add {keys[-1]}.")

    def numbers(self) -> Array:
        numbers = np.zeros(counting.COUNT_NUMBERS, np.int32)
        numbers[counting.ALONE_AT :] = _NEVER
        for place, keys in enumerate(_SOURCES):
            for key in reversed(keys):
                if key in self.values:
                    numbers[place] = round(self.values[key] * _SCALE)
        return numbers

    def with_value(self, key: str, value: float) -> "PointCount":
        """The count with one key set. A key that is new replaces any that would override it."""
        if key in self.values:
            return PointCount(self.name, {**self.values, key: value})
        overriding = {k for keys in _SOURCES if key in keys for k in keys[: keys.index(key)]}
        kept = {other: was for other, was in self.values.items() if other not in overriding}
        return PointCount(self.name, kept | {key: value})

    def by_seat(self) -> "PointCount":
        """The same count, with a mark for each seat written out."""
        values = {k: v for k, v in self.values.items() if not k.startswith(("call", "alone"))}
        for keys in _SOURCES[counting.CALL_AT :]:
            if marks := [self.values[key] for key in keys if key in self.values]:
                values[keys[0]] = marks[0]
        return PointCount(self.name, values)

    def as_toml(self, comment: str) -> str:
        return settings_text({"format": COUNT_FORMAT, **self.values}, comment)

    def bidder(self) -> Bidder:
        routine = Routine(counting.bid_by_count, self.numbers())
        claims = {
            phase: functools.cache(functools.partial(self._claim, keys))
            for phase, keys in CLAIM_MARKS.items()
            if any(key in self.values for key in keys)
        }
        return Bidder(self.name, lambda: routine, claims=claims)

    def _claim(self, keys: Sequence[str]) -> Routine:
        marks = [round(self.values[key] * _SCALE) if key in self.values else _NEVER for key in keys]
        return Routine(counting.claim_by_count, np.append(self.numbers(), marks).astype(np.int32))


def _unknown_key(key: str) -> str:
    plain = [known for known in COUNT_KEYS if not known[-1].isdigit()]
    section = [known for known in plain if known.partition(".")[0] == key.partition(".")[0]]
    sections = dict.fromkeys(known.partition(".")[0] for known in COUNT_KEYS)
    return (
        unknown("key", key, section)
        if section
        else unknown("section", key.partition(".")[0], sections)
    )


def point_count_in(
    settings: Mapping[str, Any], path: PathLike, name: str | None = None
) -> PointCount:
    try:
        return PointCount(name or named(Path(path).name), numbers_by_key(settings, COUNT_KEYS))
    except PolicyError as error:
        raise PolicyError(f"{named(path)}: {error}") from None


def read_point_count(path: PathLike, name: str | None = None) -> PointCount:
    return point_count_in(read_settings(path, COUNT_FORMAT), path, name)
