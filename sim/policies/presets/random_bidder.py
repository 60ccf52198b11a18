"""Picks any legal answer with equal chance: a pass, or each call with partner or alone."""

from ...engine.game.laws import ALONE, CALL, PASS
from ..view import BidView


def random_bidder(view: BidView) -> int:
    ways = 1 if view.alone_only else 2
    passes = 0 if view.stuck else 1
    # The luck is the same for each offer of a turn, so exactly one of them can be picked.
    pick = view.luck * (view.offers * ways + passes) - max(view.candidate - 1, 0) * ways
    if not 0 <= pick < ways:
        return PASS
    return ALONE if pick < 1 else CALL
