"""How the built-in bidders make claims: by what each was measured to gain.

A routine's numbers start with how it heeds a gain, and go on with an entry for each case. An entry
has the gain in its top byte, and below that the answer with which to claim.
"""

import functools
import itertools
import math
from typing import Any, NamedTuple

import numpy as np

from ...compiling.bits import as_float, bit_count, low_bit, select, some, top_place, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...engine.game.block import LANES, Block, jokers_in
from ...engine.game.cardsets import (
    ACES,
    JOKER_RANK,
    PLAIN_PACK,
    SIDE,
    count,
    renumbered,
    seven_trump,
)
from ...engine.game.claims import CLAIM
from ...engine.game.laws import (
    ALONE,
    LOW_CARDS,
    SWAPPED,
    TO_MAKE,
    Scoring,
    makers_points,
    swappable,
)
from ...engine.game.order import DEALER, DEFENCES, DEFEND, MISDEAL, TRICKS, UNDER
from ...engine.game.rng import LUCK_BITS, below, draw_bits
from ...engine.game.softmax import choose_by_scores
from ...engine.game.stakes import TWO_WILL_DO, is_so
from ...model.cards import JACK
from ...model.rules import Rules, engine_choice, scoring_under
from ..policy import PRESETS, Routine
from ..stored.archive import ArchiveKind, read_archive
from .stand_in import without_joker
from .table import HAND_COUNT, every_hand, hand_number

STEPS_IN_A_POINT = 50
STORIES = 5  # of the upcard: out, to the makers, a jack to them, to this seat, and to partner
DEFENCE_SHAPE = (2, DEFENCES, STORIES, 128, 4)  # loner, turn, upcard, trump, side aces
DEFENCE_CASES = math.prod(DEFENCE_SHAPE)
CLAIM_TRICKS = (0, 1, TO_MAKE, TRICKS)  # one for each way in which the makers' tricks can score
CLAIM_VALUES = ArchiveKind(
    "claim values",
    1,
    {
        # How often each of `CLAIM_TRICKS` with partner met each of them alone.
        "defences": (np.int32, (DEFENCE_CASES, 4, 4)),
        # What a hand that might go under is worth as it is, and what its two other cards are after.
        "kept": (np.int8, (4, 6, HAND_COUNT)),
        "swapped": (np.int8, (4, 6, 24, 24)),
    },
)
_HEED, _LEAN, _SLIP, _ENTRIES = range(4)
_GAIN_BITS, _FEW_CASES, _SELDOM, _UNKNOWN_GAIN = 24, 5, 30, -0.5
# The entry for a lone defence where a euchre would win the game anyway.
_NEEDLESS = round(_UNKNOWN_GAIN * STEPS_IN_A_POINT) << _GAIN_BITS | CLAIM


class Heed(NamedTuple):
    """For people: the log odds for each point of gain, those with no gain, and the slips."""

    gain: float = 0.0
    lean: float = 0.0
    slip: float = 0.0


@inline
def defence_case(block: Block, i: int, joker: int) -> int:
    """After `offer_defence`. Beside a joker, each trump is taken for the one below it."""
    seat, call, hand, alone = block.seat[i], block.call[i], block.hand[i], block.bid[i] == ALONE
    top = select(some(joker), JOKER_RANK, JACK)
    theirs = when(not (alone & (call == 1)), 1 + when(top_place(block.up[i]) >> 2 == top, 1))
    story = when(call <= DEALER, select(some(seat & 1), 4 - (seat >> 1), theirs))
    place = word((when(alone, 2) + ((seat - call & 3) >> 1)) * STORIES + story)
    aces = min(count(hand & ACES & SIDE), word(3))
    return word((place * 128 + seven_trump(hand, joker)) * 4 + aces)


@inline
def _claim_where_it_gains(block: Block, numbers: Numbers) -> None:
    """From the entries in `preference` to the answers."""
    if numbers[_HEED]:
        heed, lean = (
            as_float(numbers[_HEED]) / np.float32(STEPS_IN_A_POINT),
            as_float(numbers[_LEAN]),
        )
        for i in range(LANES):
            block.chances[0, i] = 0
            block.chances[1, i] = np.float32(block.preference[i] >> _GAIN_BITS) * heed + lean
        choose_by_scores(block, 2, as_float(numbers[_SLIP]))
        for i in range(LANES):
            block.answer[i] = when(block.choice[i] == 1, block.preference[i] & PLAIN_PACK)
    else:
        for i in range(LANES):
            entry = block.preference[i]
            block.answer[i] = when(entry >> _GAIN_BITS > 0, entry & PLAIN_PACK)


@kernel
def defend_by_gain(block: Block, numbers: Numbers) -> None:
    joker = jokers_in(block)
    for i in range(LANES):
        block.answer[i] = when(some(block.asked[i]), defence_case(block, i, joker)) + _ENTRIES
    for i in range(LANES):
        block.preference[i] = numbers[np.uint32(block.answer[i])]
    for i in range(LANES):
        needless = is_so(block.stakes[i], TWO_WILL_DO, block.seat[i])
        block.preference[i] = select(needless, _NEEDLESS, block.preference[i])
    _claim_where_it_gains(block, numbers)


