"""The gradient that improves `learned`, from hands that it plays against itself.

At each real choice every card is played out to the end in the true layout, and each card's score
is pushed by its probability times its result less the expected result. The play-outs see the true
cards; the features never do.
"""

import math

import numpy as np

from ..compiling.bits import several
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..compiling.vectors import ROW_WIDTH
from ..engine.game.asking import defend_from
from ..engine.game.auction import bid_from
from ..engine.game.block import LANES, Block, scratch_of
from ..engine.game.deal import deal, number_lanes
from ..engine.game.endings import points_for
from ..engine.game.order import DISCARD, NOBODY, PLAY, STEPS
from ..engine.game.play import bury, lay_card, name_trump, play_from, prompt
from ..engine.game.rng import SELF_PLAY_STREAM, fraction, hash64
from ..policies.learning.call_network import add_row
from ..policies.learning.features import (
    CARD_FEATURES,
    CARD_STRIDE,
    CARDS,
    CHOICES,
    NETWORK,
    SITUATION,
    SITUATION_FEATURES,
    note_features,
)

STRAY = 0.02  # how often a card is played at random, so that odd positions are learned too


@inline
def _copy_lane(block: Block, i: int, trial: Block, j: int) -> None:
    for seat in range(4):
        trial.hands[seat, j] = block.hands[seat, i]
    trial.leaders[block.step >> 2, j] = block.leaders[block.step >> 2, i]
    trial.call[j], trial.bid[j], trial.out[j] = block.call[i], block.bid[i], block.out[i]
    trial.defender[j] = block.defender[i]
    trial.upcard[j], trial.discard[j] = block.upcard[i], block.discard[i]
    trial.seat[j], trial.legal[j], trial.tricks[j] = block.seat[i], block.legal[i], block.tricks[i]
    trial.led[j], trial.best[j], trial.winner[j] = block.led[i], block.best[i], block.winner[i]
    trial.played[j], trial.voids[j], trial.shed[j] = block.played[i], block.voids[i], block.shed[i]


@kernel
def _play_out_choices(block: Block, results: Array) -> None:
    """Fill `results[lane, choice]` with the points that the choice leads to."""
    trial, tries, waiting = scratch_of(block), np.empty((6 * LANES, 2), np.int64), 0
    for i in range(LANES):
        for choice in range(block.workspace[CHOICES, i] if block.workspace[CHOICES, i] > 1 else 0):
            tries[waiting, 0], tries[waiting, 1] = i, choice
            waiting += 1
    for start in range(0, waiting, LANES):
        lanes = min(LANES, waiting - start)
        number_lanes(trial, 0, lanes)
        for j in range(lanes):
            i, choice = tries[start + j, 0], tries[start + j, 1]
            _copy_lane(block, i, trial, j)
            trial.card[j] = block.workspace[CARDS + CARD_STRIDE * choice, i]
        if block.question == DISCARD:
            bury(trial)
        else:
            lay_card(trial, block.step)
        play_from(trial, 0 if block.question == DISCARD else block.step + 1)
        for j in range(lanes):
            i, choice = tries[start + j, 0], tries[start + j, 1]
            results[i, choice] = points_for(trial, j, block.seat[i])


@inline
def _add_row(total: Array, to: int, rows: Array, start: int) -> None:
    add_row(total, to, rows, start, ROW_WIDTH)


@inline
def _forward(block: Block, i: int, weights: Array, hidden: Array, scores: Array) -> None:
    """`hidden` has a row for each choice, and a seventh for the situation."""
    notes = block.workspace
    hidden[:] = 0
    for feature in range(SITUATION_FEATURES):
        _add_row(hidden, 6 * ROW_WIDTH, weights, notes[SITUATION + feature, i])
    for choice in range(notes[CHOICES, i]):
        _add_row(hidden, choice * ROW_WIDTH, hidden, 6 * ROW_WIDTH)
        for feature in range(CARD_FEATURES):
            _add_row(
                hidden,
                choice * ROW_WIDTH,
                weights,
                notes[CARDS + CARD_STRIDE * choice + 1 + feature, i],
            )
        total = np.float32(0)
        output = np.uint64(notes[NETWORK, i])
        start = np.uint64(choice * ROW_WIDTH)
        for unit in range(np.uint64(ROW_WIDTH)):
            total += max(hidden[start + unit], np.float32(0)) * weights[output + unit]
        scores[choice] = total


