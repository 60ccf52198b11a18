"""The chance that a seat's policy makes each move, in every lane of a block.

One mechanism serves every policy. A sure one gives 0 or 1, one that uses luck is tried at evenly
spaced draws, and a model of people states its own chances. One seat is on turn in all the lanes.
"""

import numpy as np

from ...compiling.bits import bit_count, several, some, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .asking import is_seated, persons_in
from .auction import candidate_of, take_turn
from .block import BID_NO_TRUMP, LANES, LUCKY, MANNER, OPTIONS, OWN_CHANCES, SURE, Block
from .cardsets import Cards
from .claims import ask_claim
from .order import BID, NOBODY, PLAY
from .play import choose
from .rng import LUCK_BITS

_LUCKS, _CARD_LUCKS = 30, 60  # an even pick among five cards or fewer divides the second


@inline
def bid_place(candidate: int, bid: int) -> int:
    """A call's row of `chances`. A pass has row 0."""
    return word(2 * max(candidate - 1, 0) + bid)


@inline
def call_place(block: Block, i: int) -> int:
    return bid_place(candidate_of(block.up[i], block.trump[i]), block.bid[i])


@inline
def card_place(legal: Cards, card: Cards) -> int:
    """A card's row of `chances`: the legal cards are counted from the lowest."""
    return bit_count(legal & card - 1)


@inline
def _manner(block: Block, question: int, seat: int) -> int:
    manner = SURE
    for slot in range(4):
        if is_seated(persons_in(block, question, slot), block.eldest[0], seat):
            manner = block.policies[question, slot, MANNER]
    return manner


@inline
def _set_luck(block: Block, draw: int, lucks: int) -> None:
    luck = ((2 * draw + 1) << LUCK_BITS) // (2 * lucks)
    for i in range(LANES):
        block.luck[i] = luck


@inline
def _tally(block: Block, draw: int, lucks: int) -> None:
    """Add this draw's share to the row that is in `block.choice`."""
    kept, share = np.float32(draw > 0), np.float32(1 / lucks)
    for place in range(OPTIONS):
        for i in range(LANES):
            hit = share if block.choice[i] == place else np.float32(0)
            block.chances[place, i] = block.chances[place, i] * kept + hit


@kernel
def bid_chances(block: Block, turn: int) -> None:
    manner = max(_manner(block, BID, turn), _manner(block, BID_NO_TRUMP, turn))
    lucks = _LUCKS if manner == LUCKY else 1
    for draw in range(lucks):
        _set_luck(block, draw, lucks)
        for i in range(LANES):
            block.call[i] = NOBODY
        take_turn(block, turn)
        if manner != OWN_CHANCES:
            for i in range(LANES):
                block.choice[i] = when(block.call[i] != NOBODY, call_place(block, i))
            _tally(block, draw, lucks)


@kernel
def card_chances(block: Block, question: int, seat: int) -> None:
    """After `prompt`, or for a discard after `name_trump`, or after an offer to pass a card."""
    manner = _manner(block, question, seat)
    lucks = 1 if manner != LUCKY else _CARD_LUCKS if question == PLAY else _LUCKS
    for draw in range(lucks):
        _set_luck(block, draw, lucks)
        choose(block, question)
        if manner != OWN_CHANCES:
            for i in range(LANES):
                block.choice[i] = card_place(block.legal[i], block.card[i])
            _tally(block, draw, lucks)
    for i in range(LANES):  # nobody is asked about a forced card
        block.chances[0, i] = block.chances[0, i] if several(block.legal[i]) else np.float32(1)


@kernel
def claim_chances(block: Block, question: int, seat: int, wanted: Array) -> None:
    """After an offer: row 0 is to decline, and row 1 to claim with the answer that is `wanted`."""
    manner = _manner(block, question, seat)
    lucks = _LUCKS if manner == LUCKY else 1
    for draw in range(lucks):
        _set_luck(block, draw, lucks)
        if manner == OWN_CHANCES:  # at the top of its luck it claims, and so names its cards
            block.luck[:] = (1 << LUCK_BITS) - 1
        ask_claim(block, question)
        for i in range(LANES):
            block.choice[i] = 1 if block.card[i] == wanted[i] else when(some(block.card[i]), 2)
        if manner != OWN_CHANCES:
            _tally(block, draw, lucks)
    for i in range(LANES):
        if not block.legal[i]:
            block.chances[0, i], block.chances[1, i] = 1, 0
        elif block.choice[i] == 2 and manner == OWN_CHANCES:
            block.chances[1, i] = 0
