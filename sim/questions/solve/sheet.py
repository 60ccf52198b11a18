"""`solve` in words and grids."""

from collections.abc import Sequence

from ...display.sheet import Grid, Sheet, plural
from ...display.svg import deal_svg
from ...engine.game.laws import TO_MAKE
from ...engine.game.order import TRICKS
from ...model.cards import spelt, trump_name
from ...model.seats import seat_name
from .solving import SolvedDeal

OPEN_HANDS = "Exact, with every hand in view: a bound on real play, where cards are hidden."


def contract_words(solved: SolvedDeal) -> str:
    contract = solved.deal.contract
    return f"{trump_name(contract.trump)}{' alone' * contract.alone} by {seat_name(contract.maker)}"


def solution_finding(deals: Sequence[SolvedDeal]) -> str:
    if len(deals) != 1:
        made = sum(not solved.euchred for solved in deals)
        usual = all(solved.euchred == (solved.tricks < TO_MAKE) for solved in deals)
        feat = "take three or more" if usual else "score"
        return f"The makers {feat} in {made:,} of {len(deals):,} deals."
    (solved,) = deals
    whole = max(map(len, solved.deal.hands)) == TRICKS
    fate = ": a march" if solved.tricks == TRICKS else ": euchred" * solved.euchred
    taken = plural(solved.tricks, "tricks")
    return f"In {contract_words(solved)}, the makers take {taken}{fate * whole}."


def solution_sheet(deals: Sequence[SolvedDeal], partial: bool, symbols: bool) -> Sheet:
    rows = [
        [
            str(number),
            contract_words(solved),
            seat_name(solved.deal.seat),
            ", ".join(f"{spelt([c], symbols)} {solved.leads[str(c)]}" for c in solved.deal.choices),
            str(solved.tricks),
        ]
        for number, solved in enumerate(deals, 1)
    ]
    grid = Grid(["Deal", "Contract", "To play", "Makers' tricks after each card", "Best"], rows, 4)
    notes = ["PARTIAL, stopped early. " * partial + OPEN_HANDS]
    deal = deals[0].deal if len(deals) == 1 else None
    cards = deal_svg(deal.hands, None, deal.contract.trump) if deal else ""
    return Sheet("", solution_finding(deals), [grid], notes, picture=cards)
