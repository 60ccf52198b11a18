"""The page in words and grids."""

from collections.abc import Sequence

from ....display.sheet import Grid, Sheet
from ....model.cards import JOKER
from ....model.rules import has_joker
from ....model.seats import DEALER_SEAT
from ....policies.parse import fewest
from ....results.estimate import Estimate
from .marks import ANY_HAND, NO_HAND, Column

PAGE_SUBJECT = "When to call, and when to go alone"
_PARTS = ("Round one", "Round two: next", "Round two: green", "Joker up")
_STEPS = (
    "Find your trump: {honours} and x any other. In round one "
    "the dealer counts the hand after picking up and discarding.",
    "Count side points: 2 for each side ace, {ace}and 1 for each side suit that you lack.",
    "A number is the fewest side points for a call, and one after A the fewest to go alone. "
    "'call' and 'ALONE' need none, and a dot is a pass.{blind}",
    "For a call, but not for a loner, first add every exception at the foot that fits. If two "
    "suits are good enough, name the one that is higher on the page, or else next.{no_trump}",
)
_PLAIN_WORDS = {"honours": "R is the right bower, L the left, A the ace", "ace": ""}
_JOKER_WORDS = {
    "honours": "B is the joker, R the right bower, L the left",
    "ace": "1 for the ace of trump, ",
}
_BLIND = " With the joker up, the dealer has named trump unseen, and can only choose to go alone."
_NO_TRUMP = " No-trump is not on this page: study --round 2 --suit any --rule says when to call it."
PAGE_TERMS = (
    "Seat 1 bids first. Next is the other suit of the upcard's colour, and green the two others. "
    "'Same colour' counts side cards of trump's colour: "
    "in round one, your length in next."
)
_EXCEPTION_WORDS = ("Ace up", "1+ same colour", "2+ same colour", "A side jack")


def page_steps(columns: Sequence[Column]) -> list[str]:
    rules = columns[0].decision.position.rules
    words = _JOKER_WORDS if has_joker(rules) else _PLAIN_WORDS
    more = {"blind": _BLIND * columns[-1].is_blind, "no_trump": _NO_TRUMP * rules.no_trump}
    return [step.format(**words, **more) for step in _STEPS]


def page_parts(columns: Sequence[Column]) -> dict[str, Sequence[Column]]:
    return {name: own for at, name in enumerate(_PARTS) if (own := columns[4 * at :][:4])}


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
            *(
                _cell(int(column.call[place]), int(column.alone[place]))
                * (not column.is_blind or row.trump.startswith(str(JOKER)))
                for column in columns
            ),
        ]
        for place, row in enumerate(columns[0].holdings.rows)
    ]
    top = "Jack or joker up" if columns[0].decision.upcards[-1] == JOKER else "Jack up"
    shifts = zip((top, *_EXCEPTION_WORDS), *(column.shifts for column in columns), strict=True)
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
    for name, own in page_parts(columns).items():
        holdings, exceptions = page_rows(own)
        grids.append(Grid([name, *seat_heads(own)], holdings + exceptions))
    return Sheet(PAGE_SUBJECT + ".", finding, grids, [*page_steps(columns), PAGE_TERMS, basis])
