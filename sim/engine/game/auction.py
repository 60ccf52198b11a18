"""The two rounds of bidding."""

from ...compiling.bits import either, select, shift_up, some, top_place, when, word
from ...compiling.decorators import inline, kernel
from .asking import IllegalAnswerError, ask, draw_luck, is_seated, persons_in
from .block import BID_NO_TRUMP, LANES, Block
from .cardsets import (
    ACES,
    LOWEST_TRUMP,
    NO_TRUMP,
    TRUMP,
    TRUMP_CARDS,
    Cards,
    count,
    lowest,
    singletons,
    under_suit,
    under_trump,
)
from .laws import (
    ALONE,
    CALL,
    PASS,
    holds_suit,
    is_blind,
    is_stuck,
    must_go_alone,
    needs_the_suit,
    offers,
)
from .order import BID, DEALER, NOBODY, TURNS
from .rng import FOR_BIDS

NEXT_CANDIDATE, GREEN_CANDIDATE = 1, 2  # the second is the first of the two greens
_NO_OFFER = -1  # ranks below a pass, so that a stuck dealer's best pass is remembered


@inline
def candidate_suit(up: Cards, candidate: int) -> int:
    return word((top_place(up) & 3) ^ candidate)


@inline
def candidate_trump(up: Cards, candidate: int) -> int:
    """The same, for a candidate that may be no-trump."""
    return select(candidate == NO_TRUMP, top_place(up) + NO_TRUMP, candidate_suit(up, candidate))


@inline
def candidate_of(up: Cards, trump: int) -> int:
    return select(trump >= NO_TRUMP, NO_TRUMP, (top_place(up) ^ trump) & 3)


@inline
def plain_discard(six: Cards) -> Cards:
    """The discard that bidders assume: a singleton below the ace, else the lowest card."""
    return lowest(either(singletons(six) & ~ACES, six))


@inline
def _holding(hand: Cards) -> int:
    """Orders trump holdings by length, then by their top cards."""
    return word(shift_up(count(hand & TRUMP), TRUMP_CARDS) | hand >> LOWEST_TRUMP)


@inline
def better_green(dealt: Cards, up: Cards) -> int:
    """The candidate that would give more trump, or else higher ones."""
    first = _holding(under_suit(dealt, candidate_suit(up, GREEN_CANDIDATE)))
    second = _holding(under_suit(dealt, candidate_suit(up, GREEN_CANDIDATE + 1)))
    return word(GREEN_CANDIDATE + when(second > first, 1))


@inline
def offer_suit(block: Block, turn: int, candidate: int) -> None:
    """Lay out the bidder's hand as it would be with the candidate suit as trump."""
    block.candidate = candidate
    if candidate == NO_TRUMP:
        for i in range(LANES):
            trump = word(top_place(block.up[i]) + NO_TRUMP)
            block.hand[i] = under_trump(block.dealt[turn & 3, i], trump)
        return
    for i in range(LANES):
        suit = candidate_suit(block.up[i], candidate)
        block.hand[i] = under_suit(block.dealt[turn & 3, i], suit)
    if turn == DEALER:
        for i in range(LANES):
            upcard = under_suit(block.up[i], candidate_suit(block.up[i], 0))
            six = word(block.hand[i] | upcard)
            block.hand[i] = six ^ plain_discard(six)


@inline
def _check_answers(block: Block) -> None:
    illegal = word(0)
    for i in range(LANES):
        answer = when(some(block.asked[i]), block.answer[i])
        illegal = word(illegal | when((answer < PASS) | (answer > ALONE), 1))
    if illegal:
        raise IllegalAnswerError


@inline
def _bar_unheld(block: Block, turn: int, candidate: int) -> None:
    joker = word(block.joker_rule)
    for i in range(LANES):
        held = holds_suit(block.dealt[turn & 3, i], candidate_trump(block.up[i], candidate))
        block.answer[i] = when(held | is_blind(block.up[i], joker), block.answer[i])


@inline
def _keep_order(block: Block, alone_only: bool) -> None:
    for i in range(LANES):
        asked, answer = some(block.asked[i]), block.answer[i]
        block.bid[i] = select(
            asked, when((answer == ALONE) | (not alone_only), answer), block.bid[i]
        )
        block.trump[i] = select(asked, candidate_suit(block.up[i], 0), block.trump[i])


@inline
def _keep_strongest(block: Block, candidate: int) -> None:
    """A stuck dealer that would pass names a suit, and never no-trump."""
    least = word(CALL if candidate == NO_TRUMP else PASS)
    for i in range(LANES):
        answer, preference = block.answer[i], block.preference[i]
        asked = some(block.asked[i]) & (answer >= least)
        holding, kept = _holding(block.hand[i]), block.bid_preference[i]
        preferred = (preference > kept) | (preference == kept) & (holding > block.bid_holding[i])
        better = asked & ((answer > block.bid[i]) | (answer == block.bid[i]) & preferred)
        block.bid[i] = select(better, answer, block.bid[i])
        block.bid_holding[i] = select(better, holding, block.bid_holding[i])
        block.bid_preference[i] = select(better, preference, kept)
        block.trump[i] = select(better, candidate_trump(block.up[i], candidate), block.trump[i])


@kernel
def take_turn(block: Block, turn: int) -> None:
    """One seat bids, in the lanes where nobody has called."""
    block.turn = turn
    for i in range(LANES):
        block.bid[i] = select(block.call[i] == NOBODY, _NO_OFFER, block.bid[i])
    joker = word(block.joker_rule if turn < DEALER else 0)
    for candidate in offers(turn, block.no_trump):
        offer_suit(block, turn, word(candidate))
        question = BID_NO_TRUMP if candidate == NO_TRUMP else BID
        for slot in range(4):
            persons, waiting = word(persons_in(block, question, slot)), word(0)
            if not persons:
                break
            for i in range(LANES):
                theirs = is_seated(persons, block.eldest[i], turn)
                open_ = (block.call[i] == NOBODY) & (not is_blind(block.up[i], joker))
                block.asked[i] = when(theirs & open_, block.live[i])
                waiting = word(waiting | block.asked[i])
            if not waiting:
                continue
            ask(block, question, slot)
            _check_answers(block)
            if needs_the_suit(turn, block.must_hold_trump, block.stick_the_dealer):
                _bar_unheld(block, turn, word(candidate))
            if turn <= DEALER:
                _keep_order(block, must_go_alone(turn, block.canadian_loner))
            else:
                _keep_strongest(block, word(candidate))
    stuck = is_stuck(turn, block.stick_the_dealer)
    joker = word(block.joker_rule if turn == DEALER else 0)
    for i in range(LANES):
        least = select(stuck | is_blind(block.up[i], joker), PASS, CALL)
        calls = (block.call[i] == NOBODY) & (block.bid[i] >= least)
        block.call[i] = select(calls, turn, block.call[i])
        block.bid[i] = select(calls & (block.bid[i] == PASS), CALL, block.bid[i])


@inline
def bid_from(block: Block, first_turn: int) -> None:
    """Run the auction to its end, everyone before `first_turn` having passed."""
    block.call[:] = NOBODY
    block.bid[:] = PASS
    for turn in range(first_turn, TURNS):
        draw_luck(block, BID, FOR_BIDS + turn)
        take_turn(block, turn)
