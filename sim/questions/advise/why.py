"""The facts about the hidden cards on which one option's lead over another turns most."""

import dataclasses
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...results.estimate import Estimate, difference, mean_of
from .facts import Fact

MOST_FACTS = 3
_LEAST_CASES = 30  # on each side of a fact
_CLEAR = 4.0  # standard errors, as the best of so many facts is often 3 by chance
_WORTH_TELLING = 0.15  # of what the first fact explains


@dataclasses.dataclass(frozen=True)
class Why:
    """The lead is `gain` where the fact holds, which it does by this `chance`."""

    fact: str
    chance: float
    gain: Estimate
    otherwise: Estimate

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"gain": self.gain.to_dict(), "otherwise": self.otherwise.to_dict()}


def _telling(holds: Array, leads: Array) -> Iterator[int]:
    """The facts that explain most, both alone and of what those before them have left."""
    cases, left = holds.sum(axis=1), leads - leads.mean()
    usable = np.minimum(cases, len(leads) - cases) >= _LEAST_CASES
    spread = np.maximum(cases * (1 - cases / len(leads)), 1)
    explained = usable * (holds * left).sum(axis=1) ** 2 / spread
    least = max(_CLEAR**2 * left.var(), _WORTH_TELLING * explained.max(), 1e-9)
    for _ in range(MOST_FACTS):
        if explained[best := int(explained.round(6).argmax())] < least:
            return
        yield best
        left = left - np.where(holds[best], left[holds[best]].mean(), left[~holds[best]].mean())
        explained = np.minimum(explained, (holds * left).sum(axis=1) ** 2 / spread)
        explained[best] = 0


def facts_that_tell(facts: Sequence[Fact], leads: Array) -> list[Why]:
    """Facts are found on the first third of the layouts, and scored on the rest."""
    third, whys = len(leads) // 3, []
    if third < 2 * _LEAST_CASES:
        return []
    found, scored = leads[:third], leads[third:]
    for place in _telling(np.array([fact.holds[:third] for fact in facts]), found):
        told, denied, holds = facts[place]
        if found[holds[:third]].mean() < found.mean():
            told, holds = denied, ~holds
        holds = holds[third:]
        gain, otherwise = mean_of(scored[holds]), mean_of(scored[~holds])
        if difference(gain, otherwise).low > 0:
            whys.append(Why(told, float(holds.mean()), gain, otherwise))
    return whys
