"""How the engine calls a policy: once for a whole block, through the address of its code.

A policy's kernel is `(block, numbers) -> None`, and writes `block.answer` wherever `block.asked`.
Calling by address lets one cached engine run any policy, and numba's own calling convention
carries a policy's exception out to Python.
"""

from typing import Any, TypeAlias

from numba import int32, int64, types
from numba.core import cgutils

from ...compiling.bits import shift_down, some
from ...compiling.decorators import inline, kernel, primitive
from .block import ADDRESS, BLOCK_TYPE, LANES, NUMBERS, PERSONS, Block
from .rng import LUCK_BITS, draw

Numbers: TypeAlias = Any  # a pointer to 32-bit integers, indexed like an array
POLICY_ARGUMENTS = (BLOCK_TYPE, types.CPointer(int32))


class IllegalAnswerError(Exception):
    """A policy broke the rules. The block still holds the question and the answer."""


def address_of(policy: Any) -> int:
    """Compile a policy's kernel, or load it from the cache, and find its code."""
    policy.compile(POLICY_ARGUMENTS)
    compiled = policy.overloads[POLICY_ARGUMENTS]
    return int(compiled.library.get_pointer_to_function(compiled.fndesc.llvm_func_name))


def _build_call(context: Any, builder: Any, address: Any, block: Any, numbers: Any) -> Any:
    convention = context.call_conv
    shape = convention.get_function_type(types.none, POLICY_ARGUMENTS)
    code = builder.inttoptr(address, shape.as_pointer())
    pointer = builder.inttoptr(numbers, context.get_value_type(POLICY_ARGUMENTS[1]))
    status, _ = convention.call_function(
        builder, code, types.none, POLICY_ARGUMENTS, (block, pointer)
    )
    with cgutils.if_unlikely(builder, status.is_error):
        convention.return_status_propagate(builder, status)
    return context.get_dummy_value()


@primitive(_build_call, types.none, int64, BLOCK_TYPE, int64)
def _call(address: int, block: Block, numbers: int) -> None:
    raise TypeError("policies are called from compiled code only")


@inline
def ask(block: Block, question: int, slot: int) -> None:
    block.question, block.slot = question, slot
    _call(block.policies[question, slot, ADDRESS], block, block.policies[question, slot, NUMBERS])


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


@inline
def draw_luck(block: Block, question: int, purpose: int) -> None:
    if block.lucky[question]:
        for i in range(LANES):
            block.luck[i] = shift_down(draw(block.key[i], block.salt[i], purpose), 32 - LUCK_BITS)
