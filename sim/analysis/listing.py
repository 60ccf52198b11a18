"""A row for each hand of a run, made again from its seed."""

from typing import TextIO

import numpy as np
import pandas as pd

from ..engine.block import Array
from ..engine.games import HANDS
from ..engine.hands import RECORD_WIDTH
from ..policies.table import Table
from ..records.rows import game_columns, hand_rows
from ..run.chunks import Folded, Runner
from .measures import measure
from .tally import Size, Tally, game_totals, hand_cells, tally_work

_LARGEST = {"hands": 1 << 15, "games": 1 << 11}


def _chunk_rows(table: Table, size: Size, seed: int, first: int, count: int) -> pd.DataFrame:
    points = measure("dealer_points", table.rules)
    if size.unit == "hands":
        records = np.zeros((count, RECORD_WIDTH), np.int32)
        hand_cells(table, seed, first, count, records)
        return hand_rows(records, points)
    # Games end out of order, so they are played once to learn where each one's rows go.
    lengths = game_totals(table, seed, first, count)[1][:, HANDS].astype(np.int64)
    records = np.zeros((lengths.sum(), RECORD_WIDTH), np.int32)
    game_totals(table, seed, first, count, lengths.cumsum() - lengths, records)
    games = game_columns(records, np.repeat(np.arange(first, first + count), lengths))
    return pd.concat([hand_rows(records, points), games], axis=1)


def _numbered(rows: pd.DataFrame, first: int) -> pd.DataFrame:
    rows.insert(0, "hand", np.arange(first, first + len(rows)))
    return rows


def all_rows(table: Table, size: Size, seed: int, runner: Runner) -> pd.DataFrame:
    parts = [_chunk_rows(table, Size(0, size.unit), seed, 0, 0)] if size.count == 0 else []
    runner.whole(
        lambda first, count: _chunk_rows(table, size, seed, first, count),
        lambda _, rows: parts.append(rows),
        None,
        range(size.count),
        size.unit,
        _LARGEST[size.unit],
    )
    return _numbered(pd.concat(parts, ignore_index=True), 0)


def tally_to_csv(
    table: Table, size: Size, seed: int, runner: Runner, file: TextIO
) -> Folded[Tally]:
    """Tally a run while writing its rows, in constant memory."""
    counting = tally_work([table], size, seed)

    def work(first: int, count: int) -> tuple[tuple[Array, Array], pd.DataFrame]:
        return counting(first, count), _chunk_rows(table, size, seed, first, count)

    def add(total: Tally, part: tuple[tuple[Array, Array], pd.DataFrame]) -> Tally:
        written = int(total.cells.sum())
        _numbered(part[1], written).to_csv(
            file, header=not written, index=False, lineterminator="\n"
        )
        return total.plus(part[0])

    return runner.fold(work, add, Tally.empty(1), range(size.count), size.unit, _LARGEST[size.unit])
