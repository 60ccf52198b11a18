"""The deals of a seed, which are those that `simulate` plays."""

import threading

from ..engine.game.block import LANES, new_blocks
from ..engine.game.deal import deal_from
from ..engine.game.order import MISDEAL, UNDER
from ..model.cards import JOKER, UPCARDS, cards_in
from ..model.rules import Rules, claims_under, engine_choice, pack_under
from ..model.story import Story
from .cached_orders import first_bid
from .hand_in_play import HandInPlay


class _Dealer(threading.local):
    """A block is slow to make, so each thread keeps one to deal in."""

    def __init__(self) -> None:
        self.block = new_blocks()[0]
        self.hands, self.ups = self.block.dealt, self.block.up


_dealer = _Dealer()


class Pack:
    """The engine deals a block at a time, so the latest is kept."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._seed, self._first_bid, self._first = rules, seed, first_bid(rules), -1
        self._has_opening = not {MISDEAL, UNDER}.isdisjoint(claims_under(rules))

    def deal(self, number: int) -> HandInPlay:
        lane = number % LANES
        if self._first != number - lane:
            self._first, _dealer.block.seed = number - lane, self._seed
            _dealer.block.joker_rule = engine_choice(self._rules, "joker")
            deal_from(_dealer.block, self._first)
            self._hands, self._ups = _dealer.hands.T.copy(), _dealer.ups.copy()
            self._taken = _dealer.block.taken.copy()
        hands, up = self._hands[lane].tolist(), UPCARDS[self._ups.item(lane).bit_length() - 1]
        if self._has_opening or up == JOKER:
            spare = cards_in(pack_under(self._rules) ^ sum(hands) ^ up.bit ^ self._taken.item(lane))
            return HandInPlay.of(Story.dealt(tuple(map(cards_in, hands)), up, self._rules, *spare))
        return HandInPlay(self._first_bid, hands, up)
