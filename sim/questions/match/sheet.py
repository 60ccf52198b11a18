"""`match` in words and grids."""

import statistics
from collections.abc import Sequence

from ...display.sheet import MARGINS, PERCENT, PLAIN, POINTS, Grid, Sheet
from .pairings import Pairing


def _fewer_words(sides: Sequence[str]) -> dict[str, str]:
    """Each side's name, without a bidder or player that all sides share."""
    bidders, players = zip(*(side.rsplit("+", 1) for side in sides), strict=True)
    names = bidders if len(set(players)) == 1 else players if len(set(bidders)) == 1 else sides
    return dict(zip(sides, names, strict=True))


def leads(sides: Sequence[str], pairings: Sequence[Pairing]) -> list[tuple[str, str, Pairing]]:
    """Each pairing with its sides' short names, the side that is ahead first."""
    names = _fewer_words(sides)
    ahead = [p.reversed() if p.points.mean < 0 else p for p in pairings]
    return [(names[p.first], names[p.second], p) for p in ahead]


def standings(sides: Sequence[str], pairings: Sequence[Pairing]) -> dict[str, float]:
    """Each side's average lead over the others, best first."""
    results: dict[str, list[float]] = {}
    for first, second, pairing in leads(sides, pairings):
        results.setdefault(first, []).append(pairing.points.mean)
        results.setdefault(second, []).append(-pairing.points.mean)
    return dict(sorted(((s, statistics.fmean(r)) for s, r in results.items()), key=lambda x: -x[1]))


def match_finding(sides: Sequence[str], pairings: Sequence[Pairing]) -> str:
    if len(pairings) > 1:
        return f"By average lead, from the strongest: {', '.join(standings(sides, pairings))}."
    first, second, pairing = leads(sides, pairings)[0]
    lead = f"{PLAIN.with_margin(pairing.points)} points a hand"
    wins = f", and wins {PERCENT.with_margin(pairing.win)} of games" if pairing.win else ""
    if pairing.points.low > 0:
        return f"{first} beats {second} by {lead}{wins}."
    return f"Too close to call: {first} leads {second} by {lead}{wins}."


def match_sheet(sides: Sequence[str], pairings: Sequence[Pairing], basis: str) -> Sheet:
    points = POINTS.fitting(p.points for p in pairings)
    wins = PERCENT.fitting(p.win for p in pairings)
    rows = [
        [first, second, points.with_margin(p.points)] + ([wins.with_margin(p.win)] if p.win else [])
        for first, second, p in leads(sides, pairings)
    ]
    grids = [Grid(["Side", "Against", "Points a hand", "Games won"][: len(rows[0])], rows, 2)]
    if len(pairings) > 1:
        ranks = [
            [side, POINTS.number(lead, 3)] for side, lead in standings(sides, pairings).items()
        ]
        grids.append(Grid(["Side", "Average lead"], ranks))
    notes = [MARGINS + basis]
    if any(side.endswith("+open") for side in sides):
        notes.append("open sees every hand: it is a bound, not a player.")
    return Sheet("", match_finding(sides, pairings), grids, notes)
