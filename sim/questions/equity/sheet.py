"""`equity` in words and grids."""

from collections.abc import Mapping
from typing import NamedTuple

from ...display.sheet import PERCENT, Grid, Sheet
from ...results.estimate import Estimate


class ByScore(NamedTuple):
    """By our score, theirs, and whether we deal; or `by_hands` left, our lead, and the same."""

    wins: Mapping[tuple[int, int, bool], Estimate]
    by_hands: bool

    def along(self, axis: int) -> list[int]:
        return sorted({state[axis] for state in self.wins})


def equity_finding(shown: ByScore) -> str:
    last = shown.along(0)[-1]
    states = ((last, 0), (1, 0)) if shown.by_hands else ((0, 0), (last, last))
    first, level = (PERCENT.number(shown.wins[(*at, True)].mean) for at in states)
    end = "when level before the last hand" if shown.by_hands else f"from {last}-{last}"
    return f"With the deal, we win {first} of games from 0-0, and {level} {end}."


def equity_notes(shown: ByScore, basis: str) -> list[str]:
    widest = max(estimate.margin for estimate in shown.wins.values())
    known = f"Each chance is known to within {PERCENT.number(widest, 2)}, at 95%."
    return [f"{known} {'A tie is half of a win. ' * shown.by_hands}{basis}"]


def equity_sheet(shown: ByScore, basis: str) -> Sheet:
    grids, columns = [], shown.along(1)
    for dealing, heading in ((True, "We deal"), (False, "They deal")):
        rows = [
            [f"{row} to play" if shown.by_hands else f"we have {row}"]
            + [f"{100 * shown.wins[row, column, dealing].mean:.1f}" for column in columns]
            for row in shown.along(0)
        ]
        grids.append(Grid([heading, *map(str, columns)], rows))
    across = "Our lead" if shown.by_hands else "Their score"
    subject = f"Our chance of winning, in percent. {across} runs across."
    return Sheet(subject, equity_finding(shown), grids, equity_notes(shown, basis))
