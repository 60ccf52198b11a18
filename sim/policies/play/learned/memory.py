"""What `learned` remembers of who played what.

A seat is *doubted* to hold the cards that it would more likely have played, had it held them. That
is only a hint: the network learns how far to trust it.
"""

from ....compiling.bits import select, shift_up, some, when, word
from ....compiling.decorators import inline, kernel
from ....engine.game.block import LANES, Block
from ....engine.game.cardsets import DECK, SIDE, TRUMP, Cards, suit_flags, suit_of
from ....engine.game.laws import beating
from ....engine.game.order import DEALER, playing_after, seat_at, sits_out

# Rows of the block's memory. The first four are the cards doubted, by seat.
# Then four bits a seat for the suits that it has led, and above those for the trump it has played.
LEADS, _LED, _BEST, _WINNER, _CARD, _SEAT, _DOUBT = range(4, 11)
TRUMP_COUNTS = 16


@inline
def _doubted(card: Cards, led: Cards, best: Cards, partners: bool, last: bool) -> Cards:
    """After a card that is not a lead. `partners` is whether partner had the trick."""
    suit, winners = suit_of(card), beating(DECK, led, best)
    lower, follows = word(suit & card - 1), some(card & led)
    taking = select(last | (not follows), lower & winners, suit & SIDE & ~lower)
    spared = when(not partners, winners & select(follows, led, TRUMP))
    return select(some(card & winners), taking, lower | spared) | when(not follows, led)


@inline
def _note_lead(block: Block) -> None:
    memory = block.memory
    for i in range(LANES):
        card, seat = memory[_CARD, i], memory[_SEAT, i]
        memory[_LED, i], memory[_BEST, i], memory[_WINNER, i] = suit_of(card), card, seat
        memory[LEADS, i] |= shift_up(suit_flags(card), 4 * seat)
        memory[LEADS, i] += when(some(card & TRUMP), shift_up(1 << TRUMP_COUNTS, 4 * seat))
        memory[_DOUBT, i] = suit_of(card) & SIDE & -card


@inline
def _note_reply(block: Block, step: int) -> None:
    memory = block.memory
    for i in range(LANES):
        card, seat = memory[_CARD, i], memory[_SEAT, i]
        led, best, winner = memory[_LED, i], memory[_BEST, i], memory[_WINNER, i]
        last = not some(playing_after(seat, step, block.out[i]))
        doubted = _doubted(card, led, best, winner == word(seat ^ 2), last)
        takes = some(beating(card, led, best))
        memory[_BEST, i] = select(takes, card, best)
        memory[_WINNER, i] = select(takes, seat, winner)
        memory[LEADS, i] += when(some(card & TRUMP), shift_up(1 << TRUMP_COUNTS, 4 * seat))
        memory[_DOUBT, i] = doubted


@kernel
def remember(block: Block) -> None:
    """Take in the cards that were played since it last looked."""
    if not block.remembered:
        for i in range(LANES):
            block.memory[LEADS, i] = 0
            for seat in range(4):
                upcard = when(seat != DEALER, block.upcard[i])
                block.memory[seat, i] = select(sits_out(block.out[i], seat), DECK, upcard)
    for step in range(block.remembered, block.step):
        for i in range(LANES):
            block.memory[_CARD, i] = block.plays[step, i]
            block.memory[_SEAT, i] = seat_at(block.leaders[step >> 2, i], step)
        if step & 3:
            _note_reply(block, step)
        else:
            _note_lead(block)
        for seat in range(4):
            for i in range(LANES):
                played = block.memory[_SEAT, i] == seat
                block.memory[seat, i] |= when(played, block.memory[_DOUBT, i])
    block.remembered = block.step
