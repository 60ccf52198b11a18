"""How people pass a card to a loner. No record was there to fit this to."""

import numpy as np

from ...compiling.bits import as_float, some
from ...compiling.calls import Numbers
from ...compiling.decorators import kernel
from ...engine.game.block import LANES, Block
from ...engine.game.cardsets import ACES, TRUMP, highest
from ...engine.game.order import TRICKS
from ...engine.game.softmax import BARRED_SCORE, choose_by_scores
from ...engine.search.evidence import card_in_place

_BEST, _TRUMP_OR_ACE = 3.0, 2.5  # in log odds; the best card is most often both


@kernel
def give_as_people(block: Block, numbers: Numbers) -> None:
    """The one number is the share of slips."""
    for place in range(TRICKS):
        for i in range(LANES):
            card = card_in_place(block.legal[i], place)
            score = np.float32(_BEST) * np.float32(card == highest(block.legal[i]))
            score += np.float32(_TRUMP_OR_ACE) * np.float32(some(card & (TRUMP | ACES)))
            block.chances[place, i] = score if some(card) else np.float32(BARRED_SCORE)
    choose_by_scores(block, TRICKS, as_float(numbers[0]))
    for i in range(LANES):
        block.answer[i] = card_in_place(block.legal[i], block.choice[i])
