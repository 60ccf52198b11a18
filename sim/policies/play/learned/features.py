"""What `learned` notices. Each feature picks one row of weights.

There is a separate network for each stage of the play and each role at the table. A change to a
feature changes the meaning of saved weights. So add new ones at the end, under a new
`WEIGHTS_FORMAT`: older weights have zeros there.

Beside a joker each trump is taken for the one below it, so that the same weights serve.
"""

import itertools

from ....compiling.bits import (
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
from ....compiling.decorators import inline, kernel
from ....compiling.vectors import ROW_WIDTH
from ....engine.game.block import NOTES, Block, jokers_in, whole_vectors
from ....engine.game.cardsets import (
    COLUMN,
    GREEN,
    JACKS,
    LEFT,
    LOWEST_TRUMP,
    NEXT,
    SIDE,
    TRUMP,
    TURNED_DOWN,
    Cards,
    above,
    seven_trump,
    suit_flags,
)
from ....engine.game.laws import beating
from ....engine.game.order import PLAY
from .choices import MOST_CHOICES, UNTRIED, Known, known_at, pack_choices
from .memory import remember

# A stage is a place in the trick, the discard, or the lead to the second, third or fourth trick.
ROLES, FIRST_STAGES, LATER_LEADS = 8, 5, 3
NETWORKS = (FIRST_STAGES + LATER_LEADS) * ROLES
_FORMAT_1 = (1, 128, 128, 16, 48, 64, 64, 32, 56, 64, 80, 120, 144, 96, 64, 48)
_FORMAT_2 = (64, 256, 192, 64, 81, 432)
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
    URGE_ROWS,
    _TRUMP_PLAYED,
    _TRUMP_LIKELY,
    _LEADS,
    _LED_LIKELY,
    _SUIT_LIKELY,
    ROWS_PER_NETWORK,
) = (0, *itertools.accumulate(_FORMAT_1 + _FORMAT_2))
ROWS, FIRST_ROWS_PER_NETWORK = NETWORKS * ROWS_PER_NETWORK, sum(_FORMAT_1)

# Rows of the block's notes, by packed place: the network, the situation's features, and then each
# choice's. A feature is its row's offset into the network, in steps that an address can scale by.
NETWORK, SITUATION = range(2)
SITUATION_FEATURES, CARD_FEATURES = 17, 6
CARDS = SITUATION + SITUATION_FEATURES
NOTE_STEP = 8
assert CARDS + MOST_CHOICES * CARD_FEATURES == NOTES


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
def _three_flags(others: int, suit: int) -> int:
    """A suit's bit for each of the other three seats."""
    bits = word(shift_down(others, suit) & 0x111)
    return word((bits | bits >> 3 | bits >> 6) & 7)


@inline
def _three_levels(known: Known, cards: Cards, high: Cards) -> int:
    """For each other seat: it is likely to have none of the cards, only low ones, or a high one."""
    left = word(_flag(known.left & cards) + _flag(known.left & high))
    across = word(_flag(known.across & cards) + _flag(known.across & high))
    return word((left * 3 + across) * 3 + _flag(known.right & cards) + _flag(known.right & high))


@inline
def _trump_rank(card: Cards, joker: int) -> int:
    return max(word(top_place(card) - LOWEST_TRUMP - joker), word(0))


@inline
def _upcard_story(known: Known, joker: int) -> int:
    turned_down = 8 + _flag(known.upcard & (NEXT | LEFT)) + 2 * _flag(known.upcard & JACKS)
    rank = min(_trump_rank(known.upcard, joker), word(5))
    ordered = select(some(known.upcard & known.unseen), rank, 6 + known.upcard_played)
    return select(known.round_two, turned_down, ordered)


@inline
def _column_count(column: int, most: int) -> int:
    """One multiplication adds up a suit's six bits, in half the steps of a general count."""
    return min(word(word(column * COLUMN) >> 20 & 15), word(most))


