"""The weights file of a learned player."""

from typing import Any

import numpy as np

from ...engine.game.block import Array, aligned_bytes
from ...model.texts import PathLike
from ..archive import Kind, read_archive, write_archive
from ..policy import Player, Routine
from .features import ROWS, WIDTH
from .network import play_learned

WEIGHTS_FORMAT = 1
WEIGHTS = Kind("weights", WEIGHTS_FORMAT, {"rows": (np.int8, (ROWS, WIDTH))})


def new_rows() -> Array:
    """Zeros, placed so that no row straddles two cache lines."""
    return aligned_bytes(ROWS * WIDTH).reshape(ROWS, WIDTH)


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
