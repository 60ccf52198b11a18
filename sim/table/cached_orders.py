"""The moments of a hand up to the first lead. Every hand that reaches one shares its facts."""

import functools

from ..engine.game.laws import makers_points
from ..engine.game.order import TRICKS
from ..model.bids import legal_bids
from ..model.cards import Card
from ..model.order import Move, Order
from ..model.rules import Rules, scoring_under


class CachedOrder:
    """An `Order` with no card played, which remembers what it has worked out."""

    def __init__(self, order: Order) -> None:
        self.order, self.phase, self.seat = order, order.phase, order.seat
        self.contract = order.contract
        self._next: dict[Move | None, CachedOrder] = {}
        self._bids: dict[int, dict[str, Move]] = {}

    def after(self, move: Move | None) -> "CachedOrder":
        if move not in self._next:
            self._next[move] = CachedOrder(self.order.after(move))
        return self._next[move]

    def bids(self, up: Card) -> dict[str, Move]:
        """Those that are open to some hand, by name."""
        if up.place not in self._bids:
            legal = legal_bids(len(self.order.bids), up, self.order.rules)
            self._bids[up.place] = {str(bid): bid for bid in legal}
        return self._bids[up.place]

    @functools.cached_property
    def worths(self) -> list[int]:
        """What the makers net, by their tricks."""
        assert self.contract is not None
        ways = self.contract.alone, bool(self.contract.defender), scoring_under(self.order.rules)
        return [makers_points(made, *ways) for made in range(TRICKS + 1)]


@functools.lru_cache(64)
def first_bid(rules: Rules) -> CachedOrder:
    return CachedOrder(Order(rules))
