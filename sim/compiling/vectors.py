"""A row of weights as one vector value, so that adding a whole row is an instruction or two."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import int32, int64, types
from numba.core import cgutils
from numba.extending import models, register_model

from .calls import NUMBERS_TYPE, Numbers
from .decorators import primitive

Row: TypeAlias = Any
ROW_WIDTH = 32  # numbers in a row
_BYTES, _SHORTS, _WORDS = (ir.VectorType(ir.IntType(size), ROW_WIDTH) for size in (8, 16, 32))
_PAIRS = ir.VectorType(ir.IntType(32), ROW_WIDTH // 2)
_COMPILED_ONLY = "rows exist in compiled code only"


class _RowType(types.Type):
    def __init__(self) -> None:
        super().__init__("Row")


@register_model(_RowType)
class _RowModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _SHORTS)


_ROW = _RowType()


def _build_load(_: Any, builder: Any, weights: Any, offset: Any) -> Any:
    start = builder.gep(builder.bitcast(weights, ir.IntType(8).as_pointer()), [offset])
    return builder.sext(builder.load(builder.bitcast(start, _BYTES.as_pointer()), align=1), _SHORTS)


def _build_score(_: Any, builder: Any, hidden: Any, output: Any) -> Any:
    zeros = ir.Constant(_SHORTS, None)
    active = builder.select(builder.icmp_signed(">", hidden, zeros), hidden, zeros)
    products = builder.mul(builder.sext(active, _WORDS), builder.sext(output, _WORDS))
    # Adding neighbours first is the pattern that x86 does in one instruction.
    evens, odds = (_PAIRS(list(range(start, ROW_WIDTH, 2))) for start in (0, 1))
    pairs = builder.add(*(builder.shuffle_vector(products, products, m) for m in (evens, odds)))
    shape = ir.FunctionType(ir.IntType(32), [_PAIRS])
    name = f"llvm.vector.reduce.add.v{ROW_WIDTH // 2}i32"
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), [pairs])


@primitive(_build_load, _ROW, NUMBERS_TYPE, int64)
def row_at(weights: Numbers, offset: int) -> Row:
    """The signed bytes from an offset into the weights."""
    raise TypeError(_COMPILED_ONLY)


@primitive(lambda _, builder, a, b: builder.add(a, b), _ROW, _ROW, _ROW)
def plus(a: Row, b: Row) -> Row:
    raise TypeError(_COMPILED_ONLY)


@primitive(_build_score, int32, _ROW, _ROW)
def score(hidden: Row, output: Row) -> int:
    """The positive part of the hidden units, weighted by the output row."""
    raise TypeError(_COMPILED_ONLY)
