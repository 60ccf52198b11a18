"""The lanes in which `learned` has a choice, packed together with what it may know in each.

Two lanes in five have none, and few have many. So they are sorted, most choices first, and each
later loop stops at the last one that needs it.
"""

from typing import NamedTuple

import numpy as np

from ....compiling.bits import (
    bit_count,
    either,
    select,
    shift_down,
    shift_up,
    some,
    top_bit,
    top_place,
    when,
    word,
)
from ....compiling.decorators import inline
from ....engine.game.block import LANES, Block
from ....engine.game.cardsets import (
    DECK,
    SIDE,
    TRUMP,
    TURNED_DOWN,
    Cards,
    distinct,
    flagged_suits,
    suit_flags,
)
from ....engine.game.laws import BLIND, beating
from ....engine.game.order import GIVE, RETURN, TRICKS
from ....engine.game.play import of_seat
from ....engine.game.stakes import ALL_OUT, urge_of
from ...view import play_view, shared_of
from .memory import LEADS, TRUMP_COUNTS

MOST_CHOICES = 6
_LAST_LEAD = 12  # the step of the last that is a choice
# Rows of the workspace, by lane: the cards to choose among, and each one's score from the lowest.
CHOICES, SCORES = 0, 1
SPARE_ROWS = SCORES + MOST_CHOICES  # from here on, nothing outlasts the choice of a card
_QUEUES = SPARE_ROWS
_COUNT, _FACTS = _QUEUES + MOST_CHOICES + 1, _QUEUES + MOST_CHOICES + 2
_FACT_COUNT = 7
# And by place in the packed order: the facts, then these.
_PACKED = _FACTS + _FACT_COUNT
UNTRIED, LANE = _PACKED + _FACT_COUNT, _PACKED + _FACT_COUNT + 1


class Known(NamedTuple):
    """Made from the seat's view and the cards played, so that it holds no hidden card.

    Where there are four bits a seat, they are for those to the left, across and to the right.
    """

    hand: Cards
    choices: Cards
    unseen: Cards
    led: Cards
    best: Cards
    upcard: Cards  # in no-trump, some card of its suit
    voids: int
    shed: int
    leads: int
    trumps_played: int
    left: Cards  # the unseen cards that are not doubted there
    across: Cards
    right: Cards
    role: int  # the seat, counted from the maker, and 4 more against or as a loner
    seat: int
    taken: int  # four times our tricks, and theirs; for a return, 1 or with five cards 2
    urge: int
    partner_winning: int
    upcard_played: int
    round_two: bool


@inline
def _others(by_seat: int, seat: int) -> int:
    low = word(by_seat & 0xFFFF)
    return word(shift_down(low | low << 16, 4 * seat + 4) & 0xFFF)


