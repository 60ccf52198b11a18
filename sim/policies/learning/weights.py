"""The weights file of a learned player."""

import functools
from typing import Any

import numpy as np

from ...compiling.structs import Array, aligned_bytes
from ...compiling.vectors import ROW_WIDTH
from ...model.texts import PathLike
from ..archive import ArchiveKind, read_archive, write_archive
from ..policy import PRESETS, Player, Routine
from .features import ROWS
from .network import play_learned

WEIGHTS_FORMAT = 1
WEIGHTS = ArchiveKind("weights", WEIGHTS_FORMAT, {"rows": (np.int8, (ROWS, ROW_WIDTH))})


def new_rows() -> Array:
    """Zeros, placed so that no row straddles two cache lines."""
    return aligned_bytes(ROWS * ROW_WIDTH).reshape(ROWS, ROW_WIDTH)


def read_weights(path: PathLike) -> tuple[Array, dict[str, Any]]:
    """The rows, and the settings that they were trained with."""
    arrays, settings = read_archive(path, WEIGHTS)
    rows = new_rows()
    rows[:] = arrays["rows"]
    rows.flags.writeable = False  # so that a cluster is sent them once
    return rows, settings


def write_weights(path: PathLike, rows: Array, settings: dict[str, Any]) -> None:
    write_archive(path, WEIGHTS, {"rows": rows}, settings)


def learned_player(name: str, rows: Array) -> Player:
    routine = Routine(play_learned, rows)
    return Player(name, lambda: routine, lambda: routine)


@functools.cache
def shipped_rows(name: str = "learned") -> Array:
    return read_weights(PRESETS / f"{name}.npz")[0]
