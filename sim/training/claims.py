"""Measuring what claims gain, at a table of `solved` and `learned`."""

import dataclasses
import functools
import itertools
import operator
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ..compiling.decorators import kernel
from ..compiling.structs import Array
from ..engine.game.auction import bid_from
from ..engine.game.block import LANES, Block
from ..engine.game.cardsets import ACES, LOWEST_TRUMP, SIDE, renumbered, under_trump
from ..engine.game.claims import offer_defence
from ..engine.game.deal import deal, number_lanes
from ..engine.game.endings import CELLS_PER_ENDING
from ..engine.game.hands import GIVEN_AT, RECORD_WIDTH, UNDER_AT, UP_AT
from ..engine.game.laws import THREE, swappable
from ..engine.game.order import DEFENCES
from ..engine.game.play import name_trump, pick_up, play_from
from ..policies.bidding.claims import CLAIM_VALUES, DEFENCE_CASES, STEPS_IN_A_POINT, defence_case
from ..policies.bidding.table import HAND_COUNT, every_hand, hand_numbers
from ..policies.builtin import named_bidder
from ..policies.lineup import Lineup
from ..policies.stored.archive import write_archive
from ..questions.simulate.question import simulate
from ..results.measures import measure
from ..results.tally import hand_cells
from ..run.chunks import Runner

_PASSES, _PULL = 30, 20.0  # of fitting a sum of terms; each is pulled toward 0 by so many hands
_CHUNK = 1 << 18


@kernel
def _try_defences(block: Block, first: int, deals: int, counts: Array) -> None:
    """Play each contract with both defenders, and with each alone."""
    together, cases = np.empty(LANES, np.int64), np.empty(LANES, np.int64)
    for start in range(first, first + deals, LANES):
        number_lanes(block, start, first + deals - start)
        deal(block)
        bid_from(block, 0)
        for turn in range(-1, DEFENCES):
            offer_defence(block, max(turn, 0))
            for i in range(LANES):
                cases[i], block.defender[i] = (
                    defence_case(block, i, 0),
                    (block.seat[i] + 1) * (turn >= 0),
                )
            name_trump(block)
            pick_up(block)
            play_from(block, 0)
            for i in range(LANES):
                result = (block.tricks[i] + 1) // 2  # a place in CLAIM_TRICKS
                if turn < 0:
                    together[i] = result
                elif block.live[i]:
                    counts[cases[i], together[i], result] += 1


def _count_defences(lineup: Lineup, seed: int, first: int, deals: int) -> Array:
    counts = np.zeros((DEFENCE_CASES, 4, 4), np.int32)
    with lineup.block(seed) as block:
        _try_defences(block, first, deals, counts)
    return counts


@kernel
def _from_the_upcard(hands: Array, up: Array) -> Array:
    return np.array([renumbered(hands[i], up[i] & 3) for i in range(len(hands))])


def _count_openings(lineup: Lineup, seed: int, first: int, deals: int) -> Array:
    """Hands, and their points: by whether they went under, seat, upcard, and hand or pair kept."""
    records = np.empty((deals, RECORD_WIDTH), np.int32)
    endings = hand_cells(lineup, seed, first, deals, records) // CELLS_PER_ENDING
    points, up = measure("dealer_points", lineup.rules)[endings], np.frexp(records[:, UP_AT])[1] - 1
    under, found = records[:, UNDER_AT], []
    for seat in range(4):
        asked, swapped = (under == 0) | (under > seat), under == seat + 1
        cards = _from_the_upcard(records[:, seat] ^ records[:, GIVEN_AT] * swapped, up)
        pair = (np.frexp(cards)[1] - 1) * 24 + np.frexp(cards & -cards)[1] - 1
        case = ((swapped * 4 + seat) * 6 + up // 4) * HAND_COUNT
        case += np.where(swapped, pair, hand_numbers(cards))
        found.append((case[asked], (points * (1 if seat % 2 else -1))[asked]))
    cases, worths = map(np.concatenate, zip(*found, strict=True))
    size = 2 * 4 * 6 * HAND_COUNT
    return np.array(
        [np.bincount(cases, minlength=size), np.bincount(cases, worths, size)], np.int32
    )


def _smoothed(hands: Array, points: Array, terms: Sequence[Array]) -> Array:
    """The sum of a number for each term's value that best fits each case's mean, in steps."""
    codes = [
        np.unique(np.broadcast_to(t, hands.shape), return_inverse=True)[1].ravel() for t in terms
    ]
    counts, left = hands.ravel(), points.ravel().astype(float)
    numbers = [np.zeros(code.max() + 1) for code in codes]
    for _, (code, values) in itertools.product(range(_PASSES), zip(codes, numbers, strict=True)):
        change = (np.bincount(code, left) - _PULL * values) / (np.bincount(code, counts) + _PULL)
        values += change
        left -= counts * change[code]
    fitted = sum(values[code] for code, values in zip(codes, numbers, strict=True))
    return (
        np.rint(np.reshape(fitted, hands.shape) * STEPS_IN_A_POINT).clip(-127, 127).astype(np.int8)
    )


def _opening_values(counts: Array) -> dict[str, Array]:
    (kept, swapped), (kept_points, swapped_points) = counts.reshape(2, 2, 24, HAND_COUNT)
    low = np.flatnonzero([swappable(int(hand), THREE) for hand in every_hand()])
    trumps = np.array(
        [[under_trump(int(hand), suit) for hand in every_hand()[low]] for suit in range(4)]
    )
    own, nexts, *greens = trumps >> LOWEST_TRUMP
    aces = np.array([(int(hand) & ACES & SIDE).bit_count() for hand in trumps[0]])
    place = np.arange(24)[:, None]  # the seat and the upcard
    seat, held = place // 6, [own, nexts, np.maximum(*greens), np.minimum(*greens)]
    terms = [
        place,
        place * 128 + own,
        (seat * 128 + own) * 4 + aces,
        *(seat * 128 + h for h in held),
    ]
    worth = np.zeros((24, HAND_COUNT), np.int8)
    worth[:, low] = _smoothed(kept[:, low], kept_points[:, low], terms)
    pair = np.arange(24 * 24)
    terms = [place, place * 24 + pair // 24, place * 24 + pair % 24, seat * len(pair) + pair]
    after = _smoothed(swapped[:, pair], swapped_points[:, pair], terms)
    return {"kept": worth.reshape(4, 6, -1), "swapped": after.reshape(4, 6, 24, 24)}


def measure_claims(path: Path, deals: int, seed: int, runner: Runner) -> None:
    at_random = dataclasses.replace(
        named_bidder("solved:stick"), claims=named_bidder("random").claims
    )
    totals = []
    for count, rules in (
        (_count_defences, "stick,defend-alone=any"),
        (_count_openings, "stick,go-under"),
    ):
        work = functools.partial(count, Lineup.read(rules, at_random, None), seed)
        nothing = np.zeros((), np.int32)
        totals.append(
            runner.whole(work, operator.add, nothing, range(deals), "deals", _CHUNK, True)
        )
    edge = simulate(deals // 10, rules="stick", seed=seed).dealer_points.mean
    settings = {"command": "python -m sim.training.house", "seed": seed, "deals": deals}
    arrays = {"defences": totals[0], **_opening_values(totals[1])}
    write_archive(path, CLAIM_VALUES, arrays, settings | {"dealer_points": round(edge, 3)})
