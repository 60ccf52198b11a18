"""Bidders that look their answer up: one entry for each turn, upcard and hand.

Suits are numbered from the upcard's, as `suit ^ the upcard's suit`. An entry is `4 * candidate +
bid`, and names a suit even with a pass: the one to call if the dealer is stuck. In round two,
candidate 0 is no-trump. The deck with a joker has a seventh upcard, and more hands after the rest.
"""

import dataclasses
import functools
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from ...compiling.bits import bit_count, select, top_place, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...engine.game.asking import list_asked
from ...engine.game.block import LANES, Block, jokers_in
from ...engine.game.cardsets import COLUMN, JOKER_RANK, MOST_CARDS, PLAIN_CARDS, Cards, renumbered
from ...engine.game.laws import ALONE, candidates
from ...engine.game.order import TURNS
from ...model.errors import EuchreError, PolicyError
from ...model.parse.rules import read_rule_words
from ...model.parse.texts import PathLike, named
from ...model.rules import Rules, has_joker
from ..policy import Bidder, InGame, Routine
from ..stored.archive import ArchiveKind, read_archive, write_archive
from .stand_in import without_joker

HAND_COUNT, MOST_HANDS = math.comb(PLAIN_CARDS, 5), math.comb(MOST_CARDS, 5)
_SHAPES = (TURNS, JOKER_RANK, HAND_COUNT), (TURNS, JOKER_RANK + 1, MOST_HANDS)
_PLAIN_TABLE = ArchiveKind("bidding table", 1, {"entries": (np.uint8, _SHAPES[0])})
BID_TABLE = ArchiveKind(  # only a table for the joker needs format 2
    _PLAIN_TABLE.name, 2, {"entries": (np.uint8, _SHAPES[1])}, {1: _PLAIN_TABLE.arrays}
)

# Hands are numbered in the order of their bits, half of the pack at a time.
_HALF = 12
_SIZES = np.array([half.bit_count() for half in range(2 << _HALF)], np.int8)
_COMPLETIONS = np.array(
    [math.comb(_HALF, 5 - size) if size <= 5 else 0 for size in range(_HALF + 2)]
)
_BEFORE = (np.cumsum(_COMPLETIONS[_SIZES]) - _COMPLETIONS[_SIZES]).astype(np.uint16)
_LOW = _SIZES[: 1 << _HALF]
_AMONG = np.cumsum(np.eye(_HALF + 1, dtype=int)[_LOW], axis=0)[np.arange(1 << _HALF), _LOW] - 1
_AMONG = _AMONG.astype(np.uint16)


@inline
def hand_number(hand: Cards) -> int:
    return word(_BEFORE[np.uint32(hand >> _HALF)] + _AMONG[np.uint32(hand & (1 << _HALF) - 1)])


def hand_numbers(hands: Array) -> Array:
    return _BEFORE[hands >> _HALF].astype(np.int32) + _AMONG[hands & (1 << _HALF) - 1]


def every_hand(joker: bool = False) -> Array:
    """Each set of five cards, in the order of `hand_number`."""
    return np.flatnonzero(_SIZES[: 1 << _HALF + joker, None] + _LOW == 5).astype(np.int32)


def table_shape(rules: Rules) -> tuple[int, int, int]:
    return _SHAPES[has_joker(rules)]


@kernel
def _widen(plain: Array, hands: Array, entries: Array) -> None:
    """Each suit is looked up with the joker as its best trump. The strongest call is kept."""
    for turn, rank, number in np.ndindex(entries.shape):
        if rank < JOKER_RANK and number < HAND_COUNT:
            entries[turn, rank, number] = plain[turn, rank, number]
            continue
        most = 0
        for candidate in candidates(turn):
            hand, up_rank = without_joker(int(hands[number]), rank, candidate)
            entry = plain[turn, up_rank, hand_number(hand)] if bit_count(hand) == 5 else 0
            bid = when(entry >> 2 == candidate, entry & 3)
            strength = 8 * bid + bit_count(hand & COLUMN << candidate)
            most = max(most, strength << 8 | 4 * candidate + bid)
        entries[turn, rank, number] = most & 255


