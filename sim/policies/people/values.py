"""The shipped networks from which people take the values of calls, as signed bytes."""

import functools

import numpy as np

from ...compiling.structs import Array
from ...model.rules import Rules, changes_the_cards
from ..bidding.features import CALL_WIDTH, LOOSE_ROW, SUIT_ROWS, rows_used
from ..bidding.solved import house_weights
from ..bidding.table import auction_rules
from ..policy import PRESETS
from ..stored.archive import ArchiveKind, read_archive

CALL_VALUES = ArchiveKind("call values", 1, {"rows": (np.int8, (SUIT_ROWS, CALL_WIDTH))})
_LARGEST_BYTE = 127


def values_name(stick: bool) -> str:
    return f"calls-{'stick' if stick else 'redeal'}.npz"


def in_bytes(weights: Array) -> tuple[Array, float]:
    """Each hidden unit is scaled to fill a byte, and its outputs are scaled the other way."""
    outputs, features = np.split(weights.reshape(-1, CALL_WIDTH), [LOOSE_ROW])
    features = np.vstack([np.zeros(CALL_WIDTH), features[1:]])
    steps = np.abs(features).max(axis=0) / _LARGEST_BYTE
    unit = np.abs(outputs * steps).max() / _LARGEST_BYTE
    return np.rint(np.vstack([outputs * steps / unit, features / steps])).astype(np.int8), unit


def valued_under(rules: Rules) -> Rules:
    """Those of the rules that people's values allow for."""
    plain = Rules(stick_the_dealer=rules.stick_the_dealer)
    return auction_rules(rules) if changes_the_cards(rules) else plain


@functools.lru_cache(32)
def call_values(rules: Rules) -> tuple[Array, float]:
    """The rows, and the points that a unit of their output is worth.

    Under rules that change the cards, the values are those of `solved`.
    """
    if changes_the_cards(rules):
        return in_bytes(house_weights(rules)[: rows_used(rules.no_trump) * CALL_WIDTH])
    arrays, settings = read_archive(PRESETS / values_name(rules.stick_the_dealer), CALL_VALUES)
    return arrays["rows"], settings["unit"]
