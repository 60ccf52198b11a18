"""Passes whenever it may. Stuck, it names its best trump holding."""

from ...engine.game.laws import PASS
from ..view import BidView


def never(view: BidView) -> int:
    return PASS
