"""A row for each hand of a run, with the tally of those same hands."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from ...compiling.structs import Array
from ...engine.game.games import HANDS_AT
from ...engine.game.hands import RECORD_WIDTH
from ...model.rules import Rules
from ...policies.lineup import Lineup
from ...records.rows import Column, as_frame, as_lines, game_columns, hand_columns
from ...results.estimate import UNIT
from ...results.measures import measure
from ...results.tally import Counts, Size, Tally, count_games, count_hands, game_totals, hand_cells
from ...run.chunks import Folded, Runner
from .sieve import Sieve, cells_and_fields

if TYPE_CHECKING:
    import pandas as pd

_LARGEST = {"hands": 1 << 15, "games": 1 << 11}


def listed_chunk(
    lineup: Lineup, unit: str, seed: int, first: int, count: int
) -> tuple[Counts, dict[str, Column]]:
    rules, points = lineup.rules, measure("dealer_points", lineup.rules)
    if unit == "hands":
        records = np.empty((count, RECORD_WIDTH), np.int32)
        cells = hand_cells(lineup, seed, first, count, records)
        return count_hands([rules], [cells]), hand_columns(records, points, rules)
    # Games end out of order, so they are played once to learn where each one's rows go.
    cells, totals = game_totals(lineup, seed, first, count)
    lengths = totals[:, HANDS_AT].astype(np.int64)
    records = np.empty((lengths.sum(), RECORD_WIDTH), np.int32)
    game_totals(lineup, seed, first, count, lengths.cumsum() - lengths, records)
    games = game_columns(records, np.repeat(np.arange(first, first + count), lengths))
    return count_games([rules], [cells], [totals]), hand_columns(records, points, rules) | games


def _kept_chunk(
    lineup: Lineup, sieve: Sieve, unit: str, seed: int, first: int, count: int
) -> tuple[Any, dict[str, Column], Array]:
    """Also each row's place among the chunk's hands."""
    if not sieve.formulas:
        counts, columns = listed_chunk(lineup, unit, seed, first, count)
        return counts, columns, np.arange(len(columns["upcard"].values))
    records = np.empty((count, RECORD_WIDTH), np.int32)
    played = cells_and_fields(lineup, sieve, seed, first, count, records)
    counts, (kept,) = sieve.sift([lineup], [played])
    points = measure("dealer_points", lineup.rules)
    return counts, hand_columns(records[kept], points, lineup.rules), np.flatnonzero(kept)


def no_rows(rules: Rules, unit: str) -> dict[str, Column]:
    records = np.empty((0, RECORD_WIDTH), np.int32)
    games = game_columns(records, np.empty(0, np.int64)) if unit == "games" else {}
    return hand_columns(records, measure("dealer_points", rules), rules) | games


def replayed_rows(
    lineup: Lineup, sieve: Sieve, size: Size, seed: int, runner: Runner, hand: int | None = None
) -> "pd.DataFrame":
    """Every row that was kept, or any one hand's, played again from the seed."""
    import pandas as pd

    condition = Sieve(sieve.where if hand is None else None)

    def rows(first: int, count: int) -> list[pd.DataFrame]:
        _, columns, places = _kept_chunk(lineup, condition, size.unit, seed, first, count)
        return [as_frame({"hand": Column(first + places), **columns})]

    if hand is not None and size.unit == "hands":
        return rows(hand, 1)[0]
    parts: list[pd.DataFrame] = []
    runner.whole(rows, list.__iadd__, parts, range(size.count), size.unit, _LARGEST[size.unit])
    frame = (
        pd.concat(parts, ignore_index=True)
        if parts
        else as_frame({"hand": Column(np.arange(0)), **no_rows(lineup.rules, size.unit)})
    )
    if size.unit == "games":
        frame["hand"] = np.arange(len(frame))
    return frame if hand is None else frame[hand : hand + 1]


def tally_to_csv(
    lineup: Lineup,
    sieve: Sieve,
    size: Size,
    seed: int,
    runner: Runner,
    file: TextIO,
    so_far: Callable[[Folded[Tally]], Any],
) -> Folded[Tally]:
    """Tally a run while writing its rows, in constant memory."""

    def work(first: int, count: int) -> tuple[Any, Array, list[str]]:
        counts, columns, places = _kept_chunk(lineup, sieve, size.unit, seed, first, count)
        return counts, places, as_lines(columns)

    def add(total: Tally, part: tuple[Any, Array, list[str]]) -> Tally:
        counts, places, lines = part
        dealt = total.moments.total(UNIT if size.unit == "hands" else (0, "hands"))
        numbered = zip((dealt + places).tolist(), lines, strict=True)
        file.write("".join([f"{hand},{line}\n" for hand, line in numbered]))
        return total.plus(counts)

    file.write(",".join(["hand", *no_rows(lineup.rules, size.unit)]) + "\n")
    return runner.fold(
        work, add, Tally.empty(1), range(size.count), size.unit, _LARGEST[size.unit], so_far=so_far
    )
