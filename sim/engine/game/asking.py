"""How the engine calls a policy: once for a whole block, through the address of its code.

A policy's kernel is `(block, numbers) -> None`, and writes `block.answer` wherever `block.asked`.
Calling by address lets one cached engine run any policy, and numba's own calling convention
carries a policy's exception out to Python.
"""

from typing import Any

import numpy as np

from ...compiling.bits import shift_down, some
from ...compiling.calls import caller_for, compiled_address
from ...compiling.decorators import inline, kernel
from .block import ADDRESS, BLOCK_TYPE, LANES, NUMBERS, PERSONS, Block
from .rng import LUCK_BITS, draw_bits

call_code = caller_for(BLOCK_TYPE)


class IllegalAnswerError(Exception):
    """A policy broke the rules. The block still holds the question and the answer."""


def address_of(policy: Any) -> int:
    """Compile a policy's kernel, or load it from the cache, and find its code."""
    return compiled_address(policy, BLOCK_TYPE)


@inline
def ask(block: Block, question: int, slot: int) -> None:
    block.question, block.slot = question, slot
    call_code(
        block.policies[question, slot, ADDRESS], block, block.policies[question, slot, NUMBERS]
    )


@kernel
def ask_again(block: Block) -> None:
    """Repeat the last question, to find the lane in which a policy raised."""
    ask(block, block.question, block.slot)


@inline
def persons_in(block: Block, question: int, slot: int) -> int:
    """One bit for each person who uses the slot's policy; none for an empty slot."""
    return block.policies[question, slot, PERSONS]


@inline
def is_seated(persons: int, eldest: int, seat: int) -> bool:
    """Whether one of the persons is in the seat."""
    return some(shift_down(persons, (eldest + seat) & 3) & 1)


@kernel
def list_asked(block: Block) -> int:
    """Put the lanes that are asked at the start of `listed`, and say how many they are."""
    found = np.uint64(0)
    for i in range(LANES):
        block.listed[found] = i
        found += np.uint64(some(block.asked[i]))
    return np.int64(found)  # type: ignore[return-value]


@inline
def draw_luck(block: Block, question: int, purpose: int) -> None:
    if block.lucky[question]:
        for i in range(LANES):
            block.luck[i] = shift_down(
                draw_bits(block.key[i], block.salt[i], purpose), 32 - LUCK_BITS
            )


@inline
def open_from(block: Block, first_turn: int) -> None:
    """Claims are called by address too, so that a game without them never compiles them."""
    if block.opening_code:
        block.turn = first_turn
        call_code(block.opening_code, block, 0)


@inline
def defend_from(block: Block, first_turn: int) -> None:
    if block.defence_code:
        block.turn = first_turn
        call_code(block.defence_code, block, 0)


@inline
def exchange(block: Block) -> None:
    """After the discard: whatever is still to do of partner's best."""
    if block.exchange_code:
        call_code(block.exchange_code, block, 0)
