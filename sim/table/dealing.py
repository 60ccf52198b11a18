"""The deals of a seed, which are those that `simulate` plays."""

from ..engine.game.block import LANES, new_blocks
from ..engine.game.deal import deal_from
from ..model.cards import PACK, cards_in
from ..model.rules import Rules
from ..model.story import Story
from .hand import LiveHand
from .stages import first_bid


class Pack:
    """The engine deals a block at a time, so the latest is kept."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self._rules, self._stage = rules, first_bid(rules)
        self._has_opening = (rules.misdeal, rules.go_under) != ("no", "no")
        block = self._block = new_blocks()[0]
        block.seed, self._dealt, self._ups, self._first = seed, block.dealt, block.up, -1

    def deal(self, number: int) -> LiveHand:
        lane = number % LANES
        if self._first != number - lane:
            self._first = number - lane
            deal_from(self._block, self._first)
        hands, up = self._dealt[:, lane].tolist(), PACK[self._ups.item(lane).bit_length() - 1]
        if self._has_opening:
            return LiveHand.of(Story.dealt(tuple(map(cards_in, hands)), up, self._rules))
        return LiveHand(self._stage, hands, up)
