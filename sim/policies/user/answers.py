"""What a user's policy may answer, and that answer as the engine takes it."""

from ...compiling.bits import bit_count
from ...compiling.decorators import inline
from ...engine.game.auction import candidate_suit
from ...engine.game.block import Block
from ...engine.game.cardsets import as_dealt
from ...engine.game.claims import CLAIM
from ...engine.game.laws import SWAPPED
from ...engine.game.order import BID, PLAY, UNDER

USUAL = -(1 << 31)  # it fits a lane, and is no bid and no set of cards
TOO_LARGE = -1  # no legal answer, for one that does not fit in a lane
_WANTED = {
    BID: "PASS, CALL or ALONE",
    PLAY: "one card of view.legal",
    UNDER: "True, False or three cards of view.swappable",
}


def answer_wanted(question: int) -> str:
    return _WANTED.get(question, "True or False")


@inline
def narrowed(answer: int) -> int:
    return answer if 0 <= answer < 1 << 31 or answer == USUAL else TOO_LARGE


@inline
def as_claimed(block: Block, question: int, i: int, answer: int) -> int:
    """Cards that go under are named as the view has them, and the engine wants them as dealt."""
    if question != UNDER or answer <= CLAIM:
        return answer
    named = as_dealt(answer, candidate_suit(block.up[i], 0))
    return named if bit_count(answer) == SWAPPED else TOO_LARGE
