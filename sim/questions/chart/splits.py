"""What a kind of hand hides: a feature that makes another choice best for some of its hands."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...model.formulas import read_formula
from ...policies.bidding.table import MOST_HANDS, hand_numbers
from ...policies.view import BidView
from ...results.estimate import Estimate
from ...results.groups import FEWEST_TO_TELL
from ..study.decision import BID_CHOICES

# A chart makes over a thousand of these comparisons, so each side must be more than usually clear.
_CLEAR_BY = 3  # standard errors


class Feature(NamedTuple):
    mark: str
    words: str
    when: str


FEATURES = (
    Feature("j", "a green jack", "some(hand & JACKS & GREEN) and candidate < 2"),
    Feature("b", "a bower in next", "some(in_next & BOWERS) and candidate >= 2"),
    Feature("k", "the king of trump", "some(hand & KINGS & TRUMP)"),
    Feature("s", "a side king", "some(hand & KINGS & SIDE)"),
    Feature("a", "a side ace of trump's colour", "some(hand & ACES & NEXT)"),
    Feature("n", "three or more in next", "count(in_next & TRUMP) >= 3 and not next"),
    Feature("g", "three or more in green", "count(in_green & TRUMP) >= 3 and candidate < 2"),
)


class Split(NamedTuple):
    """The best choice with the feature and without it, and each one's lead over the other there."""

    feature: Feature
    having: str
    lacking: str
    leads: tuple[Estimate, Estimate]

    def to_dict(self) -> dict[str, Any]:
        told = {"by": self.feature.words, "when": self.feature.when, "mark": self.feature.mark}
        leads = {"lead_with": self.leads[0].to_dict(), "lead_without": self.leads[1].to_dict()}
        return told | {"with": self.having, "without": self.lacking} | leads


def features_by_hand(hands: Array, fields: Array, no_trump: bool) -> Array:
    """By feature and `hand_number`, from these hands' views. Few of them bear on no-trump."""
    held, every = np.zeros((len(FEATURES), MOST_HANDS), bool), np.ones(len(hands), bool)
    for row, feature in zip(held, FEATURES, strict=True):
        if no_trump and "in_next" not in feature.when:
            continue
        row[hand_numbers(hands)] = read_formula(feature.when, BidView, "").values(fields, every)
    return held


def split_of(
    counts: Array, worths: Mapping[str, Array], estimate: Callable[[Array, Array], Estimate]
) -> Split | None:
    """The one that gains most. `counts` are of all the hands, then of those with each feature."""
    found = []
    for feature, having in zip(FEATURES, counts[1:], strict=True):
        sides = having, counts[0] - having
        if min(side.sum() for side in sides) < FEWEST_TO_TELL:
            continue
        one, other = (max(BID_CHOICES, key=lambda c: side @ worths[c][:, 0]) for side in sides)
        if one != other:
            gap = worths[one] - worths[other]
            leads = estimate(sides[0], gap), estimate(sides[1], -gap)
            if all(lead.mean > _CLEAR_BY * lead.stderr for lead in leads):
                found.append(Split(feature, one, other, leads))
    return max(found, key=lambda split: min(e.mean * e.n for e in split.leads), default=None)
