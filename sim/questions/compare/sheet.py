"""`compare` in words and grids."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ...display.sheet import MARGINS, PERCENT, POINTS, Grid, Sheet, Style
from ...model.rules import Rules, has_joker
from ...results.estimate import Estimate, clear_of_zero
from ...results.groups import FEWEST_TO_TELL
from ..simulate.breakdown import Group
from ..simulate.sheet import NAMES, breakdown_grid, figure_styles, measure_style, style_of
from ..simulate.sieve import Sieve


class Variant(NamedTuple):
    rules: Rules
    figures: Mapping[str, Estimate]
    measures: Mapping[str, Estimate]
    groups: Sequence[Group]
    kept: Estimate


def comparison_finding(variants: Sequence[Variant], difference: Mapping[str, Estimate]) -> str:
    first, second = variants
    if any(run.figures["redeal"].n < min(FEWEST_TO_TELL, run.kept.n) for run in variants):
        return "Too few hands were kept to tell."
    one, other = (PERCENT.number(run.figures["euchre"].mean) for run in (first, second))
    euchres = f"Makers are euchred on {one} under {first.rules} and {other} under {second.rules}. "
    euchres *= bool(difference["euchre"].n)
    gap = difference["dealer_points"]
    if not clear_of_zero(gap):
        return f"{euchres}The dealing team does as well under either, within the error."
    size, better = POINTS.with_margin(gap).lstrip("+-"), first if gap.mean > 0 else second
    return f"{euchres}The dealing team nets {size} points a hand more under {better.rules}."


def pairing_told(variants: Sequence[Variant]) -> str:
    return ", on the same deals" * (len({has_joker(run.rules) for run in variants}) == 1)


def _row(name: str, styles: Sequence[Style], estimates: Sequence[Estimate]) -> list[str]:
    *own, gap = estimates
    return [name, *map(styles[0].with_margin, own), styles[1].with_margin(gap)]


def comparison_sheet(
    variants: Sequence[Variant], difference: Variant, sieve: Sieve, basis: str
) -> Sheet:
    columns, gaps = [*variants, difference], difference.figures
    styles = figure_styles(variants[0].figures), figure_styles(gaps, difference=True)
    kept = _row("Kept", [PERCENT, style_of("share", True)], [each.kept for each in columns])
    rows = [kept] * bool(sieve.where) + [
        _row(
            f.name,
            [measure_style(f), measure_style(f, True)],
            [c.measures[f.name] for c in columns],
        )
        for f in sieve.measures
    ]
    rows += [_row(NAMES[n], [s[n] for s in styles], [c.figures[n] for c in columns]) for n in gaps]
    names = [*(str(variant.rules) for variant in variants), "Difference"]
    parts = [
        Sheet(f"{name}:", "", [breakdown_grid(sieve, each.groups, each is difference)], [])
        for name, each in zip(names, columns, strict=True)
        if each.groups
    ]
    notes = [f"{MARGINS}The difference is first less second{pairing_told(variants)}.", basis]
    finding = comparison_finding(variants, gaps)
    main = Sheet("", finding, [Grid(["", *names], rows)], [] if parts else notes)
    return Sheet("", "", [], notes, [main, *parts]) if parts else main
