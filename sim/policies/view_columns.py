"""Views as the columns of a matrix, for code that takes many of them at once."""

from ..compiling.decorators import kernel
from ..compiling.structs import Array
from ..compiling.tuples import spill
from ..engine.classes.finished import copy_fields
from ..engine.classes.moments import set_moment
from ..engine.game.auction import candidate_suit, offer_suit
from ..engine.game.block import LANES, Block
from ..engine.game.order import BID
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
def see_moment(
    block: Block,
    position: PackedPosition,
    holdings: Array,
    numbers: Array,
    played: bool,
    wanted: Array,
    fields: Array,
) -> None:
    """The seat's view in each deal of `set_moment`. At a bid, all must offer one candidate."""
    for start in range(0, len(holdings), LANES):
        set_moment(block, position, holdings[start:], numbers[start:], played)
        block.luck[:] = 0
        if block.question == BID:
            offer_suit(block, position.turns, candidate_suit(block.up[0], block.choice[0]))
            note_bid_views(block)
        else:
            note_play_views(block)
        copy_fields(block, wanted, fields, start)
