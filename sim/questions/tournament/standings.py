"""What a tournament found."""

import dataclasses
import itertools
import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...results.estimate import Estimate, difference

LIKELY, NEAR_SURE = 0.5, 0.9


@dataclasses.dataclass(frozen=True)
class Entrant:
    """The figures are for one of its `count` people. `ordinary` is `first` without duplicate."""

    side: str
    count: int
    first: Estimate
    rank: Estimate
    points: Estimate
    ordinary: Estimate | None = None

    def figures(self) -> dict[str, Estimate]:
        return {key: value for key, value in vars(self).items() if isinstance(value, Estimate)}

    def to_dict(self) -> dict[str, Any]:
        figures = {key: value.to_dict() for key, value in self.figures().items()}
        return {"side": self.side, "count": self.count} | figures


class Standings(NamedTuple):
    """`by_rounds` is the chance that one of the `best` comes first, in an event of that length."""

    entrants: Sequence[Entrant]
    rounds: int
    duplicate: bool
    best: Entrant | None
    by_rounds: Mapping[int, Estimate]
    ordinary_by_rounds: Mapping[int, Estimate]


def clearly_best(entrants: Sequence[Entrant]) -> int | None:
    """Its place in the list. There is none where another may rank as well."""
    first, *others = sorted(range(len(entrants)), key=lambda place: entrants[place].rank.mean)
    leads = (difference(entrants[other].rank, entrants[first].rank) for other in others)
    clear = all(lead.mean > 4 * lead.stderr for lead in leads)
    return first if others and clear else None


def rounds_for(chance: float, by_rounds: Mapping[int, Estimate]) -> int | None:
    """About how many it takes to reach that, between the lengths that were played."""
    points = [(rounds, found.mean) for rounds, found in by_rounds.items()]
    if points and points[0][1] >= chance:
        return points[0][0]
    for (fewer, below), (more, above) in itertools.pairwise(points):
        if above >= chance:
            rounds = fewer * (more / fewer) ** ((chance - below) / (above - below))
            return int(float(f"{math.ceil(rounds):.2g}"))
    return None
