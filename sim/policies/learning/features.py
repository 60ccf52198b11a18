"""What `learned` notices. Each feature picks one row of weights.

There is a separate network for each place in the trick (and the discard) and each role at the
table. Features come from the seat's view and the cards played, so none can hold a hidden card.
Any change here changes the meaning of saved weights, and so needs a new `WEIGHTS_FORMAT`.
"""

import itertools

from ...compiling.bits import (
    bit_count,
    low_bit,
    select,
    shift_down,
    shift_up,
    some,
    top_bit,
    top_place,
    when,
    word,
)
from ...compiling.decorators import inline, kernel
from ...compiling.vectors import ROW_WIDTH
from ...engine.game.block import LANES, Block
from ...engine.game.cardsets import (
    COLUMN,
    JACKS,
    LEFT,
    LOWEST_TRUMP,
    NEXT,
    SIDE,
    TRUMP,
    Cards,
    distinct,
    suit_flags,
)
from ...engine.game.order import PLAY
from ..view import PlayView, moment_of, play_view

NETWORKS = 5 * 8
_FEATURE_ROWS = (1, 128, 128, 16, 48, 64, 64, 32, 56, 64, 80, 120, 144, 96, 64, 48)
(
    _OUTPUT,
    _MY_TRUMP,
    _UNSEEN_TRUMP,
    _TRICKS,
    _UPCARD,
    _TRUMP_VOIDS,
    _SHAPE,
    _TRICK_SO_FAR,
    _SUIT_LED,
    _TOP_TRUMPS,
    _SIDE_SUIT,
    _STANDING,
    _ITS_SUIT,
    _SUIT_VOIDS,
    _RANK,
    _SUIT_SHED,
    ROWS_PER_NETWORK,
) = (0, *itertools.accumulate(_FEATURE_ROWS))
ROWS = NETWORKS * ROWS_PER_NETWORK

# Rows of the workspace. Features are kept as offsets into the weights, `row * WIDTH`.
NETWORK, CHOICES, _UNTRIED, _UNSEEN, _WINNERS, _SHOWN, SITUATION = range(7)
SITUATION_FEATURES, CARD_FEATURES = 12, 5
CARDS = SITUATION + SITUATION_FEATURES  # then for each choice: the card, and its features
CARD_STRIDE = 1 + CARD_FEATURES


@inline
def _upto(cards: Cards, most: int) -> int:
    return min(bit_count(cards), word(most))


@inline
def _over(cards: Cards, card: Cards) -> Cards:
    """Those of the cards with a higher bit; none if there is no card."""
    return word(cards & -card & ~card)


@inline
def _flag(cards: Cards) -> int:
    return when(some(cards), 1)


@inline
def _up_to_two(cards: Cards) -> int:
    return word(_flag(cards) + _flag(cards & cards - 1))


@inline
def _others(by_seat: int, seat: int) -> int:
    """Four bits each for the seats to the left, across and to the right."""
    return word(shift_down(by_seat | by_seat << 16, 4 * seat + 4) & 0xFFF)


@inline
def _three_flags(others: int, flag: int) -> int:
    return word(
        _flag(others & flag) + 2 * _flag(others >> 4 & flag) + 4 * _flag(others >> 8 & flag)
    )


@inline
def _upcard_story(view: PlayView) -> int:
    turned_down = 8 + _flag(view.upcard & (NEXT | LEFT)) + 2 * _flag(view.upcard & JACKS)
    rank = min(word(top_place(view.upcard) - LOWEST_TRUMP), word(5))
    ordered = select(some(view.upcard & view.unseen), rank, 6 + _flag(view.upcard & view.played))
    return select(view.round == 2, turned_down, ordered)


@inline
def _column_count(column: int, most: int) -> int:
    """One multiplication adds up a suit's six bits, in half the steps of a general count."""
    return min(word(word(column * COLUMN) >> 20 & 15), word(most))


@inline
def _side_suit(view: PlayView, suit: int) -> int:
    mine, unseen = word(view.hand >> suit & COLUMN), word(view.unseen >> suit & COLUMN)
    over = _column_count(_over(unseen, top_bit(mine)), 3)
    return word((_column_count(mine, 3) * 4 + over) * 5 + _column_count(unseen, 4))


@inline
def _note(block: Block, i: int, place: int, network: int, row: int) -> None:
    block.workspace[place, i] = network + row * ROW_WIDTH


@inline
def _note_trumps(block: Block, i: int, network: int, view: PlayView, voids: int) -> None:
    mine, unseen = word(view.hand & TRUMP), word(view.unseen & TRUMP)
    first, length = top_bit(mine), _upto(mine, 3)
    over_two = _upto(_over(unseen, first), 3) * 4 + _upto(_over(unseen, top_bit(mine ^ first)), 3)
    shape = _upto(view.boss & SIDE, 3) * 4 + bit_count(suit_flags(view.hand & SIDE))
    _note(block, i, SITUATION, network, _MY_TRUMP + (mine >> LOWEST_TRUMP))
    _note(block, i, SITUATION + 1, network, _UNSEEN_TRUMP + (unseen >> LOWEST_TRUMP))
    _note(block, i, SITUATION + 2, network, _TOP_TRUMPS + over_two * 4 + length)
    _note(block, i, SITUATION + 3, network, _SHAPE + shape * 4 + length)
    out = _three_flags(voids, 1) * 8 + bit_count(unseen)
    _note(block, i, SITUATION + 4, network, _TRUMP_VOIDS + out)


