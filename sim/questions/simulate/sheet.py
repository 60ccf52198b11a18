"""`simulate` in words and grids."""

import dataclasses
from collections.abc import Mapping, Sequence

from ...display.sheet import PERCENT, PLAIN, POINTS, Grid, Sheet, Style, plural
from ...display.words import lower_first
from ...model.formulas import Formula
from ...model.programs import Sort
from ...policies.lineup import Lineup
from ...results.estimate import Estimate
from ...results.groups import FEWEST_TO_TELL
from ...results.measures import OUT_OF
from .breakdown import Group
from .keys import Key
from .sieve import Sieve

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


def measure_style(formula: Formula, difference: bool = False) -> Style:
    style = PERCENT if formula.sort is Sort.TRUTH else PLAIN
    return dataclasses.replace(style, sign="+") if difference else style


def class_told(sieve: Sieve, lineup: Lineup) -> str:
    """What follows the size of a run."""
    where = f", counted where {sieve.where.name}" if sieve.where else ""
    return f", with {lineup.fixed}" * bool(lineup.fixed) + where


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


def group_labels(keys: Sequence[Key], group: Group) -> list[str]:
    return [key.label(group.values[key.name]) for key in keys]


def breakdown_grid(sieve: Sieve, groups: Sequence[Group], difference: bool = False) -> Grid:
    estimates = (group.estimates[rate] for group in groups for rate in BREAKDOWN_RATES)
    style = style_of("share", difference).fitting(estimates)
    own = {
        formula.name: measure_style(formula, difference).fitting(
            g.measures[formula.name] for g in groups
        )
        for formula in sieve.measures
    }
    rows = [
        group_labels(sieve.keys, group)
        + [style.with_margin(group.estimates[rate]) for rate in BREAKDOWN_RATES]
        + [its_style.with_margin(group.measures[name]) for name, its_style in own.items()]
        for group in groups
    ]
    header = [key.heading for key in sieve.keys] + [NAMES[rate] for rate in BREAKDOWN_RATES]
    return Grid([*header, *own], rows, len(sieve.keys))


def rates_sheet(
    figures: Mapping[str, Estimate],
    measures: Mapping[str, Estimate],
    sieve: Sieve,
    kept: Estimate | None,
    groups: Sequence[Group],
    basis: str,
) -> Sheet:
    def row(name: str, over: str, style: Style, estimate: Estimate) -> list[str]:
        over = over.replace("dealt", "kept") if kept and estimate is not kept else over
        return [name, over, style.mean(estimate), style.interval(estimate)]

    rows = [row("Kept", _WHOLES["hands"], PERCENT, kept)] if kept else []
    rows += [
        row(f.name, _WHOLES["hands"], measure_style(f), measures[f.name]) for f in sieve.measures
    ]
    styles = figure_styles(figures)
    rows += [row(NAMES[name], _out_of(name), styles[name], figures[name]) for name in styles]
    grids = [Grid(["", "Over", "Mean", "95% interval"], rows, 2)]
    grids += [breakdown_grid(sieve, groups)] if sieve.keys else []
    return Sheet("", class_finding(figures, sieve), grids, [basis])


def class_finding(rates: Mapping[str, Estimate], sieve: Sieve) -> str:
    if not sieve.where:
        return rates_finding(rates)
    if (kept := rates["redeal"].n) < FEWEST_TO_TELL:
        return f"Too few to tell: {sieve.where.name} held in {plural(kept, 'hands')}."
    return f"Where {sieve.where.name}: {lower_first(rates_finding(rates))}"
