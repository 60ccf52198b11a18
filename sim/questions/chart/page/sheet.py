"""The page in words and grids."""

from collections.abc import Sequence

from ....display.sheet import Grid, Sheet
from ....model.seats import DEALER_SEAT
from ....policies.parse import fewest
from ....results.estimate import Estimate
from .holdings import HOLDING_ROWS
from .marks import ANY_HAND, NO_HAND, Column

PAGE_SUBJECT = "When to call, and when to go alone"
PAGE_PARTS = ("Round one", "Round two: next", "Round two: green")
PAGE_STEPS = (
    "Find your trump: R is the right bower, L the left, A the ace and x any other. In round one "
    "the dealer counts the hand after picking up and discarding.",
    "Count side points: 2 for each side ace, and 1 for each side suit that you lack.",
    "A number is the fewest side points for a call, and one after A the fewest to go alone. "
    "'call' and 'ALONE' need none, and a dot is a pass.",
    "For a call, but not for a loner, first add every exception at the foot that fits. If two "
    "suits are good enough, name the one that is higher on the page, or else next.",
)
PAGE_TERMS = (
    "Seat 1 bids first. Next is the other suit of the upcard's colour, and green the two others. "
    "'Same colour' counts side cards of trump's colour: "
    "in round one, your length in next."
)
_EXCEPTION_WORDS = ("Jack up", "Ace up", "1+ same colour", "2+ same colour", "A side jack")


def page_finding(loss: Estimate, bidders: Sequence[str]) -> str:
    verb, size = "loses" if loss.mean > 0 else "gains", f"{loss:.3f}".removeprefix("-")
    return (
        f"A team that follows this page {verb} {size} points a "
        f"hand against one that bids as {', '.join(fewest(bidders))}."
    )


def _cell(call: int, alone: int) -> str:
    if alone <= 0:
        return "ALONE"
    words = [{ANY_HAND: "call", NO_HAND: ""}.get(call, str(call)), f"A{alone}" * (alone < NO_HAND)]
    return " ".join(filter(None, words)) or "."


def page_rows(columns: Sequence[Column]) -> tuple[list[list[str]], list[list[str]]]:
    """Those of the holdings, and of the exceptions that apply anywhere."""
    holdings = [
        [
            row.trump,
            *(_cell(int(column.call[place]), int(column.alone[place])) for column in columns),
        ]
        for place, row in enumerate(HOLDING_ROWS)
    ]
    shifts = zip(_EXCEPTION_WORDS, *(column.shifts for column in columns), strict=True)
    return holdings, [
        [words, *(f"{shift:+}" if shift else "" for shift in some)]
        for words, *some in shifts
        if any(some)
    ]


def seat_heads(columns: Sequence[Column]) -> list[str]:
    seats = (column.decision.position.seat for column in columns)
    return ["Dealer" if seat == DEALER_SEAT else f"Seat {seat}" for seat in seats]


def page_sheet(columns: Sequence[Column], finding: str, basis: str) -> Sheet:
    grids = []
    for part, name in enumerate(PAGE_PARTS):
        own = columns[4 * part : 4 * part + 4]
        holdings, exceptions = page_rows(own)
        grids.append(Grid([name, *seat_heads(own)], holdings + exceptions))
    return Sheet(PAGE_SUBJECT + ".", finding, grids, [*PAGE_STEPS, PAGE_TERMS, basis])
