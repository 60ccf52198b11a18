"""`simulate` and `compare` in words and tables."""

from collections.abc import Mapping

from ...display.sheet import (
    MARGINS,
    NAMES,
    PERCENT,
    POINTS,
    Grid,
    Sheet,
    Style,
    assumptions,
    plural,
    sheet,
    style_of,
)
from ...results.estimate import Estimate, clear_of_zero
from ...results.measures import OUT_OF
from ..compare.question import Comparison
from .breakdown import KEYS
from .result import Simulation

_WHOLES = {"hands": "hands dealt", "played": "hands played", "loner": "loners"}
BREAKDOWN_RATES = ("share", "euchre", "march", "loner")


def size_of(run: Simulation) -> str:
    hands = plural(run.hands, "hands")
    return hands if run.games is None else f"{plural(run.games, 'games')} ({hands})"


def value_name(key: str, value: object) -> str:
    if key == "alone":
        return "alone" if value else "with partner"
    return {("seat", 4): "4 (dealer)", ("upcard", "T"): "10"}.get((key, value), str(value))


def rates_finding(run: Simulation) -> str:
    if not run.rates["euchre"].n:
        return "No hand was played." if not run.hands else "Every hand was thrown in."
    euchre, march, loner = (PERCENT.number(run.rates[r].mean) for r in ("euchre", "march", "loner"))
    return f"Makers are euchred on {euchre} of hands, march on {march} and go alone on {loner}."


def _out_of(figure: str) -> str:
    return _WHOLES[OUT_OF.get(figure, "hands")] if figure in (*OUT_OF, "dealer_points") else "games"


def _styles(figures: Mapping[str, Estimate], difference: bool = False) -> dict[str, Style]:
    """Each figure's style, all the percentages having the same places."""
    styles = {name: style_of(name, difference) for name in figures}
    return {
        name: style.fitting(figures[other] for other in figures if styles[other] == style)
        for name, style in styles.items()
    }


def _breakdown(run: Simulation) -> Grid:
    groups = run._groups(run._by)
    style = PERCENT.fitting(group.estimates[rate] for group in groups for rate in BREAKDOWN_RATES)
    rows = [
        [value_name(key, value) for key, value in group.values.items()]
        + [style.with_margin(group.estimates[rate]) for rate in BREAKDOWN_RATES]
        for group in groups
    ]
    header = [KEYS[key].heading for key in run._by] + [NAMES[rate] for rate in BREAKDOWN_RATES]
    return Grid(header, rows, len(run._by))


@sheet.register
def _simulation(run: Simulation, symbols: bool = False) -> Sheet:
    rows = [
        [
            NAMES[name],
            _out_of(name),
            style.mean(run.figures[name]),
            style.interval(run.figures[name]),
        ]
        for name, style in _styles(run.figures).items()
    ]
    grids = [Grid(["", "Over", "Mean", "95% interval"], rows, 2)]
    grids += [_breakdown(run)] if run._by else []
    return Sheet("", rates_finding(run), grids, [assumptions(run, size_of(run))])


def comparison_finding(comparison: Comparison) -> str:
    first, second = comparison.variants
    one, other = (PERCENT.number(run.rates["euchre"].mean) for run in (first, second))
    euchres = f"Makers are euchred on {one} under {first.rules} and {other} under {second.rules}. "
    euchres *= bool(comparison.difference.rates["euchre"].n)
    gap = comparison.difference.dealer_points
    if not clear_of_zero(gap):
        return f"{euchres}The dealing team does as well under either, within the error."
    size, better = POINTS.with_margin(gap).lstrip("+-"), first if gap.mean > 0 else second
    return f"{euchres}The dealing team nets {size} points a hand more under {better.rules}."


def comparison_assumptions(comparison: Comparison) -> str:
    first = comparison.variants[0]
    size = plural(first.hands, "deals") if first.games is None else plural(first.games, "games")
    return assumptions(comparison, f"{size} under each", rules=False)


@sheet.register
def _comparison(comparison: Comparison, symbols: bool = False) -> Sheet:
    styles = _styles(comparison.variants[0].figures)
    gap_styles = _styles(comparison.difference.figures, difference=True)
    rows = [
        [NAMES[name]]
        + [styles[name].with_margin(variant.figures[name]) for variant in comparison.variants]
        + [gap_styles[name].with_margin(gap)]
        for name, gap in comparison.difference.figures.items()
    ]
    header = ["", *(str(variant.rules) for variant in comparison.variants), "Difference"]
    notes = [
        MARGINS + "The difference is first less second, on the same deals.",
        comparison_assumptions(comparison),
    ]
    return Sheet("", comparison_finding(comparison), [Grid(header, rows)], notes)
