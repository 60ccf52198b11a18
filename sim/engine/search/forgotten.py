"""Filling in forgotten cards.

Every seat saw such a card when it fell, so from there on a seat's chances no longer depend on its
own hand alone. Layouts that fit the earlier moves are therefore played through the later ones.
"""

from ...compiling.bits import low_bit
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.block import LANES, Block
from ..game.cardsets import Cards
from ..game.deal import number_lanes
from ..game.odds import card_chances, card_place
from ..game.order import PLAY, STEPS, TRICKS
from ..game.play import lay_card, prompt
from ..game.rng import RECALL_STREAM, fraction, hash64
from .layouts import LAYOUT_WIDTH
from .positions import PackedPosition, set_position


@inline
def _chance(block: Block, i: int, card: Cards, read: bool, forgotten: bool) -> float:
    if read:
        return block.chances[card_place(block.legal[i], card), i]
    return 1 / TRICKS if forgotten else 1.0


@kernel
def recall(
    block: Block,
    before: PackedPosition,
    position: PackedPosition,
    readers: Array,
    numbers: Array,
    layouts: Array,
    weights: Array,
    marks: Array,
) -> None:
    """Draw each layout's forgotten cards, weigh it by the moves since `before`, and draw a mark.

    `readers[step]` is the seat whose choice is evidence, or -1 where only the rules are.
    """
    stream = hash64(block.seed, RECALL_STREAM)
    for start in range(0, len(layouts), LANES):
        lanes, column = min(LANES, len(layouts) - start), LAYOUT_WIDTH
        number_lanes(block, 0, lanes)
        set_position(block, before, layouts[start : start + lanes])
        for row in range(start, start + lanes):
            weights[row], marks[row] = 1, fraction(hash64(stream, numbers[row]), STEPS)
        for step in range(before.step, position.step):
            prompt(block, step)
            forgotten, read = position.maybe[step] != 0, readers[step] >= 0
            wanted = position.maybe[step] | position.plays[step]
            if read:
                card_chances(block, PLAY, readers[step])
            for i in range(lanes if wanted else 0):
                draws = hash64(hash64(stream, numbers[start + i]), step)
                cards, total, picked = (block.legal[i] & wanted) * block.live[i], 0.0, 0
                while cards:
                    card, cards = low_bit(cards), cards & cards - 1
                    chance = _chance(block, i, card, read, forgotten)
                    total += chance
                    picked = card if fraction(draws, 2 * card) * total < chance else picked
                weights[start + i] *= total
                block.live[i], block.card[i] = total > 0, picked
                if forgotten:
                    layouts[start + i, column] = picked
            column += forgotten
            lay_card(block, step)