@inline
def _side_suit(known: Known, suit: int) -> int:
    mine = word(shift_down(known.hand << 1, suit) & COLUMN)
    unseen = word(shift_down(known.unseen << 1, suit) & COLUMN)
    over = _column_count(_over(unseen, top_bit(mine)), 3)
    return word((_column_count(mine, 3) * 4 + over) * 5 + _column_count(unseen, 4))


@inline
def _trump_left(likely: Cards, unseen: Cards) -> int:
    """None, some but not the best, the best but not all, or all."""
    trump = word(likely & TRUMP)
    return word(_flag(trump) + _flag(trump & top_bit(unseen)) + when(trump == unseen, _flag(trump)))


@inline
def _note(block: Block, j: int, place: int, row: int) -> None:
    block.notes[place, j] = word(row * (ROW_WIDTH // NOTE_STEP))


@inline
def _note_trumps(block: Block, j: int, known: Known, joker: int) -> None:
    mine, unseen = word(known.hand & TRUMP), word(known.unseen & TRUMP)
    first, length, out = top_bit(mine), _upto(mine, 3), _upto(unseen, 7)
    over = _upto(_over(unseen, first), 3)
    over_two = over * 4 + _upto(_over(unseen, top_bit(mine ^ first)), 3)
    side = word(known.hand & SIDE)
    shape = _upto(above(side, known.unseen & SIDE), 3) * 4 + bit_count(
        suit_flags(side & (NEXT | GREEN))
    )
    _note(block, j, SITUATION, _MY_TRUMP + seven_trump(mine, joker))
    _note(block, j, SITUATION + 1, _UNSEEN_TRUMP + seven_trump(unseen, joker))
    _note(block, j, SITUATION + 2, _TOP_TRUMPS + over_two * 4 + length)
    _note(block, j, SITUATION + 3, _SHAPE + shape * 4 + length)
    _note(block, j, SITUATION + 4, _TRUMP_VOIDS + _three_flags(known.voids, 0) * 8 + out)
    counts = known.trumps_played  # none is over 3 while there is a choice, but for the trick's own
    played = word(counts & 3 | counts >> 2 & 12 | counts >> 4 & 48)
    _note(block, j, SITUATION + 5, _TRUMP_PLAYED + played * 4 + min(word(out + 1 >> 1), word(3)))
    likely = _trump_left(known.left, unseen) * 4 + _trump_left(known.across, unseen)
    likely = likely * 4 + _trump_left(known.right, unseen)
    _note(block, j, SITUATION + 6, _TRUMP_LIKELY + likely * 3 + when(some(mine), 1 + _flag(over)))


@inline
def _note_trick(block: Block, j: int, known: Known, joker: int) -> None:
    led, ruffed = known.led, some(known.best & ~known.led)
    threats = _upto(_over(known.unseen & select(ruffed, TRUMP, led), known.best), 3)
    so_far = known.partner_winning * 4 + 2 * _flag(led & TRUMP) + when(ruffed, 1)
    suit = when(some(led & SIDE), top_place(led) + 1 & 3)
    voids = when(some(led), _three_flags(known.voids, suit))
    _note(block, j, SITUATION + 7, _TRICK_SO_FAR + so_far * 4 + threats)
    _note(block, j, SITUATION + 8, _SUIT_LED + voids * 7 + _upto(known.unseen & led, 6))
    _note(block, j, SITUATION + 9, _TRICKS + known.taken)
    _note(block, j, SITUATION + 10, _UPCARD + _upcard_story(known, joker) * 4 + known.seat)
    _note(block, j, SITUATION + 11, URGE_ROWS + known.urge * 16 + known.taken)
    sides = word(known.leads >> 1 | known.leads >> 2 | known.leads >> 3)
    leads = _three_flags(known.leads, 0) * 8 + _three_flags(sides, 0)
    _note(block, j, SITUATION + 12, _LEADS + leads)
    likely = _three_levels(known, led, _over(led, known.best))
    kind = select(some(led & TRUMP), 2, known.partner_winning)
    _note(block, j, SITUATION + 13, _LED_LIKELY + likely * 3 + kind)


@inline
def _note_card(block: Block, j: int, start: int, leading: bool, joker: int) -> None:
    known, untried = known_at(block, j), block.workspace[UNTRIED, j]
    card = low_bit(untried)
    place, trump = word(top_place(card) + 1), _flag(card & TRUMP)
    suit = select(some(trump), TRUMP, shift_down(shift_up(COLUMN, place & 3), 1))
    number = when(not some(trump), place & 3)
    mine, unseen = word(known.hand & suit), word(known.unseen & suit)
    out, over = bit_count(unseen), bit_count(_over(unseen, card))
    higher, lower = _up_to_two(_over(mine, card)), _flag(mine & card - 1)
    wins = select(leading, 1, _flag(beating(card, known.led, known.best)))
    over_top = _up_to_two(_over(unseen, top_bit(mine)))
    kind = select(some(trump), 0, select(some(suit & known.upcard), 1, 2 + _flag(card & NEXT)))
    rank = select(some(trump), _trump_rank(card, joker) + 6, place >> 2 & 7)

    standing = (((trump * 2 + wins) * 5 + min(over, word(4))) * 3 + higher) * 2 + lower
    its_suit = ((trump * 4 + (_upto(mine, 4) - 1 & 3)) * 6 + min(out, word(5))) * 3 + over_top
    voids = (_three_flags(known.voids, number) * 4 + kind) * 3 + min(out, word(2))
    shed = (_three_flags(known.shed, number) * 3 + min(over, word(2))) * 2 + trump
    likely = _three_levels(known, suit, _over(suit, card)) * 8 + _three_flags(known.leads, number)
    block.workspace[UNTRIED, j] = untried ^ card
    _note(block, j, start, _STANDING + standing)
    _note(block, j, start + 1, _ITS_SUIT + its_suit)
    _note(block, j, start + 2, _SUIT_VOIDS + voids)
    _note(block, j, start + 3, _RANK + rank * 4 + min(word(out - over), word(3)))
    _note(block, j, start + 4, _SUIT_SHED + shed)
    _note(block, j, start + 5, _SUIT_LIKELY + likely * 2 + trump)


@kernel
def note_features(block: Block, plainly: bool) -> None:
    """Fill the notes for each lane that is asked and has a choice."""
    remember(block)
    pack_choices(block, plainly)
    place, trick = block.step & 3 if block.question == PLAY else 4, block.step >> 2
    leading, joker = place == 0, jokers_in(block)
    stage = select(leading & (trick > 0), FIRST_STAGES + trick - 1, place)
    for j in whole_vectors(block.choosers[0]):
        known = known_at(block, j)
        block.notes[NETWORK, j] = stage * ROLES + known.role
        block.workspace[UNTRIED, j] = known.choices
        _note_trumps(block, j, known, joker)
        _note_trick(block, j, known, joker)
        _note(block, j, SITUATION + 14, _SIDE_SUIT + _side_suit(known, 1))
        _note(block, j, SITUATION + 15, _SIDE_SUIT + _side_suit(known, 2))
        _note(block, j, SITUATION + 16, _SIDE_SUIT + _side_suit(known, 3))
    for j in whole_vectors(block.choosers[0] if block.no_trump else 0):
        known = known_at(block, j)  # in no-trump, the fourth suit takes the place of trump
        fourth = word((_MY_TRUMP + _side_suit(known, 0)) * (ROW_WIDTH // NOTE_STEP))
        usual = block.notes[SITUATION, j]
        block.notes[SITUATION, j] = select(some(known.upcard & TURNED_DOWN), fourth, usual)
    for choice in range(MOST_CHOICES):
        start = CARDS + CARD_FEATURES * choice
        for j in whole_vectors(block.choosers[choice]):
            _note_card(block, j, start, leading, joker)
