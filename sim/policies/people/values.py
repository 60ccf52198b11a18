"""The shipped networks from which people take the values of calls, as signed bytes."""

import functools

import numpy as np

from ...compiling.structs import Array
from ..bidding.features import CALL_ROWS, CALL_WIDTH
from ..policy import PRESETS
from ..stored.archive import ArchiveKind, read_archive

CALL_VALUES = ArchiveKind("call values", 1, {"rows": (np.int8, (CALL_ROWS, CALL_WIDTH))})


def values_name(stick: bool) -> str:
    return f"calls-{'stick' if stick else 'redeal'}.npz"


@functools.cache
def call_values(stick: bool) -> tuple[Array, float]:
    """The rows, and the points that a unit of their output is worth."""
    arrays, settings = read_archive(PRESETS / values_name(stick), CALL_VALUES)
    return arrays["rows"], settings["unit"]
