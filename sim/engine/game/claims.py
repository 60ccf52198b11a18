"""Claims, which house rules allow: a misdeal, going under, and defending alone.

A bidder answers 0 to decline, and 1 to claim. To go under it may instead name its three cards.
"""

from ...compiling.bits import bit_count, select, some, top_place, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from .asking import IllegalAnswerError, ask, draw_luck, is_seated, persons_in
from .auction import plain_discard
from .block import LANES, Block
from .cardsets import as_dealt, pack_with, under_suit, under_trump
from .deal import three_face_down
from .laws import ALONE, SWAPPED, may_claim_misdeal, may_defend_alone, swappable
from .order import (
    DEALER,
    DEFENCES,
    DEFEND,
    MISDEAL,
    NOBODY,
    OPENING_TURNS,
    UNDER,
    defender_at,
    opening_phase,
)
from .play import of_seat
from .rng import FOR_DEFENCE, FOR_OPENING

CLAIM = 1


@inline
def offer_opening(block: Block, turn: int) -> None:
    """Leave in `legal` what the seat on turn may claim, while nobody has: any bit for a misdeal."""
    seat, misdeals = turn & 3, opening_phase(turn) == MISDEAL
    rule = word(block.misdeal_rule if misdeals else block.under_rule)
    for i in range(LANES):
        dealt, unclaimed = block.dealt[seat, i], not some(block.misdeal[i] | block.under[i])
        claim = select(
            misdeals, when(may_claim_misdeal(dealt, rule), CLAIM), swappable(dealt, rule)
        )
        block.seat[i], block.legal[i] = seat, when(unclaimed, claim)


@inline
def offer_defence(block: Block, turn: int) -> None:
    """Lay out the hand of the defender on turn, as it would be at the first lead."""
    rule = word(block.defence_rule)
    for i in range(LANES):
        call, trump = block.call[i], block.trump[i]
        seat = defender_at(call, turn)
        hand = under_trump(of_seat(block.dealt, seat, i), trump)
        six = word(hand | under_trump(block.up[i], trump))
        picks = (seat == DEALER) & (call <= DEALER)
        due = (call != NOBODY) & may_defend_alone(rule, block.bid[i] == ALONE)
        block.seat[i], block.hand[i] = seat, select(picks, six ^ plain_discard(six), hand)
        block.legal[i] = when(due & (not some(block.defender[i])), CLAIM)


@kernel
def _name_plain_swaps(block: Block) -> None:
    """A bare claim gives the three lowest cards, with the upcard's suit as trump."""
    for i in range(LANES):
        suit = word(top_place(block.up[i]) & 3)
        spare = cards = under_suit(block.legal[i], suit)
        for _ in range(SWAPPED):
            spare = word(spare & spare - 1)
        block.answer[i] = select(
            block.answer[i] == CLAIM, as_dealt(cards ^ spare, suit), block.answer[i]
        )


@kernel
def ask_claim(block: Block, question: int) -> None:
    """Put each answer in `block.card`, where there is something to claim."""
    for i in range(LANES):
        block.card[i] = 0
    for slot in range(4):
        persons, waiting = word(persons_in(block, question, slot)), word(0)
        if not persons:
            break
        for i in range(LANES):
            theirs = is_seated(persons, block.eldest[i], block.seat[i])
            block.asked[i] = when(theirs & some(block.legal[i]), block.live[i])
            waiting = word(waiting | block.asked[i])
        if not waiting:
            continue
        ask(block, question, slot)
        size, illegal, bare = word(SWAPPED if question == UNDER else 1), word(0), word(0)
        for i in range(LANES):
            bare = word(bare | when(block.answer[i] == CLAIM, block.asked[i]))
        if bare and question == UNDER:
            _name_plain_swaps(block)
        for i in range(LANES):
            answer = when(some(block.asked[i]), block.answer[i])
            wrong = some(answer & ~block.legal[i]) | some(answer) & (bit_count(answer) != size)
            illegal, block.card[i] = word(illegal | when(wrong, 1)), block.card[i] | answer
        if illegal:
            raise IllegalAnswerError


@inline
def go_under(block: Block, seat: int) -> None:
    """Swap `block.card` for the three face-down cards."""
    pack = pack_with(block.joker_rule)
    for i in range(LANES):
        given, swaps = block.card[i], some(block.card[i])
        taken = when(swaps, three_face_down(block, i, pack))
        block.under[i] |= when(swaps, seat + 1)
        block.given[i], block.taken[i] = block.given[i] | given, block.taken[i] | taken
    for i in range(LANES):
        block.dealt[seat, i] ^= when(some(block.card[i]), block.given[i] | block.taken[i])


@inline
def has_opening_turn(block: Block, turn: int) -> bool:
    return (block.misdeal_rule if opening_phase(turn) == MISDEAL else block.under_rule) != 0


@kernel
def take_opening_turn(block: Block, turn: int) -> None:
    question = opening_phase(turn)
    offer_opening(block, turn)
    draw_luck(block, question, FOR_OPENING + turn)
    ask_claim(block, question)
    if question == UNDER:
        go_under(block, turn & 3)
    else:
        for i in range(LANES):
            block.misdeal[i] |= when(some(block.card[i]), turn + 1)


@inline
def clear_opening(block: Block) -> None:
    for i in range(LANES):
        block.misdeal[i] = block.under[i] = block.given[i] = block.taken[i] = 0


@kernel
def play_opening(block: Block, numbers: Numbers) -> None:
    """The turns before the auction from `block.turn` on, nobody having claimed yet."""
    clear_opening(block)
    for turn in range(block.turn, OPENING_TURNS):
        if has_opening_turn(block, turn):
            take_opening_turn(block, turn)


@kernel
def play_defence(block: Block, numbers: Numbers) -> None:
    """The turns after it likewise. A misdealt hand was bid with the rest, and loses its call."""
    for i in range(LANES):
        misdealt, block.defender[i] = some(block.misdeal[i]), 0
        block.call[i], block.bid[i] = (
            select(misdealt, NOBODY, block.call[i]),
            when(not misdealt, block.bid[i]),
        )
    for turn in range(block.turn, DEFENCES if block.defence_rule else 0):
        offer_defence(block, turn)
        draw_luck(block, DEFEND, FOR_DEFENCE + turn)
        ask_claim(block, DEFEND)
        for i in range(LANES):
            block.defender[i] |= when(some(block.card[i]), block.seat[i] + 1)
