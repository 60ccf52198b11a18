"""How a person chooses: an option is likelier the higher it scores, and any may be a slip."""

from typing import Any

import numpy as np

from ...compiling.bits import select, some, when
from ...compiling.decorators import inline, kernel
from .block import LANES, OPTIONS, Block
from .rng import LUCK_BITS

BARRED_SCORE = -1e30
_FARTHEST, _SQUARINGS = -30.0, 8
# Rows of the block's totals, and what each becomes once the options are weighed.
_TOP, _SUM, _COUNT = _MARK, _MEANT, _SLIPPED = range(3)


@inline
def _larger(a: Any, b: Any) -> Any:
    """One instruction, where `max` spends several on what is not a number."""
    return a if a > b else b


@inline
def _exp(x: float) -> float:
    """For x up to 0. Plain arithmetic, so that it runs in lanes and every machine agrees."""
    small = _larger(x, np.float32(_FARTHEST)) * np.float32(0.5**_SQUARINGS)
    power = np.float32(1) + small + np.float32(0.5) * small * small
    for _ in range(_SQUARINGS):
        power *= power
    return power


@inline
def _weigh_options(block: Block, options: int) -> None:
    """Each open one against the best, which has 1. Also their sum and their count."""
    zero, totals = np.float32(0), block.totals
    for i in range(LANES):
        totals[_TOP, i], totals[_SUM, i], totals[_COUNT, i] = block.chances[0, i], zero, zero
    for place in range(1, options):
        for i in range(LANES):
            totals[_TOP, i] = _larger(block.chances[place, i], totals[_TOP, i])
    for place in range(np.uint64(options)):
        for i in range(np.uint64(LANES)):
            score = block.chances[place, i]
            open_ = np.float32(score > np.float32(BARRED_SCORE / 2))
            block.chances[place, i] = weight = _exp(score - totals[_TOP, i]) * open_
            totals[_SUM, i] += weight
            totals[_COUNT, i] += open_


@kernel
def choose_by_scores(block: Block, options: int, slip: float) -> None:
    """Turn the first rows of `chances` from scores into chances, and draw a `choice` if asked."""
    zero, one, slips, totals = np.float32(0), np.float32(1), np.float32(slip), block.totals
    options = options & 15
    _weigh_options(block, options)
    for i in range(LANES):
        totals[_MEANT, i] = (one - slips) / _larger(totals[_SUM, i], one)
        totals[_SLIPPED, i] = slips / _larger(totals[_COUNT, i], one)
        totals[_MARK, i] = np.float32(block.luck[i]) * np.float32(0.5**LUCK_BITS)
        block.choice[i] = when(not some(block.asked[i]), block.choice[i])
    for place in range(options):
        for i in range(LANES):
            weight, mark = block.chances[place, i], totals[_MARK, i]
            chance = weight * totals[_MEANT, i] + totals[_SLIPPED, i]
            chance = chance if weight > zero else zero
            drawn = some(block.asked[i]) & (weight > zero) & (mark >= zero)
            block.choice[i] = select(drawn, place, block.choice[i])
            block.chances[place, i], totals[_MARK, i] = chance, mark - chance
    for place in range(options, OPTIONS):
        for i in range(LANES):
            block.chances[place, i] = zero
