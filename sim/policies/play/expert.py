"""`expert`: it reads every move, and tries each card with `learned` playing on in all four seats.

Partner reads it as `learned`, so it leaves that player's card only for a gain that is clear.
"""

import math

import numpy as np

from ...compiling.bits import low_bit, several
from ...compiling.calls import Numbers
from ...compiling.decorators import kernel
from ...compiling.structs import Array
from ...compiling.vectors import ROW_WIDTH
from ...engine.game.block import LANES, Block, scratch_of
from ...engine.game.cardsets import Cards, distinct
from ...engine.game.deal import number_lanes
from ...engine.game.odds import card_place
from ...engine.game.order import DISCARD, PLAY
from ...engine.game.play import play_from
from ...engine.game.rng import hash64
from ...engine.game.stakes import worth_to
from ...engine.search.layouts import LAYOUT_WIDTH, draw_layouts
from ...engine.search.passed import EVERY_MOVE, layouts_with_a_pass
from ...engine.search.positions import PACKED_POSITION, PackedPosition, copy_position, set_position
from ...engine.search.readings import read_every_move
from ...engine.search.seen import look_in_play
from ..view import play_view, shared_of
from .learned.features import ROWS
from .learned.network import play_learned

SETTINGS_AT = ROWS * ROW_WIDTH // 4  # its numbers are the weights of `learned`, then the layouts
_LEAST_GAIN = 0.01  # in points
_HOPE, _DOUBT, _CERTAINTY = 2.0, 1.0, 3.5  # in standard errors: to go on, to switch, and to stop


@kernel
def _play_out(
    table: Block, position: PackedPosition, question: int, card: Cards, layouts: Array
) -> None:
    """Leave the makers' tricks in the table."""
    if question == DISCARD:
        position.discard = card
    else:
        position.plays[position.step - 1] = card
    set_position(table, position, layouts)
    play_from(table, position.step)


@kernel
def _search(
    block: Block, i: int, position: PackedPosition, usual: Cards, rivals: Cards, most: int
) -> Cards:
    """Rivals are tried a block of layouts at a time, and dropped as they lose hope."""
    seed = hash64((block.salt[i] << 32) + block.key[i], 4 * block.step + block.question)
    table, passed = scratch_of(scratch_of(block)), block.passed[i] != 0
    if passed:
        every = layouts_with_a_pass(block, i, EVERY_MOVE, seed, most)
    else:
        belief = read_every_move(block, i, look_in_play(block, i), most)
        every = np.empty((most, LAYOUT_WIDTH), np.int32)
    copy_position(block, i, position)
    position.step += block.question == PLAY
    sums, squares, base = np.zeros(6), np.ones(6), np.empty(LANES)
    tried, best = 0, usual
    while rivals and tried < most:
        lanes = min(LANES, most - tried)
        layouts = every[tried : tried + lanes]
        if not passed:
            draw_layouts(belief, seed, np.arange(tried, tried + lanes), layouts)
        number_lanes(table, 0, lanes)
        _play_out(table, position, block.question, usual, layouts)
        for lane in range(lanes):
            base[lane] = worth_to(table, lane, position.seat, table.tricks[lane])
        tried, cards, best, surest, certain = tried + lanes, rivals, usual, _LEAST_GAIN, False
        while cards:
            card, cards = low_bit(cards), cards & cards - 1
            place = card_place(block.legal[i], card)
            _play_out(table, position, block.question, card, layouts)
            for lane in range(lanes):
                gained = worth_to(table, lane, position.seat, table.tricks[lane]) - base[lane]
                sums[place], squares[place] = sums[place] + gained, squares[place] + gained**2
            gain = sums[place] / tried
            error = math.sqrt(squares[place] - gain * sums[place]) / tried
            if gain + _HOPE * error < surest:
                rivals &= ~card
            if gain - _DOUBT * error > surest:
                best, surest = card, gain - _DOUBT * error
                certain = gain - _CERTAINTY * error > _LEAST_GAIN
        if certain and not several(rivals):
            break
    return best


@kernel
def play_expert(block: Block, numbers: Numbers) -> None:
    play_learned(block, numbers)
    positions, now = np.zeros(1, PACKED_POSITION), shared_of(block)
    for i in range(LANES):
        if block.asked[i] and block.question in (DISCARD, PLAY):
            view, usual = play_view(block, now, i), block.answer[i]
            rivals = distinct(view.legal, view.unseen | view.best) & ~usual
            if rivals:
                block.answer[i] = _search(
                    block, i, positions[0], usual, rivals, numbers[SETTINGS_AT]
                )
