"""The gradient that improves the values of calls, from auctions bid by those same values.

At each turn that the other seats let a seat reach, a call and a loner are played out in the true
layout, and so is whatever follows a pass. The play-outs see the true cards; the features never do.
"""

from typing import NamedTuple

import numpy as np

from ..compiling.bits import top_place
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..engine.game.asking import draw_luck, open_from
from ..engine.game.auction import take_turn
from ..engine.game.block import LANES, Block, jokers_in
from ..engine.game.cardsets import renumbered
from ..engine.game.contracts import CONTRACTS, contract_in, contract_number, play_contracts
from ..engine.game.deal import deal, number_lanes
from ..engine.game.laws import ALONE, CALL, PASS, offers, same_team
from ..engine.game.order import BID, DEALER, NOBODY, TURNS
from ..engine.game.rng import AUCTION_STREAM, FOR_BIDS, fraction, hash64
from ..model.rules import Rules
from ..policies.bidding.features import CALL_WIDTH, call_rows, output_row
from ..policies.bidding.network import (
    BARRED,
    SHARES,
    THROW_IN,
    barring_in,
    entry_for,
    may_pass,
    value_calls,
)
from ..policies.bidding.score.worths import SHARED, nets_of_results
from .call_values import GRADIENT_UNIT, learn_call

_PASSED = -1
# A suit this many points behind the best choice is tried half of the time, and none less than this.
_HALF_HOPE, _LEAST_HOPE = 0.4, 0.03
_MOST_POINTS, _SHARE_COUNT = 10, len(SHARED)


class AtStake(NamedTuple):
    worths: Array  # of each net score to the dealing team, from the lowest that any rules allow
    word: int  # the engine's


FOR_POINTS = AtStake(np.arange(-_MOST_POINTS, _MOST_POINTS + 1.0), 0)


def at_stake_by(worths: Array, word: int, rules: Rules) -> AtStake:
    """From the worth of each result."""
    by_net = np.zeros_like(FOR_POINTS.worths)
    by_net[nets_of_results(rules) + _MOST_POINTS] = worths
    return AtStake(by_net, word)


@inline
def _ask_rivals(block: Block, calls: Array) -> None:
    """Fill `calls[lane, turn]` with the contract that the lineup's bidder would call."""
    for turn in range(TURNS):
        block.call[:] = NOBODY
        draw_luck(block, BID, FOR_BIDS + turn)
        take_turn(block, turn)
        for i in range(len(calls)):
            calls[i, turn] = _PASSED if block.call[i] == NOBODY else contract_in(block, i)


@inline
def _choose(values: Array, turn: int, no_trump: bool, noise: float, luck: int) -> int:
    """The best choice, each value having been moved at random by up to `noise`."""
    best, most = _PASSED, values[PASS] + noise * fraction(luck, 0)
    for candidate in offers(turn, no_trump):
        for bid in (CALL, ALONE):
            entry = entry_for(candidate, bid)
            value = values[entry] + noise * fraction(luck, entry)
            if value > most:
                best, most = contract_number(turn, candidate, bid == ALONE), value
    return best


@inline
def _worth_trying(values: Array, turn: int, no_trump: bool, luck: int) -> int:
    """A bit for both contracts in each suit to be tried. Hopeless suits are mostly left out."""
    best, tried = values[PASS], 0
    for candidate in offers(turn, no_trump):
        best = max(best, values[entry_for(candidate, CALL)], values[entry_for(candidate, ALONE)])
    for candidate in offers(turn, no_trump):
        call, alone = values[entry_for(candidate, CALL)], values[entry_for(candidate, ALONE)]
        hope = max(1 / (1 + ((best - max(call, alone)) / _HALF_HOPE) ** 2), _LEAST_HOPE)
        if fraction(luck, 16 + candidate) < hope and alone > BARRED:
            tried |= 3 << contract_number(turn, candidate, False)
    return tried


