"""Calling a kernel of the form `(record, numbers) -> None` through the address of its code.

numba's own calling convention is kept, so an exception is carried out to Python.
"""

import ctypes
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import int32, int64, types
from numba.core import cgutils

from .decorators import inline, primitive
from .linking import address_in

Numbers: TypeAlias = Any  # a pointer to 32-bit integers, indexed like an array
NUMBERS_TYPE = types.CPointer(int32)


def compiled_address(kernel: Any, record_type: Any) -> int:
    kernel.compile((record_type, NUMBERS_TYPE))
    return address_in(kernel.overloads[record_type, NUMBERS_TYPE])


def caller_for(record_type: Any) -> Callable[[int, Any, int], None]:
    """A function of the code's address, the record and the numbers' address."""
    takes = (record_type, NUMBERS_TYPE)

    def build(context: Any, builder: Any, address: Any, record: Any, numbers: Any) -> Any:
        convention = context.call_conv
        shape = convention.get_function_type(types.none, takes)
        code = builder.inttoptr(address, shape.as_pointer())
        pointer = builder.inttoptr(numbers, context.get_value_type(NUMBERS_TYPE))
        status, _ = convention.call_function(builder, code, types.none, takes, (record, pointer))
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return context.get_dummy_value()

    @primitive(build, types.none, int64, record_type, int64)
    def call(address: int, record: Any, numbers: int) -> None:
        raise TypeError("addresses are called from compiled code only")

    return call


@primitive(lambda c, b, at: b.inttoptr(at, c.get_value_type(NUMBERS_TYPE)), NUMBERS_TYPE, int64)
def numbers_at(address: int) -> Numbers:
    raise TypeError("addresses are read from compiled code only")


@primitive(lambda _, b, numbers: b.ptrtoint(numbers, ir.IntType(64)), int64, NUMBERS_TYPE)
def address_of_numbers(numbers: Numbers) -> int:
    raise TypeError("addresses are read from compiled code only")


@inline
def address_at(numbers: Numbers, place: int) -> int:
    """Of numbers that are 64-bit integers."""
    return numbers[2 * place] & 0xFFFFFFFF | numbers[2 * place + 1] << 32


# A Python function of two integers. ctypes takes the GIL for it.
Callback = ctypes.CFUNCTYPE(ctypes.c_int64, ctypes.c_int64, ctypes.c_int64)


def _build_call_back(_: Any, builder: Any, address: Any, *given: Any) -> Any:
    shape = ir.FunctionType(address.type, [address.type] * len(given))
    return builder.call(builder.inttoptr(address, shape.as_pointer()), given)


@primitive(_build_call_back, int64, int64, int64, int64)
def call_back(address: int, first: int, second: int) -> int:
    raise TypeError("addresses are called from compiled code only")
