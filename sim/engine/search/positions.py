"""Playing on from the middle of a hand, in layouts that fit it.

A position is packed into a record that holds the moves made so far. The advisor packs the position
that it is asked about, and the one after each option.
"""

from typing import Annotated

import numpy as np

from ...compiling.bits import when
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array, layout_of
from ..game.asking import defend_from, draw_luck, exchange, open_from
from ..game.auction import bid_from
from ..game.block import LANES, Block, Flag, Number
from ..game.cardsets import pack_with
from ..game.claims import offer_defence, offer_opening
from ..game.deal import make_keys, number_lanes, three_face_down
from ..game.endings import cell_of
from ..game.odds import claim_chances
from ..game.order import (
    DEALER,
    DEFENCES,
    DEFEND,
    DISCARD,
    NOBODY,
    OPENING_TURNS,
    PLAY,
    STEPS,
    phase_of,
)
from ..game.play import bury, choose, lay_card, name_trump, pick_up, play_from, prompt
from ..game.rng import FOR_PLAYS
from .layouts import DISCARD_AT, LAYOUT_WIDTH, PASSED_AT, RETURNED_AT
from .seen import Seen, look


class PackedPosition:
    """The hand and the upcard are as dealt, and the later cards under trump."""

    seat: Number
    hand: Number
    up: Number
    opened: Number  # the turns before the auction, taken so far
    misdeal: Number
    under: Number
    given: Number  # no cards, unless this seat went under
    swapping: Flag  # it is about to, and cannot yet know what it takes
    defences: Number  # all of them, if nobody is to be asked
    defender: Number
    turns: Number  # of the auction
    call: Number
    trump: Number
    bid: Number
    discarded: Flag
    discard: Number  # no card, if the seat did not see it
    to_pass: Number  # how many of the `EXCHANGES` are to come
    passed: Number  # no card, if the seat has not seen it
    returned: Number  # likewise
    step: Number
    score: Annotated[Array, np.int32, (2,)]
    stakes: Number
    plays: Annotated[Array, np.int32, (STEPS,)]
    # What a forgotten card could have been. A layout has a further column for each of them.
    maybe: Annotated[Array, np.int32, (STEPS,)]


PACKED_POSITION = layout_of(PackedPosition)


@kernel
def set_position(block: Block, position: PackedPosition, layouts: Array) -> None:
    """Deal the layouts and make its moves; policies make those before the first lead."""
    for i in range(len(layouts)):
        for seat in range(4):
            block.dealt[seat, i] = layouts[i, seat]
    for i in range(LANES):
        block.up[i], block.stakes[i] = position.up, position.stakes
        block.score[0, i], block.score[1, i] = position.score[0], position.score[1]
        block.call[i], block.trump[i], block.bid[i] = position.call, position.trump, position.bid
    if position.opened < OPENING_TURNS:
        open_from(block, position.opened)
    else:
        for i in range(LANES):
            block.misdeal[i], block.under[i], block.given[i] = (
                position.misdeal,
                position.under,
                position.given,
            )
    for i in range(len(layouts) if position.swapping else 0):
        taken = three_face_down(block, i, pack_with(block.joker_rule))
        block.dealt[position.seat, i] ^= position.given | taken
    if position.call == NOBODY:
        bid_from(block, position.turns)
    defend_from(block, position.defences)
    for i in range(LANES):
        block.defender[i] |= position.defender
    name_trump(block)
    if not position.discarded:
        pick_up(block)
    else:
        for i in range(len(layouts)):
            block.card[i] = position.discard or layouts[i, DISCARD_AT]
        bury(block)
    for i in range(len(layouts) if block.exchange_code else 0):
        block.passed[i] = position.passed or layouts[i, PASSED_AT]
        block.returned[i] = position.returned or layouts[i, RETURNED_AT]
    exchange(block)
    column = LAYOUT_WIDTH
    for step in range(position.step):
        prompt(block, step)
        card = position.plays[step]
        for i in range(LANES):
            block.card[i] = card
        if position.maybe[step]:
            for i in range(len(layouts)):
                block.card[i] = layouts[i, column]
            column += 1
        lay_card(block, step)


@inline
def copy_position(block: Block, i: int, position: PackedPosition) -> None:
    """What the seat that is asked in lane `i` has seen."""
    seat = block.seat[i]
    position.seat, position.hand, position.up = seat, block.dealt[seat, i], block.up[i]
    position.opened, position.defences, position.defender = (
        OPENING_TURNS,
        DEFENCES,
        block.defender[i],
    )
    position.under = block.under[i]
    position.turns, position.call = block.call[i] + 1, block.call[i]
    position.trump, position.bid, position.step = block.trump[i], block.bid[i], block.step
    position.discarded, position.discard = True, when(seat == DEALER, block.discard[i])
    position.passed = when(seat == block.call[i] & 3, block.passed[i])
    position.returned = when(seat == block.call[i] & 3, block.returned[i])
    position.score[0], position.score[1] = block.score[0, i], block.score[1, i]
    position.stakes = block.stakes[i]
    for step in range(block.step):
        position.plays[step] = block.plays[step, i]


@kernel
def look_at_position(block: Block, position: PackedPosition) -> Seen:
    """Set the position in lane 0, with no cards but the seat's own, and gather what it knows."""
    layouts = np.zeros((LANES, LAYOUT_WIDTH), np.int32)
    layouts[0, position.seat] = position.hand
    block.live[:] = 0
    set_position(block, position, layouts)
    return look(
        block, 0, position.seat, position.turns, position.step, position.opened, position.defences
    )


@kernel
def play_positions(
    block: Block, positions: Array, layouts: Array, numbers: Array, cells: Array
) -> None:
    """Fill `cells[position, layout]`, every position meeting the same layouts and the same luck."""
    for start in range(0, len(layouts), LANES):
        hands = min(LANES, len(layouts) - start)
        number_lanes(block, 0, hands)
        for i in range(hands):
            block.number[i] = numbers[start + i]
        make_keys(block)
        for row in range(len(positions)):
            set_position(block, positions[row], layouts[start : start + hands])
            play_from(block, positions[row].step)
            for i in range(LANES):
                block.answer[i] = cell_of(block, i)
            for i in range(hands):
                cells[row, start + i] = block.answer[i]


@kernel
def make_move(block: Block, position: PackedPosition, layout: Array, number: int) -> None:
    """Let the policies move on from a position in lane 0, with the luck of hand `number`.

    That leaves the next claim, call or card in the block.
    """
    number_lanes(block, number, 1)
    make_keys(block)
    set_position(block, position, layout)
    auction = position.turns, position.call, block.out[0]
    if phase_of(*auction, position.discarded, position.to_pass, position.step) == PLAY:
        prompt(block, position.step)
        draw_luck(block, PLAY, FOR_PLAYS + position.step)
        choose(block, PLAY)


@kernel
def ready_to_ask(block: Block, position: PackedPosition, layout: Array, question: int) -> None:
    """Set a position in lane 0, with its next move still to be made."""
    number_lanes(block, 0, 0)
    make_keys(block)
    set_position(block, position, layout)
    block.live[0] = 1
    if question == PLAY:
        prompt(block, position.step)
    elif question == DISCARD:
        name_trump(block)


@kernel
def own_claim_chances(block: Block, position: PackedPosition, question: int, wanted: Array) -> None:
    """After `ready_to_ask`."""
    if question == DEFEND:
        offer_defence(block, position.defences)
    else:
        offer_opening(block, position.opened)
    claim_chances(block, question, position.seat, wanted)
