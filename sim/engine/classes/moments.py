"""One moment of a hand, in deals that each give the seat another hand and upcard.

A *holding* is 64 bits: the seat's five cards as dealt, the upcard's bit number, and the candidate
that is called or on offer. The position says the rest: its `step` is the seat's own.
"""

import numpy as np

from ...compiling.bits import select, shift_up, some
from ...compiling.decorators import inline, kernel
from ...compiling.structs import Array
from ..game.asking import defend_from, draw_luck, exchange, open_from
from ..game.auction import better_green, bid_from, candidate_trump, take_turn
from ..game.block import LANES, MEMORY, Block
from ..game.cardsets import MOST_CARDS
from ..game.deal import deal_rest, make_keys
from ..game.endings import cell_of
from ..game.exchange import lay_face_down, make_give, offer_give, offer_return
from ..game.hands import play_call
from ..game.laws import PASS
from ..game.order import BID, DISCARD, EXCHANGES, GIVE, NOBODY, PLAY, RETURN
from ..game.play import choose, lay_card, name_trump, pick_up, play_from, play_steps, prompt
from ..game.rng import (
    CLASS_STREAM,
    FOR_BIDS,
    FOR_DISCARD,
    FOR_GIVE,
    FOR_PLAYS,
    FOR_RETURN,
    fraction,
    hash64,
)
from ..search.positions import PackedPosition

UP_SHIFT, CANDIDATE_SHIFT, HELD = MOST_CARDS, 32, (1 << MOST_CARDS) - 1
OWN_CHOICE = 0  # as a card to try
_KEPT_ROWS = MEMORY + 7


@kernel
def draw_holdings(pool: Array, seed: int, numbers: Array) -> Array:
    holdings, stream = np.empty(len(numbers), np.int64), hash64(seed, CLASS_STREAM)
    for i in range(len(numbers)):
        holdings[i] = pool[int(fraction(stream, numbers[i]) * len(pool))]
    return holdings


@kernel
def _deal_holdings(block: Block, position: PackedPosition, holdings: Array, numbers: Array) -> None:
    """As many as there are lanes for. `choice` is left with each one's trump."""
    lanes = min(LANES, len(holdings))
    for i in range(LANES):
        block.number[i], holding = numbers[min(i, lanes - 1)], holdings[min(i, lanes - 1)]
        block.card[i], block.choice[i] = holding, holding >> CANDIDATE_SHIFT
    block.dealt[:] = 0
    seat, stakes, first, dealers = (
        position.seat,
        position.stakes,
        position.score[0],
        position.score[1],
    )
    for i in range(LANES):
        block.dealt[seat, i] = block.card[i] & HELD
    for i in range(LANES):
        block.up[i], block.live[i] = shift_up(1, block.card[i] >> UP_SHIFT), i < lanes
        block.choice[i] = candidate_trump(block.up[i], block.choice[i])
        block.stakes[i], block.score[0, i], block.score[1, i] = stakes, first, dealers
        block.call[i], block.bid[i], block.defender[i] = NOBODY, PASS, 0
    make_keys(block)
    deal_rest(block)


@kernel
def better_greens(holdings: Array) -> Array:
    candidates = np.empty(len(holdings), np.int32)
    for i in range(len(holdings)):
        up = shift_up(1, holdings[i] >> UP_SHIFT)
        candidates[i] = better_green(holdings[i] & HELD, up)
    return candidates


@inline
def _bids_alike(block: Block, position: PackedPosition, holding: int, i: int) -> bool:
    suit = candidate_trump(block.up[i], holding >> CANDIDATE_SHIFT)
    alike = (position.call == NOBODY) | (block.bid[i] == position.bid) & (block.trump[i] == suit)
    return (block.call[i] == position.call) & alike


@kernel
def _overrule(
    block: Block, position: PackedPosition, turn: int, holdings: Array, strayed: Array
) -> None:
    """Make the seat's bid as the position has it, whatever its policy chose."""
    calls = turn == position.call
    for i in range(min(LANES, len(holdings))):
        if block.call[i] >= turn:
            fits = _bids_alike(block, position, holdings[i], i) if calls else block.call[i] != turn
            strayed[i] |= not fits
            block.call[i], block.bid[i] = (turn, position.bid) if calls else (NOBODY, PASS)
            block.trump[i] = candidate_trump(block.up[i], holdings[i] >> CANDIDATE_SHIFT)


