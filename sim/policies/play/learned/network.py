"""How `learned` picks a card: add the features' rows, and play the card that scores highest.

Everything is in integers, so every machine plays the same card.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ....compiling.bits import low_bit, select, some, word
from ....compiling.calls import Numbers, address_of_numbers, numbers_at
from ....compiling.decorators import inline, kernel
from ....compiling.vectors import (
    ROW_WIDTH,
    fetch_row,
    fine_row_at,
    keep_row,
    keep_tight_row,
    plus,
    row_at,
    score,
    tight_plus,
    tight_row_at,
    tight_score,
)
from ....engine.game.block import LANES, Block, sums_in, whole_vectors
from ....engine.game.laws import ALONE
from ....engine.game.play import has_no_trump
from .choices import CHOICES, LANE, MOST_CHOICES, SCORES
from .features import (
    CARD_FEATURES,
    CARDS,
    NETWORK,
    NOTE_STEP,
    ROWS_PER_NETWORK,
    SITUATION,
    SITUATION_FEATURES,
    note_features,
)

# A weight is a signed byte: of 16ths, but of 32nds in the output row and throughout format 1.
SCALE, OUTPUT_SCALE = 16, 32
SCORE_UNIT = 1 / (SCALE * OUTPUT_SCALE)
_AHEAD = 3  # places; the weights are too many to stay in the cache
Picker: TypeAlias = Callable[[Block, Numbers], None]


@inline
def _note_networks(block: Block, usual: int) -> None:
    for j in whole_vectors(block.choosers[0]):
        block.networks[j] = usual + block.notes[NETWORK, j] * (ROWS_PER_NETWORK * ROW_WIDTH)
    lone, best, bare = block.lone_weights, block.best_weights, block.no_trump_weights
    if lone | best | bare:
        for j in range(np.uint64(block.choosers[0])):
            i = block.workspace[LANE, j] & LANES - 1
            weights = lone if block.defender[i] else usual
            weights = best if (best != 0) & (block.bid[i] == ALONE) else weights
            weights = bare if has_no_trump(block, i) else weights
            block.networks[j] += weights - usual


@inline
def _fetch_rows(block: Block, j: Any, start: Any, features: int) -> None:
    for feature in range(np.uint64(features)):
        fetch_row(numbers_at(block.networks[j]), NOTE_STEP * block.notes[start + feature, j])


@inline
def _answer_with_the_best(block: Block) -> None:
    """Of equals, the lowest."""
    notes = block.workspace
    for i in range(LANES):
        cards, most = word(notes[CHOICES, i]), word(notes[SCORES, i])
        best = low_bit(cards)
        for choice in range(1, MOST_CHOICES):
            cards, worth = word(cards & cards - 1), notes[SCORES + choice, i]
            better = some(cards) & (worth > most)
            best, most = select(better, low_bit(cards), best), select(better, worth, most)
        block.answer[i] = best


def _picker(load: Any, add: Any, read_out: Any, keep: Any, kept: Any) -> Picker:
    """It takes several short passes, in which the processor can wait for many rows at once."""

    @inline
    def pick(block: Block, numbers: Numbers) -> None:
        notes, sums = block.notes, sums_in(block)
        _note_networks(block, address_of_numbers(numbers))
        for j in range(np.uint64(block.choosers[0])):
            _fetch_rows(block, j + np.uint64(_AHEAD), np.uint64(SITUATION), SITUATION_FEATURES)
            weights = numbers_at(block.networks[j])
            situation = load(weights, NOTE_STEP * notes[SITUATION, j])
            for feature in range(SITUATION + 1, SITUATION + SITUATION_FEATURES):
                situation = add(situation, load(weights, NOTE_STEP * notes[feature, j]))
            keep(sums, ROW_WIDTH * j, situation)
        for choice in range(MOST_CHOICES):
            start, scores = np.uint64(CARDS + CARD_FEATURES * choice), np.uint64(SCORES + choice)
            for j in range(np.uint64(block.choosers[choice])):
                _fetch_rows(block, j + np.uint64(2 * _AHEAD), start, CARD_FEATURES)
                weights, hidden = numbers_at(block.networks[j]), kept(sums, ROW_WIDTH * j)
                for feature in range(np.uint64(CARD_FEATURES)):
                    hidden = add(hidden, load(weights, NOTE_STEP * notes[start + feature, j]))
                i = np.uint32(block.workspace[LANE, j])
                block.workspace[scores, i] = read_out(hidden, load(weights, 0))
        _answer_with_the_best(block)

    return pick


_pick_tightly = _picker(tight_row_at, tight_plus, tight_score, keep_tight_row, tight_row_at)
_pick_widely = _picker(row_at, plus, score, keep_row, fine_row_at)


@kernel
def play_learned(block: Block, numbers: Numbers) -> None:
    note_features(block, True)
    _pick_tightly(block, numbers)


@kernel
def play_format_1(block: Block, numbers: Numbers) -> None:
    """Those weights were trained on every card, with sums that have no limit."""
    note_features(block, False)
    _pick_widely(block, numbers)
