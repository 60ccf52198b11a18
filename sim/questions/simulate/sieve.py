"""A user's own condition, measures and splits, tallied as the hands are played."""

import dataclasses
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.finished import HandView, play_in_view
from ...engine.classes.programs import MISSING
from ...engine.game.block import MOST_FIELDS
from ...engine.game.endings import CELLS_PER_ENDING, ENDING_COUNT, LEFT_OUT
from ...engine.game.hands import NO_RECORDS
from ...model.errors import EuchreError
from ...model.formulas import (
    Formula,
    FormulaLike,
    Formulas,
    named_formulas,
    read_formula,
    read_named,
    refuse_repeats,
    rows_read,
)
from ...model.programs import Sort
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
_LARGEST_MEASURE, _FRACTION, _PIECES = (1 << 31) - 1, 1 << 30, 3
_LARGEST_CHUNK = 1 << 17


def _parts_of(formula: Formula) -> list[int | str]:
    """A real number is kept as its whole part, and then its fraction in so many pieces."""
    return [*range(1 + _PIECES * (formula.sort is Sort.REAL)), *["known"] * formula.may_be_missing]


def counted_in(formula: Formula, lineup: int) -> Hashable:
    """The column that counts the hands on which it has a value."""
    return lineup, (formula.name, "known") if formula.may_be_missing else "hands"


@dataclasses.dataclass(frozen=True)
class Sieve:
    where: Formula | None = None
    measures: tuple[Formula, ...] = ()
    keys: tuple[Key, ...] = ()

    @classmethod
    def read(cls, where: FormulaLike | None, measures: Formulas, by: Formulas) -> "Sieve":
        own = [
            read_named(each, HandView, "--measure", name)
            for name, each in named_formulas(measures, "--measure")
        ]
        refuse_repeats([each.name for each in own], "--measure")
        condition = None if where is None else read_formula(where, HandView, "--where")
        return cls(condition, tuple(own), read_keys(by))

    @property
    def formulas(self) -> list[Formula]:
        given = (self.where, *self.measures, *(key.formula for key in self.keys))
        return [each for each in given if each]

    def _names(self, lineups: int) -> list[Hashable]:
        own = [(m.name, part) for m in self.measures for part in _parts_of(m)]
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
            if formula.may_be_missing:
                known = kept & (values != MISSING)
                values = np.where(known, values, 0)
            if (
                formula.sort is not Sort.TRUTH
                and max(values.max(), -values.min()) > _LARGEST_MEASURE
            ):
                raise formula.refusal(f"passes {_LARGEST_MEASURE:,} on some hands: scale it down")
            for _ in range(_PIECES * (formula.sort is Sort.REAL)):
                columns.append(whole := np.trunc(values))
                values = (values - whole) * _FRACTION
            columns += [values, known] if formula.may_be_missing else [values]
        return columns

    def sift(self, lineups: Sequence[Lineup], played: Sequence[tuple[Array, Array]]) -> Any:
        """From each lineup's cells and fields: what a tally adds, and which hands each kept."""
        kept, columns, keys = [], [], []
        for lineup, (own, fields) in zip(lineups, played, strict=True):
            every = np.ones(len(own), bool)
            holds = self.where.values(fields, every) if self.where else every
            kept.append((holds != 0) & (holds != MISSING) if self.where else every)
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
            column != MISSING if key.formula else column >= 0
            for key, column in zip(self.keys, keys, strict=True)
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
    out_of = counted_in(formula, lineup)
    return [
        Term((lineup, (formula.name, part)), out_of, Fraction(weight, _FRACTION**part))
        for part in _parts_of(formula)
        if isinstance(part, int)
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
