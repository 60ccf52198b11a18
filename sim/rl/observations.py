"""What a seat knows, as a row of small numbers. Other seats are counted from its own."""

import functools

import numpy as np

from ..compiling.structs import Array
from ..engine.game.order import TRICKS, TURNS
from ..model.cards import FULL_PACK, PACK
from ..model.game import Score
from ..model.position import Position
from ..model.rules import Rules, changes_the_cards
from .actions import BIDS, NO_TRUMP_BIDS

_PLACES = {card: place for place, card in enumerate(FULL_PACK)}
_BID_PLACES = {bid: place for place, bid in enumerate((*BIDS, *NO_TRUMP_BIDS))}


@functools.lru_cache(64)
def row_type(rules: Rules) -> np.dtype[np.void]:
    """Rules that change the cards widen it, and add two parts."""
    wide = changes_the_cards(rules)
    cards, bids = (len(FULL_PACK), len(_BID_PLACES)) if wide else (len(PACK), len(BIDS))
    parts = {
        "hand": (cards,),
        "upcard": (cards,),
        "buried": (cards,),
        "seat": (4,),
        "bids": (TURNS, bids),
        "went_under": (4,),
        "lone_defender": (4,),
        "leaders": (TRICKS, 4),
        "played": (TRICKS, 4, cards),
        "received": (cards * wide,),
        "suit_offered": (4 * wide,),
        "score": (3,),
    }
    return np.dtype([(name, np.int16, shape) for name, shape in parts.items()])


def observation(position: Position, score: Score, hands_left: int) -> Array:
    row, own, contract = np.zeros(1, row_type(position.rules)), position.seat, position.contract
    parts, buried = row[0], [*position.swap.given, *position.buried]
    sets = {"hand": position.held, "upcard": [position.up], "buried": buried}
    for name, cards in (sets | {"received": [*position.received]}).items():
        parts[name][[_PLACES[card] for card in cards]] = 1
    parts["suit_offered"][position.up.suit : position.up.suit + 1] = 1
    parts["seat"][own - 1], parts["score"] = 1, (*score, hands_left)
    for turn, bid in enumerate(position.bids):
        parts["bids"][turn, _BID_PLACES[str(bid)]] = 1
    claims = {"went_under": position.opening.under, "lone_defender": contract and contract.defender}
    for name, seat in claims.items():
        if seat:
            parts[name][(seat - own) % 4] = 1
    for number, (seat, card) in enumerate(position.play.moves if contract else ()):
        trick, place = divmod(number, position.play.contract.trick_size)
        parts["played"][trick, (seat - own) % 4, _PLACES[card]] = 1
        parts["leaders"][trick, (seat - own) % 4] = place == 0
    return row.view(np.int16)
