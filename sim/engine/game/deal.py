"""Shuffling and dealing."""

from ...compiling.bits import bit_count, low_bit, select, shift_down, shift_up, some, when, word
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import LANES, Block
from .cardsets import WHOLE_PACK
from .rng import FOR_DEAL, FOR_UPCARD, HAND_STREAM, below, draw_bits, hash64

# Five six-bit fields hold the running total of free places: in the first hand, the first two, the
# first three, all four, and those with the upcard. One subtraction compares a draw with them all.
_FIELD = 6
_ONES = sum(1 << _FIELD * place for place in range(5))
_GUARDS = _ONES << _FIELD - 1
_ALL_FREE = sum(free << _FIELD * place for place, free in enumerate((5, 10, 15, 20, 21)))


@inline
def number_lanes(block: Block, first: int, hands: int) -> None:
    """Give the lanes consecutive hand numbers; those past `hands` are idle."""
    for i in range(LANES):
        block.number[i] = first + i
        block.live[i] = i < hands


@inline
def make_keys(block: Block) -> None:
    stream = hash64(block.seed, HAND_STREAM)
    for i in range(LANES):
        key = hash64(stream, block.number[i])
        block.key[i], block.salt[i] = key, key >> 32


@inline
def _places_from(room: int, place: int) -> int:
    """A one in each field that counts this free place."""
    return shift_down((room + _GUARDS - (place + 1) * _ONES) & _GUARDS, _FIELD - 1)


@inline
def _give_rank(block: Block, i: int, rank: int, reached: int) -> None:
    given = word(reached ^ shift_up(reached, _FIELD))
    for seat in range(4):
        block.dealt[seat, i] |= shift_up(given >> _FIELD * seat & 15, 4 * rank)
    block.up[i] |= shift_up(given >> _FIELD * 4 & 15, 4 * rank)


@kernel
def deal(block: Block) -> None:
    """Give each card in turn to a random free place: five in each hand, one up, three buried."""
    make_keys(block)
    block.room[:] = _ALL_FREE
    block.dealt[:] = 0
    block.up[:] = 0
    for rank in range(6):
        for i in range(LANES):
            room, reached = block.room[i], word(0)
            for suit in range(4):
                card = 4 * rank + suit
                place = below(draw_bits(block.key[i], block.salt[i], FOR_DEAL + card), 24 - card)
                within = _places_from(room, place)
                room, reached = word(room - within), word(reached | within << suit)
            block.room[i] = room
            _give_rank(block, i, rank, reached)


@kernel
def deal_rest(block: Block) -> None:
    """The same, round the cards that each lane has already. Its keys must be made."""
    for i in range(LANES):
        room, placed = word(_ALL_FREE - shift_up(bit_count(block.up[i]), _FIELD * 4)), block.up[i]
        for seat in range(4):
            room = word(
                room - bit_count(block.dealt[seat, i]) * (_ONES >> _FIELD * seat << _FIELD * seat)
            )
            placed = word(placed | block.dealt[seat, i])
        block.room[i], block.card[i] = room, WHOLE_PACK & ~placed
    for rank in range(6):
        for i in range(LANES):
            room, reached = block.room[i], word(0)
            for suit in range(4):
                card = 4 * rank + suit
                left = shift_down(block.card[i], card)
                bits = draw_bits(block.key[i], block.salt[i], FOR_DEAL + card)
                within = when(some(left & 1), _places_from(room, below(bits, bit_count(left))))
                room, reached = word(room - within), word(reached | within << suit)
            block.room[i] = room
            _give_rank(block, i, rank, reached)


@kernel
def deal_fixed(block: Block, numbers: Numbers) -> None:
    make_keys(block)
    for seat in range(4):
        block.dealt[seat, :] = block.fixed[seat]
    choices = word(block.fixed[4])
    for i in range(LANES):
        ups, pick = (
            choices,
            below(draw_bits(block.key[i], block.salt[i], FOR_UPCARD), bit_count(choices)),
        )
        for skipped in range(3):
            ups = select(skipped < pick, ups & ups - 1, ups)
        block.up[i] = low_bit(ups)
    deal_rest(block)


@inline
def list_lanes(block: Block, numbers: Array) -> None:
    """Give the lanes these hand numbers, as many as fit."""
    for i in range(LANES):
        block.number[i], block.live[i] = numbers[min(i, len(numbers) - 1)], i < len(numbers)


@kernel
def deal_numbered(block: Block, numbers: Array) -> None:
    list_lanes(block, numbers)
    deal(block)


@kernel
def deal_from(block: Block, first: int) -> None:
    number_lanes(block, first, LANES)
    deal(block)