@kernel
def open_by_gain(block: Block, numbers: Numbers) -> None:
    seat, lanes, found = block.seat[0] & 3, block.workspace[0], 0
    for i in range(LANES):  # few hands qualify, so they are listed first
        lanes[found & LANES - 1], block.preference[i] = i, 0
        found += block.asked[i] != 0
    for place in range(found):
        i = lanes[place] & LANES - 1
        up = top_place(block.up[i])
        hand, rank = without_joker(renumbered(block.dealt[seat, i], up & 3), up >> 2, 0)
        entry = numbers[np.uint32(_ENTRIES + (seat * 6 + rank) * HAND_COUNT + hand_number(hand))]
        cards = renumbered(entry & PLAIN_PACK, up & 3) if block.question == UNDER else CLAIM
        block.preference[i] = entry & ~PLAIN_PACK | cards
    _claim_where_it_gains(block, numbers)


@kernel
def claim_at_random(block: Block, numbers: Numbers) -> None:
    """Half of the time, and to go under with any three that it may."""
    for i in range(LANES):
        cards, luck = block.legal[i] * block.asked[i], block.luck[i]
        for spare in range(bit_count(cards) - SWAPPED):
            rest = cards
            for _ in range(below(draw_bits(luck, 0, spare), bit_count(cards))):
                rest &= rest - 1
            cards &= ~low_bit(rest)
        block.answer[i] = cards if luck >> LUCK_BITS - 1 else 0


@functools.cache
def _values() -> tuple[dict[str, Array], dict[str, Any]]:
    return read_archive(PRESETS / "claims.npz", CLAIM_VALUES)


def _surely_gained(counts: Array, gains: Array, expected: Array | float) -> Array:
    """The mean less its error, as a rare case is mostly noise, drawn toward what is expected."""
    cases, sums, squares = ((counts * gains**power).sum(axis=(-2, -1)) for power in range(3))
    error = np.sqrt(squares - sums**2 / cases.clip(1))
    return (sums - error + _FEW_CASES * expected) / (cases + _FEW_CASES)


def defence_gains(scoring: Scoring) -> Array:
    """By case, in points. Trump that is seldom held is taken to be as good as any weaker trump."""
    counts = _values()[0]["defences"].reshape(2, -1, *DEFENCE_SHAPE[3:], 4, 4)
    points = np.array(
        [
            [
                [makers_points(n, alone, lone, scoring) for n in CLAIM_TRICKS]
                for lone in (False, True)
            ]
            for alone in (False, True)
        ]
    )
    gains = (points[:, 0, :, None] - points[:, 1, None, :])[:, None, None, None]
    pooled = counts.sum(axis=1, keepdims=True)
    usual, seldom = (
        _surely_gained(pooled, gains, _UNKNOWN_GAIN),
        pooled.sum(axis=(-2, -1)) < _SELDOM,
    )
    for trump, card in itertools.product(range(DEFENCE_SHAPE[3]), (1 << n for n in range(7))):
        if trump & card:  # without that card, or with the one below it
            weaker = usual[:, :, [trump, trump ^ card, trump ^ card | card >> 1]].max(axis=2)
            usual[:, :, trump] = np.where(seldom[:, :, trump], weaker, usual[:, :, trump])
    return _surely_gained(counts, gains, usual).ravel()


@functools.cache
def _best_swaps(rule: int) -> tuple[Array, Array]:
    """By seat, upcard and hand: the worth after the best swap, and its three cards."""
    hands, swapped = every_hand(), _values()[0]["swapped"]
    worth, cards = (
        np.full((4, 6, HAND_COUNT), -128, np.int32),
        np.zeros((4, 6, HAND_COUNT), np.int32),
    )
    lows = np.array([swappable(low, rule) for low in range(LOW_CARDS + 1)])[hands & LOW_CARDS]
    for three in itertools.combinations(range(LOW_CARDS.bit_length()), SWAPPED):
        given = sum(1 << place for place in three)
        some_hands = np.flatnonzero(lows & given == given)
        two = hands[some_hands] ^ given
        after = swapped[:, :, np.frexp(two)[1] - 1, np.frexp(two & -two)[1] - 1]
        better = after > worth[:, :, some_hands]
        worth[:, :, some_hands] = np.where(better, after, worth[:, :, some_hands])
        cards[:, :, some_hands] = np.where(better, given, cards[:, :, some_hands])
    return worth, cards


@functools.lru_cache(64)
def _routine(phase: int, setting: Any, heed: Heed) -> Routine:
    answers: Any = CLAIM
    if phase == DEFEND:
        gains = np.floor(defence_gains(setting) * STEPS_IN_A_POINT + 0.9)
    else:
        (arrays, settings), (swapped, cards) = _values(), _best_swaps(setting)
        gains, answers = swapped - arrays["kept"], cards
        if phase == MISDEAL:  # the same seat deals again, which is worth the dealer's edge
            edges = np.array([-1, 1, -1, 1])[:, None, None] * settings["dealer_points"]
            gains = np.rint(edges * STEPS_IN_A_POINT) - np.maximum(swapped, arrays["kept"])
    entries = gains.clip(-128, 127).astype(np.int32) << _GAIN_BITS | answers
    numbers = np.concatenate([np.array(heed, np.float32).view(np.int32), entries.ravel()])
    numbers.flags.writeable = False  # so that a cluster is sent them once
    chooses = bool(heed.gain)
    claim = defend_by_gain if phase == DEFEND else open_by_gain
    return Routine(claim, numbers, chooses, own_chances=chooses, minds_stakes=phase == DEFEND)


def usual_claim(phase: int, rules: Rules, heed: Heed = Heed()) -> Routine:  # noqa: B008
    setting = scoring_under(rules) if phase == DEFEND else engine_choice(rules, "go_under")
    return _routine(phase, setting, heed)
