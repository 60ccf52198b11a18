"""`chart` in words and grids."""

from ...display.sheet import NOTHING, Grid, Sheet
from ...display.words import score_told
from ...model.cards import NUMBER_WORDS, RANK_NAMES, RANKS
from ...model.errors import listed
from ...model.seats import DEALER_SEAT, seat_name
from .cells import Cell, ChartTurn, Kind, called_shares

LETTERS = {"pass": "p", "call": "C", "alone": "A"}
_SAID = {"pass": "pass", "call": "call", "alone": "go alone"}
BY_SCORE = " Choices go by the chance of winning the game."


def row_heading(chart: ChartTurn) -> str:
    return "Kings" if chart.suit == "nt" else "Trump"


def holdings_told(chart: ChartTurn) -> str:
    joker = "B is the joker, R" if any("B" in cell.kind.trump for cell in chart.cells) else "R is"
    letters = f"{joker} the right bower, L the left, A the ace of trump and x any lower trump."
    if chart.suit == "nt":
        letters = "In the suit turned down, each card below the upcard counts one rank higher."
    return f"{letters} A pass is played on, so it may lead to a euchre or to a call of your own."


def chart_subject(chart: ChartTurn) -> str:
    rank = (*RANK_NAMES, "joker")[f"{RANKS}B".index(chart.up)]
    article = {"ace": "an", "joker": "the"}.get(rank, "a")
    who, card = seat_name(chart.seat).capitalize(), f"{article} {rank}"
    score = score_told(chart.score, chart.hands_left)
    if chart.round == 2:
        call = "no-trump" if chart.suit == "nt" else chart.suit
        return f"{who}, calling {call} after {card} is turned down{score}"
    picked_up = " (the hand after picking up)" * (chart.seat == DEALER_SEAT)
    return f"{who} in round one, with {card} up{picked_up}{score}"


def chart_finding(chart: ChartTurn) -> str:
    if 2 * sum(cell.too_few for cell in chart.cells) >= len(chart.cells):
        return "There are too few deals to tell."
    by, thing = ("side_aces", "aces") if chart.suit == "nt" else ("trumps", "trump")
    percents = {n: round(100 * share) for n, share in called_shares(chart.cells, by).items()}
    held = [f"{word} {thing}".replace("one aces", "one ace") for word in NUMBER_WORDS]
    if not any(percents.values()):
        return "Hardly a hand is worth a call."
    if min(percents.values()) == 100:
        return "Call with any hand."
    sure = next((n for n in percents if all(p == 100 for m, p in percents.items() if m >= n)), 6)
    parts = [f"{p}% of hands with {held[n]}" for n, p in percents.items() if p and n < sure]
    parts += [f"any hand with {held[sure]} or more"] * (sure < 6)
    return f"Call about {listed(parts, 'and')}." if len(parts) > (sure < 6) else f"Call {parts[0]}."


def chart_layout(
    chart: ChartTurn,
) -> tuple[list[str], list[tuple[int, int]], list[list[Cell | None]]]:
    """Trump holdings down, from the strongest; side aces and suits across; and the cells."""
    cells = {cell.kind: cell for cell in chart.cells}
    down = sorted({kind[:2] for kind in cells}, reverse=True)
    across = sorted({kind[2:] for kind in cells})
    grid = [[cells.get(Kind(*row, *column)) for column in across] for row in down]
    return [Kind(*row, 0, 0).trump for row in down], across, grid


def verdict(cell: Cell | None) -> str:
    if cell and cell.too_few:
        return NOTHING
    return (
        "" if cell is None else LETTERS[cell.best] + ("*" if cell.split else "?" * cell.too_close)
    )


def marks_told(chart: ChartTurn) -> str:
    """The key to the letters that a plot puts on cells whose hands disagree."""
    used = sorted({cell.split.feature for cell in chart.cells if cell.split})
    told = "; ".join(f"{each.mark}, {each.words}" for each in used)
    return (
        f"A raised letter marks a cell whose hands disagree, and what splits them: {told}. "
        * bool(used)
    )


def _splits_told(chart: ChartTurn) -> list[str]:
    cells: dict[str, list[str]] = {}
    for cell in reversed(chart.cells):
        if split := cell.split:
            having, lacking = _SAID[split.having], _SAID[split.lacking]
            turn = f"* With {split.feature.words}, {having}; without, {lacking}"
            cells.setdefault(turn, []).append(
                f"{cell.kind.trump} {cell.kind.side_aces}/{cell.kind.suits}"
            )
    return [
        f"{turn}: {', '.join(cells[turn])}." for turn in sorted(cells, key=lambda t: -len(cells[t]))
    ]


def chart_sheet(chart: ChartTurn, people: str, basis: str) -> Sheet:
    down, across, cells = chart_layout(chart)
    rows = [[trump, *map(verdict, row)] for trump, row in zip(down, cells, strict=True)]
    grid = Grid([row_heading(chart), *(f"{aces}/{suits}" for aces, suits in across)], rows)
    key = "Columns are side aces/suits held. p: pass. C: call. A: go alone. ?: too close to call."
    key += f" {NOTHING}: too few deals to tell." * any(cell.too_few for cell in chart.cells)
    key += " *: its hands disagree." * bool(splits := _splits_told(chart))
    notes = [key, *splits, holdings_told(chart) + BY_SCORE * bool(chart.score), basis]
    return Sheet(
        f"{chart_subject(chart)}. The others are {people}.", chart_finding(chart), [grid], notes
    )
