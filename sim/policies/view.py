"""What a seat may know when it bids or plays. A policy gets one of these and nothing else.

Building a view costs only the fields that the policy reads: LLVM drops the rest.
"""

from typing import NamedTuple

from ..compiling.bits import bit_count, select, shift_down, shift_up, some, top_place, when, word
from ..compiling.decorators import inline, kernel
from ..compiling.tuples import give_methods
from ..engine.game.auction import (
    NEXT_CANDIDATE,
    better_green,
    candidate_of,
    candidate_suit,
    candidate_trump,
)
from ..engine.game.block import LANES, Block
from ..engine.game.cardsets import (
    ACES,
    DECK,
    JOKER,
    LEFT,
    NO_TRUMP,
    RIGHT,
    SIDE,
    TRUMP,
    CardField,
    Cards,
    above,
    count,
    flagged_suits,
    suit_flags,
    under_suit,
    under_trump,
)
from ..engine.game.laws import (
    ALONE,
    BLIND,
    beating,
    holds_suit,
    is_blind,
    is_stuck,
    must_go_alone,
    needs_the_suit,
    offers,
    same_team,
)
from ..engine.game.order import (
    DEALER,
    DEFEND,
    PLAY,
    RETURN,
    TRICKS,
    UNDER,
    picks_up,
    playing_after,
    round_of,
    seat_at,
    sits_out,
)
from ..engine.game.play import has_no_trump, of_seat
from ..engine.game.rng import LUCK_BITS

_LUCK_UNIT = 1 / (1 << LUCK_BITS)
_ENTRY_BITS = 5


@inline
def _entry(by_trick: int, trick: int) -> int:
    known = (trick >= 1) & (trick <= TRICKS)
    return by_trick * known >> _ENTRY_BITS * (trick - 1) * known & (1 << _ENTRY_BITS) - 1


class BidView(NamedTuple):
    """A suit on offer, as the seat on turn sees it. See `docs/analysts/policies.md`."""

    seat: int
    round: int
    trumps: int
    right: bool
    left: bool
    side_aces: int
    suits: int
    next: bool
    stuck: bool
    us: int
    them: int
    hand: CardField
    dealt: CardField
    upcard: CardField
    candidate: int
    alone_only: bool
    luck: float
    barred: bool = False
    went_under: int = 0
    swappable: CardField = 0
    maker: int = 0
    alone: bool = False
    in_next: CardField = 0
    in_green: CardField = 0
    joker: bool = False
    no_trump: bool = False
    offers: int = 1


class PlayView(NamedTuple):
    """A card to play or discard, as its seat sees it. See `docs/analysts/policies.md`."""

    seat: int
    maker: int
    making: bool
    alone: bool
    round: int
    trick: int
    our_tricks: int
    their_tricks: int
    leading: bool
    last: bool
    partner_winning: bool
    hand: CardField
    legal: CardField
    winners: CardField
    boss: CardField
    led: CardField
    best: CardField
    played: CardField
    unseen: CardField
    upcard: CardField
    discard: CardField
    left_voids: CardField
    partner_voids: CardField
    right_voids: CardField
    us: int
    them: int
    luck: float
    went_under: int = 0
    lone_defender: int = 0
    trumps: int = 0
    right: bool = False
    left: bool = False
    side_aces: int = 0
    suits: int = 0
    joker: bool = False
    no_trump: bool = False
    given: CardField = 0
    # For the methods: each seat's cards as bit numbers from 1, and the leaders, packed by trick.
    plays1: int = 0
    plays2: int = 0
    plays3: int = 0
    plays4: int = 0
    leaders: int = 0

    # These use arithmetic alone, so that they serve compiled, plain and batched views.
    def card_at(self, trick: int, seat: int) -> Cards:
        """The card that a seat has played to a trick, or none."""
        plays = (seat == 1) * self.plays1 + (seat == 2) * self.plays2
        plays = plays + (seat == 3) * self.plays3 + (seat == 4) * self.plays4
        return 1 << _entry(plays, trick) >> 1

    def cards_of(self, seat: int) -> Cards:
        """Every card that a seat has played."""
        cards = 0
        for trick in range(1, TRICKS + 1):
            cards = cards | self.card_at(trick, seat)
        return cards

    def leader(self, trick: int) -> int:
        """The seat that leads to a trick, or 0 if that is not settled."""
        return _entry(self.leaders, trick)


