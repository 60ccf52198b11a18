"""`match` and `solve` in words and tables."""

import statistics

from ...display.sheet import (
    MARGINS,
    PERCENT,
    PLAIN,
    POINTS,
    Grid,
    Sheet,
    assumptions,
    plural,
    sheet,
)
from ...display.svg import deal_svg
from ...engine.game.laws import TO_MAKE, TRICKS
from ...model.bids import seat_name
from ...model.cards import SUIT_NAMES, spelt
from ..solve.question import Solution, SolvedDeal
from .question import Match, Pairing

OPEN_HANDS = "Exact, with every hand in view: a bound on real play, where cards are hidden."


def _fewer_words(match: Match) -> dict[str, str]:
    """Each side's name, without a bidder or player that all sides share."""
    bidders, players = zip(*(side.rsplit("+", 1) for side in match.sides), strict=True)
    names = (
        bidders if len(set(players)) == 1 else players if len(set(bidders)) == 1 else match.sides
    )
    return dict(zip(match.sides, names, strict=True))


def leads(match: Match) -> list[tuple[str, str, Pairing]]:
    """Each pairing with its sides' short names, the side that is ahead first."""
    names = _fewer_words(match)
    ahead = [p.reversed() if p.points.mean < 0 else p for p in match.pairings]
    return [(names[p.first], names[p.second], p) for p in ahead]


def standings(match: Match) -> dict[str, float]:
    """Each side's average lead over the others, best first."""
    results: dict[str, list[float]] = {}
    for first, second, pairing in leads(match):
        results.setdefault(first, []).append(pairing.points.mean)
        results.setdefault(second, []).append(-pairing.points.mean)
    return dict(sorted(((s, statistics.fmean(r)) for s, r in results.items()), key=lambda x: -x[1]))


def match_finding(match: Match) -> str:
    if len(match.pairings) > 1:
        return f"By average lead, from the strongest: {', '.join(standings(match))}."
    first, second, pairing = leads(match)[0]
    lead = f"{PLAIN.with_margin(pairing.points)} points a hand"
    wins = f", and wins {PERCENT.with_margin(pairing.win)} of games" if pairing.win else ""
    if pairing.points.low > 0:
        return f"{first} beats {second} by {lead}{wins}."
    return f"Too close to call: {first} leads {second} by {lead}{wins}."


def match_assumptions(match: Match) -> str:
    size = plural(match.points.n, "games" if match.win else "deals") + ", each played both ways"
    return assumptions(match, size, policies=f"sides {', '.join(match.sides)}")


@sheet.register
def _match(match: Match, symbols: bool = False) -> Sheet:
    points = POINTS.fitting(p.points for p in match.pairings)
    wins = PERCENT.fitting(p.win for p in match.pairings)
    rows = [
        [first, second, points.with_margin(p.points)] + ([wins.with_margin(p.win)] if p.win else [])
        for first, second, p in leads(match)
    ]
    grids = [Grid(["Side", "Against", "Points a hand", "Games won"][: len(rows[0])], rows, 2)]
    if len(match.pairings) > 1:
        ranks = [[side, POINTS.number(lead, 3)] for side, lead in standings(match).items()]
        grids.append(Grid(["Side", "Average lead"], ranks))
    notes = [MARGINS + match_assumptions(match)]
    if any(side.endswith("+open") for side in match.sides):
        notes.append("open sees every hand: it is a bound, not a player.")
    return Sheet("", match_finding(match), grids, notes)


def contract_words(solved: SolvedDeal) -> str:
    contract = solved.deal.contract
    return f"{SUIT_NAMES[contract.trump]}{' alone' * contract.alone} by {seat_name(contract.maker)}"


def solution_finding(solution: Solution) -> str:
    if len(solution.deals) != 1:
        made = sum(solved.tricks >= TO_MAKE for solved in solution.deals)
        return f"The makers take three or more in {made:,} of {len(solution.deals):,} deals."
    (solved,) = solution.deals
    whole = max(map(len, solved.deal.hands)) == TRICKS
    fate = ": a march" if solved.tricks == TRICKS else ": euchred" * (solved.tricks < TO_MAKE)
    taken = plural(solved.tricks, "tricks")
    return f"In {contract_words(solved)}, the makers take {taken}{fate * whole}."


@sheet.register
def _solution(solution: Solution, symbols: bool = False) -> Sheet:
    rows = [
        [
            str(number),
            contract_words(solved),
            seat_name(solved.deal.seat),
            ", ".join(f"{spelt([c], symbols)} {solved.leads[str(c)]}" for c in solved.deal.choices),
            str(solved.tricks),
        ]
        for number, solved in enumerate(solution.deals, 1)
    ]
    grid = Grid(["Deal", "Contract", "To play", "Makers' tricks after each card", "Best"], rows, 4)
    notes = ["PARTIAL, stopped early. " * solution.partial + OPEN_HANDS]
    deal = solution.deals[0].deal if len(solution.deals) == 1 else None
    cards = deal_svg(deal.hands, None, deal.contract.trump) if deal else ""
    return Sheet("", solution_finding(solution), [grid], notes, picture=cards)
