"""One moment of a hand, in deals that each give the seat another hand and upcard.

A *holding* is one word: the seat's five cards as dealt, the upcard's bit number, and the candidate
suit that is called or on offer. The position says the rest: its `step` is the seat's first.
"""

import numpy as np

from ...compiling.bits import select, shift_up, some
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.asking import defend_from, draw_luck, open_from
from ..game.auction import bid_from, candidate_suit, take_turn
from ..game.block import LANES, Block
from ..game.cardsets import WHOLE_PACK
from ..game.deal import deal_rest, make_keys
from ..game.endings import cell_of
from ..game.hands import play_call
from ..game.laws import PASS
from ..game.order import BID, DISCARD, NOBODY, PLAY
from ..game.play import bury, choose, lay_card, name_trump, pick_up, play_from, prompt
from ..game.rng import CLASS_STREAM, FOR_BIDS, FOR_DISCARD, FOR_PLAYS, fraction, hash64
from ..search.positions import PackedPosition

UP_SHIFT, CANDIDATE_SHIFT = 24, 29
OWN_CHOICE = 0  # as a card to try


@kernel
def draw_holdings(pool: Array, seed: int, numbers: Array) -> Array:
    holdings, stream = np.empty(len(numbers), np.int32), hash64(seed, CLASS_STREAM)
    for i in range(len(numbers)):
        holdings[i] = pool[int(fraction(stream, numbers[i]) * len(pool))]
    return holdings


@kernel
def _deal_holdings(block: Block, position: PackedPosition, holdings: Array, numbers: Array) -> None:
    """As many as there are lanes for. `choice` is left with each one's suit."""
    lanes = min(LANES, len(holdings))
    for i in range(LANES):
        block.number[i], block.choice[i] = numbers[min(i, lanes - 1)], holdings[min(i, lanes - 1)]
    block.dealt[:] = 0
    seat, stakes, first, dealers = (
        position.seat,
        position.stakes,
        position.score[0],
        position.score[1],
    )
    for i in range(LANES):
        block.dealt[seat, i] = block.choice[i] & WHOLE_PACK
    for i in range(LANES):
        block.up[i], block.live[i] = shift_up(1, block.choice[i] >> UP_SHIFT), i < lanes
        block.choice[i] = candidate_suit(block.up[i], block.choice[i] >> CANDIDATE_SHIFT)
        block.stakes[i], block.score[0, i], block.score[1, i] = stakes, first, dealers
        block.call[i], block.bid[i], block.defender[i] = NOBODY, PASS, 0
    make_keys(block)
    deal_rest(block)


@kernel
def reach_moment(block: Block, position: PackedPosition, holdings: Array, numbers: Array) -> Array:
    """Whether the policies bid each deal as the position has it, and make no claim."""
    reached = np.empty(len(holdings), np.bool_)
    for start in range(0, len(holdings), LANES):
        _deal_holdings(block, position, holdings[start:], numbers[start:])
        open_from(block, 0)
        for turn in range(position.turns):
            draw_luck(block, BID, FOR_BIDS + turn)
            take_turn(block, turn)
        if position.call != NOBODY:
            defend_from(block, 0)
        for i in range(min(LANES, len(holdings) - start)):
            suit = candidate_suit(block.up[i], holdings[start + i] >> CANDIDATE_SHIFT)
            alike = (position.call == NOBODY) | (block.bid[i] == position.bid) & (
                block.trump[i] == suit
            )
            claimed = some(block.misdeal[i] | block.under[i] | block.defender[i])
            reached[start + i] = (block.call[i] == position.call) & alike & (not claimed)
    return reached


@inline
def _make_call(block: Block, turn: int, bid: int) -> None:
    for i in range(LANES):
        block.call[i], block.bid[i], block.trump[i] = turn, bid, block.choice[i]


@kernel
def set_moment(
    block: Block, position: PackedPosition, holdings: Array, numbers: Array, played: bool
) -> None:
    """Of deals that reach it. Without the others' cards `played`, only the seat's own are right."""
    _deal_holdings(block, position, holdings, numbers)
    for i in range(LANES):
        block.live[i] = select(played, block.live[i], 0)
    block.question, block.turn = BID, position.turns
    if position.call != NOBODY:
        _make_call(block, position.call, position.bid)
        name_trump(block)
        if position.discarded:
            pick_up(block)
            for step in range(position.step):
                prompt(block, step)
                draw_luck(block, PLAY, FOR_PLAYS + step)
                choose(block, PLAY)
                lay_card(block, step)
            prompt(block, position.step)
        block.question = PLAY if position.discarded else DISCARD


@inline
def _try_card(block: Block, position: PackedPosition, cards: Array) -> None:
    question = block.question
    draw_luck(block, question, FOR_PLAYS + position.step if question == PLAY else FOR_DISCARD)
    if cards[0] == OWN_CHOICE:
        choose(block, question)
    else:
        for i in range(LANES):
            block.card[i] = cards[min(i, len(cards) - 1)]
    if question == PLAY:
        lay_card(block, position.step)
    else:
        bury(block)
    play_from(block, position.step + 1 if question == PLAY else 0)


@kernel
def try_moves(
    block: Block, position: PackedPosition, holdings: Array, numbers: Array, moves: Array
) -> Array:
    """The cell that comes of each of `moves[option, deal]`: a bid or a card."""
    cells = np.empty(moves.shape, np.int32)
    for start in range(0, len(holdings), LANES):
        for option in range(len(moves)):
            set_moment(block, position, holdings[start:], numbers[start:], True)
            if position.call != NOBODY:
                _try_card(block, position, moves[option][start:])
            else:
                if moves[option, 0] == PASS:
                    bid_from(block, position.turns + 1)
                else:
                    _make_call(block, position.turns, moves[option, 0])
                play_call(block)
            for i in range(LANES):
                block.answer[i] = cell_of(block, i)
            for i in range(min(LANES, len(holdings) - start)):
                cells[option, start + i] = block.answer[i]
    return cells
