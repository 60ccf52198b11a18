"""The kernel behind every point count. Its values arrive as numbers, so none needs a compile."""

from ...compiling.bits import bit_count, select, some, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...engine.game.auction import candidate_suit
from ...engine.game.block import LANES, Block
from ...engine.game.cardsets import (
    JOKER,
    LOWEST_TRUMP,
    TRUMP,
    Cards,
    count,
    suit_flags,
    under_trump,
)
from ...engine.game.laws import ALONE, CALL, PASS
from ...engine.game.order import DEFEND
from ...engine.game.play import of_seat
from ..view import bid_view, shared_of

# Where each group of values starts among the numbers. Card values run from the lowest card up.
TRUMP_VALUES = 0  # 7
NEXT_VALUES = TRUMP_VALUES + 7  # 6, by rank
GREEN_VALUES = NEXT_VALUES + 6
SUITS_BONUS = GREEN_VALUES + 6  # 4, for one to four suits
LENGTH_BONUS = SUITS_BONUS + 4  # 6, for no trump to five
UPCARD_VALUES = LENGTH_BONUS + 6  # 7 for each seat
SEAT_BONUS = UPCARD_VALUES + 4 * 7  # 4 seats for each of round one, next and green
CALL_AT = SEAT_BONUS + 12
ALONE_AT = CALL_AT + 12
COUNT_NUMBERS = ALONE_AT + 12


@inline
def _trump_value(cards: int, numbers: Numbers, start: int) -> int:
    """The joker counts as the right bower does."""
    value = when(some(cards & JOKER), numbers[start + 6])
    for place in range(7):
        value = word(value + when(some(cards & 1 << LOWEST_TRUMP + place), numbers[start + place]))
    return value


@inline
def _hand_value(hand: Cards, numbers: Numbers) -> int:
    value, shape = _trump_value(hand, numbers, TRUMP_VALUES), bit_count(suit_flags(hand))
    for suits in range(4):
        value = word(value + when(shape == suits + 1, numbers[SUITS_BONUS + suits]))
    return value


@inline
def _add_length(block: Block, numbers: Numbers) -> None:
    for trumps in range(6):
        bonus = numbers[LENGTH_BONUS + trumps]
        if bonus:  # few counts have any
            for i in range(LANES):
                block.answer[i] += when(count(block.hand[i] & TRUMP) == word(trumps), bonus)


@inline
def _add_side_cards(block: Block, numbers: Numbers) -> None:
    for rank in range(6):
        in_next, in_green = numbers[NEXT_VALUES + rank], numbers[GREEN_VALUES + rank]
        if in_next or in_green:  # most counts value aces and kings alone
            next_card, one_green, other_green = 1 << 4 * rank, 2 << 4 * rank, 4 << 4 * rank
            for i in range(LANES):
                hand = block.hand[i]
                block.answer[i] += (
                    when(some(hand & next_card), in_next)
                    + when(some(hand & one_green), in_green)
                    + when(some(hand & other_green), in_green)
                )


@kernel
def bid_by_count(block: Block, numbers: Numbers) -> None:
    """Call or go alone where the count reaches its mark; prefer the suit furthest past it."""
    now = shared_of(block)
    seat = now.turn & 3
    situation = 4 * min(now.candidate, 2) + seat
    bonus = numbers[SEAT_BONUS + situation]
    call_at, alone_at = numbers[CALL_AT + situation], numbers[ALONE_AT + situation]
    for i in range(LANES):
        block.answer[i] = _hand_value(block.hand[i], numbers) + bonus
    _add_length(block, numbers)
    _add_side_cards(block, numbers)
    if now.candidate == 0:
        for i in range(LANES):
            upcard = word(bid_view(block, now, i).upcard & TRUMP)
            block.answer[i] += _trump_value(upcard, numbers, UPCARD_VALUES + 7 * seat)
    for i in range(LANES):
        points = block.answer[i]
        block.preference[i] = word(points - call_at)
        block.answer[i] = select(points >= alone_at, ALONE, select(points >= call_at, CALL, PASS))


@kernel
def claim_by_count(block: Block, numbers: Numbers) -> None:
    """Its marks follow the count's numbers. Before the auction, a hand counts for its best suit."""
    question = block.question
    for candidate in range(1 if question == DEFEND else 4):
        for i in range(LANES):
            dealt = under_trump(
                of_seat(block.dealt, block.seat[i], i), candidate_suit(block.up[i], candidate)
            )
            block.hand[i] = hand = select(question == DEFEND, block.hand[i], dealt)
            block.answer[i] = _hand_value(hand, numbers)
        _add_length(block, numbers)
        _add_side_cards(block, numbers)
        for i in range(LANES):
            block.preference[i] = (
                max(block.answer[i], block.preference[i]) if candidate else block.answer[i]
            )
    for i in range(LANES):
        mark = numbers[COUNT_NUMBERS + (question == DEFEND and block.bid[i] != ALONE)]
        block.answer[i] = (block.preference[i] >= mark) == (question == DEFEND)
