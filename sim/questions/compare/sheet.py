"""`compare` in words and grids."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...display.sheet import MARGINS, PERCENT, POINTS, Grid, Sheet
from ...model.rules import Rules
from ...results.estimate import Estimate, clear_of_zero
from ..simulate.sheet import NAMES, figure_styles


class Variant(NamedTuple):
    rules: Rules
    figures: Mapping[str, Estimate]


def comparison_finding(variants: Sequence[Variant], difference: Mapping[str, Estimate]) -> str:
    first, second = variants
    one, other = (PERCENT.number(run.figures["euchre"].mean) for run in (first, second))
    euchres = f"Makers are euchred on {one} under {first.rules} and {other} under {second.rules}. "
    euchres *= bool(difference["euchre"].n)
    gap = difference["dealer_points"]
    if not clear_of_zero(gap):
        return f"{euchres}The dealing team does as well under either, within the error."
    size, better = POINTS.with_margin(gap).lstrip("+-"), first if gap.mean > 0 else second
    return f"{euchres}The dealing team nets {size} points a hand more under {better.rules}."


def comparison_sheet(
    variants: Sequence[Variant], difference: Mapping[str, Estimate], basis: str
) -> Sheet:
    styles = figure_styles(variants[0].figures)
    gap_styles = figure_styles(difference, difference=True)
    rows = [
        [NAMES[name]]
        + [styles[name].with_margin(variant.figures[name]) for variant in variants]
        + [gap_styles[name].with_margin(gap)]
        for name, gap in difference.items()
    ]
    header = ["", *(str(variant.rules) for variant in variants), "Difference"]
    notes = [MARGINS + "The difference is first less second, on the same deals.", basis]
    return Sheet("", comparison_finding(variants, difference), [Grid(header, rows)], notes)
