"""What to do differently at a table of fitted people than among club players, and what it gains.

A change is picked on some deals, and its gain is measured on others.
"""

import dataclasses
import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ...display.sheet import PERCENT, Grid, Sheet, Style
from ...model.parse.numbers import fresh_seed
from ...policies.builtin import PEOPLE
from ...policies.sides import read_side
from ...policies.table import Table
from ...results.estimate import Estimate, difference, normal

USUAL_TABLE, _MOST_SHOWN = "club", 8


class Group(NamedTuple):
    """Some of the hands that reach a moment, and how far each option is behind the best."""

    share: float
    best: str
    behind: Mapping[str, Estimate]


Groups = Mapping[str, Group]  # by the words for each


class Change(NamedTuple):
    hands: str
    usual: str
    instead: str
    share: float
    gain: Estimate  # each time


@dataclasses.dataclass(frozen=True)
class Adjustments:
    """`gain` is for each decision at this moment, over all the hands that reach it."""

    changes: list[Change]
    gain: Estimate

    def to_dict(self) -> dict[str, Any]:
        changes = [each._asdict() | {"gain": each.gain.to_dict()} for each in self.changes]
        return {"changes": changes, "gain": self.gain.to_dict()}


def has_fitted_people(table: Table) -> bool:
    return any(bidder.player and bidder.name not in PEOPLE for bidder, _ in table.sides)


def adjustments_for(
    table: Table, seed: int, here: Groups, groups_at: Callable[[Table, int], Groups]
) -> Adjustments:
    usual = groups_at(dataclasses.replace(table, sides=[read_side(USUAL_TABLE)] * 3), seed)
    picked = {
        hands: (usual[hands].best, group.best)
        for hands, group in here.items()
        if hands in usual and group.behind[usual[hands].best].low > 0
    }
    fresh = groups_at(table, fresh_seed(seed)) if picked else {}
    changes = [
        Change(hands, old, new, group.share, difference(group.behind[old], group.behind[new]))
        for hands, (old, new) in picked.items()
        if (group := fresh.get(hands))
    ]
    mean = sum(each.share * each.gain.mean for each in changes)
    stderr = math.hypot(*(each.share * each.gain.stderr for each in changes))
    changes.sort(key=lambda each: -each.share * each.gain.mean)
    return Adjustments(changes, normal(mean, stderr, sum(each.gain.n for each in changes)))


def with_adjustments(page: Sheet, found: Adjustments | None, scored: bool) -> Sheet:
    if found is None:
        return page
    style = Style(100, "%", "+", 1) if scored else Style(sign="+")
    rows = [
        [c.hands, c.usual, c.instead, PERCENT.number(c.share), style.with_margin(c.gain)]
        for c in found.changes[:_MOST_SHOWN]
    ]
    grid = Grid(["With", "Among club players", "Against these", "Hands", "Gain each time"], rows, 3)
    share, unit = sum(c.share for c in found.changes), "of a game" if scored else "points"
    finding = (
        f"Against these people, choose differently with {share:.0%} of hands. That gains "
        f"{style.with_margin(found.gain).lstrip('+')} {unit} a decision, on fresh deals."
        if rows
        else "Nothing here is clearly different against these people than among club players."
    )
    more = len(found.changes) - len(rows)
    part = Sheet("", finding, [grid] * bool(rows), [f"And {more} more, in the JSON."] * bool(more))
    return dataclasses.replace(page, parts=[*page.parts, part])
