"""Named tuples as the columns of a matrix, which has a row of 32-bit words for each field.

A field may be a named tuple itself, and is then known by dotted names.
"""

import functools
from collections.abc import Callable, Iterator
from typing import Any, get_args, get_type_hints

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, overload_method

from .structs import Array

_TYPES = {bool: types.boolean, int: types.int32, float: types.float64}


def _is_tuple(kind: Any) -> bool:
    return hasattr(kind, "_fields")


@functools.cache
def fields_of(view: Any) -> dict[str, Any]:
    """Each row's name, and its annotation."""
    found: dict[str, Any] = {}
    for name, kind in get_type_hints(view, include_extras=True).items():
        inner = fields_of(kind).items() if _is_tuple(kind) else ()
        found |= {f"{name}.{part}": its_kind for part, its_kind in inner} or {name: kind}
    return found


@functools.cache
def tuple_type(view: Any) -> Any:
    kinds = get_type_hints(view).values()
    return types.NamedTuple([tuple_type(k) if _is_tuple(k) else _TYPES[k] for k in kinds], view)


def _places(context: Any, builder: Any, kind: Any, matrix: Any, column: Any) -> Iterator[Any]:
    array, row = context.make_array(kind)(context, builder, matrix), 0
    while True:
        indices = [context.get_constant(types.intp, row), column]
        yield cgutils.get_item_pointer(context, builder, kind, array, indices)
        row += 1


def _store(context: Any, builder: Any, kind: Any, value: Any, places: Iterator[Any]) -> None:
    if isinstance(kind, types.BaseTuple):
        for its_kind, part in zip(kind, cgutils.unpack_tuple(builder, value), strict=True):
            _store(context, builder, its_kind, part, places)
    elif isinstance(kind, types.Float):
        narrow = context.cast(builder, value, kind, types.float32)
        builder.store(builder.bitcast(narrow, ir.IntType(32)), next(places))
    else:
        builder.store(context.cast(builder, value, kind, types.int32), next(places))


def _load(context: Any, builder: Any, kind: Any, places: Iterator[Any]) -> Any:
    if isinstance(kind, types.BaseTuple):
        parts = [_load(context, builder, its_kind, places) for its_kind in kind]
        return context.make_tuple(builder, kind, parts)
    bits = builder.load(next(places))
    if isinstance(kind, types.Float):
        return context.cast(builder, builder.bitcast(bits, ir.FloatType()), types.float32, kind)
    return context.cast(builder, bits, types.int32, kind)


@intrinsic
def spill(_: Any, view: Any, matrix: Any, column: Any) -> Any:
    """`spill(view, matrix, column)`, in compiled code."""

    def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
        _store(context, builder, view, given[0], _places(context, builder, matrix, *given[1:]))
        return context.get_dummy_value()

    return types.none(view, matrix, types.intp), build


@functools.cache
def gatherer_for(view: type) -> Callable[[Array, int], Any]:
    """The reverse of `spill`."""
    kind = tuple_type(view)

    @intrinsic
    def gather(_: Any, matrix: Any, column: Any) -> Any:
        def build(context: Any, builder: Any, _signature: Any, given: Any) -> Any:
            return _load(context, builder, kind, _places(context, builder, matrix, *given))

        return kind(matrix, types.intp), build

    return gather


@functools.cache
def _plain_kinds(view: type) -> list[type]:
    return [(get_args(kind) or [kind])[0] for kind in fields_of(view).values()]


def typed_rows(view: type, matrix: Array) -> list[Array]:
    """A new array for each field."""
    kinds = _plain_kinds(view)
    wide = matrix[: len(kinds)].astype(np.int64, order="C")
    return [
        row if kind is int else row != 0 if kind is bool else words.view(np.float32).astype(float)
        for kind, row, words in zip(kinds, wide, matrix, strict=False)
    ]


def _made_from(view: Any, rows: Iterator[Any]) -> Iterator[Any]:
    kinds = view.__annotations__.values()
    parts = [_made_from(kind, rows) if _is_tuple(kind) else next(rows) for kind in kinds]
    return map(view._make, zip(*parts, strict=True))


def tuples_in(view: type, matrix: Array) -> Iterator[Any]:
    """One for each column, of Python's own numbers."""
    return _made_from(view, (row.tolist() for row in typed_rows(view, matrix)))


def give_methods(view: type, *names: str) -> None:
    """Let compiled code call these methods of a named tuple."""
    for name in names:
        method = getattr(view, name)

        @functools.wraps(method)
        def typed(self: Any, *_: Any, method: Any = method, **__: Any) -> Any:
            return method if self.instance_class is view else None

        overload_method(types.NamedTuple, name, jit_options={"forceinline": True})(typed)
