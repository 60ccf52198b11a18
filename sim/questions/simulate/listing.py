"""A row for each hand of a run, with the tally of those same hands."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TextIO

import numpy as np

from ...engine.game.games import HANDS_AT
from ...engine.game.hands import RECORD_WIDTH
from ...model.rules import Rules
from ...policies.lineup import Lineup
from ...records.rows import Column, as_frame, as_lines, game_columns, hand_columns
from ...results.measures import measure
from ...results.tally import Counts, Size, Tally, count_games, count_hands, game_totals, hand_cells
from ...run.chunks import Folded, Runner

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


def no_rows(rules: Rules, unit: str) -> dict[str, Column]:
    records = np.empty((0, RECORD_WIDTH), np.int32)
    games = game_columns(records, np.empty(0, np.int64)) if unit == "games" else {}
    return hand_columns(records, measure("dealer_points", rules), rules) | games


def _numbered(rows: "pd.DataFrame", first: int) -> "pd.DataFrame":
    rows.insert(0, "hand", np.arange(first, first + len(rows)))
    return rows


def replayed_rows(
    lineup: Lineup, size: Size, seed: int, runner: Runner, hand: int | None = None
) -> "pd.DataFrame":
    """Every row, or one hand's, played again from the seed."""
    import pandas as pd

    def rows(first: int, count: int) -> list[pd.DataFrame]:
        return [as_frame(listed_chunk(lineup, size.unit, seed, first, count)[1])]

    if hand is not None and size.unit == "hands":
        return _numbered(rows(hand, 1)[0], hand)
    parts: list[pd.DataFrame] = []
    runner.whole(rows, list.__iadd__, parts, range(size.count), size.unit, _LARGEST[size.unit])
    frame = _numbered(pd.concat(parts or rows(0, 0), ignore_index=True), 0)
    return frame if hand is None else frame[hand : hand + 1]


def tally_to_csv(
    lineup: Lineup,
    size: Size,
    seed: int,
    runner: Runner,
    file: TextIO,
    so_far: Callable[[Folded[Tally]], Any],
) -> Folded[Tally]:
    """Tally a run while writing its rows, in constant memory."""

    def work(first: int, count: int) -> tuple[Counts, list[str], list[str]]:
        counts, columns = listed_chunk(lineup, size.unit, seed, first, count)
        return counts, list(columns), as_lines(columns)

    def add(total: Tally, part: tuple[Counts, list[str], list[str]]) -> Tally:
        counts, names, lines = part
        if not (written := int(total.cells.sum())):
            file.write(",".join(["hand", *names]) + "\n")
        file.write("".join([f"{hand},{line}\n" for hand, line in enumerate(lines, written)]))
        return total.plus(counts)

    return runner.fold(
        work, add, Tally.empty(1), range(size.count), size.unit, _LARGEST[size.unit], so_far=so_far
    )