@inline
def _backward(
    block: Block, i: int, weights: Array, hidden: Array, pushes: Array, gradient: Array
) -> None:
    notes, output = block.workspace, np.uint64(block.workspace[NETWORK, i])
    hidden[6 * ROW_WIDTH :] = 0
    for choice in range(notes[CHOICES, i]):
        push, start = np.float32(pushes[choice]), np.uint64(choice * ROW_WIDTH)
        for unit in range(np.uint64(ROW_WIDTH)):
            active = push if hidden[start + unit] > 0 else np.float32(0)
            gradient[output + unit] += active * hidden[start + unit]
            hidden[start + unit] = active * weights[output + unit]
        _add_row(hidden, 6 * ROW_WIDTH, hidden, choice * ROW_WIDTH)
        for feature in range(CARD_FEATURES):
            _add_row(
                gradient,
                notes[CARDS + CARD_STRIDE * choice + 1 + feature, i],
                hidden,
                choice * ROW_WIDTH,
            )
    for feature in range(SITUATION_FEATURES):
        _add_row(gradient, notes[SITUATION + feature, i], hidden, 6 * ROW_WIDTH)


@kernel
def _learn_from_choice(block: Block, weights: Array, entropy: float, gradient: Array) -> None:
    """Add this choice's gradient, and put in `block.card` a card drawn from the policy."""
    for i in range(LANES):
        block.asked[i] = several(block.legal[i])
    note_features(block)
    results, hidden = np.empty((LANES, 6)), np.empty(7 * ROW_WIDTH, np.float32)
    scores, chances, pushes = np.empty(6), np.empty(6), np.empty(6)
    _play_out_choices(block, results)
    stream = hash64(hash64(block.seed, SELF_PLAY_STREAM), 4 * block.step + block.question)
    for i in range(LANES):
        choices, picked = block.workspace[CHOICES, i], 0
        if choices > 1:
            _forward(block, i, weights, hidden, scores)
            top, total, expected = scores[0], 0.0, 0.0
            for choice in range(choices):
                top = max(top, scores[choice])
            for choice in range(choices):
                chances[choice] = math.exp(scores[choice] - top)
                total += chances[choice]
                results[i, choice] -= entropy * scores[choice]
            for choice in range(choices):
                expected += chances[choice] / total * results[i, choice]
            luck = fraction(stream, block.number[i])
            for choice in range(choices):
                pushes[choice] = chances[choice] / total * (results[i, choice] - expected)
                picked = choice if luck >= 0 else picked
                luck -= (1 - STRAY) * chances[choice] / total + STRAY / choices
            _backward(block, i, weights, hidden, pushes, gradient)
        if choices:
            block.card[i] = block.workspace[CARDS + CARD_STRIDE * picked, i]


@kernel
def add_card_gradient(
    block: Block, first: int, blocks: int, weights: Array, entropy: float, gradient: Array
) -> None:
    """Play whole blocks of deals from number `first`. The lineup's players do the play-outs."""
    for start in range(first, first + blocks * LANES, LANES):
        number_lanes(block, start, LANES)
        for i in range(LANES):
            block.eldest[i] = i & 3
        deal(block)
        bid_from(block, 0)
        defend_from(block, 0)
        for i in range(LANES if block.defence_rule else 0):  # those weights are for nothing else
            block.call[i] = block.call[i] if block.defender[i] else NOBODY
        name_trump(block)
        block.question = DISCARD
        _learn_from_choice(block, weights, entropy, gradient)
        bury(block)
        block.question = PLAY
        for step in range(STEPS - 4):
            prompt(block, step)
            _learn_from_choice(block, weights, entropy, gradient)
            lay_card(block, step)
