"""The engine's records of hands as columns, and as a DataFrame with a row for each."""

import functools
import itertools
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from ..compiling.structs import Array
from ..engine.game import hands
from ..engine.game.cardsets import NO_TRUMP, PLAIN_CARDS
from ..engine.game.endings import CELLS_PER_ENDING, ENDING_COUNT, ENDING_SHAPE
from ..engine.game.laws import LOW_CARDS, SWAPPED
from ..engine.game.order import NOBODY
from ..engine.game.plays_text import spell_plays
from ..model.cardplay import UNDER_TRUMP
from ..model.cards import FULL_PACK, SUITS, bits, cards_in, spelt
from ..model.rules import Rules, has_joker
from ..policies.bidding.table import every_hand, hand_numbers

if TYPE_CHECKING:
    import pandas as pd

CARD_NAMES = np.array([*map(str, FULL_PACK)], object)
_TRUMP_NAMES = np.array([*SUITS, "n"], object)
_LOW_NAMES = np.array([spelt(cards_in(cards)) for cards in range(LOW_CARDS + 1)], object)
*_, _TURN, _ALONE, _TRICKS = np.array(np.unravel_index(range(ENDING_COUNT), ENDING_SHAPE), np.int8)


class Column(NamedTuple):
    values: Array
    missing: Array | None = None
    names: Array | None = None  # of a text, whose values are places in this


@functools.cache
def _by_place() -> Array:
    """Each card's number, by trump and by its bit under that."""
    numbers = np.zeros((32, 32), np.int8)
    for trump in range(NO_TRUMP + PLAIN_CARDS):
        for number, card in enumerate(FULL_PACK):
            numbers[trump, UNDER_TRUMP[trump][card][0].bit_length() - 1] = number
    return numbers


@functools.cache
def _letters() -> Array:
    return CARD_NAMES.astype("S2")[_by_place()].view(np.uint8).reshape(32, 32, 2)


@functools.cache
def hand_names(joker: bool) -> Array:
    """Each five cards as text, by `hand_number`."""
    order = np.array([FULL_PACK.index(card) for card in cards_in(bits(FULL_PACK))])
    held = np.nonzero(every_hand(joker)[:, None] >> order & 1)[1].reshape(-1, 5)
    return np.array([*map(" ".join, CARD_NAMES[order[held]].tolist())], object)


@functools.cache
def _threes() -> tuple[Array, Array]:
    """Each set of three cards, in order, and its text."""
    sets = sorted(map(bits, itertools.combinations(FULL_PACK, SWAPPED)))
    return np.array(sets), np.array([spelt(cards_in(cards)) for cards in sets], object)


def plays_text(records: Array, as_lines: bool) -> tuple[Array, Array]:
    return spell_plays(records, _letters(), as_lines)


def _place(cards: Array) -> Array:
    return np.frexp(cards.astype(np.float32))[1] - 1


def _face_down(records: Array, at: int) -> Column:
    cards, trump = records[:, at], records[:, hands.TRUMP_AT] & 31
    return Column(_by_place()[trump, _place(cards)], cards == 0, CARD_NAMES)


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
    if rules.go_under != "no" and has_joker(rules):  # four cards are then face down
        taken = np.searchsorted(_threes()[0], records[:, hands.TAKEN_AT]).astype(np.int16)
        columns["taken"] = Column(taken, given == 0, _threes()[1])
    if rules.defend_alone != "no":
        columns["lone_defender"] = seats(hands.DEFENDER_AT)
    if rules.partners_best != "no":
        columns["given"] = _face_down(records, hands.PASSED_AT)
        columns["returned"] = _face_down(records, hands.RETURNED_AT)
    return columns


def hand_columns(records: Array, dealer_points: Array, rules: Rules) -> dict[str, Column]:
    """`dealer_points` is by ending. The values of `plays` are the records, for `plays_text`."""
    endings, names = records[:, hands.CELL_AT] // CELLS_PER_ENDING, hand_names(has_joker(rules))
    turn, trump = _TURN[endings], records[:, hands.TRUMP_AT].clip(0, NO_TRUMP)
    up = _place(records[:, hands.UP_AT]).clip(max=PLAIN_CARDS)
    thrown_in, dealt = (
        turn == NOBODY,
        hand_numbers(records[:, hands.DEALT_AT : hands.DEALT_AT + 4].T),
    )
    return {
        **{f"seat{seat + 1}": Column(dealt[seat], None, names) for seat in range(4)},
        "upcard": Column(up.astype(np.int8), None, CARD_NAMES),
        "round": Column(turn // 4 + 1, thrown_in),
        "maker": Column(turn % 4 + 1, thrown_in),
        "trump": Column(trump.astype(np.int8), thrown_in, _TRUMP_NAMES),
        "alone": Column(_ALONE[endings].astype(bool), thrown_in),
        "discard": _face_down(records, hands.DISCARDED_AT),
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
