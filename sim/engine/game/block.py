"""The state of a block of hands that are played in lockstep, one in each lane.

A block is one numpy record. Each field sits at a fixed offset from one pointer, so LLVM can see
that no two overlap and vectorises a loop over the lanes without checks.
"""

from collections.abc import Callable
from typing import Annotated, TypeAlias

import numpy as np

from ...compiling.bits import some, when
from ...compiling.calls import Numbers
from ...compiling.decorators import inline
from ...compiling.structs import Array, layout_of, new_records, pointer_for, stepper_for, type_of
from ...compiling.vectors import ROW_WIDTH
from .laws import Scoring
from .order import BID, DISCARD, GIVE, PLAY, RETURN, STEPS, TRICKS

LANES, _VECTOR = 128, 16
_PADDED = LANES + 16  # rows that are read down a column must not all fall in a few cache sets
WORKSPACE, MEMORY, NOTES, MOST_FIELDS = 44, 11, 54, 56
# A policy is asked about a phase; or for a guess, the discard that others assume a dealer made; or
# about no-trump, which is a question of its own so that a bidder may know nothing of it.
GUESS, BID_NO_TRUMP, QUESTIONS = range(RETURN + 1, RETURN + 4)
BID_QUESTIONS, CARD_QUESTIONS = (BID, BID_NO_TRUMP), (DISCARD, PLAY, GIVE, RETURN, GUESS)

# A policy's slot: its code, its numbers, one bit for each person who uses it, and how it chooses.
ADDRESS, NUMBERS, PERSONS, MANNER = range(4)
SURE, LUCKY, OWN_CHANCES = range(3)  # the last fills `chances` itself
OPTIONS = 9  # the most that a seat can have: a pass, and four calls with partner or alone

Lanes: TypeAlias = Annotated[Array, np.int32, (LANES,)]
Number: TypeAlias = Annotated[int, np.int32, ()]
Address: TypeAlias = Annotated[int, np.int64, ()]  # 0 where the rules have no need of it
Flag: TypeAlias = Annotated[bool, np.bool_, ()]


