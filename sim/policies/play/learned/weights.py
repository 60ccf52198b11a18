"""The weights file of a learned player."""

import functools
from typing import Any, NamedTuple

import numpy as np

from ....compiling.structs import Array, aligned_bytes
from ....compiling.vectors import ROW_WIDTH
from ....model.parse.texts import PathLike
from ....model.rules import Rules
from ...policy import PRESETS, Player, Routine
from ...stored.archive import ArchiveKind, read_archive, write_archive
from .features import FIRST_ROWS_PER_NETWORK, FIRST_STAGES, LATER_LEADS, NETWORKS, ROLES, ROWS
from .network import play_format_1, play_learned

WEIGHTS_FORMAT = 2
FIRST_ROWS = FIRST_STAGES * ROLES * FIRST_ROWS_PER_NETWORK
WEIGHTS = ArchiveKind(
    "weights",
    WEIGHTS_FORMAT,
    {"rows": (np.int8, (ROWS, ROW_WIDTH))},
    {1: {"rows": (np.int8, (FIRST_ROWS, ROW_WIDTH))}},
)


class Weights(NamedTuple):
    rows: Array
    settings: dict[str, Any]  # that they were trained with
    kernel: Any


def new_rows() -> Array:
    """Zeros, placed so that no row straddles two cache lines."""
    return aligned_bytes(ROWS * ROW_WIDTH).reshape(ROWS, ROW_WIDTH)


def copy_networks(source: Array, target: Array) -> None:
    """Format 1 had fewer features, whose rows are left alone, and one network for every lead."""
    if source.size < target.size:
        stages = source.reshape(FIRST_STAGES, ROLES, -1)
        source = stages[[*range(FIRST_STAGES), *[0] * LATER_LEADS]]
    networks = source.reshape(NETWORKS, -1)
    target.reshape(NETWORKS, -1)[:, : networks.shape[1]] = networks


def read_weights(path: PathLike) -> Weights:
    arrays, settings = read_archive(path, WEIGHTS)
    copy_networks(arrays["rows"], rows := new_rows())
    rows.flags.writeable = False  # so that a cluster is sent them once
    return Weights(rows, settings, play_learned if len(arrays["rows"]) == ROWS else play_format_1)


def write_weights(path: PathLike, rows: Array, settings: dict[str, Any]) -> None:
    write_archive(path, WEIGHTS, {"rows": rows}, settings)


def learned_player(name: str, rows: Array, kernel: Any = play_learned) -> Player:
    routine = Routine(kernel, rows, minds_stakes=kernel is play_learned)
    return Player(name, lambda: routine, lambda: routine, give=lambda: routine)


def special_weights(rules: Rules) -> dict[str, str]:
    """The files that take over in hands that only these rules have, by the block's field."""
    files = (
        ("lone_weights", "learned-lone", rules.defend_alone != "no"),
        ("best_weights", "learned-best", rules.partners_best != "no"),
        ("no_trump_weights", "learned-no-trump", rules.no_trump),
    )
    return {field: name for field, name, in_force in files if in_force}


@functools.cache
def shipped_rows(name: str = "learned") -> Array:
    return read_weights(PRESETS / f"{name}.npz").rows
