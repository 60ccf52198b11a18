"""`tournament` in words and grids."""

from collections.abc import Mapping

from ...display.sheet import MARGINS, NOTHING, PERCENT, PLAIN, Grid, Sheet, plural
from ...results.estimate import Estimate
from .standings import LIKELY, NEAR_SURE, Standings, rounds_for

_DUPLICATE = (
    "Under duplicate every table has the same cards, and points count beyond the average of those "
    "who held them."
)


def tournament_finding(found: Standings) -> str:
    people, best = sum(each.count for each in found.entrants), found.best
    if not found.entrants[0].first.n:
        return "No night was played."
    if len(found.entrants) == 1:
        return f"The {people} are alike, so each is first on {1 / people:.1%} of nights."
    if best is None:
        least, *_, most = sorted(each.first.mean for each in found.entrants)
        return (
            f"No entrant is clearly the best. Each is first on {least:.1%} to {most:.1%} of "
            f"nights, where luck alone would give {1 / people:.1%}."
        )
    who = best.side if best.count == 1 else f"One of the {best.count} who are {best.side}"
    return (
        f"{who} comes first on {found.by_rounds[found.rounds].mean:.0%} of nights, where luck "
        f"alone would give {best.count / people:.0%}."
    )


def _rounds_told(by_rounds: Mapping[int, Estimate]) -> str:
    likely, sure = (rounds_for(chance, by_rounds) for chance in (LIKELY, NEAR_SURE))
    beyond = f"over {max(by_rounds):,}"
    if likely is None:
        return f"{beyond} rounds to come first half of the time."
    told = f"about {plural(likely, 'rounds')} to come first half of the time"
    return f"{told}, and {f'about {sure:,}' if sure else beyond} for 9 times in 10."


def _reasons(found: Standings) -> list[str]:
    if not found.by_rounds:
        return []
    told = [f"It would take {_rounds_told(found.by_rounds)}"]
    if plainly := found.ordinary_by_rounds:
        told.append(
            f"With other cards at each table it is {plainly[found.rounds].mean:.0%} of nights, and "
            f"takes {_rounds_told(plainly)}"
        )
    return told


def tournament_sheet(found: Standings, basis: str) -> Sheet:
    beside = found.entrants[0].ordinary is not None
    rows = [
        [each.side, str(each.count), PERCENT.with_margin(each.first)]
        + ([PERCENT.with_margin(each.ordinary)] if each.ordinary else [])
        + [PLAIN.with_margin(each.rank), PLAIN.with_margin(each.points)]
        for each in sorted(found.entrants, key=lambda each: each.rank.mean)
    ]
    other = ["Without duplicate"] * beside
    grids = [Grid(["Entrant", "People", "Each is first", *other, "Place", "Points"], rows)]
    if found.best:
        plainly = {n: PERCENT.with_margin(e) for n, e in found.ordinary_by_rounds.items()}
        lengths = [
            [f"{n:,}", PERCENT.with_margin(e), *[plainly.get(n, NOTHING)] * beside]
            for n, e in found.by_rounds.items()
        ]
        grids.append(Grid(["Rounds", f"First is {found.best.side}", *other], lengths))
    notes = [_DUPLICATE] * found.duplicate + ["A tie is shared. " + MARGINS + basis]
    return Sheet("", tournament_finding(found), grids, notes, reasons=_reasons(found))