@inline
def _note_facts(block: Block, plainly: bool) -> None:
    now, notes, memory = shared_of(block), block.workspace, block.memory
    plainly &= block.question != GIVE
    returning = when(block.question == RETURN, 1 + (block.best_rule == BLIND))
    all_out = when(block.lone_needs == TRICKS, ALL_OUT)
    for i in range(LANES):
        view, seat = play_view(block, now, i), block.seat[i]
        contested = when(not view.last, beating(DECK, view.led, view.best))
        dividers = word(view.unseen & select(plainly & (not now.leading), contested, DECK))
        choices = when(some(block.asked[i]), distinct(view.legal, dividers | view.best))
        left = word(view.unseen & ~of_seat(memory, seat + 1, i))
        across = word(view.unseen & ~of_seat(memory, seat + 2, i))
        right = word(view.unseen & ~of_seat(memory, seat + 3, i))
        ruffed = when(some(left & TRUMP), view.left_voids) | when(
            some(right & TRUMP), view.right_voids
        )
        cashes = plainly & (now.step == _LAST_LEAD) & (not view.making) & (not some(across & TRUMP))
        choices = either(
            when(cashes & some(choices & SIDE & ruffed), top_bit(choices & view.boss & TRUMP)),
            choices,
        )
        notes[CHOICES, i], notes[_COUNT, i] = choices, bit_count(choices)
        # A lone defender's partner is told by its being void in everything.
        absent = when(some(view.lone_defender), shift_up(15, 4 * (view.lone_defender - 1 ^ 2)))
        voids, leads = _others(block.voids[i] | absent, seat), memory[LEADS, i]
        role = word((view.seat - view.maker & 3) + when(view.alone, 4))
        taken = word((view.our_tricks & 3) * 4 + (view.their_tricks & 3) + returning)
        urge = urge_of(block.stakes[i], block.call[i], view.alone) | when(view.alone, all_out)
        flags = when(view.partner_winning, 1) | when(some(view.upcard & view.played), 2)
        notes[_FACTS, i] = view.unseen
        notes[_FACTS + 1, i] = voids | _others(block.shed[i], seat) << 16
        notes[_FACTS + 2, i] = _others(leads, seat) | _others(leads >> TRUMP_COUNTS, seat) << 16
        # Copying is dear, so cards that are seen share their words with cards that are not.
        notes[_FACTS + 3, i] = left | view.hand
        notes[_FACTS + 4, i] = across | choices
        notes[_FACTS + 5, i] = right | view.best
        story = role | seat << 3 | taken << 5 | urge << 9 | flags << 11
        story |= when(view.round == 2, 1 << 13) | suit_flags(view.led) << 14
        notes[_FACTS + 6, i] = story | top_place(either(view.upcard, TURNED_DOWN)) << 18


@inline
def known_at(block: Block, j: int) -> Known:
    notes = block.workspace
    shown, history, story = notes[_PACKED + 1, j], notes[_PACKED + 2, j], notes[_PACKED + 6, j]
    unseen, left, across = notes[_PACKED, j], notes[_PACKED + 3, j], notes[_PACKED + 4, j]
    right, upcard = notes[_PACKED + 5, j], shift_up(1, story >> 18)
    return Known(
        hand=word(left & ~unseen),
        choices=word(across & ~unseen),
        unseen=unseen,
        led=flagged_suits(story >> 14, some(upcard & TURNED_DOWN)),
        best=word(right & ~unseen),
        upcard=upcard,
        voids=word(shown),
        shed=shift_down(shown, 16),
        leads=word(history),
        trumps_played=shift_down(history, 16),
        left=word(left & unseen),
        across=word(across & unseen),
        right=word(right & unseen),
        role=word(story & 7),
        seat=word(story >> 3 & 3),
        taken=word(story >> 5 & 15),
        urge=word(story >> 9 & 3),
        partner_winning=word(story >> 11 & 1),
        upcard_played=word(story >> 12 & 1),
        round_two=some(story & 1 << 13),
    )


@inline
def pack_choices(block: Block, plainly: bool) -> None:
    """`block.choosers[n]` lanes have more than n choices.

    Touching cards count as one choice. To play `plainly` is also to throw only the lowest of a
    suit, to win a trick from the last place as cheaply as may be, and in defence with two cards
    left to lead the best trump before one that will be ruffed, if partner seems to have no trump.
    """
    _note_facts(block, plainly)
    notes, lengths, packed = block.workspace, 0, 0
    for lane in range(LANES):
        count = notes[_COUNT, lane] & 7
        notes[_QUEUES + count, lengths >> 8 * count & 255] = lane
        lengths += 1 << 8 * count
    for count in range(MOST_CHOICES, 1, -1):
        for place in range(lengths >> 8 * count & 255):
            i, j = np.uint32(notes[_QUEUES + count, place]), np.uint32(packed + place)
            for fact in range(_FACT_COUNT):
                notes[_PACKED + fact, j] = notes[_FACTS + fact, i]
            notes[LANE, j] = i
        block.choosers[count - 1] = packed = packed + (lengths >> 8 * count & 255)
    block.choosers[0] = packed
