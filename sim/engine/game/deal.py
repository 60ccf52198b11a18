"""Shuffling and dealing."""

from ...compiling.bits import (
    bit_count,
    either,
    low_bit,
    select,
    shift_down,
    shift_up,
    some,
    when,
    word,
)
from ...compiling.calls import Numbers
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from .block import LANES, Block, jokers_in
from .cardsets import DEALT_JOKER, JOKER_RANK, PLAIN_CARDS, Cards, in_pack, pack_with
from .laws import joker_suit
from .rng import FOR_DEAL, FOR_NAMING, FOR_SPARE, FOR_UPCARD, HAND_STREAM, below, draw_bits, hash64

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


@inline
def _turned_up(block: Block, i: int, card: Cards, rule: int) -> Cards:
    """The joker gets the suit that it offers. A dealer who must name one does so at random."""
    named = below(draw_bits(block.key[i], block.salt[i], FOR_NAMING), 4)
    return select(card == DEALT_JOKER, shift_up(card, joker_suit(rule, named)), card)


@kernel
def _give_joker(block: Block) -> None:
    """To the last free place, if that is not a buried one."""
    rule = word(block.joker_rule)
    for i in range(LANES):
        up = block.up[i]
        _give_rank(block, i, JOKER_RANK, _places_from(block.room[i], 0))
        block.up[i] = either(up, _turned_up(block, i, block.up[i], rule))


@kernel
def deal(block: Block) -> None:
    """Give each card in turn to a random free place: five in each hand, one up, the rest buried."""
    make_keys(block)
    cards = word(PLAIN_CARDS + jokers_in(block))
    block.room[:] = _ALL_FREE
    block.dealt[:] = 0
    block.up[:] = 0
    for rank in range(6):
        for i in range(LANES):
            room, reached = block.room[i], word(0)
            for suit in range(4):
                card = 4 * rank + suit
                place = below(draw_bits(block.key[i], block.salt[i], FOR_DEAL + card), cards - card)
                within = _places_from(room, place)
                room, reached = word(room - within), word(reached | within << suit)
            block.room[i] = room
            _give_rank(block, i, rank, reached)
    if block.joker_rule:
        _give_joker(block)


@kernel
def deal_rest(block: Block) -> None:
    """The same, round the cards that each lane has already. Its keys must be made."""
    pack = pack_with(block.joker_rule)
    for i in range(LANES):
        placed = in_pack(block.up[i])
        room = word(_ALL_FREE - shift_up(bit_count(placed), _FIELD * 4))
        for seat in range(4):
            room = word(
                room - bit_count(block.dealt[seat, i]) * (_ONES >> _FIELD * seat << _FIELD * seat)
            )
            placed = word(placed | block.dealt[seat, i])
        block.room[i], block.card[i] = room, pack & ~placed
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
    if block.joker_rule:
        _give_joker(block)


@inline
def _nth_card(cards: Cards, place: int) -> Cards:
    """Of the lowest four."""
    second = word(cards & cards - 1)
    third = word(second & second - 1)
    later = select(place == 2, third, word(third & third - 1))
    return low_bit(select(place < 2, select(place == 0, word(cards), second), later))


@inline
def three_face_down(block: Block, i: int, pack: Cards) -> Cards:
    """Those that a seat takes by going under. Beside a joker there are four, and any may stay."""
    out = block.dealt[0, i] | block.dealt[1, i] | block.dealt[2, i] | block.dealt[3, i]
    down = word(pack & ~(out | in_pack(block.up[i])))
    spare = _nth_card(down, below(draw_bits(block.key[i], block.salt[i], FOR_SPARE), 4))
    return word(down & ~when(some(pack & DEALT_JOKER), spare))


@kernel
def deal_fixed(block: Block, numbers: Numbers) -> None:
    make_keys(block)
    for seat in range(4):
        block.dealt[seat, :] = block.fixed[seat]
    choices, rule = word(block.fixed[4]), word(block.joker_rule)
    for i in range(LANES):
        pick = below(draw_bits(block.key[i], block.salt[i], FOR_UPCARD), bit_count(choices))
        block.up[i] = _turned_up(block, i, _nth_card(choices, pick), rule)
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
    """For a table with people at it. `taken` gets the cards that a seat could go under for."""
    number_lanes(block, first, LANES)
    deal(block)
    pack = pack_with(block.joker_rule)
    for i in range(LANES):
        block.taken[i] = three_face_down(block, i, pack)