def entries_under(entries: Array, rules: Rules) -> Array:
    """A table's entries, for the deck of these rules."""
    _, ranks, hands = shape = table_shape(rules)
    if entries.shape >= shape:
        return entries[:, :ranks, :hands]
    _widen(entries, every_hand(True), widened := np.empty(shape, np.uint8))
    return widened


@kernel
def bid_by_table(block: Block, numbers: Numbers) -> None:
    """Each number holds a hand's eight entries, in four bits each."""
    turn, candidate = word(block.turn), word(block.candidate & 3)
    hands = select(jokers_in(block) > 0, MOST_HANDS, HAND_COUNT)
    for i in range(LANES):
        up = top_place(block.up[i])
        block.answer[i] = renumbered(block.dealt[turn & 3, i], up & 3)
        block.preference[i] = (up >> 2) * hands
    for j in range(np.uint64(list_asked(block))):
        lane = np.uint32(block.listed[j])
        place = block.preference[lane] + hand_number(block.answer[lane])
        block.answer[lane] = numbers[np.uint32(place)]
    for i in range(LANES):
        entry = word(block.answer[i] >> 4 * turn)
        chosen = word(entry >> 2 & 3) == candidate
        block.answer[i], block.preference[i] = when(chosen, entry & 3), when(chosen, 1)


def auction_rules(rules: Rules) -> Rules:
    """The rules, without those that make no difference to a call's worth, or next to none."""
    redeal_by = Rules.redeal_by if rules.stick_the_dealer else rules.redeal_by
    go_under = "no" if rules.go_under == "farmer" else rules.go_under
    rules = dataclasses.replace(rules, joker="spades") if rules.joker == "hearts" else rules
    return dataclasses.replace(
        rules, target=Rules.target, hands=0, redeal_by=redeal_by, misdeal="no", go_under=go_under
    )


def bid_table_bidder(
    name: str, entries: Array, rules: Rules, in_game: InGame | None = None
) -> Bidder:
    """`rules` are those that the table was solved for."""

    @functools.cache
    def routine() -> Routine:
        by_turn = (entries[turn].astype(np.uint32) << 4 * turn for turn in range(TURNS))
        numbers = functools.reduce(np.bitwise_or, by_turn)
        numbers.flags.writeable = False  # so that a cluster is sent them once
        return Routine(bid_by_table, numbers, minds_stakes=bool(in_game), in_game=in_game)

    @functools.cache
    def for_the_other_deck() -> Bidder:
        other = Rules(joker="no" if entries.shape == _SHAPES[1] else "blind")
        return bid_table_bidder(name, entries_under(entries, other), rules)

    def adapt(in_force: Rules) -> Bidder | None:
        return None if table_shape(in_force) == entries.shape else for_the_other_deck()

    bare = routine if rules.no_trump else None
    return Bidder(name, routine, solved_for=auction_rules(rules), adapt=adapt, no_trump=bare)


def read_bid_table(path: PathLike) -> tuple[Array, Rules, dict[str, Any]]:
    """The entries, the rules that they were solved for, and all the settings."""
    arrays, settings = read_archive(path, BID_TABLE)
    entries = arrays["entries"]
    try:
        if entries.max() > 15 or (entries & 3).max() > ALONE:
            raise EuchreError
        return entries, read_rule_words(settings.get("rules")), settings
    except EuchreError:
        raise PolicyError(f"{named(path)} is damaged: copy or make it again.") from None


def write_bid_table(path: PathLike, entries: Array, settings: dict[str, Any]) -> None:
    write_archive(
        path,
        BID_TABLE if entries.shape == _SHAPES[1] else _PLAIN_TABLE,
        {"entries": entries},
        settings,
    )


def bidder_in_file(name: str, path: PathLike) -> Bidder:
    return bid_table_bidder(name, *read_bid_table(path)[:2])


def nearest_bid_table(name: str, paths: Mapping[str, PathLike]) -> Bidder:
    """A bidder that uses the `stick` table or the `redeal` one, as the rules in force have it."""
    load = functools.cache(lambda rule: bidder_in_file(name, paths[rule]))
    return Bidder(
        name,
        lambda: load("redeal").bid(),
        adapt=lambda rules: load("stick" if rules.stick_the_dealer else "redeal").under(rules),
    )
