"""How `learned` picks a card: add the features' rows, and play the card that scores highest.

Everything is in integers, so every machine plays the same card.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ....compiling.bits import low_bit
from ....compiling.calls import Numbers, numbers_at
from ....compiling.decorators import inline, kernel
from ....compiling.vectors import (
    ROW_WIDTH,
    plus,
    row_at,
    score,
    tight_plus,
    tight_row_at,
    tight_score,
    weights_from,
)
from ....engine.game.block import Block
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


def _picker(load: Any, add: Any, read_out: Any) -> Callable[[Block, Numbers], None]:
    @inline
    def pick(block: Block, numbers: Numbers) -> None:
        notes, lone, begin = block.notes, numbers_at(block.lone_weights), 0
        for choices in range(MOST_CHOICES, 1, -1):
            for j in range(np.uint64(begin), np.uint64(block.choosers[choices - 1])):
                i = np.uint32(block.workspace[LANE, j])
                network = notes[NETWORK, j] * (ROWS_PER_NETWORK * ROW_WIDTH)
                weights = weights_from(lone if block.defender[i] else numbers, network)
                output = row_at(weights, 0)
                situation = load(weights, NOTE_STEP * notes[SITUATION, j])
                for feature in range(SITUATION + 1, SITUATION + SITUATION_FEATURES):
                    situation = add(situation, load(weights, NOTE_STEP * notes[feature, j]))
                best, cards = -1 << 62, block.workspace[CHOICES, i] + 0
                for choice in range(np.uint64(choices)):
                    start, hidden = np.uint64(CARDS) + np.uint64(CARD_FEATURES) * choice, situation
                    for feature in range(np.uint64(CARD_FEATURES)):
                        hidden = add(hidden, load(weights, NOTE_STEP * notes[start + feature, j]))
                    worth = read_out(hidden, output)
                    block.workspace[np.uint64(SCORES) + choice, i] = worth
                    best, cards = max(best, (worth << 32) - low_bit(cards)), cards & cards - 1
                block.answer[i] = -best
            begin = block.choosers[choices - 1]

    return pick


_pick_tightly = _picker(tight_row_at, tight_plus, tight_score)
_pick_widely = _picker(row_at, plus, score)


@kernel
def play_learned(block: Block, numbers: Numbers) -> None:
    note_features(block, True)
    _pick_tightly(block, numbers)


@kernel
def play_format_1(block: Block, numbers: Numbers) -> None:
    """Those weights were trained on every card, with sums that have no limit."""
    note_features(block, False)
    _pick_widely(block, numbers)
