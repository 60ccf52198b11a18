"""The engine's records of hands as columns, and as a DataFrame with a row for each."""

import functools
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..compiling.structs import Array
from ..engine.game import hands
from ..engine.game.cardsets import under_trump
from ..engine.game.endings import CELLS_PER_ENDING, ENDING_COUNT, ENDING_SHAPE
from ..engine.game.laws import LOW_CARDS
from ..engine.game.order import NOBODY
from ..engine.game.plays_text import spell_plays
from ..model.cards import PACK, SUITS, cards_in, spelt
from ..model.rules import Rules
from ..policies.bidding.table import every_hand, hand_numbers

if TYPE_CHECKING:
    import pandas as pd

CARD_NAMES = np.array([*map(str, PACK)], object)
_BY_PLACE = np.zeros((4, 32), np.int8)  # by trump, and by bit under it
for _trump in range(4):
    for _index, _card in enumerate(PACK):
        _BY_PLACE[_trump, under_trump(_card.bit, _trump).bit_length() - 1] = _index
_LOW_NAMES = np.array([spelt(cards_in(cards)) for cards in range(LOW_CARDS + 1)], object)
_LETTERS = CARD_NAMES.astype("S2")[_BY_PLACE].view(np.uint8).reshape(4, 32, 2)
*_, _TURN, _ALONE, _TRICKS = np.array(np.unravel_index(range(ENDING_COUNT), ENDING_SHAPE), np.int8)


class Column(NamedTuple):
    values: Array
    missing: Array | None = None
    names: Array | None = None  # of a text, whose values are places in this


@functools.cache
def hand_names() -> Array:
    """Each five cards as text, by `hand_number`."""
    order = np.array([PACK.index(card) for card in cards_in((1 << len(PACK)) - 1)])
    held = np.nonzero(every_hand()[:, None] >> order & 1)[1].reshape(-1, 5)
    return np.array([*map(" ".join, CARD_NAMES[order[held]].tolist())], object)


def plays_text(records: Array, as_lines: bool) -> tuple[Array, Array]:
    return spell_plays(records, _LETTERS, as_lines)


def _place(cards: Array) -> Array:
    return np.frexp(cards.astype(np.float32))[1] - 1


def _claim_columns(records: Array, rules: Rules) -> dict[str, Column]:
    """Each only under its rule."""

    def seats(at: int) -> Column:
        return Column(records[:, at].astype(np.int8), records[:, at] == 0)

    given, columns = records[:, hands.GIVEN_AT], {}
    if rules.misdeal != "no":
        columns["misdeal"] = seats(hands.MISDEAL_AT)
    if rules.go_under != "no":
        columns["went_under"] = seats(hands.UNDER_AT)
        columns["swapped"] = Column(given.astype(np.int16), given == 0, _LOW_NAMES)
    if rules.defend_alone != "no":
        columns["lone_defender"] = seats(hands.DEFENDER_AT)
    return columns


def hand_columns(records: Array, dealer_points: Array, rules: Rules) -> dict[str, Column]:
    """`dealer_points` is by ending. The values of `plays` are the records, for `plays_text`."""
    endings, trump = records[:, hands.CELL_AT] // CELLS_PER_ENDING, records[:, hands.TRUMP_AT] & 3
    turn, discard = _TURN[endings], records[:, hands.DISCARDED_AT]
    thrown_in, dealt = (
        turn == NOBODY,
        hand_numbers(records[:, hands.DEALT_AT : hands.DEALT_AT + 4].T),
    )
    return {
        **{f"seat{seat + 1}": Column(dealt[seat], None, hand_names()) for seat in range(4)},
        "upcard": Column(_place(records[:, hands.UP_AT]).astype(np.int8), None, CARD_NAMES),
        "round": Column(turn // 4 + 1, thrown_in),
        "maker": Column(turn % 4 + 1, thrown_in),
        "trump": Column(trump.astype(np.int8), thrown_in, np.array([*SUITS], object)),
        "alone": Column(_ALONE[endings].astype(bool), thrown_in),
        "discard": Column(_BY_PLACE[trump, _place(discard)], discard == 0, CARD_NAMES),
        "plays": Column(records, thrown_in),
        "tricks": Column(_TRICKS[endings], thrown_in),
        "dealer_points": Column(dealer_points.astype(np.int8)[endings]),
        **_claim_columns(records, rules),
    }


def game_columns(records: Array, games: Array) -> dict[str, Column]:
    """Which game each hand is from, who dealt it, and the score before it."""
    eldest, scores = records[:, hands.ELDEST_AT], records[:, hands.SCORE_AT : hands.SCORE_AT + 2]
    rows = np.arange(len(records))
    return {
        "game": Column(games),
        "dealer": Column((eldest + 3) % 4 + 1),
        "team1_score": Column(scores[rows, eldest & 1]),
        "team2_score": Column(scores[rows, ~eldest & 1]),
    }


def _texts(name: str, column: Column, blank: object) -> Array:
    values, missing, names = column
    if name == "plays":
        texts = np.array(plays_text(values, True)[0].tobytes().decode().split("\n")[:-1], object)
    else:
        if names is None:
            distinct, values = np.unique(values, return_inverse=True)
            names = distinct.astype(str).astype(object)
        texts = names[values]
    if missing is not None:
        texts[missing] = blank
    return texts


def as_lines(columns: dict[str, Column]) -> list[str]:
    """Lines of CSV. No value needs quoting, and this is several times quicker than pandas."""
    texts = (_texts(name, column, "").tolist() for name, column in columns.items())
    return [*map(",".join, zip(*texts, strict=True))]


def as_frame(columns: dict[str, Column]) -> "pd.DataFrame":
    """What does not apply to a hand is missing."""
    import pandas as pd

    def series(name: str, column: Column) -> object:
        if name == "plays" or column.names is not None:
            return pd.Series(_texts(name, column, np.nan))
        if column.missing is None:
            return column.values
        kind = pd.arrays.BooleanArray if column.values.dtype == bool else pd.arrays.IntegerArray
        return kind(column.values, column.missing)

    return pd.DataFrame({name: series(name, column) for name, column in columns.items()})
