"""All that a study found at one table."""

from collections.abc import Sequence
from typing import NamedTuple

from .every_hand.values import EveryHand
from .rule.clauses import Rule
from .verdicts import Verdict


class AtTable(NamedTuple):
    name: str
    whole: Verdict
    groups: Sequence[Verdict] = ()
    every_hand: EveryHand | None = None
    rule: Rule | None = None
