"""`equity` in words and grids."""

from collections.abc import Mapping
from typing import TypeAlias

from ...display.sheet import PERCENT, Grid, Sheet
from ...results.estimate import Estimate

ByScore: TypeAlias = Mapping[tuple[int, int, bool], Estimate]  # by us, them, and whether we deal


def equity_finding(wins: ByScore) -> str:
    last = max(wins)[0]
    first, level = (PERCENT.number(wins[at, at, True].mean) for at in (0, last))
    return f"With the deal, we win {first} of games from 0-0, and {level} from {last}-{last}."


def equity_notes(wins: ByScore, basis: str) -> list[str]:
    widest = max(estimate.margin for estimate in wins.values())
    known = f"Each chance is known to within {PERCENT.number(widest, 2)}, at 95%."
    return [f"{known} {basis}"]


def equity_sheet(wins: ByScore, basis: str) -> Sheet:
    scores, grids = range(max(wins)[0] + 1), []
    for dealing, heading in ((True, "We deal"), (False, "They deal")):
        rows = [
            [f"we have {us}"] + [f"{100 * wins[us, them, dealing].mean:.1f}" for them in scores]
            for us in scores
        ]
        grids.append(Grid([heading, *map(str, scores)], rows))
    subject = "Our chance of winning, in percent. Their score runs across."
    return Sheet(subject, equity_finding(wins), grids, equity_notes(wins, basis))
