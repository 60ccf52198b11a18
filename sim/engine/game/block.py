"""The state of a block of hands that are played in lockstep, one in each lane.

A block is one numpy record. Each field sits at a fixed offset from one pointer, so LLVM can see
that no two overlap and vectorises a loop over the lanes without checks.
"""

from typing import Annotated, Any, TypeAlias, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from ...compiling.decorators import primitive
from .laws import STEPS, TRICKS

LANES = 128
CACHE_LINE = 64
WORKSPACE = 64

# What a policy is asked for. A guess is the discard that other seats assume a dealer made.
BID, DISCARD, PLAY, GUESS = range(4)
# A policy's slot: its code, its numbers, and one bit for each person who uses it.
ADDRESS, NUMBERS, PERSONS = range(3)

Array: TypeAlias = NDArray[Any]
Lanes: TypeAlias = Annotated[Array, np.int32, (LANES,)]
Number: TypeAlias = Annotated[int, np.int32, ()]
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

    # The deal.
    dealt: Annotated[Array, np.int32, (4, LANES)]  # as dealt
    up: Lanes  # as dealt
    room: Lanes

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

    # The play.
    hands: Annotated[Array, np.int32, (4, LANES)]  # at the first lead
    upcard: Lanes
    discard: Lanes
    sitter: Lanes
    led: Lanes
    best: Lanes
    winner: Lanes
    played: Lanes
    voids: Lanes  # four `suit_flags` bits for each seat
    shed: Lanes  # the same, for suits that a seat has played when it could not follow
    tricks: Lanes  # the makers'
    leaders: Annotated[Array, np.int32, (TRICKS + 1, LANES)]
    plays: Annotated[Array, np.int32, (STEPS, LANES)]

    workspace: Annotated[Array, np.int32, (WORKSPACE, LANES)]  # for a policy's own use

    # The same in every lane. Read these before a loop over the lanes, or it may not vectorise.
    policies: Annotated[Array, np.int64, (4, 4, 3)]  # by question, slot and part
    seed: Annotated[int, np.int64, ()]
    question: Number
    slot: Number
    turn: Number
    candidate: Number  # the suit on offer, as `suit ^ the upcard's suit`
    step: Number
    lone_euchre: Number
    target: Number
    stick_the_dealer: Flag
    canadian_loner: Flag
    left_of_loner: Flag
    same_dealer_redeals: Flag
    lucky: Annotated[Array, np.uint8, (4,)]  # by question: whether a policy draws random numbers


_FIELDS = get_type_hints(Block, include_extras=True)
_LAYOUT: list[Any] = [(name, *hint.__metadata__) for name, hint in _FIELDS.items()]
_PADDING = CACHE_LINE - np.dtype(_LAYOUT, align=True).itemsize % CACHE_LINE
BLOCK = np.dtype([*_LAYOUT, ("padding", np.int64, (_PADDING // 8,))], align=True)
BLOCK_TYPE = numba.from_dtype(BLOCK)
BLOCKS = 2  # one to play in, and one for trying out hands that might have been dealt


def aligned_bytes(size: int) -> Array:
    """Zeros that start on a cache line."""
    memory = np.zeros(size + CACHE_LINE, np.int8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size]


def new_blocks() -> list[Block]:
    """An empty block, then its scratch block."""
    return list(aligned_bytes(BLOCKS * BLOCK.itemsize).view((np.record, BLOCK)))


def _build_scratch(_: Any, builder: Any, block: Any) -> Any:
    return builder.gep(block, [ir.IntType(32)(1)])


@primitive(_build_scratch, BLOCK_TYPE, BLOCK_TYPE)
def scratch_of(block: Block) -> Block:
    """The second of the `new_blocks`, with the same rules and policies."""
    raise TypeError("scratch blocks are reached from compiled code only")
