"""`equity` and `chart` in words and tables."""

from ...display.sheet import PERCENT, Grid, Sheet, assumptions, plural, sheet
from ...model.bids import seat_name
from ...model.cards import RANK_NAMES, RANKS
from ..equity.question import Equity
from .question import Cell, Chart, Kind

LETTERS = {"pass": "p", "call": "C", "alone": "A"}
HOLDINGS = (
    "R is the right bower, L the left, A the ace of trump and x any lower trump. "
    "A pass is played on, so it may lead to a euchre or to a call of your own."
)


def equity_finding(equity: Equity) -> str:
    last = equity.rules.target - 1
    first, level = (PERCENT.number(equity.chance(at, at, dealing=True).mean) for at in (0, last))
    return f"With the deal, we win {first} of games from 0-0, and {level} from {last}-{last}."


def equity_notes(equity: Equity) -> list[str]:
    widest = max(estimate.margin for _, estimate in equity._entries())
    known = f"Each chance is known to within {PERCENT.number(widest, 2)}, at 95%."
    return [f"{known} {assumptions(equity, plural(equity.hands, 'hands'))}"]


@sheet.register
def _equity(equity: Equity, symbols: bool = False) -> Sheet:
    scores, grids = range(equity.rules.target), []
    for dealing, heading in ((True, "We deal"), (False, "They deal")):
        rows = [
            [f"we have {us}"]
            + [f"{100 * equity.chance(us, them, dealing=dealing).mean:.1f}" for them in scores]
            for us in scores
        ]
        grids.append(Grid([heading, *map(str, scores)], rows))
    subject = "Our chance of winning, in percent. Their score runs across."
    return Sheet(subject, equity_finding(equity), grids, equity_notes(equity))


def chart_subject(chart: Chart) -> str:
    rank = RANK_NAMES[RANKS.index(chart.up)]
    who, card = seat_name(chart.seat).capitalize(), f"{'an' if rank == 'ace' else 'a'} {rank}"
    if chart.round == 2:
        return f"{who}, calling {chart.suit} after {card} is turned down"
    return f"{who} in round one, with {card} up" + " (the hand after picking up)" * (
        chart.seat == 4
    )


def chart_finding(chart: Chart) -> str:
    calls = [cell.kind for cell in chart.cells if cell.best != "pass" and not cell.too_close]
    if not calls:
        return "No kind of hand is clearly worth a call."
    weakest = min(calls)
    return (
        f"The least trump that is clearly worth a call is {weakest.trump}, with "
        f"{plural(weakest.side_aces, 'side aces')} and {plural(weakest.suits, 'suits')}."
    )


def chart_assumptions(chart: Chart) -> str:
    return assumptions(chart, plural(chart.deals, "deals") + " that reach this turn")


def chart_layout(chart: Chart) -> tuple[list[str], list[tuple[int, int]], list[list[Cell | None]]]:
    """Trump holdings down, from the strongest; side aces and suits across; and the cells."""
    cells = {cell.kind: cell for cell in chart.cells}
    down = sorted({kind[:2] for kind in cells}, reverse=True)
    across = sorted({kind[2:] for kind in cells})
    grid = [[cells.get(Kind(*row, *column)) for column in across] for row in down]
    return [Kind(*row, 0, 0).trump for row in down], across, grid


def verdict(cell: Cell | None) -> str:
    return "" if cell is None else LETTERS[cell.best] + "?" * cell.too_close


@sheet.register
def _chart(chart: Chart, symbols: bool = False) -> Sheet:
    down, across, cells = chart_layout(chart)
    rows = [[trump, *map(verdict, row)] for trump, row in zip(down, cells, strict=True)]
    grid = Grid(["Trump", *(f"{aces}/{suits}" for aces, suits in across)], rows)
    key = "Columns are side aces/suits held. p: pass. C: call. A: go alone. ?: too close to call."
    notes = [key, HOLDINGS, chart_assumptions(chart)]
    return Sheet(chart_subject(chart) + ".", chart_finding(chart), [grid], notes)
