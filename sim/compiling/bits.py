"""Branch-free operations on 32-bit words.

numba widens arithmetic to 64 bits, which halves the lanes in a vector. Everything here takes and
returns 32 bits, and `word` narrows anything else.
"""

import struct
from typing import Any

from llvmlite import ir
from numba import boolean, float32, int32

from .decorators import inline, primitive

_I32 = ir.IntType(32)
_ALL_BITS = 0xFFFFFFFF
_MANTISSA_BITS, _EXPONENT_BIAS, _EXPONENT = 23, 127, 0x7F800000


@primitive(lambda _, _builder, x: x, int32, int32)
def word(x: int) -> int:
    """The low 32 bits, signed."""
    return ((int(x) + (1 << 31)) & _ALL_BITS) - (1 << 31)


@primitive(lambda _, b, x: b.icmp_signed("!=", x, _I32(0)), boolean, int32)
def some(x: int) -> bool:
    """Whether any bit is set."""
    return word(x) != 0


def _build_select(_: Any, builder: Any, condition: Any, yes: Any, no: Any) -> Any:
    # Unfrozen, `x[i] = select(c, y, x[i])` becomes a masked store, which is very slow on AMD.
    frozen = ir.instructions.Instruction(builder.block, no.type, "freeze", [no])
    builder._insert(frozen)
    return builder.select(condition, yes, frozen)


@primitive(_build_select, int32, boolean, int32, int32)
def select(condition: bool, yes: int, no: int) -> int:
    """`yes if condition else no`, without a branch."""
    return word(yes if condition else no)


@primitive(lambda _, b, condition, x: b.select(condition, x, _I32(0)), int32, boolean, int32)
def when(condition: bool, cards: int) -> int:
    """The cards if the condition holds, else none."""
    return word(cards if condition else 0)


def _build_either(_: Any, builder: Any, *choices: Any) -> Any:
    chosen = choices[-1]
    for choice in reversed(choices[:-1]):
        chosen = builder.select(builder.icmp_signed("!=", choice, _I32(0)), choice, chosen)
    return chosen


@primitive(_build_either, int32, int32, repeats=True)
def either(*choices: int) -> int:
    """The first of the choices that is not empty."""
    for choice in choices:
        if cards := word(choice):
            return cards
    return 0


@primitive(lambda _, b, x, by: b.shl(x, b.and_(by, _I32(31))), int32, int32, int32)
def shift_up(x: int, by: int) -> int:
    return word(int(x) << (int(by) & 31))


@primitive(lambda _, b, x, by: b.lshr(x, b.and_(by, _I32(31))), int32, int32, int32)
def shift_down(x: int, by: int) -> int:
    """Shift right, bringing in zeros."""
    return word((int(x) & _ALL_BITS) >> (int(by) & 31))


@primitive(lambda _, b, x: b.ctpop(x), int32, int32)
def bit_count(x: int) -> int:
    return (int(x) & _ALL_BITS).bit_count()


@primitive(lambda _, b, x: b.and_(x, b.neg(x)), int32, int32)
def low_bit(x: int) -> int:
    return word(int(x) & -int(x))


def _exponent(builder: Any, x: Any) -> Any:
    # AVX2 cannot count leading zeros, but converting to a float finds the top bit in one step.
    return builder.and_(builder.bitcast(builder.sitofp(x, ir.FloatType()), _I32), _I32(_EXPONENT))


def _build_top_bit(_: Any, builder: Any, x: Any) -> Any:
    return builder.fptosi(builder.bitcast(_exponent(builder, x), ir.FloatType()), _I32)


def _build_top_place(_: Any, builder: Any, x: Any) -> Any:
    biased = builder.lshr(_exponent(builder, x), _I32(_MANTISSA_BITS))
    return builder.sub(biased, _I32(_EXPONENT_BIAS))


@primitive(_build_top_bit, int32, int32)
def top_bit(cards: int) -> int:
    """The highest bit of a set of cards. Sets never have the 25 bits in a row that round up."""
    return (1 << int(cards).bit_length()) >> 1


@primitive(_build_top_place, int32, int32)
def top_place(cards: int) -> int:
    """The number of the highest bit of a set of cards; negative for the empty set."""
    return int(cards).bit_length() - 1 if cards else -_EXPONENT_BIAS


@primitive(lambda _, b, x: b.bitcast(x, _I32), int32, float32)
def _float_bits(x: float) -> int:
    return int(struct.unpack("i", struct.pack("f", x))[0])


@inline
def in_order(x: float) -> int:
    """A word that sorts as the float does."""
    bits = _float_bits(x)
    return select(bits < 0, -(bits & 0x7FFFFFFF), bits)


@inline
def several(x: int) -> bool:
    """Whether more than one bit is set."""
    return some(x & word(x - 1))


@primitive(lambda _, b, x: b.bitcast(x, ir.FloatType()), float32, int32)
def as_float(bits: int) -> float:
    """The float that these 32 bits spell."""
    return float(struct.unpack("f", struct.pack("i", bits))[0])
