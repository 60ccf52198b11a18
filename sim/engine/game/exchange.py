"""Partner's best: a loner's partner gives a card, and the loner returns one."""

from ...compiling.bits import select, some, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from .asking import draw_luck
from .block import LANES, Block
from .cardsets import under_trump
from .laws import ALONE, BLIND
from .order import DISCARD, GIVE, NOBODY, RETURN
from .play import bury, choose, of_seat
from .rng import FOR_GIVE, FOR_RETURN


@inline
def has_a_loner(block: Block, i: int) -> bool:
    return (block.call[i] != NOBODY) & (block.bid[i] == ALONE)


@kernel
def offer_give(block: Block) -> None:
    """Where no card is passed yet."""
    for i in range(LANES):
        seat, due = word(block.call[i] & 3 ^ 2), has_a_loner(block, i) & (not some(block.passed[i]))
        hand = when(due, under_trump(of_seat(block.dealt, seat, i), block.trump[i]))
        block.seat[i], block.card[i] = seat, block.passed[i]
        block.hand[i] = block.legal[i] = hand


@kernel
def offer_return(block: Block) -> None:
    """Where none is returned yet."""
    seen = block.best_rule != BLIND
    for i in range(LANES):
        seat, due = word(block.call[i] & 3), has_a_loner(block, i) & (not some(block.returned[i]))
        hand = when(due, of_seat(block.hands, seat, i) | when(seen, block.passed[i]))
        block.seat[i], block.card[i] = seat, block.returned[i]
        block.hand[i] = block.legal[i] = hand


@kernel
def take_the_pass(block: Block) -> None:
    """The loner takes `passed`, and returns `block.card`."""
    for i in range(LANES):
        block.returned[i] = block.card[i]
    for seat in range(4):
        for i in range(LANES):
            hand = block.hands[seat, i]
            swapped = (hand | block.passed[i]) & ~block.returned[i]
            block.hands[seat, i] = select(block.call[i] & 3 == seat, swapped, hand)


@kernel
def lay_face_down(block: Block, question: int) -> None:
    """Make `block.card` the discard, the card given or the card returned."""
    if question == DISCARD:
        bury(block)
    elif question == RETURN:
        take_the_pass(block)
    else:
        for i in range(LANES):
            block.passed[i] = block.card[i]


@inline
def make_give(block: Block) -> None:
    draw_luck(block, GIVE, FOR_GIVE)
    choose(block, GIVE)
    lay_face_down(block, GIVE)


@kernel
def play_exchange(block: Block, numbers: Numbers) -> None:
    offer_give(block)
    make_give(block)
    offer_return(block)
    draw_luck(block, RETURN, FOR_RETURN)
    choose(block, RETURN)
    take_the_pass(block)