class Block:
    """The record's fields. Card sets are under trump unless a comment says as dealt."""

    # Which hand each lane holds.
    number: Annotated[Array, np.int64, (LANES,)]
    key: Lanes
    salt: Lanes
    live: Lanes
    eldest: Lanes  # the person in the first seat
    score: Annotated[Array, np.int32, (2, LANES)]  # of the first seat's team, then the dealer's
    stakes: Lanes

    # The deal.
    dealt: Annotated[Array, np.int32, (4, LANES)]  # as dealt
    up: Lanes  # as dealt
    room: Lanes

    # Claims. Each seat here is counted from 1, and is 0 for nobody.
    misdeal: Lanes
    under: Lanes
    given: Lanes  # as dealt: the three cards that went under
    taken: Lanes  # and those that took their place in `dealt`
    defender: Lanes  # who defends alone

    # The auction.
    call: Lanes  # the turn at which trump was made
    trump: Lanes
    bid: Lanes  # CALL or ALONE once there is a call
    bid_preference: Lanes
    bid_holding: Lanes

    # The question put to a policy, and its answer.
    seat: Lanes
    hand: Lanes
    legal: Lanes
    luck: Lanes
    asked: Lanes
    answer: Lanes
    preference: Lanes
    card: Lanes
    choice: Lanes  # an option that a bidder has settled on, while each suit is offered
    chances: Annotated[Array, np.float32, (OPTIONS, LANES)]  # by `bid_place`, or legal card

    # The play.
    hands: Annotated[Array, np.int32, (4, LANES)]  # at the first lead
    deck: Lanes  # see `deck_under`
    upcard: Lanes
    discard: Lanes
    passed: Lanes  # to a loner, by its partner
    returned: Lanes  # and what the loner threw
    out: Lanes  # the seats that sit out
    led: Lanes
    best: Lanes
    winner: Lanes
    played: Lanes
    voids: Lanes  # four `suit_flags` bits for each seat
    shed: Lanes  # the same, for suits that a seat has played when it could not follow
    tricks: Lanes  # the makers'
    leaders: Annotated[Array, np.int32, (TRICKS + 1, LANES)]
    plays: Annotated[Array, np.int32, (STEPS, LANES)]

    # For the policies' own use. Only the memory lasts from one question to the next.
    workspace: Annotated[Array, np.int32, (WORKSPACE, _PADDED)]
    memory: Annotated[Array, np.int32, (MEMORY, LANES)]
    notes: Annotated[Array, np.int32, (NOTES, _PADDED)]
    listed: Lanes  # see `list_asked`
    networks: Annotated[Array, np.int64, (_PADDED,)]  # addresses
    sums: Annotated[Array, np.int16, (LANES, ROW_WIDTH)]  # of rows of weights
    totals: Annotated[Array, np.float32, (3, LANES)]  # of `chances`
    choosers: Annotated[Array, np.int32, (OPTIONS,)]

    # For users' code.
    history: Annotated[Array, np.int32, (5, LANES)]  # the last fields of a `PlayView`
    fields: Annotated[Array, np.int32, (MOST_FIELDS, LANES)]  # each lane's view
    replies: Annotated[Array, np.int32, (2, 3 * LANES)]  # answers and preferences, for each suit
    kept_chances: Annotated[Array, np.float32, (OPTIONS, LANES)]

    # The same in every lane. Read these before a loop over the lanes, or it may not vectorise.
    policies: Annotated[Array, np.int64, (QUESTIONS, 4, 4)]  # by question, slot and part
    dealing_code: Address  # where some cards are fixed
    opening_code: Address
    defence_code: Address
    exchange_code: Address
    exchange_reader: Address  # for players that search
    # Those of `learned`: for hands with a lone defender, with partner's best, and in no-trump.
    lone_weights: Address
    best_weights: Address
    no_trump_weights: Address
    seed: Annotated[int, np.int64, ()]
    fixed: Annotated[Array, np.int32, (5,)]  # as dealt: each seat's, and what may be the upcard
    question: Number
    slot: Number
    turn: Number
    candidate: Number  # the suit on offer, as `suit ^ the upcard's suit`, or NO_TRUMP
    step: Number
    remembered: Number  # how many steps the memory has taken in
    lone_euchre: Number
    lone_march: Number
    shutout: Number
    lone_needs: Number
    target: Number  # 0 for none
    most_hands: Number  # likewise
    misdeal_rule: Number
    under_rule: Number
    defence_rule: Number
    joker_rule: Number
    best_rule: Number
    no_trump: Flag
    must_hold_trump: Flag
    stick_the_dealer: Flag
    canadian_loner: Flag
    left_of_loner: Flag
    same_dealer_redeals: Flag
    lucky: Annotated[
        Array, np.uint8, (QUESTIONS,)
    ]  # by question: whether a policy draws random numbers


BLOCK = layout_of(Block)
BLOCK_TYPE = type_of(BLOCK)
BLOCKS = 3  # to play in, to try out hands that might have been dealt, and to play those on


def new_blocks() -> list[Block]:
    """An empty block, then its two scratch blocks."""
    return list(new_records(BLOCK, BLOCKS))


# The next of the `new_blocks`.
scratch_of: Callable[[Block], Block] = stepper_for(BLOCK_TYPE)
sums_in: Callable[[Block], Numbers] = pointer_for(BLOCK_TYPE, "sums")


@inline
def whole_vectors(places: int) -> range:
    """So many places and a few more, so that a loop over them needs no tail."""
    return range(np.uint64((places + _VECTOR - 1) & 255 & -_VECTOR))


@inline
def scoring_of(block: Block) -> Scoring:
    return Scoring(block.lone_euchre, block.lone_march, block.shutout, block.lone_needs)


@inline
def jokers_in(block: Block) -> int:
    return when(some(block.joker_rule), 1)