give_methods(PlayView, "card_at", "cards_of", "leader")


class Shared(NamedTuple):
    """The part of a view that all lanes share. Read inside a loop, it would stop vectorisation."""

    turn: int
    candidate: int
    stuck: bool
    alone_only: bool
    needs_suit: bool
    step: int
    leading: bool
    offers: int
    joker_rule: int
    sees_the_pass: bool


@inline
def shared_of(block: Block) -> Shared:
    return Shared(
        turn=word(block.turn),
        candidate=word(block.candidate),
        stuck=is_stuck(block.turn, block.stick_the_dealer),
        alone_only=must_go_alone(block.turn, block.canadian_loner),
        needs_suit=needs_the_suit(block.turn, block.must_hold_trump, block.stick_the_dealer),
        step=word(block.step),
        leading=(block.step & 3 == 0) & (block.question == PLAY),
        offers=word(len(offers(block.turn, block.no_trump))),
        joker_rule=word(block.joker_rule),
        sees_the_pass=(block.question != RETURN) | (block.best_rule != BLIND),
    )


@inline
def _in_next(dealt: Cards, up: Cards) -> Cards:
    return under_suit(dealt, candidate_suit(up, NEXT_CANDIDATE))


@inline
def _in_green(dealt: Cards, up: Cards) -> Cards:
    return under_suit(dealt, candidate_suit(up, better_green(dealt, up)))


@inline
def bid_view(block: Block, now: Shared, i: int) -> BidView:
    turn, hand = now.turn, block.hand[i]
    suit = candidate_trump(block.up[i], now.candidate)
    dealers, blind = some(turn & 1), is_blind(block.up[i], now.joker_rule)
    return BidView(
        seat=word((turn & 3) + 1),
        round=round_of(turn),
        trumps=count(hand & TRUMP),
        right=some(hand & RIGHT),
        left=some(hand & LEFT),
        side_aces=count(hand & ACES & SIDE),
        suits=bit_count(suit_flags(hand)),
        next=now.candidate == 1,
        stuck=now.stuck | blind,
        us=select(dealers, block.score[1, i], block.score[0, i]),
        them=select(dealers, block.score[0, i], block.score[1, i]),
        hand=word(hand),
        dealt=under_trump(of_seat(block.dealt, turn, i), suit),
        upcard=under_trump(block.up[i], suit),
        candidate=now.candidate,
        alone_only=now.alone_only,
        luck=block.luck[i] * _LUCK_UNIT,
        barred=now.needs_suit & (not (blind | holds_suit(of_seat(block.dealt, turn, i), suit))),
        went_under=word(block.under[i]),
        swappable=word(0),
        maker=word(0),
        alone=False,
        in_next=_in_next(of_seat(block.dealt, turn, i), block.up[i]),
        in_green=_in_green(of_seat(block.dealt, turn, i), block.up[i]),
        joker=some(hand & JOKER),
        no_trump=now.candidate == NO_TRUMP,
        offers=now.offers,
    )


@inline
def claim_view(block: Block, question: int, i: int) -> BidView:
    """Trump is the suit that was called, or before the auction the upcard's."""
    seat, called, up = block.seat[i], question == DEFEND, candidate_suit(block.up[i], 0)
    suit, dealers = select(called, block.trump[i], up), some(seat & 1)
    dealt = under_trump(of_seat(block.dealt, seat, i), suit)
    hand, candidate = select(called, block.hand[i], dealt), candidate_of(block.up[i], suit)
    return BidView(
        seat=word(seat + 1),
        round=select(called, round_of(block.call[i]), 1),
        trumps=count(hand & TRUMP),
        right=some(hand & RIGHT),
        left=some(hand & LEFT),
        side_aces=count(hand & ACES & SIDE),
        suits=bit_count(suit_flags(hand)),
        next=candidate == 1,
        stuck=False,
        us=select(dealers, block.score[1, i], block.score[0, i]),
        them=select(dealers, block.score[0, i], block.score[1, i]),
        hand=hand,
        dealt=dealt,
        upcard=under_trump(block.up[i], suit),
        candidate=candidate,
        alone_only=False,
        luck=block.luck[i] * _LUCK_UNIT,
        barred=False,
        went_under=word(block.under[i]),
        swappable=when(question == UNDER, under_trump(block.legal[i], suit)),
        maker=when(called, (block.call[i] & 3) + 1),
        alone=called & (block.bid[i] == ALONE),
        in_next=_in_next(of_seat(block.dealt, seat, i), block.up[i]),
        in_green=_in_green(of_seat(block.dealt, seat, i), block.up[i]),
        joker=some(hand & JOKER),
        no_trump=candidate == NO_TRUMP,
        offers=word(1),
    )


