"""Sorting rows into groups, and adding them up exactly."""

import numpy as np

from ...compiling.decorators import kernel
from ...compiling.structs import Array
from ..game.rng import hash64

MOST_GROUPS = 1000
HALF_BITS = 31
_SLOTS, _KEY_STEPS = 1 << 12, 997  # keys that differ by less than one step share a slot


@kernel
def number_groups(keys: Array, among: Array) -> tuple[Array, Array]:
    """Each column's group, or -1, and the first column of each. It stops past `MOST_GROUPS`."""
    groups, slots = np.empty(len(among), np.int32), np.zeros(_SLOTS, np.int32)
    firsts, found = np.empty(MOST_GROUPS + 1, np.int64), 0
    for i in range(len(among)):
        groups[i], slot = -1, 0
        for key in range(len(keys)):
            slot = hash64(slot, int(keys[key, i] * _KEY_STEPS if among[i] else 0))
        while among[i] and groups[i] < 0:
            slot = slot + 1 & _SLOTS - 1
            if not slots[slot]:
                firsts[found], found = i, found + 1
                slots[slot] = found
                if found > MOST_GROUPS:
                    return groups, firsts
            same = True
            for key in range(len(keys)):
                same &= keys[key, i] == keys[key, firsts[slots[slot] - 1]]
            groups[i] = slots[slot] - 1 if same else -1
    return groups, firsts[:found]


@kernel
def split_products(columns: Array, groups: Array, count: int) -> Array:
    """By group, `columns @ columns.T` down to the diagonal, in a low half and a high half."""
    width = len(columns)
    products = np.zeros((count, width, width, 2), np.int64)
    rows, kept = np.empty(len(groups) + 1, np.int64), 0
    for i in range(len(groups)):
        rows[kept], kept = i, kept + (groups[i] >= 0)
    for place in range(kept):
        row = np.uint64(rows[place])
        group = np.uint64(groups[row])
        for a in range(np.uint64(width)):
            for b in range(a, np.uint64(width)):
                product = np.int64(columns[a, row]) * columns[b, row]
                products[group, a, b, 0] += product & (1 << HALF_BITS) - 1
                products[group, a, b, 1] += product >> HALF_BITS
    return products


@kernel
def split_totals(columns: Array) -> Array:
    """`split_products` where every column is in the one group, which vectorises."""
    products = np.zeros((1, len(columns), len(columns), 2), np.int64)
    for a in range(len(columns)):
        for b in range(a, len(columns)):
            first, second, low, high = columns[a], columns[b], 0, 0
            for i in range(len(first)):
                product = np.int64(first[i]) * second[i]
                low, high = low + (product & (1 << HALF_BITS) - 1), high + (product >> HALF_BITS)
            products[0, a, b, 0], products[0, a, b, 1] = low, high
    return products


@kernel
def sums_by_run(outcomes: Array, values: Array, runs: Array) -> tuple[Array, Array]:
    """Of `outcomes[option, deal]`, for each run from the first in `runs` to the last.

    How often each option met each outcome, and the squares of the gaps between options' `values`.
    """
    options, count = len(outcomes), runs[-1] - runs[0] + 1
    counts = np.zeros((count, options, len(values)), np.int64)
    squares = np.zeros((count, options, options), np.int64)
    for a in range(options):
        for i in range(len(runs)):
            counts[runs[i] - runs[0], a, outcomes[a, i]] += 1
        for b in range(a):
            for i in range(len(runs)):
                gap = values[outcomes[a, i]] - values[outcomes[b, i]]
                squares[runs[i] - runs[0], a, b] += gap * gap
    return counts, squares
