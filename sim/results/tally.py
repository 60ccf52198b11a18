"""Playing the same deals, or the same games, at one table or more, and keeping only counts."""

import dataclasses
from collections.abc import Hashable, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from ..engine.game import games
from ..engine.game.block import Array
from ..engine.game.endings import (
    CELL_AXES,
    CELL_SHAPE,
    CELLS,
    ENDINGS,
    count_cells,
    count_ending_pairs,
)
from ..engine.game.hands import NO_RECORDS, play_hands
from ..model.errors import EuchreError, listed, quoted
from ..model.numbers import MOST_GAMES, read_count
from ..model.rules import Rules
from ..policies.lineup import Table
from ..run.chunks import LARGEST_CHUNK, Folded, Runner
from .estimate import UNIT, Moments
from .measures import MEASURES, measure, measures_by_ending

# In the order that `play_games` totals them.
_COLUMNS = ("hands", "team_wins", "first_dealer_wins", "team_points", *MEASURES)
_LARGEST_GAME_CHUNK = LARGEST_CHUNK // 16
Counts: TypeAlias = tuple[Array, Array]  # a chunk's cells, and the sums of products of its columns


@dataclasses.dataclass(frozen=True)
class Size:
    """How long a run is."""

    count: int
    unit: Literal["hands", "games"]

    @classmethod
    def read(cls, hands: Any, games: Any, default: int, word: str = "hands") -> "Size":
        if games is None:
            return cls(
                read_count(default if hands is None else hands, f"the number of {word}"), "hands"
            )
        if hands is not None:
            raise EuchreError(f"Give a number of {word} (-n) or of games (--games), not both.")
        return cls(read_count(games, "the number of games", MOST_GAMES), "games")


@dataclasses.dataclass(frozen=True)
class Tally:
    cells: Array  # by table and cell
    moments: Moments  # over deals or games; a column is (table, measure)

    @classmethod
    def empty(cls, tables: int) -> "Tally":
        columns: list[Hashable] = [(table, name) for table in range(tables) for name in _COLUMNS]
        return cls(np.zeros((tables, CELLS), np.int64), Moments([UNIT, *columns]))

    def plus(self, part: Counts) -> "Tally":
        return Tally(self.cells + part[0], self.moments.plus(part[1]))

    def to_dict(self) -> dict[str, Any]:
        """One table's tally, for a manifest. Cells and columns are named, so they may change."""
        seen = np.flatnonzero(self.cells[0])
        cells = dict(zip(CELL_AXES, np.unravel_index(seen, CELL_SHAPE), strict=True))
        cells["hands"] = self.cells[0, seen]
        told = {"cells": {name: values.tolist() for name, values in cells.items()}}
        return told | {"columns": [UNIT, *_COLUMNS], "products": self.moments.products.tolist()}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Tally":
        empty, order = cls.empty(1), [data["columns"].index(name) for name in (UNIT, *_COLUMNS)]
        cells, axes = np.zeros(CELL_SHAPE, np.int64), (data["cells"][axis] for axis in CELL_AXES)
        cells[tuple(np.array(axis, int) for axis in axes)] = data["cells"]["hands"]
        products = [[int(data["products"][a][b]) for b in order] for a in order]
        return empty.plus((cells.reshape(1, -1), np.array(products, object)))


def hand_cells(
    table: Table, seed: int, first: int, count: int, records: Array = NO_RECORDS
) -> Array:
    cells = np.empty(count, np.uint16)
    with table.block(seed) as block:
        play_hands(block, first, cells, records)
    return cells


def game_totals(
    table: Table,
    seed: int,
    first: int,
    count: int,
    starts: Array = np.zeros(0, np.int64),  # noqa: B008
    records: Array = NO_RECORDS,
) -> tuple[Array, Array]:
    """The cell of each hand, and each game's totals."""
    totals, measures = np.zeros((count, len(_COLUMNS)), np.int32), measures_by_ending(table.rules)
    try:
        with table.block(seed) as block:
            return games.play_games(block, first, measures, totals, starts, records), totals
    except games.EndlessGameError:
        names = listed(dict.fromkeys(quoted(bidder.name) for bidder in table.bidders), "and")
        raise EuchreError(
            f"These games never end: with {names} bidding, {games.MOST_THROW_INS:,} hands in a "
            "row were thrown in. Use --rules stick, or a bidder that calls."
        ) from None


def count_hands(rules: Sequence[Rules], cells: Sequence[Array]) -> Counts:
    """`cells` are of the same deals under each of the rules."""
    counts = np.stack([count_cells(played) for played in cells])
    # A row's columns depend only on how its hands ended, so the products follow from counts.
    columns = [np.zeros((ENDINGS, len(_COLUMNS)), np.int64) for _ in rules]
    for house, values in zip(rules, columns, strict=True):
        values[:, games.HANDS], values[:, games.MEASURES :] = 1, measures_by_ending(house)
        values[:, games.TEAM_POINTS] = -measure("dealer_points", house)
    endings = counts.reshape(len(rules), ENDINGS, -1).sum(axis=2)
    sums = [(ends @ values)[None] for ends, values in zip(endings, columns, strict=True)]

    def products(a: int, b: int) -> Array:
        if a == b:
            return (columns[a].T * endings[a]) @ columns[a]
        return columns[a].T @ count_ending_pairs(cells[a], cells[b]) @ columns[b]

    places = range(len(rules))
    rows = [[sums[a].T, *(products(a, b) for b in places)] for a in places]
    return counts, np.block([[np.array([[len(cells[0])]]), *sums], *rows])


def count_games(cells: Sequence[Array], totals: Sequence[Array]) -> Counts:
    rows = np.hstack([np.ones((len(totals[0]), 1), np.int32), *totals])
    return np.stack([count_cells(played) for played in cells]), games.cross_products(rows)


def tally(tables: Sequence[Table], size: Size, seed: int, runner: Runner) -> Folded[Tally]:
    def of_hands(first: int, count: int) -> Counts:
        cells = [hand_cells(table, seed, first, count) for table in tables]
        return count_hands([table.rules for table in tables], cells)

    def of_games(first: int, count: int) -> Counts:
        return count_games(*zip(*(game_totals(t, seed, first, count) for t in tables), strict=True))

    work, largest = (
        (of_games, _LARGEST_GAME_CHUNK) if size.unit == "games" else (of_hands, LARGEST_CHUNK)
    )
    empty = Tally.empty(len(tables))
    return runner.fold(work, Tally.plus, empty, range(size.count), size.unit, largest)