@inline
def _voids(block: Block, i: int, seat: int) -> Cards:
    """The suits that a seat cannot hold: those it has shown out of, or all if it sits out."""
    seat = word(seat & 3)
    shown = flagged_suits(shift_down(block.voids[i], 4 * seat), has_no_trump(block, i))
    return select(sits_out(block.out[i], seat), DECK, shown)


@kernel
def recall_tricks(block: Block) -> None:
    """Before views whose history will be read. No built-in policy needs it."""
    block.history[:] = 0
    for trick in range((block.step >> 2) + 1):
        for i in range(LANES):
            block.history[4, i] |= shift_up(block.leaders[trick, i] + 1, _ENTRY_BITS * trick)
    for step in range(block.step):
        for i in range(LANES):
            card, player = block.plays[step, i], seat_at(block.leaders[step >> 2, i], step)
            entry = shift_up(when(some(card), top_place(card) + 1), _ENTRY_BITS * (step >> 2))
            for seat in range(4):
                block.history[seat, i] |= when(player == seat, entry)


@inline
def play_view(block: Block, now: Shared, i: int) -> PlayView:
    seat, hand, call, out = block.seat[i], block.hand[i], block.call[i], block.out[i]
    place, trick = word(now.step & 3), word(now.step >> 2)
    making, dealers = same_team(seat, call), some(seat & 1)
    maker = seat == call & 3
    discard = word(when(seat == DEALER, block.discard[i]) | when(maker, block.returned[i]))
    turned_down = when(not picks_up(call, out), block.upcard[i])
    unseen = word(block.deck[i] & ~(hand | block.played[i] | discard | turned_down))
    ours = select(making, block.tricks[i], trick - block.tricks[i])
    return PlayView(
        seat=word(seat + 1),
        maker=word((call & 3) + 1),
        making=making,
        alone=block.bid[i] == ALONE,
        round=round_of(call),
        trick=word(trick + 1),
        our_tricks=ours,
        their_tricks=word(trick - ours),
        leading=now.leading,
        last=not some(playing_after(seat, place, out)),
        partner_winning=(place != 0) & (block.winner[i] == word(seat ^ 2)),
        hand=word(hand),
        legal=word(block.legal[i]),
        winners=select(now.leading, hand, beating(block.legal[i], block.led[i], block.best[i])),
        boss=above(hand, unseen),
        led=word(block.led[i]),
        best=word(block.best[i]),
        played=word(block.played[i]),
        unseen=unseen,
        upcard=word(block.upcard[i]),
        discard=discard,
        left_voids=_voids(block, i, seat + 1),
        partner_voids=_voids(block, i, seat + 2),
        right_voids=_voids(block, i, seat + 3),
        us=select(dealers, block.score[1, i], block.score[0, i]),
        them=select(dealers, block.score[0, i], block.score[1, i]),
        luck=block.luck[i] * _LUCK_UNIT,
        went_under=word(block.under[i]),
        lone_defender=word(block.defender[i]),
        trumps=count(hand & TRUMP),
        right=some(hand & RIGHT),
        left=some(hand & LEFT),
        side_aces=count(hand & ACES & SIDE),
        suits=bit_count(suit_flags(hand)),
        joker=some(hand & JOKER),
        no_trump=has_no_trump(block, i),
        given=when(maker & now.sees_the_pass, block.passed[i]),
        plays1=word(block.history[0, i]),
        plays2=word(block.history[1, i]),
        plays3=word(block.history[2, i]),
        plays4=word(block.history[3, i]),
        leaders=word(block.history[4, i]),
    )
