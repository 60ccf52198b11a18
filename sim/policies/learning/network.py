"""How `learned` picks a card: add the features' rows, and play the card that scores highest.

Everything is in integers, so every machine plays the same card.
"""

from ...compiling.calls import Numbers, numbers_at
from ...compiling.decorators import kernel
from ...compiling.vectors import plus, row_at, score
from ...engine.game.block import LANES, Block
from .features import (
    CARD_FEATURES,
    CARD_STRIDE,
    CARDS,
    CHOICES,
    NETWORK,
    SITUATION,
    SITUATION_FEATURES,
    note_features,
)

_QUEUES = CARDS + 6 * CARD_STRIDE  # a workspace row of lanes for each number of choices
SCORES = _QUEUES + 7  # of each choice, where there are two or more
FREE_ROWS = SCORES + 6


@kernel
def play_learned(block: Block, numbers: Numbers) -> None:
    note_features(block)
    notes, lengths = block.workspace, 0
    # Sorted by their number of choices, the lanes give the branch predictor nothing to miss.
    for i in range(LANES):
        choices = notes[CHOICES, i] & 7
        notes[_QUEUES + choices, lengths >> 8 * choices & 255] = i
        lengths += 1 << 8 * choices
    for i in range(LANES):
        block.answer[i] = notes[CARDS, i]
    for choices in range(2, 7):
        for place in range(lengths >> 8 * choices & 255):
            i = notes[_QUEUES + choices, place] & LANES - 1
            weights = numbers_at(block.lone_weights) if block.defender[i] else numbers
            output = row_at(weights, notes[NETWORK, i])
            situation = row_at(weights, notes[SITUATION, i])
            for feature in range(1, SITUATION_FEATURES):
                situation = plus(situation, row_at(weights, notes[SITUATION + feature, i]))
            best = -1 << 62
            for choice in range(choices):
                start, hidden = CARDS + CARD_STRIDE * choice, situation
                for feature in range(CARD_FEATURES):
                    hidden = plus(hidden, row_at(weights, notes[start + 1 + feature, i]))
                notes[SCORES + choice, i] = worth = score(hidden, output)
                best = max(best, (worth << 32) - notes[start, i])
            block.answer[i] = -best
