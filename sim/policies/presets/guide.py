"""The beginner's rule: call on three trump; alone on both bowers and the ace or king of trump."""

from ...engine.game.cardsets import ACES, KINGS, TRUMP
from ...engine.game.laws import ALONE, CALL, PASS
from ..view import BidView


def guide(view: BidView) -> int:
    if view.right and view.left and view.hand & TRUMP & (ACES | KINGS):
        return ALONE
    return CALL if view.trumps >= 3 else PASS
