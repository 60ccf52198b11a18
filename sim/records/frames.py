"""A result's frame as a CSV file."""

import re
from typing import Any

import pandas as pd

from ..model.parse.texts import PathLike
from .output import replacing

_NUMBER = re.compile(r"[-+](\d[\d.,]*|[.,]\d+)(e[-+]?\d+)?%?", re.IGNORECASE)


def _as_text(cell: Any) -> Any:
    """Spreadsheets run a cell that starts like a formula, unless it has an apostrophe first."""
    risky = isinstance(cell, str) and cell.startswith((*"=+-@", "\t", "\r"))
    return f"'{cell}" if risky and not _NUMBER.fullmatch(cell) else cell


def csv_text(frame: pd.DataFrame) -> str:
    return "\ufeff" + frame.map(_as_text).rename(columns=_as_text).to_csv(index=False)


def write_csv(frame: pd.DataFrame, path: PathLike) -> None:
    with replacing(path, [".csv"]) as draft:
        draft.write_text(csv_text(frame), encoding="utf-8", newline="")
