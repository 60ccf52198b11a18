"""A row of weights as one vector value, so that adding a whole row is an instruction or two.

A *row* is held in 16 bits. A *tight* row is held in 8, and its sums stop at the ends of that range.
Rows of floats are for training.
"""

import functools
from typing import Any, TypeAlias

from llvmlite import ir
from numba import float32, int32, int64, types
from numba.core import cgutils
from numba.extending import models, register_model

from .calls import NUMBERS_TYPE, Numbers
from .decorators import primitive

Row: TypeAlias = Any
ROW_WIDTH = 32  # numbers in a row
_BYTES, _SHORTS, _WORDS = (ir.VectorType(ir.IntType(size), ROW_WIDTH) for size in (8, 16, 32))
_PAIRS = ir.VectorType(ir.IntType(32), ROW_WIDTH // 2)
_FLOATS = ir.VectorType(ir.FloatType(), ROW_WIDTH)
_COLUMNS, _EIGHT = ir.VectorType(ir.FloatType(), 8), ir.VectorType(ir.IntType(32), 8)
_VECTORS = {str(vector): vector for vector in (_BYTES, _SHORTS, _FLOATS)}
_COMPILED_ONLY = "rows exist in compiled code only"


class _RowType(types.Type):
    def __init__(self, vector: Any) -> None:
        super().__init__(str(vector))


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTORS[kind.name])


_ROW, _TIGHT, _FLOAT_ROW = map(_RowType, (_SHORTS, _BYTES, _FLOATS))


def _past(builder: Any, weights: Any, offset: Any, kind: Any) -> Any:
    start = builder.gep(builder.bitcast(weights, ir.IntType(8).as_pointer()), [offset])
    return builder.bitcast(start, kind)


def _load(builder: Any, weights: Any, offset: Any, kind: Any) -> Any:
    return builder.load(_past(builder, weights, offset, kind.as_pointer()), align=1)


def _intrinsic(builder: Any, name: str, returns: Any, *values: Any) -> Any:
    shape = ir.FunctionType(returns, [value.type for value in values])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), values)


def _positive(builder: Any, hidden: Any) -> Any:
    zeros = ir.Constant(hidden.type, None)
    return builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)


def _weighed(builder: Any, hidden: Any, output: Any) -> Any:
    active = _positive(builder, hidden)
    products = builder.mul(builder.sext(active, _WORDS), builder.sext(output, _WORDS))
    # Adding neighbours first is the pattern that x86 does in one instruction.
    evens, odds = (_PAIRS(list(range(start, ROW_WIDTH, 2))) for start in (0, 1))
    return builder.add(*(builder.shuffle_vector(products, products, m) for m in (evens, odds)))


def _total(builder: Any, parts: Any) -> Any:
    name = f"llvm.vector.reduce.add.v{parts.type.count}i32"
    return _intrinsic(builder, name, parts.type.element, parts)


def _build_score(_: Any, builder: Any, hidden: Any, output: Any) -> Any:
    return _total(builder, _weighed(builder, hidden, output))


def _build_tight_sum(_: Any, builder: Any, *rows: Any) -> Any:
    return _intrinsic(builder, f"llvm.sadd.sat.v{ROW_WIDTH}i8", _BYTES, *rows)


@primitive(lambda _, b, at, by: _past(b, at, by, at.type), NUMBERS_TYPE, NUMBERS_TYPE, int64)
def weights_from(weights: Numbers, offset: int) -> Numbers:
    """Those that start so many bytes on."""
    raise TypeError(_COMPILED_ONLY)


def _build_fetch(context: Any, builder: Any, weights: Any, offset: Any) -> Any:
    there = _past(builder, weights, offset, ir.IntType(8).as_pointer())
    to_read, to_keep, as_data = map(_WORDS.element, (0, 3, 1))
    _intrinsic(builder, "llvm.prefetch.p0", ir.VoidType(), there, to_read, to_keep, as_data)
    return context.get_dummy_value()


@primitive(_build_fetch, types.none, NUMBERS_TYPE, int64)
def fetch_row(weights: Numbers, offset: int) -> None:
    """Start a row on its way to the cache. Any address is safe."""
    raise TypeError(_COMPILED_ONLY)


@primitive(
    lambda _, b, at, by: b.sext(_load(b, at, by, _BYTES), _SHORTS), _ROW, NUMBERS_TYPE, int64
)
def row_at(weights: Numbers, offset: int) -> Row:
    """The signed bytes from an offset into the weights."""
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, b, at, by: _load(b, at, b.add(by, by), _SHORTS), _ROW, NUMBERS_TYPE, int64)
def fine_row_at(weights: Numbers, place: int) -> Row:
    """Of weights that are stored in 16 bits."""
    raise TypeError(_COMPILED_ONLY)


@primitive(
    lambda _, b, at, by: _load(b, b.gep(at, [by]), by.type(0), _FLOATS),
    _FLOAT_ROW,
    NUMBERS_TYPE,
    int64,
)
def float_row_at(weights: Numbers, place: int) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, builder, a, b: builder.add(a, b), _ROW, _ROW, _ROW)
def plus(a: Row, b: Row) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(_build_score, int32, _ROW, _ROW)
def score(hidden: Row, output: Row) -> int:
    """The positive part of the hidden units, weighted by the output row."""
    raise TypeError(_COMPILED_ONLY)


def _build_double_score(_: Any, builder: Any, low: Any, high: Any, *outputs: Any) -> Any:
    pairs = (_weighed(builder, *each) for each in zip((low, high), outputs, strict=True))
    return _total(builder, builder.add(*pairs))


