"""Playing the same deals, or the same games, with one lineup or more, and keeping only counts."""

import contextlib
import dataclasses
import functools
from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

import numpy as np

from ..compiling.structs import Array
from ..engine.game import games
from ..engine.game.endings import (
    CELL_COUNT,
    CELLS_PER_ENDING,
    ENDING_COUNT,
    LEFT_OUT,
    PLAIN_CELLS,
    count_cells,
    count_ending_pairs,
)
from ..engine.game.hands import NO_RECORDS, play_hands
from ..model.errors import EuchreError, listed, quoted
from ..model.parse.numbers import MOST_GAMES, read_count
from ..model.rules import Rules, claims_under
from ..policies.lineup import Lineup
from ..run.chunks import LARGEST_CHUNK, Folded, Runner
from ..run.progress import no_result
from ..run.workers import add_each
from .estimate import UNIT, Moments
from .groups import GroupSums
from .measures import MEASURES, measure, measures_by_ending

DEFAULT_HANDS = 1_000_000
# In the order that `play_games` totals them.
TALLY_COLUMNS = ("hands", "team_wins", "first_dealer_wins", "ties", "team_points", *MEASURES)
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
    cells: Array  # by lineup and cell
    moments: Moments  # over deals or games; a column is (lineup, measure)
    sifted: GroupSums = GroupSums()  # noqa: RUF009 (it cannot change); for a user's own measures

    @classmethod
    def empty(cls, lineups: int) -> "Tally":
        columns: list[Hashable] = [
            (lineup, name) for lineup in range(lineups) for name in TALLY_COLUMNS
        ]
        return cls(np.zeros((lineups, CELL_COUNT), np.int64), Moments([UNIT, *columns]))

    def plus(self, part: Counts | tuple[Array, Array, GroupSums]) -> "Tally":
        cells = self.cells.copy()
        cells[:, : part[0].shape[1]] += part[0]
        return Tally(cells, self.moments.plus(part[1]), sum(part[2:], self.sifted))


def hand_cells(
    lineup: Lineup, seed: int, first: int, count: int, records: Array = NO_RECORDS
) -> Array:
    cells = np.empty(count, np.int32)
    with lineup.block(seed) as block:
        play_hands(block, first, cells, records)
    return cells


@contextlib.contextmanager
def ending_games(lineup: Lineup) -> Iterator[None]:
    try:
        yield
    except games.EndlessGameError:
        names = listed(dict.fromkeys(quoted(bidder.name) for bidder in lineup.bidders), "and")
        raise EuchreError(
            f"These games never end: with {names} bidding, {games.MOST_THROW_INS:,} hands in a "
            "row were thrown in. Use --rules stick, or a bidder that calls."
        ) from None


def game_totals(
    lineup: Lineup,
    seed: int,
    first: int,
    count: int,
    starts: Array = games.NOT_RECORDED[0],
    records: Array = NO_RECORDS,
) -> tuple[Array, Array]:
    """The cell of each hand, and each game's totals."""
    totals, measures = (
        np.zeros((count, len(TALLY_COLUMNS)), np.int32),
        measures_by_ending(lineup.rules),
    )
    numbers, stakes = np.arange(first, first + count), lineup.stakes
    with ending_games(lineup), lineup.block(seed, in_game=True) as block:
        return games.play_games(block, numbers, stakes, measures, totals, starts, records), totals


@functools.lru_cache(16)
def columns_by_ending(rules: Rules) -> Array:
    """What one hand adds to each of the columns."""
    values = np.zeros((ENDING_COUNT, len(TALLY_COLUMNS)), np.int64)
    values[:, games.HANDS_AT], values[:, games.MEASURES_AT :] = 1, measures_by_ending(rules)
    values[:, games.TEAM_POINTS_AT] = -measure("dealer_points", rules)
    values[LEFT_OUT // CELLS_PER_ENDING] = 0
    return values


def _count_cells(rules: Sequence[Rules], cells: Sequence[Array]) -> Array:
    """Short of the cells that these rules cannot reach, since counts travel and are added often."""
    kinds = CELL_COUNT if any(map(claims_under, rules)) else PLAIN_CELLS
    counts = np.stack([count_cells(played, kinds) for played in cells])
    counts[:, LEFT_OUT] = 0
    return counts


def count_hands(rules: Sequence[Rules], cells: Sequence[Array]) -> Counts:
    """`cells` are of the same deals under each of the rules."""
    counts = _count_cells(rules, cells)
    kinds = counts.shape[1] // CELLS_PER_ENDING
    # A row's columns depend only on how its hands ended, so the products follow from counts.
    columns = [columns_by_ending(each)[:kinds] for each in rules]
    endings = counts.reshape(len(rules), kinds, -1).sum(axis=2)
    sums = [(ends @ values)[None] for ends, values in zip(endings, columns, strict=True)]

    def products(a: int, b: int) -> Array:
        if a == b:
            return (columns[a].T * endings[a]) @ columns[a]
        pairs = count_ending_pairs(cells[a], cells[b], kinds)
        first, second = np.nonzero(pairs)
        return (columns[a][first].T * pairs[first, second]) @ columns[b][second]

    places = range(len(rules))
    rows = [[sums[a].T, *(products(a, b) for b in places)] for a in places]
    return counts, np.block([[np.array([[len(cells[0])]]), *sums], *rows])


def count_games(rules: Sequence[Rules], cells: Sequence[Array], totals: Sequence[Array]) -> Counts:
    rows = np.hstack([np.ones((len(totals[0]), 1), np.int32), *totals])
    return _count_cells(rules, cells), games.cross_products(rows)


def tally(
    lineups: Sequence[Lineup],
    size: Size,
    seed: int,
    runner: Runner,
    so_far: Callable[[Folded[Tally]], Any] = no_result,
) -> Folded[Tally]:
    def of_hands(first: int, count: int) -> Counts:
        cells = [hand_cells(lineup, seed, first, count) for lineup in lineups]
        return count_hands([lineup.rules for lineup in lineups], cells)

    def of_games(first: int, count: int) -> Counts:
        cells, totals = zip(*(game_totals(t, seed, first, count) for t in lineups), strict=True)
        return count_games([lineup.rules for lineup in lineups], cells, totals)

    work, largest = (
        (of_games, _LARGEST_GAME_CHUNK) if size.unit == "games" else (of_hands, LARGEST_CHUNK)
    )
    empty = Tally.empty(len(lineups))
    return runner.fold(
        work,
        Tally.plus,
        empty,
        range(size.count),
        size.unit,
        largest,
        so_far=so_far,
        merge=add_each,
    )
