"""`match` in words and grids."""

import statistics
from collections.abc import Sequence

from ...display.sheet import MARGINS, PERCENT, PLAIN, POINTS, Grid, Sheet
from ...display.words import advise_command, lower_first
from .differences import Difference
from .pairings import Pairing

_MOST_SHOWN = 10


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


def short_names(sides: Sequence[str]) -> list[str]:
    return [*map(_fewer_words(sides).__getitem__, sides)]


def worth_showing(differences: Sequence[Difference]) -> list[Difference]:
    return [each for each in differences if not each.too_few][:_MOST_SHOWN]


def moment_told(difference: Difference) -> str:
    return difference._parts.moment + f", with {difference._hands}" * bool(difference._hands)


def costliest(
    sides: Sequence[str], pairing: Pairing, differences: Sequence[Difference]
) -> list[str]:
    """For the side that is behind, with a hand to look at."""
    behind, names = int(pairing.points.mean >= 0), short_names(sides)
    leaks = (
        d for d in differences if not d.too_few and (d.lead.low > 0 if behind else d.lead.high < 0)
    )
    if (leak := next(leaks, None)) is None:
        return []
    own, other = leak._parts[1:][:: -1 if behind else 1]
    cost, position = PLAIN.with_margin(leak.worth).lstrip("-"), leak.examples[0]
    return [
        f"What costs {names[behind]} most: {lower_first(moment_told(leak))}, it {own} where "
        f"{names[1 - behind]} {other}. That loses {cost} points each time, in "
        f"{PERCENT.number(leak.share.mean)} of deals.",
        f"One such hand: {advise_command(position)}",
    ]


def _differences_grid(sides: Sequence[str], differences: Sequence[Difference]) -> Grid:
    shown = worth_showing(differences)
    worths, parts = POINTS.fitting(d.worth for d in shown), POINTS.fitting(d.lead for d in shown)
    rows = [
        [
            moment_told(d),
            *d._parts[1:],
            PERCENT.number(d.share.mean),
            worths.with_margin(d.worth),
            parts.with_margin(d.lead),
        ]
        for d in shown
    ]
    if rest := [each for each in differences if all(each is not one for one in shown)]:
        share, lead = sum(d.share.mean for d in rest), sum(d.lead.mean for d in rest)
        rows.append([f"{len(rest)} more", "", "", PERCENT.number(share), "", parts.number(lead)])
    return Grid(["Where they part", *short_names(sides), "Deals", "Each time", "A hand"], rows, 3)


def match_sheet(
    sides: Sequence[str], pairings: Sequence[Pairing], differences: Sequence[Difference], basis: str
) -> Sheet:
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
    if not worth_showing(differences):
        return Sheet("", match_finding(sides, pairings), grids, notes)
    key = (
        f"A deal is credited to the first choice on which the sides differ, and figures are for "
        f"{short_names(sides)[0]}. A side has each seat half of the time, so a row's points a hand "
        "are half of its share times its worth each time."
    )
    grids, reasons = (
        [_differences_grid(sides, differences)],
        costliest(sides, pairings[0], differences),
    )
    return Sheet("", match_finding(sides, pairings), grids, [key, *notes], reasons=reasons)