@kernel
def _bid(
    block: Block, weights: Array, noise: float, rivals: bool, calls: Array, tried: Array
) -> None:
    """Bid each lane as far as is needed to know what every pass that is valued leads to."""
    rules = barring_in(block)
    stream, values = hash64(block.seed, AUCTION_STREAM), np.empty(16, np.float32)
    if rivals:
        _ask_rivals(block, calls)
    for i in range(len(calls)):
        up, caller = top_place(block.up[i]), NOBODY
        if block.misdeal[i]:
            calls[i] = _PASSED
            continue
        for turn in range(TURNS):
            reached = caller in (NOBODY, turn & 3)
            if not rivals or same_team(turn, block.number[i]):
                hand = renumbered(block.dealt[turn & 3, i], up & 3)
                value_calls(weights, hand, up >> 2, turn, rules, values)
                luck = hash64(hash64(stream, block.number[i]), turn)
                calls[i, turn] = _choose(values, turn, rules.no_trump, noise, luck)
                tried[i] |= _worth_trying(values, turn, rules.no_trump, luck) if reached else 0
            if calls[i, turn] != _PASSED:
                caller = turn & 3
                if not reached:
                    calls[i, turn + 1 :] = _PASSED
                    break


@kernel
def _learn(
    block: Block,
    weights: Array,
    worths: Array,
    calls: Array,
    tried: Array,
    points: Array,
    gradient: Array,
) -> None:
    scratch = np.empty(CALL_WIDTH, np.float32), np.empty(CALL_WIDTH, np.int32)
    throw_in, rules = weights[THROW_IN] + worths[_MOST_POINTS], barring_in(block)
    for i in range(len(calls)):
        up, after, net = top_place(block.up[i]), throw_in, 0
        for turn in range(TURNS - 1, -1, -1):
            sign = 1 if same_team(turn, DEALER) else -1
            passed = after if may_pass(rules, up >> 2, turn) else 0.0
            for candidate in offers(turn, rules.no_trump):
                contract = contract_number(turn, candidate, False)
                if tried[i] >> contract & 1:
                    hand = renumbered(block.dealt[turn & 3, i], up & 3)
                    rows = call_rows(hand, up >> 2, turn, candidate, jokers_in(block))
                    made = worths[points[i, contract] + _MOST_POINTS]
                    made_alone = worths[points[i, contract + 1] + _MOST_POINTS]
                    leads = sign * (made - passed), sign * (made_alone - made)
                    learn_call(weights, rows, output_row(turn, candidate), leads, scratch, gradient)
            if calls[i, turn] != _PASSED:
                net = points[i, calls[i, turn]]
                after = worths[net + _MOST_POINTS]
        if block.misdeal[i]:
            continue
        if block.same_dealer_redeals:  # at rest when a throw-in is worth the average hand
            gradient[THROW_IN] += np.int32((after - throw_in) / GRADIENT_UNIT)
        for share in range(_SHARE_COUNT):
            came = share == min(max(net + _SHARE_COUNT // 2, 0), _SHARE_COUNT - 1)
            gradient[SHARES + share] += np.int32((came - weights[SHARES + share]) / GRADIENT_UNIT)


@kernel
def add_call_gradient(
    block: Block,
    first: int,
    deals: int,
    weights: Array,
    noise: float,
    rivals: bool,
    worths: Array,
    gradient: Array,
) -> None:
    """With `rivals`, one team in each deal is bid by the lineup's bidder and learns nothing."""
    calls, tried = np.full((deals, TURNS), _PASSED, np.int8), np.zeros(deals, np.int64)
    for start in range(0, deals, LANES):
        number_lanes(block, first + start, deals - start)
        deal(block)
        open_from(block, 0)
        end = start + LANES
        _bid(block, weights, noise, rivals, calls[start:end], tried[start:end])
    wanted, points = tried.copy(), np.zeros((deals, CONTRACTS), np.int8)
    for number in range(deals):
        for call in calls[number]:
            wanted[number] |= 0 if call == _PASSED else 1 << call
    play_contracts(block, first, wanted, points)
    for start in range(0, deals, LANES):
        number_lanes(block, first + start, deals - start)
        deal(block)
        open_from(block, 0)
        end = start + LANES
        _learn(
            block, weights, worths, calls[start:end], tried[start:end], points[start:end], gradient
        )
