"""What a seat knows, as a row of small numbers. Other seats are counted from its own."""

import math

import numpy as np

from ..compiling.structs import Array
from ..engine.game.order import TRICKS, TURNS
from ..model.cards import PACK
from ..model.game import Score
from ..model.position import Position
from .actions import BIDS

_PARTS = {
    "hand": (len(PACK),),
    "upcard": (len(PACK),),
    "buried": (len(PACK),),
    "seat": (4,),
    "bids": (TURNS, len(BIDS)),
    "went_under": (4,),
    "lone_defender": (4,),
    "leaders": (TRICKS, 4),
    "played": (TRICKS, 4, len(PACK)),
    "score": (3,),
}
_ROW = np.dtype([(name, np.int16, shape) for name, shape in _PARTS.items()])
OBSERVED = sum(map(math.prod, _PARTS.values()))
_PLACES = {card: place for place, card in enumerate(PACK)}


def observation(position: Position, score: Score, hands_left: int) -> Array:
    row, own, contract = np.zeros(1, _ROW), position.seat, position.contract
    parts = row[0]
    buried = [*position.swap.given, *filter(None, [position.discard])]
    for name, cards in (("hand", position.held), ("upcard", [position.up]), ("buried", buried)):
        parts[name][[_PLACES[card] for card in cards]] = 1
    parts["seat"][own - 1], parts["score"] = 1, (*score, hands_left)
    for turn, bid in enumerate(position.bids):
        parts["bids"][turn, BIDS.index(bid)] = 1
    claims = {"went_under": position.opening.under, "lone_defender": contract and contract.defender}
    for name, seat in claims.items():
        if seat:
            parts[name][(seat - own) % 4] = 1
    for number, (seat, card) in enumerate(position.play.moves if contract else ()):
        trick, place = divmod(number, position.play.contract.trick_size)
        parts["played"][trick, (seat - own) % 4, _PLACES[card]] = 1
        parts["leaders"][trick, (seat - own) % 4] = place == 0
    return row.view(np.int16)
