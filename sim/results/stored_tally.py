"""One lineup's tally as JSON, every count under its name.

A stored tally stays whole when the engine gains an axis or a measure. It is at 0 on the new axis,
so that value must mean "as before". A new measure is counted from its cells.
"""

import itertools
import math
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..engine.game.endings import CELL_AXES, CELL_SHAPE, ENDING_COUNT
from ..model.rules import Rules
from .estimate import UNIT
from .tally import TALLY_COLUMNS, Tally, columns_by_ending

_NAMES = (UNIT, *TALLY_COLUMNS)


def tally_as_dict(tally: Tally) -> dict[str, Any]:
    seen = np.flatnonzero(tally.cells[0])
    cells = dict(zip(CELL_AXES, np.unravel_index(seen, CELL_SHAPE), strict=True))
    cells["hands"] = tally.cells[0, seen]
    products = {
        name: {other: n for other, n in zip(_NAMES, row, strict=True) if not math.isnan(n)}
        for name, row in zip(_NAMES, tally.moments.products.tolist(), strict=True)
    }
    return {
        "cells": {name: values.tolist() for name, values in cells.items()},
        "products": products,
    }


def _products_in(stored: dict[str, Any]) -> dict[str, dict[str, int]]:
    if "columns" not in stored:
        return stored["products"]
    names, rows = stored["columns"], stored["products"]  # as format 1 has them
    return {a: dict(zip(names, row, strict=True)) for a, row in zip(names, rows, strict=True)}


def _from_cells(cells: Array, rules: Rules, unit: str) -> Array:
    """The products as far as the cells tell them. How hands fell into games is not among them."""
    endings = cells.reshape(ENDING_COUNT, -1).sum(axis=1).astype(object)
    columns = np.hstack([np.ones((ENDING_COUNT, 1), int), columns_by_ending(rules)]).astype(object)
    products = (columns.T * endings) @ columns
    if unit == "games":
        happened = np.flatnonzero(products.diagonal())[1:]
        products[np.ix_(happened, happened)] = math.nan
    return products


def tally_from_dict(stored: dict[str, Any], rules: Rules, unit: str) -> Tally:
    hands, cells = np.array(stored["cells"]["hands"], np.int64), np.zeros(CELL_SHAPE, np.int64)
    axes = (stored["cells"].get(axis, [0] * len(hands)) for axis in CELL_AXES)
    np.add.at(cells, tuple(np.array(axis, int) for axis in axes), hands)
    products, known = _from_cells(cells, rules, unit), _products_in(stored)
    products[0, 0] = known[UNIT][UNIT]
    for (a, first), (b, second) in itertools.product(enumerate(_NAMES), repeat=2):
        if second in known.get(first, ()):
            products[a, b] = int(known[first][second])
    return Tally.empty(1).plus((cells.reshape(1, -1), products))