@inline
def _note_trick(block: Block, i: int, network: int, view: PlayView, voids: int) -> None:
    ruffed = some(view.best & ~view.led)
    threats = _upto(_over(view.unseen & select(ruffed, TRUMP, view.led), view.best), 3)
    so_far = when(view.partner_winning, 4) + 2 * _flag(view.led & TRUMP) + when(ruffed, 1)
    led = _three_flags(voids, suit_flags(view.led)) * 7 + _upto(view.unseen & view.led, 6)
    _note(block, i, SITUATION + 5, network, _TRICK_SO_FAR + so_far * 4 + threats)
    _note(block, i, SITUATION + 6, network, _SUIT_LED + led)
    taken = (view.our_tricks & 3) * 4 + (view.their_tricks & 3)
    _note(block, i, SITUATION + 7, network, _TRICKS + taken)
    _note(block, i, SITUATION + 8, network, _UPCARD + _upcard_story(view) * 4 + view.seat - 1)


@inline
def _note_card(block: Block, i: int, start: int) -> None:
    untried, network = block.workspace[_UNTRIED, i], block.workspace[NETWORK, i]
    card, shown = low_bit(untried), block.workspace[_SHOWN, i]
    place, trump = top_place(card), _flag(card & TRUMP)
    suit = select(some(trump), TRUMP, shift_up(COLUMN, place & 3))
    flag = shift_up(1, when(not some(trump), place & 3))
    mine, unseen = word(block.hand[i] & suit), word(block.workspace[_UNSEEN, i] & suit)
    out, over = bit_count(unseen), bit_count(_over(unseen, card))
    higher, lower = _up_to_two(_over(mine, card)), _flag(mine & card - 1)
    wins = _flag(card & block.workspace[_WINNERS, i])
    over_top = _up_to_two(_over(unseen, top_bit(mine)))
    kind = select(some(trump), 0, select(some(suit & block.upcard[i]), 1, 2 + _flag(card & NEXT)))
    rank = select(some(trump), place - (LOWEST_TRUMP - 6), place >> 2 & 7)

    standing = (((trump * 2 + wins) * 5 + min(over, word(4))) * 3 + higher) * 2 + lower
    its_suit = ((trump * 4 + (_upto(mine, 4) - 1 & 3)) * 6 + min(out, word(5))) * 3 + over_top
    voids = (_three_flags(shown, flag) * 4 + kind) * 3 + min(out, word(2))
    shed = (_three_flags(shown >> 16, flag) * 3 + min(over, word(2))) * 2 + trump
    block.workspace[_UNTRIED, i], block.workspace[start, i] = untried ^ card, card
    _note(block, i, start + 1, network, _STANDING + standing)
    _note(block, i, start + 2, network, _ITS_SUIT + its_suit)
    _note(block, i, start + 3, network, _SUIT_VOIDS + voids)
    _note(block, i, start + 4, network, _RANK + rank * 4 + min(word(out - over), word(3)))
    _note(block, i, start + 5, network, _SUIT_SHED + shed)


@kernel
def note_features(block: Block) -> None:
    """Fill the workspace for each lane that is asked. Touching cards count as one choice."""
    now, playing = moment_of(block), block.question == PLAY
    stage, most = word(now.step & 3 if playing else 4), word(0)
    for i in range(LANES):
        view = play_view(block, now, i)
        role = word((view.seat - view.maker & 3) + when(view.alone, 4))
        network = word((stage * 8 + role) * (ROWS_PER_NETWORK * ROW_WIDTH))
        # A lone defender's partner is told by its being void in everything.
        absent = when(some(view.lone_defender), shift_up(15, 4 * (view.lone_defender - 1 ^ 2)))
        voids = _others(block.voids[i] | absent, view.seat - 1)
        shed = _others(block.shed[i], view.seat - 1)
        choices = when(some(block.asked[i]), distinct(view.legal, view.unseen | view.best))
        most = max(most, bit_count(choices))
        block.workspace[NETWORK, i], block.workspace[CHOICES, i] = network, bit_count(choices)
        block.workspace[_UNTRIED, i], block.workspace[_UNSEEN, i] = choices, view.unseen
        block.workspace[_WINNERS, i], block.workspace[_SHOWN, i] = view.winners, voids | shed << 16
        _note_trumps(block, i, network, view, voids)
        _note_trick(block, i, network, view, voids)
        _note(block, i, SITUATION + 9, network, _SIDE_SUIT + _side_suit(view, 1))
        _note(block, i, SITUATION + 10, network, _SIDE_SUIT + _side_suit(view, 2))
        _note(block, i, SITUATION + 11, network, _SIDE_SUIT + _side_suit(view, 3))
    for choice in range(most):
        start = CARDS + CARD_STRIDE * choice
        for i in range(LANES):
            _note_card(block, i, start)
