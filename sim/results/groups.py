"""Exact sums, kept apart by the values of some keys."""

import dataclasses
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ..compiling.structs import Array
from ..engine.classes.sums import (
    HALF_BITS,
    MOST_GROUPS,
    number_groups,
    split_products,
    split_totals,
)
from ..engine.game.cardsets import DECK, GREEN, LOWEST_TRUMP, NEXT, TRUMP
from ..model.cards import RANKS
from ..model.errors import EuchreError
from ..model.programs import Sort

GroupKey: TypeAlias = tuple[float, ...]
FEWEST_TO_TELL = 100  # no verdict rests on fewer cases
_TRUMP_NAMES = ("9", "T", "Q", "K", "A", "L", "R", "B")


def refuse_past_limit(groups: int) -> None:
    if groups > MOST_GROUPS:
        raise EuchreError(f"--by makes more than {MOST_GROUPS:,} groups: give coarser keys.")


def grouped(keys: Sequence[Array], among: Array) -> tuple[list[GroupKey], Array]:
    """The mixes of values that come up, and each row's place among them or -1."""
    if not keys:
        return [()], among.astype(np.int32) - 1
    matrix = np.array(keys, float)
    places, firsts = number_groups(matrix, among)
    refuse_past_limit(len(firsts))
    return [*map(tuple, matrix[:, firsts].T.tolist())], places


def counts_by_group(values: Array, kinds: int, places: Array, groups: int) -> Array:
    counts = np.bincount((places + 1) * kinds + values, minlength=(groups + 1) * kinds)
    return counts.reshape(-1, kinds)[1:]


def products_by_group(columns: Array, places: Array | None = None, groups: int = 1) -> Array:
    """`columns @ columns.T` for each group, or for all as one, in Python's integers."""
    halves = split_totals(columns) if places is None else split_products(columns, places, groups)
    halves += np.triu(halves.transpose(0, 3, 1, 2), 1).transpose(0, 3, 2, 1)
    return halves[..., 0].astype(object) + (halves[..., 1].astype(object) << HALF_BITS)


@dataclasses.dataclass(frozen=True)
class GroupSums:
    """Each of `sums` is by group first."""

    keys: Sequence[GroupKey] = ()
    sums: tuple[Array, ...] = ()

    def __add__(self, other: "GroupSums") -> "GroupSums":
        if not (self.sums and other.sums):
            return self if self.sums else other
        places = {key: place for place, key in enumerate(dict.fromkeys([*self.keys, *other.keys]))}
        refuse_past_limit(len(places))
        totals = tuple(np.zeros((len(places), *own.shape[1:]), own.dtype) for own in self.sums)
        for total, own, theirs in zip(totals, self.sums, other.sums, strict=True):
            total[: len(own)] = own
            total[[places[key] for key in other.keys]] += theirs
        return GroupSums([*places], totals)

    def in_order(self) -> list[tuple[GroupKey, list[Array]]]:
        places = sorted(range(len(self.keys)), key=self.keys.__getitem__)
        return [(self.keys[place], [each[place] for each in self.sums]) for place in places]


def key_value(value: float, sort: Sort) -> Any:
    if sort is Sort.TRUTH:
        return bool(value)
    return int(value) if value.is_integer() else value


def _card_name(place: int) -> str:
    if 1 << place & TRUMP:
        return _TRUMP_NAMES[place - LOWEST_TRUMP]
    suit = "n" if 1 << place & NEXT else "g" if 1 << place & GREEN else "t"
    return RANKS[place + 1 >> 2] + suit


def key_label(value: Any, sort: Sort) -> str:
    """Cards are named by rank: bare for trump, n for next, g for green, t for turned down."""
    if sort is Sort.CARDS:
        places = [place for place in range(30, -1, -1) if (value & DECK) >> place & 1]
        return " ".join(map(_card_name, places)) or "none"
    return ("no", "yes")[value] if sort is Sort.TRUTH else f"{value:.10g}"
