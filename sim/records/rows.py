"""The engine's records of hands as a DataFrame, a row for each."""

import numpy as np
import pandas as pd

from ..engine import hands
from ..engine.block import Array
from ..engine.cardsets import under_trump
from ..engine.endings import CELL_SHAPE, CELLS_PER_ENDING
from ..engine.laws import NOBODY
from ..model.cards import PACK, SUITS, cards_in

_BLANK = len(PACK)
_NAMES = np.array([f"{card} " for card in PACK] + [""], "S3")
_IN_ORDER = np.array([PACK.index(card) for card in cards_in((1 << len(PACK)) - 1)])
_BY_PLACE = np.full((4, 32), _BLANK)  # by trump, and by bit length under it
for _trump in range(4):
    for _index, _card in enumerate(PACK):
        _BY_PLACE[_trump, under_trump(_card.bit, _trump).bit_length()] = _index


def _spelt(indexes: Array) -> Array:
    """Rows of cards as text, leaving out blanks."""
    blanks_last = np.argsort(indexes == _BLANK, axis=1, kind="stable")
    names = _NAMES[np.take_along_axis(indexes, blanks_last, axis=1)]
    return np.char.rstrip(names.view(f"S{3 * indexes.shape[1]}")[:, 0]).astype(str)


def _dealt(cards: Array, size: int) -> Array:
    held = (cards[:, None] >> _IN_ORDER & 1).astype(bool)
    return _spelt(np.broadcast_to(_IN_ORDER, held.shape)[held].reshape(-1, size))


def _played(cards: Array, trump: Array) -> Array:
    return _spelt(_BY_PLACE[trump[:, None] & 3, np.frexp(cards)[1]])


def hand_rows(records: Array, dealer_points: Array) -> pd.DataFrame:
    """`dealer_points` is by ending. What does not apply to a hand is missing."""
    cells, trump = records[:, hands.CELL], records[:, hands.TRUMP_SUIT]
    turn, alone, tricks, *_ = np.unravel_index(cells, CELL_SHAPE)
    thrown_in = turn == NOBODY

    def if_played(values: Array) -> pd.arrays.IntegerArray:
        return pd.arrays.IntegerArray(values.astype(np.int8), thrown_in)

    def text(values: Array) -> pd.Series:
        return pd.Series(values).mask(values == "")

    return pd.DataFrame(
        {
            **{f"seat{seat + 1}": _dealt(records[:, hands.DEALT + seat], 5) for seat in range(4)},
            "upcard": _dealt(records[:, hands.UP], 1),
            "round": if_played(turn // 4 + 1),
            "maker": if_played(turn % 4 + 1),
            "trump": text(np.where(thrown_in, "", np.array(list(SUITS))[trump & 3])),
            "alone": pd.arrays.BooleanArray(alone.astype(bool), thrown_in),
            "discard": text(_played(records[:, [hands.DISCARDED]], trump)),
            "plays": text(_played(records[:, hands.PLAYS :], trump)),
            "tricks": if_played(tricks),
            "dealer_points": dealer_points[cells // CELLS_PER_ENDING].astype(np.int8),
        }
    )


def game_columns(records: Array, games: Array) -> pd.DataFrame:
    """Which game each hand is from, who dealt it, and the score before it."""
    eldest, scores = records[:, hands.ELDEST], records[:, hands.SCORE : hands.SCORE + 2]
    rows = np.arange(len(records))
    return pd.DataFrame(
        {
            "game": games,
            "dealer": (eldest + 3) % 4 + 1,
            "team1_score": scores[rows, eldest & 1],
            "team2_score": scores[rows, ~eldest & 1],
        }
    )
