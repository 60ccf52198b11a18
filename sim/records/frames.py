"""A result's frame as a CSV file."""

from typing import Any

import pandas as pd

from ..model.texts import PathLike
from .output import replacing


def _as_text(cell: Any) -> Any:
    """Spreadsheets run a cell that starts like a formula, unless it has an apostrophe first."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith((*"=+-@", "\t", "\r")) else cell


def write_csv(frame: pd.DataFrame, path: PathLike) -> None:
    with replacing(path, [".csv"]) as draft:
        frame.map(_as_text).rename(columns=_as_text).to_csv(
            draft, index=False, encoding="utf-8-sig"
        )
