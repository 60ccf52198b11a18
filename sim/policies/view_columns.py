"""Views as the columns of a matrix, for code that takes many of them at once."""

from ..compiling.bits import select
from ..compiling.decorators import kernel
from ..compiling.structs import Array
from ..compiling.tuples import spill
from ..engine.classes.finished import copy_fields
from ..engine.classes.moments import set_moment
from ..engine.classes.partings import FIRST_BID, FIRST_CARD, FIRST_DEFENCE, THE_GIVE, THE_RETURN
from ..engine.game.asking import defend_from, exchange, open_from
from ..engine.game.auction import bid_from, candidate_of, offer_suit
from ..engine.game.block import LANES, Block
from ..engine.game.claims import clear_opening, offer_defence, offer_opening
from ..engine.game.deal import deal_numbered
from ..engine.game.exchange import make_give, offer_give, offer_return
from ..engine.game.order import BID, DEFEND, DISCARD, GIVE, PLAY, RETURN, opening_phase
from ..engine.game.play import name_trump, pick_up, play_steps, prompt
from ..engine.search.positions import PackedPosition
from .view import bid_view, claim_view, play_view, recall_tricks, shared_of


@kernel
def note_bid_views(block: Block) -> None:
    now = shared_of(block)
    for i in range(LANES):
        spill(bid_view(block, now, i), block.fields, i)


@kernel
def note_play_views(block: Block) -> None:
    recall_tricks(block)
    now = shared_of(block)
    for i in range(LANES):
        spill(play_view(block, now, i), block.fields, i)


@kernel
def note_claim_views(block: Block) -> None:
    for i in range(LANES):
        spill(claim_view(block, block.question, i), block.fields, i)


@kernel
def _see_trick(
    block: Block, position: PackedPosition, wanted: Array, fields: Array, start: int
) -> None:
    lanes, seat = min(LANES, fields.shape[1] - start), position.seat
    for step in range(position.step, position.step + 4):
        prompt(block, step)
        block.question = PLAY
        block.luck[:] = 0
        note_play_views(block)
        for row in wanted:
            source, target = block.fields[row], fields[row][start:]
            for i in range(lanes):
                target[i] = select(block.seat[i] == seat, source[i], target[i])
        if step & 3 != 3:
            play_steps(block, step, step + 1)


@kernel
def see_moment(
    block: Block,
    position: PackedPosition,
    holdings: Array,
    numbers: Array,
    played: bool,
    wanted: Array,
    fields: Array,
) -> None:
    """The seat's view in each deal of `set_moment`. At a bid, all must offer one candidate.

    After the first trick the seat's step differs by deal, so the position's is that of the lead.
    """
    for start in range(0, len(holdings), LANES):
        set_moment(block, position, holdings[start:], numbers[start:], played)
        if position.step >= 4:
            _see_trick(block, position, wanted, fields, start)
            continue
        block.luck[:] = 0
        if block.question == BID:
            offer_suit(block, position.turns, candidate_of(block.up[0], block.choice[0]))
            note_bid_views(block)
        else:
            note_play_views(block)
        copy_fields(block, wanted, fields, start)


@kernel
def see_turn(
    block: Block, numbers: Array, turn: int, candidate: int, wanted: Array, fields: Array
) -> None:
    """The view at one turn of each of these hands, as `partings` numbers the turns."""
    for start in range(0, len(numbers), LANES):
        deal_numbered(block, numbers[start:])
        open_from(block, 0)
        if turn >= FIRST_DEFENCE:
            bid_from(block, 0)
            defend_from(block, 0)
            name_trump(block)
        if turn >= FIRST_CARD:
            pick_up(block)
            exchange(block)
            play_steps(block, 0, turn - FIRST_CARD)
            prompt(block, turn - FIRST_CARD)
        block.luck[:] = 0
        if turn < FIRST_DEFENCE:
            block.turn = turn - FIRST_BID
            offer_suit(block, block.turn, candidate)
            note_bid_views(block)
        else:
            block.question = PLAY if turn >= FIRST_CARD else DISCARD
            note_play_views(block)
        copy_fields(block, wanted, fields, start)


@kernel
def see_exchange(block: Block, numbers: Array, turn: int, wanted: Array, fields: Array) -> None:
    """As `see_turn`, for partner's best."""
    for start in range(0, len(numbers), LANES):
        deal_numbered(block, numbers[start:])
        open_from(block, 0)
        bid_from(block, 0)
        defend_from(block, 0)
        name_trump(block)
        pick_up(block)
        offer_give(block)
        if turn == THE_RETURN:
            make_give(block)
            offer_return(block)
        block.question = GIVE if turn == THE_GIVE else RETURN
        block.luck[:] = 0
        note_play_views(block)
        copy_fields(block, wanted, fields, start)


@kernel
def see_claim(block: Block, numbers: Array, turn: int, wanted: Array, fields: Array) -> None:
    """As `see_turn`, apart so that a game without claims never compiles them."""
    for start in range(0, len(numbers), LANES):
        deal_numbered(block, numbers[start:])
        if turn < FIRST_BID:
            clear_opening(block)
            offer_opening(block, turn)
        else:
            open_from(block, 0)
            bid_from(block, 0)
            offer_defence(block, turn - FIRST_DEFENCE)
        block.question = opening_phase(turn) if turn < FIRST_BID else DEFEND
        block.luck[:] = 0
        note_claim_views(block)
        copy_fields(block, wanted, fields, start)
