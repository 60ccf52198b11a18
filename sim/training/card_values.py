"""Improving one of `learned`'s networks from examples.

Each card's score is pushed by its probability times its gain less the expected gain. The scores are
those of the rounded weights, which are the ones that play.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..compiling.calls import Numbers, numbers_at
from ..compiling.decorators import inline, kernel
from ..compiling.structs import Array
from ..compiling.vectors import (
    ROW_WIDTH,
    Row,
    add_floats,
    floats_of,
    kept_where_open,
    opened,
    row_at,
    scaled,
    sum_of_floats,
    tight_plus,
    tight_row_at,
    tight_score,
)
from ..policies.play.learned.choices import MOST_CHOICES
from ..policies.play.learned.features import (
    CARD_FEATURES,
    CARDS,
    NETWORK,
    NETWORKS,
    NOTE_STEP,
    SITUATION,
)
from ..policies.play.learned.network import OUTPUT_SCALE, SCALE, SCORE_UNIT
from .descent import adam_step

_LARGEST = 127


@inline
def _plus_rows(hidden: Row, weights: Numbers, notes: Array, start: int, stop: int) -> Row:
    for feature in range(np.uint64(start), np.uint64(stop)):
        hidden = tight_plus(hidden, tight_row_at(weights, NOTE_STEP * notes[feature]))
    return hidden


@inline
def _hidden(situation: Row, weights: Numbers, notes: Array, choice: int) -> Row:
    start = CARDS + CARD_FEATURES * choice
    return _plus_rows(situation, weights, notes, start, start + CARD_FEATURES)


@inline
def _find_pushes(example: Any, entropy: float, scores: Array, pushes: Array) -> None:
    top, total, expected = scores[0], 0.0, 0.0
    for choice in range(example.choices):
        top = max(top, scores[choice])
    for choice in range(example.choices):
        pushes[choice] = math.exp(np.float32(scores[choice] - top))
        scores[choice] = example.gains[choice] - example.weight * entropy * scores[choice]
        total, expected = total + pushes[choice], expected + pushes[choice] * scores[choice]
    for choice in range(example.choices):
        pushes[choice] *= (scores[choice] - expected / total) / total


@kernel
def _gradient(examples: Array, own: Array, rows: Array, entropy: float) -> Array:
    gradient, weights = np.zeros(len(rows), np.float32), numbers_at(rows.ctypes.data)
    scores, pushes = np.empty(MOST_CHOICES), np.empty(MOST_CHOICES)
    output, sums = row_at(weights, 0), numbers_at(gradient.ctypes.data)
    for number in own:
        example = examples[number]
        notes = example.notes
        situation = tight_row_at(weights, NOTE_STEP * notes[SITUATION])
        situation = _plus_rows(situation, weights, notes, SITUATION + 1, CARDS)
        for choice in range(example.choices):
            hidden = _hidden(situation, weights, notes, choice)
            scores[choice] = tight_score(hidden, tight_row_at(weights, 0)) * SCORE_UNIT
        _find_pushes(example, entropy, scores, pushes)
        shared = scaled(floats_of(output), 0)
        for choice in range(example.choices):
            hidden, push = _hidden(situation, weights, notes, choice), pushes[choice]
            add_floats(sums, 0, scaled(opened(hidden), push / SCALE))
            back = kept_where_open(scaled(floats_of(output), push / OUTPUT_SCALE), hidden)
            shared = sum_of_floats(shared, back)
            for feature in range(CARD_FEATURES):
                add_floats(sums, NOTE_STEP * notes[CARDS + CARD_FEATURES * choice + feature], back)
        for feature in range(SITUATION, CARDS):
            add_floats(sums, NOTE_STEP * notes[feature], shared)
    return gradient


@kernel
def _round(weights: Array, rows: Array) -> None:
    for at in range(len(weights)):
        rows[at] = np.int32(np.rint(weights[at] * np.float32(SCALE)))
    for at in range(ROW_WIDTH):
        rows[at] = min(max(np.rint(weights[at] * np.float32(OUTPUT_SCALE)), -_LARGEST), _LARGEST)


def round_weights(weights: Array, rows: Array) -> None:
    for own, rounded in zip(weights.reshape(NETWORKS, -1), rows.reshape(NETWORKS, -1), strict=True):
        _round(own, rounded)


def as_floats(rows: Array, scale: int = SCALE) -> Array:
    networks = rows.reshape(NETWORKS, -1)
    return np.hstack(
        [networks[:, :ROW_WIDTH] / OUTPUT_SCALE, networks[:, ROW_WIDTH:] / scale]
    ).ravel()


def improver(
    examples: Array, state: Array, rows: Array, rate: float, entropy: float
) -> Callable[[int], None]:
    """A step for any one network, which disturbs no other."""
    networks = examples["notes"][:, NETWORK].copy()
    states, rounded = state.reshape(len(state), NETWORKS, -1), rows.reshape(NETWORKS, -1)

    def improve(network: int) -> None:
        if len(own := np.flatnonzero(networks == network)):
            gradient = _gradient(examples, own, rounded[network], entropy)
            adam_step(tuple(states[:, network]), gradient, rate, _LARGEST / SCALE)
            _round(states[0, network], rounded[network])

    return improve
