"""`simulate` and `compare` in words and tables."""

from ..analysis.breakdown import KEYS
from ..analysis.measures import OUT_OF
from ..analysis.rates import Simulation
from ..analysis.variants import Comparison
from .sheet import NAMES, PERCENT, POINTS, Grid, Sheet, assumptions, plural, sheet, style_of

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


def _breakdown(run: Simulation) -> Grid:
    rows = [
        [value_name(key, value) for key, value in group.values.items()]
        + [PERCENT.with_margin(group.estimates[rate]) for rate in BREAKDOWN_RATES]
        for group in run._groups(run._by)
    ]
    header = [KEYS[key].heading for key in run._by] + [NAMES[rate] for rate in BREAKDOWN_RATES]
    return Grid(header, rows, len(run._by))


@sheet.register
def _simulation(run: Simulation, symbols: bool = False) -> Sheet:
    rows = [
        [
            NAMES[name],
            _out_of(name),
            style_of(name).mean(estimate),
            style_of(name).interval(estimate),
        ]
        for name, estimate in run.figures.items()
    ]
    grids = [Grid(["", "Over", "Mean", "95% interval"], rows, 2)]
    grids += [_breakdown(run)] if run._by else []
    return Sheet("", rates_finding(run), grids, [assumptions(run, size_of(run))])


def comparison_finding(comparison: Comparison) -> str:
    first, second = (variant.rules for variant in comparison.variants)
    gap = comparison.difference.dealer_points
    if not (gap.low > 0 or gap.high < 0):
        return f"The dealing team does as well under {first} as under {second}, within the error."
    size = POINTS.with_margin(gap).lstrip("+-")
    return (
        f"The dealing team nets {size} points a hand {'more' if gap.mean > 0 else 'less'} "
        f"under {first} than under {second}."
    )


def comparison_assumptions(comparison: Comparison) -> str:
    first = comparison.variants[0]
    size = plural(first.hands, "deals") if first.games is None else plural(first.games, "games")
    return assumptions(comparison, f"{size} under each", rules=False)


@sheet.register
def _comparison(comparison: Comparison, symbols: bool = False) -> Sheet:
    rows = [
        [NAMES[name]]
        + [style_of(name).with_margin(variant.figures[name]) for variant in comparison.variants]
        + [style_of(name, difference=True).with_margin(gap)]
        for name, gap in comparison.difference.figures.items()
    ]
    header = ["", *(str(variant.rules) for variant in comparison.variants), "Difference"]
    notes = [
        "± marks a 95% interval. The difference is first less second, on the same deals.",
        comparison_assumptions(comparison),
    ]
    return Sheet("", comparison_finding(comparison), [Grid(header, rows)], notes)
