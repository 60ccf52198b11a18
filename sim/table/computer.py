"""The engine in a game with a person: it deals, and it moves for the other seats."""

import dataclasses

import numpy as np

from ..engine.game.laws import ALONE
from ..engine.search.positions import make_move
from ..model.bids import Bid
from ..model.cards import bits, cards_in
from ..model.claims import DECLINE, Claim
from ..model.game import GameDeal, Score, ours_first
from ..model.order import Move, Phase
from ..model.story import Story
from ..policies.lineup import Lineup
from ..questions.advise.packing import pack
from ..run.chunks import Runner
from .dealing import Pack

_ANSWERS = {Phase.DISCARDING: "discard", Phase.GIVING: "passed", Phase.RETURNING: "returned"}


@dataclasses.dataclass(frozen=True)
class Computer:
    """The lineup's people are in chair order. Deal `number` is that hand of the seed's run."""

    lineup: Lineup
    seed: int

    def deal(self, number: int) -> Story:
        return Pack(self.lineup.rules, self.seed).deal(number).story

    def move(self, deal: GameDeal, number: int, score: Score | None = None) -> Move:
        return Runner(1).call(lambda: self.move_here(deal, number, score))

    def move_here(self, deal: GameDeal, number: int, score: Score | None) -> Move:
        """On this thread, which hears no Ctrl-C meanwhile."""
        story, seat = deal.story, deal.story.seat
        assert seat is not None
        ours, contract = score and ours_first(score, deal.chair(seat)), story.contract
        position = dataclasses.replace(story.position(seat), score=ours, hands_left=deal.hands_left)
        face_down = (story.discard, *story.exchange)
        hidden = [contract.bits([card]) if contract and card else 0 for card in face_down]
        packed, layout = (
            pack([position])[0],
            np.array([[*map(bits, story.hands), *hidden]], np.int32),
        )
        lineup = self.lineup.led_by(deal.chair(1))
        with lineup.block(self.seed, in_game=bool(packed.stakes)) as block:
            make_move(block, packed, layout, number)
        if position.question == "defence":
            return Claim("defend alone") if block.defender[0] == seat else DECLINE
        if position.question == "misdeal":
            return Claim("misdeal") if block.misdeal[0] == seat else DECLINE
        if position.question == "swap":
            return (
                Claim("under", cards_in(int(block.given[0]))) if block.under[0] == seat else DECLINE
            )
        if contract:
            chosen = getattr(block, _ANSWERS.get(position.order.phase, "card"))
            return contract.among(position.held, int(chosen[0]))[0]
        if block.call[0] != len(story.bids):
            return Bid()
        return Bid(int(block.trump[0]), bool(block.bid[0] == ALONE))
