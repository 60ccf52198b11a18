"""A user's own condition, measures and splits, tallied as the hands are played."""

import dataclasses
import re
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.finished import HandView, play_in_view
from ...engine.game.block import MOST_FIELDS
from ...engine.game.endings import CELLS_PER_ENDING, ENDING_COUNT, LEFT_OUT
from ...engine.game.hands import NO_RECORDS
from ...model.errors import EuchreError
from ...model.expressions import Sort
from ...model.formulas import (
    Formula,
    FormulaLike,
    Formulas,
    named_formulas,
    read_formula,
    refuse_repeats,
    rows_read,
)
from ...policies.lineup import Lineup
from ...results.estimate import UNIT, Moments, Term
from ...results.groups import GroupSums, counts_by_group, grouped, products_by_group
from ...results.measures import measure
from ...results.tally import Size, Tally, count_hands
from ...run.chunks import Folded, Runner
from ...run.progress import no_result
from ...run.workers import add_each
from .keys import Key, places_by_cell, read_keys

PAIRED = ("played", "euchre", "march", "loner", "dealer_points")  # kept by group, to be compared
_LARGEST_MEASURE, _FRACTION = (1 << 31) - 1, 1 << 30
_LARGEST_CHUNK = 1 << 17


def _read_measure(name: str | None, given: Any) -> Formula:
    if name is None and isinstance(given, str):
        found = re.fullmatch(r"(?s)([^=<>!()]+)=(?!=)(.*)", given)
        name, given = (found[1].strip(), found[2]) if found else (None, given)
    return read_formula(given, HandView, "--measure", name)


