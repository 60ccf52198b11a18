"""How a person chooses: an option is likelier the higher it scores, and any may be a slip."""

import numpy as np

from ...compiling.bits import select, some, word
from ...compiling.decorators import inline, kernel
from .block import LANES, OPTIONS, Block
from .rng import LUCK_BITS

BARRED_SCORE = -1e30
_FARTHEST, _SQUARINGS = -30.0, 8


@inline
def _exp(x: float) -> float:
    """For x up to 0. Plain arithmetic, so that it runs in lanes and every machine agrees."""
    small = np.maximum(x, np.float32(_FARTHEST)) * np.float32(0.5**_SQUARINGS)
    power = np.float32(1) + small + np.float32(0.5) * small * small
    for _ in range(_SQUARINGS):
        power *= power
    return power


@kernel
def choose_by_scores(block: Block, slip: float) -> None:
    """Turn the scores in `chances` into chances, and draw a row into `choice` where asked."""
    zero, one, slips = np.float32(0), np.float32(1), np.float32(slip)
    for i in range(LANES):
        top = block.chances[0, i]
        for place in range(1, OPTIONS):
            top = max(top, block.chances[place, i])
        for place in range(OPTIONS):
            score = block.chances[place, i]
            open_ = score > np.float32(BARRED_SCORE / 2)
            block.chances[place, i] = _exp(score - top) if open_ else zero
    for i in range(LANES):
        total, options = zero, zero
        for place in range(OPTIONS):
            total += block.chances[place, i]
            options += one if block.chances[place, i] > zero else zero
        meant, slipped = (one - slips) / max(total, one), slips / max(options, one)
        mark, choice = np.float32(block.luck[i]) * np.float32(0.5**LUCK_BITS), word(0)
        for place in range(OPTIONS):
            open_ = block.chances[place, i] > zero
            chance = block.chances[place, i] * meant + slipped if open_ else zero
            choice = select(open_ & (mark >= zero), place, choice)
            block.chances[place, i], mark = chance, mark - chance
        block.choice[i] = select(some(block.asked[i]), choice, block.choice[i])
