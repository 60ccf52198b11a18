"""A result in words and tables, before it is set as text, HTML or Markdown."""

import dataclasses
import functools
import math
import statistics
from collections.abc import Iterable, Sequence

from ..policies.choosing import fewest
from ..results.estimate import Estimate
from ..results.result import Result

NAMES = {
    "share": "Share of hands",
    "redeal": "Thrown in",
    "stuck": "Dealer stuck",
    "euchre": "Euchred",
    "march": "March",
    "loner": "Loner",
    "loner_march": "Loner marches",
    "loner_euchre": "Loner euchred",
    "dealer_points": "Dealing team's net points",
    "hands_per_game": "Hands in a game",
    "first_dealer_wins": "First dealer's team wins",
    "team_wins": "Team 1 wins",
}
NOTHING = "-"
MARGINS = "± marks a 95% interval. "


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


@functools.singledispatch
def sheet(result: object, symbols: bool = False) -> Sheet:
    """Each kind of result registers its own."""
    raise TypeError(f"no sheet for {type(result).__name__}")


@dataclasses.dataclass(frozen=True)
class Style:
    """How one kind of number is written."""

    scale: int = 1
    unit: str = ""
    sign: str = ""
    least_places: int = 2
    most_places: int = 5

    def places(self, estimate: Estimate) -> int:
        """Enough decimal places to show the interval's margin as 3 or more in the last."""
        margin = estimate.margin * self.scale
        if not margin > 0:
            return self.least_places
        return min(max(self.least_places, -math.floor(math.log10(margin / 3))), self.most_places)

    def fitting(self, estimates: Iterable[Estimate | None]) -> "Style":
        """The style with one number of places, that suits a whole column."""
        wanted = [self.places(e) for e in estimates if e and e.margin > 0] or [self.least_places]
        places = statistics.median_high(wanted)
        return dataclasses.replace(self, least_places=places, most_places=places)

    def number(self, value: float, places: int | None = None) -> str:
        if math.isnan(value):
            return NOTHING
        places = self.least_places if places is None else places
        return f"{value * self.scale:{self.sign}z.{places}f}{self.unit}"

    def mean(self, estimate: Estimate) -> str:
        return self.number(estimate.mean, self.places(estimate))

    def interval(self, estimate: Estimate) -> str:
        if math.isnan(estimate.low):
            return NOTHING
        places = self.places(estimate)
        return f"{self.number(estimate.low, places)} to {self.number(estimate.high, places)}"

    def with_margin(self, estimate: Estimate) -> str:
        if math.isnan(estimate.margin):
            return self.mean(estimate)
        return f"{self.mean(estimate)} ±{estimate.margin * self.scale:.{self.places(estimate)}f}"


PERCENT = Style(100, "%", least_places=1)
POINTS = Style(sign="+")
PLAIN = Style()


def style_of(figure: str, difference: bool = False) -> Style:
    style = {"dealer_points": POINTS, "hands_per_game": PLAIN}.get(figure, PERCENT)
    return dataclasses.replace(style, sign="+") if difference else style


def plural(count: int, unit: str) -> str:
    return f"{count:,} {unit.removesuffix('s') if count == 1 else unit}"


def policy_name(name: str) -> str:
    return "open (sees every hand: a bound, not a player)" if name == "open" else name


def seated(names: Sequence[str]) -> str:
    return ", ".join(map(policy_name, fewest(names)))


def assumptions(result: Result, size: str, rules: bool = True, policies: str = "") -> str:
    """The line that lets a reader repeat the run."""
    parts = [size, f"seed {result.seed}", *([f"rules {result.rules}"] if rules else [])]
    parts += [policies or f"bidding {seated(result.bidders)}; play {seated(result.players)}"]
    told = ("PARTIAL, stopped early: " if result.partial else "") + "; ".join(parts) + "."
    return " ".join([told, *result.caveats])
