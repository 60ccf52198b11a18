"""Rows of hands as Parquet: small integers, and texts as dictionaries."""

import functools
import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from ..model.errors import needs_extra
from ..policies.bidding.table import HAND_COUNT
from .rows import Column, hand_names, plays_text

if TYPE_CHECKING:
    import pandas as pd

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise needs_extra("parquet", "A dataset") from None

_SMALL = ("dealer", "team1_score", "team2_score")
_NULLABLE = {"round": "Int8", "maker": "Int8", "tricks": "Int8", "alone": "boolean"}
_NULLABLE |= dict.fromkeys(("misdeal", "went_under", "lone_defender"), "Int8")


@functools.cache
def _hand_names(joker: bool) -> Any:
    return pa.array(hand_names(joker), pa.string())


def _array(name: str, column: Column) -> Any:
    values, missing, names = column
    if name == "plays":
        assert missing is not None
        text, starts = map(pa.py_buffer, plays_text(values, False))
        present = pa.py_buffer(np.packbits(~missing, bitorder="little"))
        return pa.StringArray.from_buffers(len(values), starts, text, present)
    array = pa.array(values.astype(np.int8) if name in _SMALL else values, mask=missing)
    if names is None:
        return array
    hands = name.startswith("seat")
    words = _hand_names(len(names) > HAND_COUNT) if hands else pa.array(names, pa.string())
    if len(values) < len(names) and hands:  # a small part needs few of them
        return words.take(array).dictionary_encode()
    return pa.DictionaryArray.from_arrays(array, words, safe=False)


def as_arrow(columns: dict[str, Column]) -> Any:
    return pa.table({name: _array(name, column) for name, column in columns.items()})


def _pandas_types(arrow: Any) -> dict[str, str]:
    """Tells pandas to read whole numbers with gaps as whole numbers."""
    described = [
        {"name": name, "field_name": name, "numpy_type": kind, "metadata": None}
        | {"pandas_type": "bool" if kind == "boolean" else "int8"}
        for name, kind in _NULLABLE.items()
        if name in arrow.column_names
    ]
    return {"pandas": json.dumps({"index_columns": [], "column_indexes": [], "columns": described})}


def part_bytes(arrow: Any, first_hand: int) -> Any:
    """A whole file, with the hands numbered from `first_hand`."""
    arrow = arrow.add_column(0, "hand", pa.array(np.arange(first_hand, first_hand + len(arrow))))
    counting = [name for name in ("hand", "game") if name in arrow.column_names]
    pq.write_table(
        arrow.replace_schema_metadata(_pandas_types(arrow)),
        sink := pa.BufferOutputStream(),
        compression="zstd",
        use_dictionary=[name for name in arrow.column_names if name not in (*counting, "plays")],
        column_encoding=dict.fromkeys(counting, "DELTA_BINARY_PACKED")
        | {"plays": "DELTA_LENGTH_BYTE_ARRAY"},
        write_statistics=[*counting, *_NULLABLE, "dealer_points"],
        write_page_checksum=True,
    )
    return sink.getvalue()


def read_parts(paths: Iterable[Path], hand: int | None = None) -> "pd.DataFrame":
    """With the types that `Simulation.rows()` has."""
    chosen = None if hand is None else [("hand", "=", hand)]
    parts = [pq.read_table(path, filters=chosen, page_checksum_verification=True) for path in paths]
    arrow = pa.concat_tables(parts)
    plain = (
        field.with_type(pa.string())
        if pa.types.is_dictionary(field.type)
        else field.with_type(pa.int32() if field.name in _SMALL else field.type)
        for field in arrow.schema
    )
    return arrow.cast(pa.schema(plain, arrow.schema.metadata)).to_pandas()
