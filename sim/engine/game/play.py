"""From the call to the last trick: the pick-up, the discard and the cards."""

from ...compiling.bits import select, several, shift_up, some, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .asking import IllegalAnswerError, ask, draw_luck, is_seated, persons_in
from .block import LANES, Block
from .cardsets import TRUMP, Cards, deck_under, suit_flags, suit_of, under_trump
from .laws import ALONE, beating, playable, same_team
from .order import (
    DEALER,
    DISCARD,
    NOBODY,
    PLAY,
    STEPS,
    first_leader,
    picks_up,
    seat_at,
    sits_out,
    sitting_out,
)
from .rng import FOR_DISCARD, FOR_PLAYS

_LAST_TRICK = STEPS - 4


@inline
def of_seat(by_seat: Array, seat: int, i: int) -> Cards:
    """`by_seat[seat, i]` for a seat that differs from lane to lane, without a gather."""
    first_two = select(some(seat & 1), by_seat[1, i], by_seat[0, i])
    last_two = select(some(seat & 1), by_seat[3, i], by_seat[2, i])
    return select(some(seat & 2), last_two, first_two)


@inline
def has_no_trump(block: Block, i: int) -> bool:
    """After `name_trump`."""
    return not some(block.deck[i] & TRUMP)


@kernel
def name_trump(block: Block) -> None:
    """Lay out the hands for play, and put the discard to the dealer where there is one."""
    left_of_loner, joker = block.left_of_loner, word(block.joker_rule)
    for i in range(LANES):
        alone = block.bid[i] == ALONE
        block.out[i] = out = sitting_out(block.call[i], alone, block.defender[i])
        block.leaders[0, i] = first_leader(block.call[i], alone, out, left_of_loner)
        block.upcard[i] = under_trump(block.up[i], block.trump[i])
        block.deck[i] = deck_under(block.trump[i], joker)
        block.played[i] = block.voids[i] = block.tricks[i] = block.discard[i] = 0
        block.led[i] = block.best[i] = block.shed[i] = block.passed[i] = block.returned[i] = 0
    for seat in range(4):
        for i in range(LANES):
            plays = (block.call[i] != NOBODY) & (not sits_out(block.out[i], seat))
            block.hands[seat, i] = when(plays, under_trump(block.dealt[seat, i], block.trump[i]))
    block.step = block.remembered = 0
    for i in range(LANES):
        takes = picks_up(block.call[i], block.out[i])
        six = when(takes, block.hands[DEALER, i] | block.upcard[i])
        block.seat[i], block.hand[i], block.legal[i], block.card[i] = DEALER, six, six, 0


@kernel
def choose(block: Block, question: int) -> None:
    """Put each seat's pick in `block.card`. A player is asked only where it has a choice."""
    for slot in range(4):
        persons, waiting, illegal = word(persons_in(block, question, slot)), word(0), word(0)
        if not persons:
            break
        for i in range(LANES):
            theirs = is_seated(persons, block.eldest[i], block.seat[i])
            block.asked[i] = when(theirs & several(block.legal[i]), block.live[i])
            waiting = word(waiting | block.asked[i])
        if not waiting:
            continue
        ask(block, question, slot)
        for i in range(LANES):
            asked, card = some(block.asked[i]), block.answer[i]
            wrong = several(card) | (not some(card & block.legal[i]))
            illegal = word(illegal | when(asked & wrong, 1))
            block.card[i] = select(asked, card, block.card[i])
        if illegal:
            raise IllegalAnswerError


@inline
def bury(block: Block) -> None:
    """The dealer takes the upcard and discards `block.card`."""
    for i in range(LANES):
        six, card = block.legal[i], block.card[i]
        block.discard[i] = card
        block.hands[DEALER, i] = select(some(six), six & ~card, block.hands[DEALER, i])


@inline
def pick_up(block: Block) -> None:
    draw_luck(block, DISCARD, FOR_DISCARD)
    choose(block, DISCARD)
    bury(block)


@kernel
def prompt(block: Block, step: int) -> None:
    """Find who is to play and what they may play. A forced card needs no more than this."""
    block.step = step
    for i in range(LANES):
        seat = seat_at(block.leaders[step >> 2, i], step)
        hand = word(of_seat(block.hands, seat, i) & ~block.played[i])
        legal = playable(hand, block.led[i])
        block.seat[i], block.hand[i], block.legal[i], block.card[i] = seat, hand, legal, legal


@kernel
def lay_card(block: Block, step: int) -> None:
    """Play `block.card`, and gather the trick if that completes it."""
    for i in range(LANES):
        block.plays[step, i] = block.card[i]
    if step & 3 == 0:
        for i in range(LANES):
            card = block.card[i]
            block.led[i], block.best[i], block.winner[i] = suit_of(card), card, block.seat[i]
            block.played[i] |= card
        return
    for i in range(LANES):
        card, seat, led = block.card[i], block.seat[i], block.led[i]
        takes = some(beating(card, led, block.best[i]))
        block.best[i] = select(takes, card, block.best[i])
        block.winner[i] = select(takes, seat, block.winner[i])
        block.voids[i] |= when(some(card & ~led), shift_up(suit_flags(led), 4 * seat))
        block.shed[i] |= shift_up(suit_flags(card & ~led), 4 * seat)
        block.played[i] |= card
    if step & 3 == 3:
        for i in range(LANES):
            block.leaders[(step >> 2) + 1, i] = block.winner[i]
        for i in range(LANES):
            block.tricks[i] += when(same_team(block.winner[i], block.call[i]), 1)
            block.led[i] = block.best[i] = 0


@kernel
def play_steps(block: Block, first_step: int, stop: int) -> None:
    for step in range(first_step, stop):
        prompt(block, step)
        if step < _LAST_TRICK:
            draw_luck(block, PLAY, FOR_PLAYS + step)
            choose(block, PLAY)
        lay_card(block, step)


@inline
def play_from(block: Block, first_step: int) -> None:
    play_steps(block, first_step, STEPS)