@dataclasses.dataclass(frozen=True)
class Sieve:
    where: Formula | None = None
    measures: tuple[Formula, ...] = ()
    keys: tuple[Key, ...] = ()

    @classmethod
    def read(cls, where: FormulaLike | None, measures: Formulas, by: Formulas) -> "Sieve":
        own = [_read_measure(*each) for each in named_formulas(measures, "--measure")]
        refuse_repeats([each.name for each in own], "--measure")
        condition = None if where is None else read_formula(where, HandView, "--where")
        return cls(condition, tuple(own), read_keys(by))

    @property
    def formulas(self) -> list[Formula]:
        given = (self.where, *self.measures, *(key.formula for key in self.keys))
        return [each for each in given if each]

    def _names(self, lineups: int) -> list[Hashable]:
        own = [(m.name, part) for m in self.measures for part in range(1 + (m.sort is Sort.REAL))]
        return ["hands", *own, *PAIRED * (lineups > 1 and bool(self.keys))]

    def moments(self, lineups: int, products: Array, dealt: int) -> Moments:
        """Over all the hands dealt. A column is (lineup, name), and is 0 outside the group."""
        columns = [(lineup, name) for lineup in range(lineups) for name in self._names(lineups)]
        totals = products[:: len(columns) // lineups]
        sums = [totals[lineup, place] for place, (lineup, _) in enumerate(columns)]
        whole = np.block(
            [[np.array([[dealt, *sums]], object)], [np.array([sums], object).T, products]]
        )
        return Moments([UNIT, *columns], whole)

    def _columns(self, fields: Array, kept: Array) -> list[Array]:
        columns = [kept]
        for formula in self.measures:
            values = formula.values(fields, kept)
            if (
                formula.sort is not Sort.TRUTH
                and max(values.max(), -values.min()) > _LARGEST_MEASURE
            ):
                raise formula.refusal(f"passes {_LARGEST_MEASURE:,} on some hands: scale it down")
            whole = np.floor(values) if formula.sort is Sort.REAL else values
            columns += (
                [whole, np.rint((values - whole) * _FRACTION)] if whole is not values else [whole]
            )
        return columns

    def sift(self, lineups: Sequence[Lineup], played: Sequence[tuple[Array, Array]]) -> Any:
        """From each lineup's cells and fields: what a tally adds, and which hands each kept."""
        kept, columns, keys = [], [], []
        for lineup, (own, fields) in zip(lineups, played, strict=True):
            every = np.ones(len(own), bool)
            kept.append(self.where.values(fields, every) != 0 if self.where else every)
            columns += self._columns(fields, kept[-1])
            if "played" in self._names(len(lineups)):
                endings = own // CELLS_PER_ENDING
                columns += [measure(name, lineup.rules)[endings] * kept[-1] for name in PAIRED]
            keys.append([_key_column(key, own, fields, kept[-1]) for key in self.keys])
        cells = [
            (c - LEFT_OUT) * k + LEFT_OUT if self.where else c
            for k, (c, _) in zip(kept, played, strict=True)
        ]
        counts = count_hands([lineup.rules for lineup in lineups], cells)
        matrix = np.empty((len(columns), len(cells[0])), np.int32)
        for row, column in zip(matrix, columns, strict=True):
            row[:] = column
        sums = self._by_group(matrix, cells, [*map(np.concatenate, zip(*keys, strict=True))], kept)
        return (*counts, sums), kept

    def _by_group(
        self, columns: Array, cells: list[Array], keys: list[Array], kept: list[Array]
    ) -> GroupSums:
        """The first group has every hand that was kept."""
        products = (
            products_by_group(columns)
            if self.measures
            else np.zeros((1, len(columns), len(columns)), object)
        )
        whole = GroupSums([()], (np.zeros((1, len(cells), ENDING_COUNT), np.int64), products))
        if not self.keys:
            return whole
        named = (
            column >= 0 for key, column in zip(self.keys, keys, strict=True) if not key.formula
        )
        groups, places = grouped(keys, np.logical_and.reduce([np.concatenate(kept), *named]))
        places, width = places.reshape(len(cells), -1), len(columns) // len(cells)
        endings = [
            counts_by_group(own // CELLS_PER_ENDING, ENDING_COUNT, its_places, len(groups))
            for own, its_places in zip(cells, places, strict=True)
        ]
        if len(cells) > 1:  # a deal that falls in two groups is a row in each
            together = places[0] == places[1]
            apart = np.where(together, -1, places[1])
            later = columns * (np.arange(len(columns)) >= width)[:, None]
            columns[width:] *= together
            columns, places = np.hstack([columns, later]), np.array([places[0], apart])
        products = products_by_group(columns, places.ravel(), len(groups))
        return whole + GroupSums(groups, (np.stack(endings, axis=1), products))


def _key_column(key: Key, cells: Array, fields: Array, kept: Array) -> Array:
    return key.formula.values(fields, kept) if key.formula else places_by_cell(key.name)[cells]


def measure_terms(formula: Formula, lineup: int, weight: int = 1) -> list[Term]:
    """A real number is kept as its whole part and its fraction."""
    weights = [Fraction(weight), *[Fraction(weight, _FRACTION)] * (formula.sort is Sort.REAL)]
    return [
        Term((lineup, (formula.name, part)), (lineup, "hands"), w) for part, w in enumerate(weights)
    ]


def cells_and_fields(
    lineup: Lineup, sieve: Sieve, seed: int, first: int, count: int, records: Array = NO_RECORDS
) -> tuple[Array, Array]:
    cells, fields = np.empty(count, np.int32), np.empty((MOST_FIELDS, count), np.int32)
    with lineup.block(seed) as block:
        play_in_view(block, first, cells, records, rows_read(*sieve.formulas), fields)
    return cells, fields


def sifted_tally(
    lineups: Sequence[Lineup],
    sieve: Sieve,
    hands: int,
    seed: int,
    runner: Runner,
    so_far: Callable[[Folded[Tally]], Any] = no_result,
) -> Folded[Tally]:
    def work(first: int, count: int) -> Any:
        played = [cells_and_fields(lineup, sieve, seed, first, count) for lineup in lineups]
        return sieve.sift(lineups, played)[0]

    empty = Tally.empty(len(lineups))
    return runner.fold(
        work,
        Tally.plus,
        empty,
        range(hands),
        "hands",
        _LARGEST_CHUNK,
        so_far=so_far,
        merge=add_each,
    )


def check_unit(size: Size, sieve: Sieve, lineup: Lineup) -> None:
    if size.unit == "games" and (sieve.formulas or lineup.fixed):
        raise EuchreError(
            "--where, --measure, --give, --up and expressions are about single hands: "
            "give -n in place of --games."
        )
