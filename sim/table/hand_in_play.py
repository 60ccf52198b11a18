"""One hand in play. A move costs a few look-ups, and its `Story` is told only when asked for."""

import dataclasses
import functools
from collections.abc import Sequence

from ..engine.game.cardsets import ACES, KINGS, TRUMP, under_trump
from ..engine.game.laws import playable
from ..model.cardplay import UNDER_TRUMP, CardPlay
from ..model.cards import FULL_PACK, Card, bits, cards_in
from ..model.claims import Claim
from ..model.game import Score
from ..model.order import Move, Phase
from ..model.seats import SEATS
from ..model.story import Story, Turn, tricks_by_side
from .cached_orders import CachedOrder
from .seat_view import SeatView

_BIDDING, _DISCARDING, _PLAYING = Phase.BIDDING, Phase.DISCARDING, Phase.PLAYING
_LOW_HALF, _HIGH_CARDS = 0xFFF, TRUMP | ACES | KINGS
_MOST_KEPT = 3  # there are too many sets of more cards


@functools.cache
def _half_turned(cards: int, trump: int) -> int:
    return under_trump(cards, trump)


def _turned(dealt: int, trump: int) -> int:
    return _half_turned(dealt & _LOW_HALF, trump) | _half_turned(dealt & ~_LOW_HALF, trump)


class _Names(dict[int, dict[str, Move]]):
    """For one trump suit, the cards of each engine set by name, strongest first."""

    def __init__(self, trump: int) -> None:
        cards = ((UNDER_TRUMP[trump][card][0], str(card), card) for card in FULL_PACK)
        self._ranked = sorted(cards, key=lambda each: -each[0])

    def __missing__(self, cards: int) -> dict[str, Move]:
        high, low = cards & _HIGH_CARDS, cards & ~_HIGH_CARDS
        if not (high and low):
            self[cards] = {name: card for bit, name, card in self._ranked if bit & cards}
        elif cards.bit_count() <= _MOST_KEPT:
            self[cards] = self[high] | self[low]
        else:
            return self[high] | self[low]
        return self[cards]


class _NamesByTrump(dict[int, _Names]):
    def __missing__(self, trump: int) -> _Names:
        return self.setdefault(trump, _Names(trump))


_NAMED = _NamesByTrump()


class HandInPlay:
    """`seat` is on turn, or is None once the hand is over. `legal` has its moves by name."""

    seat: int | None
    legal: dict[str, Move]

    def __init__(self, cached: CachedOrder, hands: Sequence[int], up: Card) -> None:
        """`hands` are engine sets as dealt, and nothing but a claim may have been made."""
        self._hands, self._up = hands, up
        self._story: Story | None = None
        self._untold: list[Move] = []
        self._turns: list[Turn] = []
        self._play: CardPlay | None = None
        self._held: list[int] = []  # under trump, once there is a call
        self._enter(cached)

    @classmethod
    def of(cls, story: Story) -> "HandInPlay":
        hand = cls.__new__(cls)
        hand._take_up(story)
        return hand

    def _take_up(self, story: Story) -> None:
        self._hands, self._up, self._story = [*map(bits, story.hands)], story.up, story
        self._untold, self._turns, self._play, self._held = [], [*story.turns()], None, []
        if contract := story.contract:
            self._held = [contract.bits(story.at_first_lead(seat)) for seat in SEATS]
        self._enter(CachedOrder(dataclasses.replace(story.order, played=())))
        for card in story.played:
            self.play(card)
        self._untold.clear()

    @property
    def story(self) -> Story:
        story = self._story or Story(
            tuple(map(cards_in, self._hands)), self._up, self.cached.order.rules
        )
        for move in self._untold:
            self._turns.append(Turn(story, story.seat or 0, move))
            story = story.after(move)
        self._story, self._untold = story, []
        return story

    @property
    def latest(self) -> Move:
        return self._untold[-1] if self._untold else self._turns[-1].move

    def view(self, seat: int, score: Score) -> SeatView:
        return SeatView.of(self.story, seat, score, self._turns)

    @property
    def worth(self) -> int:
        """What the makers netted, once the hand is over."""
        if self._play is None:
            return 0
        return self.cached.worths[tricks_by_side(self._play.contract, self._play.takers)[0]]

    def _enter(self, cached: CachedOrder) -> None:
        self.cached, self.seat, contract, rules = (
            cached,
            cached.seat,
            cached.contract,
            cached.order.rules,
        )
        if contract:
            self._trump = contract.trump
            self._held = self._held or [_turned(hand, contract.trump) for hand in self._hands]
        if cached.phase is _BIDDING and not rules.must_hold_trump:
            self.legal = cached.bids(self._up)
        elif contract and cached.phase is _DISCARDING:
            self._held[3] |= UNDER_TRUMP[contract.trump][self._up][0]
            self.legal = _NAMED[contract.trump][self._held[3]]
        elif contract and cached.phase is _PLAYING:
            self._play = CardPlay(contract, rules.loner_lead == "loner")
            self.legal = _NAMED[contract.trump][self._held[self._play.seat - 1]]
        else:
            moves = self.story.position(cached.seat).moves() if cached.seat else []
            self.legal = {str(move): move for move in moves}

    def play(self, move: Move) -> None:
        """One of the `legal` moves."""
        self._untold.append(move)
        if (play := self._play) is None:
            return self._prepare(move)
        held, trump = self._held, self._trump
        play.play(move)  # type: ignore[arg-type]
        held[self.seat - 1] ^= UNDER_TRUMP[trump][move][0]  # type: ignore[operator, index]
        cards = held[play.seat - 1]
        self.seat = play.seat if cards else None
        self.legal = _NAMED[trump][playable(cards, play.led)]
        return None

    def _prepare(self, move: Move) -> None:
        """A move before the first lead."""
        if isinstance(move, Card) and self.cached.phase is _DISCARDING:
            self._held[3] ^= UNDER_TRUMP[self._trump][move][0]
            self._enter(self.cached.after(None))
        elif isinstance(move, Card) or isinstance(move, Claim) and not self.cached.contract:
            self._take_up(self.story)
        else:
            self._enter(self.cached.after(move))
