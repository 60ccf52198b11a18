"""Estimates with 95% intervals, from exact integer sums."""

import dataclasses
import math
import re
from collections.abc import Hashable, Iterable, Sequence, Sized
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from ..compiling.structs import Array

Z_95 = 1.959963984540054
UNIT = "unit"  # the column that is 1 in every row


@dataclasses.dataclass(frozen=True)
class Estimate:
    """A mean, its standard error, its 95% interval and its sample size. NaN where unknown."""

    mean: float
    stderr: float
    low: float
    high: float
    n: int

    @property
    def margin(self) -> float:
        """The distance from the mean to the farther end of the interval."""
        return max(self.high - self.mean, self.mean - self.low)

    def __format__(self, form: str) -> str:
        """With `+.3f` or `.1%`: the mean, and a margin that never rounds to 0."""
        if not (found := re.fullmatch(r"[+]?\.(\d+)([f%])", form)):
            return object.__format__(self, form)
        if not self.margin > 0:
            return (
                "unknown" if math.isnan(self.mean) else format(self.mean, form.replace(".", "z."))
            )
        places, scale = int(found[1]), 100 if found[2] == "%" else 1
        margin = max(self.margin * scale, 0.1**places)
        return f"{self.mean:{form.replace('.', 'z.')}} ± {margin:.{places}f}"

    def to_dict(self) -> dict[str, Any]:
        """As in the JSON output, with None for NaN."""
        return {key: None if math.isnan(value) else value for key, value in vars(self).items()}


NO_ESTIMATE = Estimate(math.nan, math.nan, math.nan, math.nan, 0)


def normal(mean: float, stderr: float, n: int) -> Estimate:
    return Estimate(mean, stderr, mean - Z_95 * stderr, mean + Z_95 * stderr, n)


def clear_of_zero(estimate: Estimate) -> bool:
    return estimate.low > 0 or estimate.high < 0


def chance(mean: float, stderr: float, n: int) -> Estimate:
    """A normal interval, kept between 0 and 1."""
    wide = normal(mean, stderr, n)
    return dataclasses.replace(wide, low=max(wide.low, 0.0), high=min(wide.high, 1.0))


def share(hits: float, n: int, stderr: float | None = None) -> Estimate:
    """A share with Wilson's interval. Give `stderr` where the trials are not independent."""
    if n == 0:
        return NO_ESTIMATE
    p = hits / n
    if not stderr or math.isnan(stderr):
        stderr, trials = math.sqrt(p * (1 - p) / n), float(n)
    else:
        trials = p * (1 - p) / stderr**2
    weight = Z_95**2 / trials
    centre = (p + weight / 2) / (1 + weight)
    half = math.sqrt(weight * p * (1 - p) + weight**2 / 4) / (1 + weight)
    return Estimate(p, stderr, centre - half if hits else 0.0, centre + half if p < 1 else 1.0, n)


def average(total: int, squares: int, n: int) -> Estimate:
    if n == 0:
        return NO_ESTIMATE
    variance = (squares * n - total**2) / (n * n * (n - 1)) if n > 1 else math.nan
    return normal(total / n, math.sqrt(variance), n)


def mean_of(values: Iterable[float]) -> Estimate:
    """The mean of independent values. For truth values it is their share."""
    array = np.asarray(values if isinstance(values, Sized) else list(values))
    if array.dtype == bool or not len(array):
        return share(int(array.sum()), len(array))
    stderr = array.std(ddof=1) / math.sqrt(len(array)) if len(array) > 1 else math.nan
    return normal(float(array.mean()), float(stderr), len(array))


def difference(first: Estimate, second: Estimate) -> Estimate:
    """The first less the second, taken as independent. On shared deals its interval is too wide."""
    stderr = math.hypot(first.stderr, second.stderr)
    return normal(first.mean - second.mean, stderr, min(first.n, second.n))


class Term(NamedTuple):
    """`weight * sum(counts) / sum(out_of)`, over two columns."""

    counts: Hashable
    out_of: Hashable = UNIT
    weight: Fraction | int = 1


class Moments:
    """The sums of products of integer columns over independent rows: deals, layouts or games.

    They give the error of any sum of ratios, so paired differences and rates with a random
    denominator are one calculation (the delta method).
    """

    def __init__(self, columns: Sequence[Hashable], products: Array | None = None) -> None:
        self.columns = list(columns)
        empty = np.zeros((len(columns), len(columns)), np.int64)
        self.products = (empty if products is None else products).astype(object)

    def plus(self, products: Array) -> "Moments":
        return Moments(self.columns, self.products + products.astype(object))

    def _product(self, a: Hashable, b: Hashable) -> Any:
        """A whole number, or NaN where a stored run did not keep it."""
        return self.products[self.columns.index(a), self.columns.index(b)]

    def total(self, column: Hashable) -> int:
        return int(self._product(UNIT, column))

    def estimate(self, terms: Iterable[Term], rows: int | None = None) -> Estimate:
        """Give `rows` where only so many have any part in the terms."""
        rows, mean = self.total(UNIT) if rows is None else rows, Fraction(0)
        slopes: list[tuple[Hashable, Fraction]] = []
        for counts, out_of, weight in terms:
            if not (whole := self.total(out_of)):
                return NO_ESTIMATE
            ratio = Fraction(self.total(counts), whole)
            mean += weight * ratio
            slopes += [(counts, Fraction(weight) / whole), (out_of, -weight * ratio / whole)]
        spread = sum(u * v * self._product(a, b) for a, u in slopes for b, v in slopes)
        stderr = math.sqrt(spread * Fraction(rows, rows - 1)) if rows > 1 else math.nan
        return normal(float(mean), stderr, rows)
