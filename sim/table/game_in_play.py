"""A game as it goes: the hands in turn, and the score. It does not know who makes the moves."""

import dataclasses

from ..engine.game.laws import is_game_over
from ..engine.game.order import TRICKS
from ..model.errors import EuchreError
from ..model.game import GameDeal, GameRecord, Score, chair_of, dealer_after, ours_first, points_won
from ..model.order import Move
from ..model.parse.moves import checked
from ..model.rules import has_joker
from ..model.story import Story
from .dealing import Pack
from .hand_in_play import HandInPlay
from .seat_view import SeatView


class GameInPlay:
    """`turn` is the chair to move: between hands nobody is, until `deal_next`.

    `score` is without the hand in play, and `hands` counts that hand too.
    """

    turn: int | None
    score: Score

    def __init__(self, record: GameRecord, seed: int) -> None:
        self.rules, self._pack = record.rules, Pack(record.rules, seed)
        self._take_up(record)

    def _as_dealt(self, story: Story) -> Story:
        """Beside a joker, a record lacks the spare card, and any suit named before a call."""
        if not has_joker(self.rules):
            return story
        dealt = self._pack.deal(self.hands - 1).story
        up = story.up if story.has_bids or story.up != dealt.up else dealt.up
        return dataclasses.replace(story, up=up, spare=dealt.spare)

    def _take_up(self, record: GameRecord) -> None:
        last, self.hands = record.deals[-1:], len(record.deals)
        self._record = dataclasses.replace(record, deals=record.deals[:-1]) if last else record
        self._unrecorded = [
            (deal.dealer, HandInPlay.of(self._as_dealt(deal.story))) for deal in last
        ]
        self._played = sum(deal.story.contract is not None for deal in self._record.deals)
        self.score, self._dealer = self._record.scores[-1], record.next_dealer
        self.turn, self.over = None, False
        self.legal: dict[str, Move] = {}
        if last:
            self._dealer, self._hand = self._unrecorded[0]
            self._moved()

    @property
    def record(self) -> GameRecord:
        """The game so far."""
        deals = [GameDeal.of(dealer, hand.story) for dealer, hand in self._unrecorded]
        record = dataclasses.replace(self._record, deals=(*self._record.deals, *deals))
        if len(deals) > 1:
            self._record = dataclasses.replace(record, deals=record.deals[:-1])
            del self._unrecorded[:-1]
        return record

    @property
    def deal(self) -> GameDeal:
        """The latest."""
        dealer, hand = self._unrecorded[-1]
        before = self._played - (self.turn is None and hand.cached.contract is not None)
        left = max(self.rules.hands - before, 0)
        return GameDeal(dealer, hand.story, hand.story.takers, hands_left=left)

    @property
    def latest(self) -> Move:
        return self._hand.latest

    @property
    def at_last_trick(self) -> bool:
        return len(self.deal.takers) == TRICKS - 1

    def view(self, chair: int) -> SeatView:
        return self._hand.view(self.deal.seat(chair), ours_first(self.score, chair))

    def _moved(self) -> None:
        hand = self._hand
        self.legal = hand.legal
        if hand.seat:
            self.turn = chair_of(self._dealer, hand.seat)
            return
        if contract := hand.cached.contract:
            worth = hand.worth
            first, second = points_won(chair_of(self._dealer, contract.maker), worth, worth)
            self.score = self.score[0] + first, self.score[1] + second
            self._played += 1
        self.turn, self._dealer = None, dealer_after(self._dealer, hand.cached.order)
        self.over = is_game_over(max(self.score), self._played, self.rules.target, self.rules.hands)

    def deal_next(self) -> None:
        if self.turn is not None or self.over:
            raise EuchreError("The game is over." if self.over else "This hand is not over yet.")
        self._hand = self._pack.deal(self.hands)
        self._unrecorded.append((self._dealer, self._hand))
        self.hands += 1
        self._moved()

    def play(self, chair: int | None, move: Move | str) -> None:
        """A move, its name in `legal`, or whatever a person might type for it."""
        if chair is None or chair != self.turn:
            raise EuchreError("The game is over." if self.over else "It is not your turn.")
        hand = self._hand
        named = self.legal.get(move)  # type: ignore[arg-type]
        hand.play(named or checked(move, hand.story.position(hand.seat or 0)))
        if hand.seat:
            self.turn, self.legal = chair_of(self._dealer, hand.seat), hand.legal
        else:
            self._moved()
