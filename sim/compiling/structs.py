"""numpy records that kernels read by field, declared as classes with annotations."""

import functools
from collections.abc import Callable
from typing import Any, TypeAlias, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numpy.typing import NDArray

from .calls import NUMBERS_TYPE, Numbers
from .decorators import primitive

Array: TypeAlias = NDArray[Any]
CACHE_LINE, _HUGE_PAGE = 64, 2 << 20

# numba spells out every field of a function's records before each of its passes.
numba.types.Record.__repr__ = functools.cache(numba.types.Record.__repr__)


def layout_of(fields: type) -> np.dtype[Any]:
    """Each field is `Annotated[..., its numpy type, its shape]`. A record fills whole lines."""
    hints = get_type_hints(fields, include_extras=True)
    layout: list[Any] = [(name, *hint.__metadata__) for name, hint in hints.items()]
    padding = CACHE_LINE - np.dtype(layout, align=True).itemsize % CACHE_LINE
    return np.dtype([*layout, ("padding", np.int8, (padding,))], align=True)


def type_of(layout: np.dtype[Any]) -> Any:
    return numba.from_dtype(layout)


def aligned_bytes(size: int) -> Array:
    """Zeros that start on a cache line or, if they are many, fill whole huge pages.

    numpy asks for those on Linux, and they spare a lookup of the page for each row of weights.
    """
    unit = _HUGE_PAGE if size > _HUGE_PAGE // 4 else CACHE_LINE
    memory = np.empty(size + 2 * unit, np.int8)
    aligned = memory[-memory.ctypes.data % unit :][:size]
    aligned[:] = 0
    return aligned


def new_records(layout: np.dtype[Any], count: int) -> Array:
    return aligned_bytes(count * layout.itemsize).view((np.record, layout))


def stepper_for(record_type: Any) -> Callable[[Any], Any]:
    """A function from one of the `new_records` to the next."""

    @primitive(lambda _, b, record: b.gep(record, [ir.IntType(32)(1)]), record_type, record_type)
    def following(record: Any) -> Any:
        raise TypeError("the next record is reached from compiled code only")

    return following


def pointer_for(record_type: Any, field: str) -> Callable[[Any], Numbers]:
    """A function from a record to where one of its fields starts."""

    def build(context: Any, builder: Any, record: Any) -> Any:
        kind = context.get_value_type(NUMBERS_TYPE).pointee
        return cgutils.get_record_member(builder, record, record_type.offset(field), kind)

    @primitive(build, NUMBERS_TYPE, record_type)
    def start(record: Any) -> Numbers:
        raise TypeError("fields are pointed at from compiled code only")

    return start
