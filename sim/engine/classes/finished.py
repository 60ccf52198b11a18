"""A finished hand seen from above, for the conditions, measures and splits of a run."""

from typing import NamedTuple

from ...compiling.bits import bit_count, select, some, when, word
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ...compiling.tuples import spill
from ..game.auction import candidate_suit
from ..game.block import LANES, Block, scoring_of
from ..game.cardsets import (
    ACES,
    JOKER,
    LEFT,
    NO_TRUMP,
    RIGHT,
    SIDE,
    TRUMP,
    CardField,
    Cards,
    count,
    suit_flags,
    under_trump,
)
from ..game.hands import play_hands
from ..game.laws import ALONE, makers_points, same_team
from ..game.order import DEALER, NOBODY, TRICKS, round_of
from ..game.play import of_seat


class SeatHand(NamedTuple):
    """As held at the first lead. In a throw-in the maker and partner have seat 0 and no cards."""

    seat: int
    hand: CardField
    trumps: int
    right: bool
    left: bool
    side_aces: int
    suits: int
    joker: bool


class HandView(NamedTuple):
    seat1: SeatHand
    seat2: SeatHand
    seat3: SeatHand
    seat4: SeatHand
    maker: SeatHand
    partner: SeatHand
    played: bool
    round: int
    alone: bool
    tricks: int
    euchred: bool
    march: bool
    dealer_points: int
    no_trump: bool


@inline
def seat_hand(seat: int, hand: Cards) -> SeatHand:
    trumps, aces, suits = (
        count(hand & TRUMP),
        count(hand & ACES & SIDE),
        bit_count(suit_flags(hand)),
    )
    right, left, joker = some(hand & RIGHT), some(hand & LEFT), some(hand & JOKER)
    return SeatHand(word(seat), word(hand), trumps, right, left, aces, suits, joker)


@inline
def _team_hand(block: Block, i: int, played: bool, seat: int) -> SeatHand:
    return seat_hand(when(played, (seat & 3) + 1), when(played, of_seat(block.hands, seat, i)))


@kernel
def note_finished(block: Block) -> None:
    """Fill `fields`. Seats that sat out get their cards back in `hands`, but for one passed."""
    for i in range(LANES):
        block.trump[i] = select(
            block.call[i] == NOBODY, candidate_suit(block.up[i], 0), block.trump[i]
        )
    for seat in range(4):
        for i in range(LANES):
            upcard = when((seat == DEALER) & some(block.discard[i]), block.up[i])
            cards = under_trump(block.dealt[seat, i] | upcard, block.trump[i])
            cards ^= when(same_team(seat, block.call[i]), block.passed[i])
            block.hands[seat, i] = cards & ~(block.discard[i] | block.returned[i])
    scoring = scoring_of(block)
    for i in range(LANES):
        call, hands = block.call[i], block.hands
        played = call != NOBODY
        tricks = when(played, block.tricks[i])
        points = makers_points(tricks, block.bid[i] == ALONE, some(block.defender[i]), scoring)
        view = HandView(
            seat_hand(1, hands[0, i]),
            seat_hand(2, hands[1, i]),
            seat_hand(3, hands[2, i]),
            seat_hand(4, hands[3, i]),
            _team_hand(block, i, played, call),
            _team_hand(block, i, played, call ^ 2),
            played,
            when(played, round_of(call)),
            block.bid[i] == ALONE,
            tricks,
            played & (points < 0),
            tricks == TRICKS,
            when(played, select(same_team(DEALER, call), points, -points)),
            block.trump[i] >= NO_TRUMP,
        )
        spill(view, block.fields, i)


@inline
def copy_fields(block: Block, wanted: Array, fields: Array, start: int) -> None:
    """The rows that are `wanted`, into the columns from `start`."""
    for row in wanted:
        source, target = block.fields[row], fields[row][start:]
        for i in range(min(LANES, len(target))):
            target[i] = source[i]


@kernel
def play_in_view(
    block: Block, first: int, cells: Array, records: Array, wanted: Array, fields: Array
) -> None:
    """`play_hands`, which also gives each hand a column of `fields`."""
    for start in range(0, len(cells), LANES):
        play_hands(block, first + start, cells[start : start + LANES], records[start:])
        note_finished(block)
        copy_fields(block, wanted, fields, start)
