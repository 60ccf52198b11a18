"""`simulate` in words and grids."""

import dataclasses
from collections.abc import Mapping, Sequence

from ...display.sheet import PERCENT, PLAIN, POINTS, Grid, Sheet, Style
from ...results.estimate import Estimate
from ...results.measures import OUT_OF
from .breakdown import KEYS, Group

NAMES = {
    "share": "Share of hands",
    "redeal": "Thrown in",
    "stuck": "Dealer stuck",
    "euchre": "Euchred",
    "march": "March",
    "loner": "Loner",
    "loner_march": "Loner marches",
    "loner_euchre": "Loner euchred",
    "lone_defence": "Defended alone",
    "went_under": "Went under",
    "misdeal": "Misdeal",
    "dealer_points": "Dealing team's net points",
    "hands_per_game": "Hands in a game",
    "first_dealer_wins": "First dealer's team wins",
    "team_wins": "Team 1 wins",
}


def style_of(figure: str, difference: bool = False) -> Style:
    style = {"dealer_points": POINTS, "hands_per_game": PLAIN}.get(figure, PERCENT)
    return dataclasses.replace(style, sign="+") if difference else style


_WHOLES = {"hands": "hands dealt", "played": "hands played", "loner": "loners"}
BREAKDOWN_RATES = ("share", "euchre", "march", "loner")


def value_name(key: str, value: object) -> str:
    if key == "alone":
        return "alone" if value else "with partner"
    return {("seat", 4): "4 (dealer)", ("upcard", "T"): "10"}.get((key, value), str(value))


def rates_finding(rates: Mapping[str, Estimate]) -> str:
    if not rates["euchre"].n:
        return "No hand was played." if not rates["redeal"].n else "Every hand was thrown in."
    euchre, march, loner = (PERCENT.number(rates[r].mean) for r in ("euchre", "march", "loner"))
    return f"Makers are euchred on {euchre} of hands, march on {march} and go alone on {loner}."


def _out_of(figure: str) -> str:
    return _WHOLES[OUT_OF.get(figure, "hands")] if figure in (*OUT_OF, "dealer_points") else "games"


def figure_styles(figures: Mapping[str, Estimate], difference: bool = False) -> dict[str, Style]:
    """Each figure's style, all the percentages having the same places."""
    styles = {name: style_of(name, difference) for name in figures}
    return {
        name: style.fitting(figures[other] for other in figures if styles[other] == style)
        for name, style in styles.items()
    }


def _breakdown(keys: Sequence[str], groups: Sequence[Group]) -> Grid:
    style = PERCENT.fitting(group.estimates[rate] for group in groups for rate in BREAKDOWN_RATES)
    rows = [
        [value_name(key, value) for key, value in group.values.items()]
        + [style.with_margin(group.estimates[rate]) for rate in BREAKDOWN_RATES]
        for group in groups
    ]
    header = [KEYS[key].heading for key in keys] + [NAMES[rate] for rate in BREAKDOWN_RATES]
    return Grid(header, rows, len(keys))


def rates_sheet(
    figures: Mapping[str, Estimate], keys: Sequence[str], groups: Sequence[Group], basis: str
) -> Sheet:
    rows = [
        [NAMES[name], _out_of(name), style.mean(figures[name]), style.interval(figures[name])]
        for name, style in figure_styles(figures).items()
    ]
    grids = [Grid(["", "Over", "Mean", "95% interval"], rows, 2)]
    grids += [_breakdown(keys, groups)] if keys else []
    return Sheet("", rates_finding(figures), grids, [basis])
