"""Playing the same deals, or the same games, at one table or more, and keeping only counts."""

import dataclasses
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal

import numpy as np

from ..engine import games
from ..engine.block import Array
from ..engine.endings import CELLS, ENDINGS, count_cells, count_ending_pairs
from ..engine.hands import NO_RECORDS, play_hands
from ..model.errors import EuchreError, listed, quoted
from ..model.numbers import MOST_GAMES, read_count
from ..policies.table import Table
from ..run.chunks import LARGEST_CHUNK, Folded, Runner
from .estimate import UNIT, Moments
from .measures import MEASURES, measure, measures_by_ending

# In the order that `play_games` totals them.
_COLUMNS = ("hands", "team_wins", "first_dealer_wins", "team_points", *MEASURES)
_LARGEST_GAME_CHUNK = LARGEST_CHUNK // 16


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

    def plus(self, part: tuple[Array, Array]) -> "Tally":
        return Tally(self.cells + part[0], self.moments.plus(part[1]))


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


def _tally_hands(tables: Sequence[Table], seed: int, first: int, count: int) -> tuple[Array, Array]:
    cells = [hand_cells(table, seed, first, count) for table in tables]
    counts = np.stack([count_cells(played) for played in cells])
    # A row's columns depend only on how its hands ended, so the products follow from counts.
    columns = [np.zeros((ENDINGS, len(_COLUMNS)), np.int64) for _ in tables]
    for table, values in zip(tables, columns, strict=True):
        values[:, games.HANDS], values[:, games.MEASURES :] = 1, measures_by_ending(table.rules)
        values[:, games.TEAM_POINTS] = -measure("dealer_points", table.rules)
    endings = counts.reshape(len(tables), ENDINGS, -1).sum(axis=2)
    sums = [(ends @ values)[None] for ends, values in zip(endings, columns, strict=True)]

    def products(a: int, b: int) -> Array:
        if a == b:
            return (columns[a].T * endings[a]) @ columns[a]
        return columns[a].T @ count_ending_pairs(cells[a], cells[b]) @ columns[b]

    places = range(len(tables))
    rows = [[sums[a].T, *(products(a, b) for b in places)] for a in places]
    return counts, np.block([[np.array([[count]]), *sums], *rows])


def _tally_games(tables: Sequence[Table], seed: int, first: int, count: int) -> tuple[Array, Array]:
    cells, totals = zip(*(game_totals(table, seed, first, count) for table in tables), strict=True)
    rows = np.hstack([np.ones((count, 1), np.int32), *totals])
    return np.stack([count_cells(played) for played in cells]), games.cross_products(rows)


def tally_work(
    tables: Sequence[Table], size: Size, seed: int
) -> Callable[[int, int], tuple[Array, Array]]:
    work = _tally_games if size.unit == "games" else _tally_hands
    return lambda first, count: work(tables, seed, first, count)


def tally(tables: Sequence[Table], size: Size, seed: int, runner: Runner) -> Folded[Tally]:
    largest = _LARGEST_GAME_CHUNK if size.unit == "games" else LARGEST_CHUNK
    work, empty = tally_work(tables, size, seed), Tally.empty(len(tables))
    return runner.fold(work, Tally.plus, empty, range(size.count), size.unit, largest)