@primitive(_build_double_score, int32, *[_ROW] * 4)
def double_score(low: Row, high: Row, low_output: Row, high_output: Row) -> int:
    """A `score` of two rows."""
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, b, at, by: _load(b, at, by, _BYTES), _TIGHT, NUMBERS_TYPE, int64)
def tight_row_at(weights: Numbers, offset: int) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(_build_tight_sum, _TIGHT, _TIGHT, _TIGHT)
def tight_plus(a: Row, b: Row) -> Row:
    raise TypeError(_COMPILED_ONLY)


def _build_tight_score(context: Any, builder: Any, hidden: Any, output: Any) -> Any:
    if "+avx2" not in context.codegen().magic_tuple()[-1]:
        return _build_score(context, builder, hidden, output)
    # LLVM does not find these for itself. No two products of bytes can overflow their 16 bits.
    shorts, active = ir.VectorType(ir.IntType(16), ROW_WIDTH // 2), _positive(builder, hidden)
    pairs = _intrinsic(builder, "llvm.x86.avx2.pmadd.ub.sw", shorts, active, output)
    ones = shorts([1] * shorts.count)
    return _total(builder, _intrinsic(builder, "llvm.x86.avx2.pmadd.wd", _EIGHT, pairs, ones))


@primitive(_build_tight_score, int32, _TIGHT, _TIGHT)
def tight_score(hidden: Row, output: Row) -> int:
    raise TypeError(_COMPILED_ONLY)


def _build_keep(context: Any, builder: Any, sums: Any, place: Any, row: Any) -> Any:
    there = builder.gep(builder.bitcast(sums, row.type.element.as_pointer()), [place])
    builder.store(row, builder.bitcast(there, row.type.as_pointer()), align=1)
    return context.get_dummy_value()


@primitive(_build_keep, types.none, NUMBERS_TYPE, int64, _ROW)
def keep_row(sums: Numbers, place: int, row: Row) -> None:
    """For `fine_row_at`."""
    raise TypeError(_COMPILED_ONLY)


@primitive(_build_keep, types.none, NUMBERS_TYPE, int64, _TIGHT)
def keep_tight_row(sums: Numbers, place: int, row: Row) -> None:
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, b, row: b.sitofp(row, _FLOATS), _FLOAT_ROW, _ROW)
def floats_of(row: Row) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, b, row: b.sitofp(_positive(b, row), _FLOATS), _FLOAT_ROW, _TIGHT)
def opened(hidden: Row) -> Row:
    """The positive part."""
    raise TypeError(_COMPILED_ONLY)


def _build_kept(_: Any, builder: Any, row: Any, hidden: Any) -> Any:
    # One more than the largest byte wraps round, so one comparison finds both ends.
    ones = ir.Constant(_BYTES, [1] * ROW_WIDTH)
    inside = builder.icmp_signed(">", builder.add(hidden, ones), ones)
    return builder.select(inside, row, ir.Constant(_FLOATS, None))


@primitive(_build_kept, _FLOAT_ROW, _FLOAT_ROW, _TIGHT)
def kept_where_open(row: Row, hidden: Row) -> Row:
    """Zeros where a hidden unit is not positive, or is at its limit."""
    raise TypeError(_COMPILED_ONLY)


def _build_scaled(_: Any, builder: Any, row: Any, by: Any) -> Any:
    first = builder.insert_element(ir.Constant(_FLOATS, None), by, _WORDS.element(0))
    return builder.fmul(row, builder.shuffle_vector(first, first, ir.Constant(_WORDS, None)))


@primitive(_build_scaled, _FLOAT_ROW, _FLOAT_ROW, float32)
def scaled(row: Row, by: float) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, builder, a, b: builder.fadd(a, b), _FLOAT_ROW, _FLOAT_ROW, _FLOAT_ROW)
def sum_of_floats(a: Row, b: Row) -> Row:
    raise TypeError(_COMPILED_ONLY)


def _build_float_score(_: Any, builder: Any, low: Any, high: Any, *outputs: Any) -> Any:
    zeros, sums = ir.Constant(_FLOATS, None), ir.Constant(_COLUMNS, None)
    for hidden, output in zip((low, high), outputs, strict=True):
        active = builder.select(builder.fcmp_ordered(">", hidden, zeros), hidden, zeros)
        products = builder.fmul(active, output)
        for start in range(0, ROW_WIDTH, _COLUMNS.count):
            part = _EIGHT(list(range(start, start + _COLUMNS.count)))
            sums = builder.fadd(sums, builder.shuffle_vector(products, products, part))
    columns = (builder.extract_element(sums, _WORDS.element(n)) for n in range(_COLUMNS.count))
    return functools.reduce(builder.fadd, columns)


@primitive(_build_float_score, float32, *[_FLOAT_ROW] * 4)
def float_score(low: Row, high: Row, low_output: Row, high_output: Row) -> float:
    """A `score` of two rows. It adds in a fixed order, so that every machine gets the same sum."""
    raise TypeError(_COMPILED_ONLY)


def _build_add_floats(context: Any, builder: Any, sums: Any, place: Any, row: Any) -> Any:
    there = builder.bitcast(builder.gep(sums, [place]), _FLOATS.as_pointer())
    builder.store(builder.fadd(builder.load(there, align=4), row), there, align=4)
    return context.get_dummy_value()


@primitive(_build_add_floats, types.none, NUMBERS_TYPE, int64, _FLOAT_ROW)
def add_floats(sums: Numbers, place: int, row: Row) -> None:
    """Add a row to the floats that start at this place."""
    raise TypeError(_COMPILED_ONLY)