@kernel
def reach_moment(
    block: Block, position: PackedPosition, holdings: Array, numbers: Array, as_given: bool
) -> tuple[Array, Array]:
    """Whether the policies bid each deal as the position has it, and make no claim.

    The seat's own bids may be taken `as_given`. The second array is where it would bid otherwise.
    """
    reached, strayed = np.empty(len(holdings), np.bool_), np.zeros(len(holdings), np.bool_)
    for start in range(0, len(holdings), LANES):
        _deal_holdings(block, position, holdings[start:], numbers[start:])
        open_from(block, 0)
        for turn in range(position.turns):
            draw_luck(block, BID, FOR_BIDS + turn)
            take_turn(block, turn)
            if as_given and turn & 3 == position.seat:
                _overrule(block, position, turn, holdings[start:], strayed[start:])
        if position.call != NOBODY:
            defend_from(block, 0)
        for i in range(min(LANES, len(holdings) - start)):
            claimed = some(block.misdeal[i] | block.under[i] | block.defender[i])
            alike = _bids_alike(block, position, holdings[start + i], i)
            reached[start + i] = alike & (not claimed)
    return reached, strayed


@inline
def _card_due(position: PackedPosition) -> int:
    if not position.discarded:
        return DISCARD
    return PLAY if not position.to_pass else GIVE if position.to_pass == EXCHANGES else RETURN


@kernel
def _play_up_to(block: Block, position: PackedPosition) -> None:
    """From the call to the seat's card."""
    question = _card_due(position)
    name_trump(block)
    if question != DISCARD:
        pick_up(block)
    if question in (GIVE, RETURN):
        offer_give(block)
    if question == RETURN:
        make_give(block)
        offer_return(block)
    if question == PLAY:
        exchange(block)
        play_steps(block, 0, position.step)
        prompt(block, position.step)
    block.question = question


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
        call, bid = position.call, position.bid
        for i in range(LANES):
            block.call[i], block.bid[i], block.trump[i] = call, bid, block.choice[i]
        _play_up_to(block, position)


@inline
def _note_cells(block: Block, cells: Array) -> None:
    for i in range(LANES):
        block.answer[i] = cell_of(block, i)
    for i in range(min(LANES, len(cells))):
        cells[i] = block.answer[i]


@kernel
def try_bids(
    block: Block, position: PackedPosition, holdings: Array, numbers: Array, bids: Array
) -> Array:
    """The cell that comes of each of `bids[option, deal]`, which is 4 * candidate + bid."""
    cells, turn = np.empty(bids.shape, np.int32), position.turns
    for start in range(0, len(holdings), LANES):
        _deal_holdings(block, position, holdings[start:], numbers[start:])
        for option in range(len(bids)):
            own = bids[option][start:]
            if own[0] & 3 == PASS:
                bid_from(block, turn + 1)
            else:
                for i in range(LANES):
                    block.choice[i] = own[min(i, len(own) - 1)]
                for i in range(LANES):
                    block.call[i], block.bid[i] = turn, block.choice[i] & 3
                    block.trump[i] = candidate_trump(block.up[i], block.choice[i] >> 2)
            play_call(block)
            _note_cells(block, cells[option][start:])
    return cells


@inline
def _keep_row(own: Array, kept: Array, back: bool) -> None:
    for i in range(LANES):
        own[i] = kept[i] = select(back, kept[i], own[i])


@kernel
def _keep(block: Block, kept: Array, back: bool) -> None:
    """Copy all that the rest of the hand will change, or copy it `back`."""
    trick = (block.led, block.best, block.winner)
    for row, own in enumerate((*trick, block.played, block.voids, block.shed, block.tricks)):
        _keep_row(own, kept[MEMORY + row], back)
    for row in range(MEMORY):
        _keep_row(block.memory[row], kept[row], back)


@inline
def _try_card(block: Block, position: PackedPosition, cards: Array) -> None:
    question = _card_due(position)
    face_down = FOR_DISCARD if question == DISCARD else FOR_GIVE if question == GIVE else FOR_RETURN
    draw_luck(block, question, FOR_PLAYS + position.step if question == PLAY else face_down)
    if cards[0] == OWN_CHOICE:
        choose(block, question)
        for i in range(min(LANES, len(cards))):
            cards[i] = block.card[i]
    else:
        for i in range(LANES):
            block.card[i] = cards[min(i, len(cards) - 1)]
    if question == PLAY:
        lay_card(block, position.step)
    else:
        lay_face_down(block, question)
        exchange(block)
    play_from(block, position.step + 1 if question == PLAY else 0)


@kernel
def try_cards(
    block: Block, position: PackedPosition, holdings: Array, numbers: Array, cards: Array
) -> Array:
    """The cell that comes of each of `cards[option, deal]`. The seat's own choice is filled in.

    The hand is played once up to the moment, and each option branches from there.
    """
    cells, kept = np.empty(cards.shape, np.int32), np.empty((_KEPT_ROWS, LANES), np.int32)
    for start in range(0, len(holdings), LANES):
        set_moment(block, position, holdings[start:], numbers[start:], True)
        remembered = block.remembered
        for option in range(len(cards)):
            if _card_due(position) == PLAY:
                _keep(block, kept, option > 0)
                block.remembered = remembered
                prompt(block, position.step)
            else:
                _play_up_to(block, position)
            _try_card(block, position, cards[option][start:])
            _note_cells(block, cells[option][start:])
    return cells
