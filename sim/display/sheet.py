"""A result in words and grids, before it is set as text, HTML or Markdown."""

import dataclasses
import math
import statistics
from collections.abc import Iterable, Sequence
from typing import Protocol

NOTHING = "-"
MARGINS = "± marks a 95% interval. "


class Interval(Protocol):
    """An estimate, as far as showing it goes."""

    @property
    def mean(self) -> float: ...

    @property
    def low(self) -> float: ...

    @property
    def high(self) -> float: ...

    @property
    def margin(self) -> float: ...

    @property
    def n(self) -> int: ...


@dataclasses.dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    labels: int = 1  # how many columns at the left hold words, not numbers


@dataclasses.dataclass(frozen=True)
class Sheet:
    subject: str
    finding: str
    grids: Sequence[Grid]
    notes: Sequence[str]
    parts: Sequence["Sheet"] = ()  # whole sheets that come before the notes
    picture: str = ""  # SVG, shown where HTML is
    reasons: Sequence[str] = ()  # paragraphs that follow the finding


@dataclasses.dataclass(frozen=True)
class Style:
    """How one kind of number is written."""

    scale: int = 1
    unit: str = ""
    sign: str = ""
    least_places: int = 2
    most_places: int = 5

    def places(self, estimate: Interval) -> int:
        """Enough decimal places to show the interval's margin as 3 or more in the last."""
        margin = estimate.margin * self.scale
        if not margin > 0:
            return self.least_places
        return min(max(self.least_places, -math.floor(math.log10(margin / 3))), self.most_places)

    def fitting(self, estimates: Iterable[Interval | None]) -> "Style":
        """The style with one number of places, that suits a whole column."""
        wanted = [self.places(e) for e in estimates if e and e.margin > 0] or [self.least_places]
        places = statistics.median_high(wanted)
        return dataclasses.replace(self, least_places=places, most_places=places)

    def parting(self, gaps: Iterable[Interval]) -> "Style":
        """The style with as few places as show each gap that is clear of 0."""
        clear = [self.scale * gap.mean for gap in gaps if gap.low > 0]
        places = max([self.least_places, *(-math.floor(math.log10(2 * gap)) for gap in clear)])
        return dataclasses.replace(self, least_places=places, most_places=places)

    def number(self, value: float, places: int | None = None) -> str:
        if math.isnan(value):
            return NOTHING
        places = self.least_places if places is None else places
        return f"{value * self.scale:{self.sign}z.{places}f}{self.unit}"

    def mean(self, estimate: Interval) -> str:
        return self.number(estimate.mean, self.places(estimate))

    def interval(self, estimate: Interval) -> str:
        if math.isnan(estimate.low):
            return NOTHING
        places = self.places(estimate)
        return f"{self.number(estimate.low, places)} to {self.number(estimate.high, places)}"

    def with_margin(self, estimate: Interval) -> str:
        """A margin never rounds to 0, and is left out if there is none."""
        if not estimate.margin > 0:
            return self.mean(estimate)
        places = self.places(estimate)
        margin = max(estimate.margin * self.scale, 0.1**places)
        return f"{self.mean(estimate)} ±{margin:.{places}f}"


PERCENT = Style(100, "%", least_places=1)
POINTS = Style(sign="+")
PLAIN = Style()


def plural(count: int, unit: str) -> str:
    return f"{count:,} {unit.removesuffix('s') if count == 1 else unit}"
