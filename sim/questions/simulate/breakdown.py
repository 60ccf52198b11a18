"""Rates split by keys: from the tally's cells alone, or from what a sieve kept."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...engine.game.endings import CELLS_PER_ENDING, ENDING_COUNT
from ...model.programs import Sort
from ...model.rules import Rules
from ...results.estimate import NO_ESTIMATE, Estimate, Moments, average, share
from ...results.groups import GroupKey, GroupSums
from ...results.measures import OUT_OF, measure, rates_under
from .keys import Key, places_by_cell
from .sieve import Sieve, counted_in, measure_terms


class Group(NamedTuple):
    values: dict[str, Any]
    hands: int
    estimates: dict[str, Estimate]
    measures: dict[str, Estimate]

    def to_dict(self) -> dict[str, Any]:
        figures = {name: estimate.to_dict() for name, estimate in self.estimates.items()}
        measures = {name: estimate.to_dict() for name, estimate in self.measures.items()}
        return self.values | {
            "keys": self.values,
            "hands": self.hands,
            **figures,
            "measures": measures,
        }

    def rows(self) -> list[dict[str, Any]]:
        figures = with_measures(self.estimates, self.measures)
        return [{**self.values, "measure": name, **vars(e)} for name, e in figures.items()]


def with_measures(
    figures: dict[str, Estimate], measures: dict[str, Estimate]
) -> dict[str, Estimate]:
    """A measure of the user's that shares a name with one of ours goes under another."""
    return figures | {"your_" * (name in figures) + name: e for name, e in measures.items()}


def values_of(keys: Sequence[Key], numbers: GroupKey) -> dict[str, Any]:
    return {key.name: key.value(number) for key, number in zip(keys, numbers, strict=True)}


def _rates(endings: Array, dealt: int, rules: Rules, keys: Sequence[Key]) -> dict[str, Estimate]:
    totals = {name: int(endings @ measure(name, rules)) for name in ("played", *OUT_OF)}
    totals["hands"] = hands = int(endings.sum())
    estimates, points = {"share": share(hands, dealt)}, measure("dealer_points", rules)
    for rate in rates_under(rules):
        if not (rate in ("redeal", "misdeal") and any(key.of_calls for key in keys)):
            estimates[rate] = share(totals[rate], totals[OUT_OF[rate]])
    estimates["dealer_points"] = average(int(endings @ points), int(endings @ points**2), hands)
    return estimates


def breakdown(cells: Array, dealt: int, rules: Rules, keys: Sequence[Key]) -> list[Group]:
    """A group for each mix of the named keys' values that came up."""
    seen = np.flatnonzero(cells)
    places = (
        np.array([places_by_cell(key.name)[seen] for key in keys]).reshape(len(keys), len(seen)).T
    )
    groups = []
    for mix in np.unique(places[(places >= 0).all(axis=1)], axis=0):
        members, endings = seen[(places == mix).all(axis=1)], np.zeros(ENDING_COUNT, np.int64)
        np.add.at(endings, members // CELLS_PER_ENDING, cells[members])
        rates = _rates(endings, dealt, rules, keys)
        groups.append(Group(values_of(keys, mix), int(endings.sum()), rates, {}))
    return groups


def means_in(moments: Moments, sieve: Sieve, lineup: int) -> dict[str, Estimate]:
    means = {}
    for formula in sieve.measures:
        hands = moments.total(counted_in(formula, lineup))
        if formula.sort is Sort.TRUTH:
            means[formula.name] = share(moments.total((lineup, (formula.name, 0))), hands)
        else:
            means[formula.name] = moments.estimate(measure_terms(formula, lineup), hands)
    return means


def group_moments(
    sums: GroupSums, sieve: Sieve, dealt: int
) -> dict[GroupKey, tuple[Array, Moments]]:
    """Each group's endings by lineup, and its moments. The key `()` is for all that were kept."""
    return {
        key: (endings, sieve.moments(len(endings), products, dealt))
        for key, (endings, products) in sums.in_order()
    }


def overall_means(sums: GroupSums, sieve: Sieve, dealt: int, lineup: int) -> dict[str, Estimate]:
    if not (sieve.measures and dealt):
        return {formula.name: NO_ESTIMATE for formula in sieve.measures}
    endings, products = (each[0] for each in sums.sums)
    return means_in(sieve.moments(len(endings), products, dealt), sieve, lineup)


def sifted_groups(
    sums: GroupSums, sieve: Sieve, dealt: int, rules: Rules, lineup: int
) -> list[Group]:
    return [
        Group(
            values_of(sieve.keys, key),
            int(endings[lineup].sum()),
            _rates(endings[lineup], dealt, rules, sieve.keys),
            means_in(moments, sieve, lineup),
        )
        for key, (endings, moments) in group_moments(sums, sieve, dealt).items()
        if key and endings[lineup].any()
    ]
