"""numpy records that kernels read by field, declared as classes with annotations."""

from collections.abc import Callable
from typing import Any, TypeAlias, get_type_hints

import numba
import numpy as np
from llvmlite import ir
from numpy.typing import NDArray

from .decorators import primitive

Array: TypeAlias = NDArray[Any]
CACHE_LINE = 64


def layout_of(fields: type) -> np.dtype[Any]:
    """Each field is `Annotated[..., its numpy type, its shape]`. A record fills whole lines."""
    hints = get_type_hints(fields, include_extras=True)
    layout: list[Any] = [(name, *hint.__metadata__) for name, hint in hints.items()]
    padding = CACHE_LINE - np.dtype(layout, align=True).itemsize % CACHE_LINE
    return np.dtype([*layout, ("padding", np.int8, (padding,))], align=True)


def type_of(layout: np.dtype[Any]) -> Any:
    return numba.from_dtype(layout)


def aligned_bytes(size: int) -> Array:
    """Zeros that start on a cache line."""
    memory = np.zeros(size + CACHE_LINE, np.int8)
    return memory[-memory.ctypes.data % CACHE_LINE :][:size]


def new_records(layout: np.dtype[Any], count: int) -> Array:
    return aligned_bytes(count * layout.itemsize).view((np.record, layout))


def stepper_for(record_type: Any) -> Callable[[Any], Any]:
    """A function from one of the `new_records` to the next."""

    @primitive(lambda _, b, record: b.gep(record, [ir.IntType(32)(1)]), record_type, record_type)
    def following(record: Any) -> Any:
        raise TypeError("the next record is reached from compiled code only")

    return following
