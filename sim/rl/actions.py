"""Every move that any rules allow. An action is a place in this list."""

import itertools

from ..engine.game.laws import SWAPPED
from ..model.bids import Bid
from ..model.cards import JACK, PACK, bits, cards_in
from ..model.claims import Claim

BIDS = (Bid(), *(Bid(suit, alone) for alone in (False, True) for suit in range(4)))
_LOW_CARDS = cards_in(bits(card for card in PACK if card.rank < JACK))
_SWAPS = (Claim("under", three) for three in itertools.combinations(_LOW_CARDS, SWAPPED))

ACTIONS = tuple(map(str, (*PACK, *BIDS, Claim("defend alone"), Claim("misdeal"), *_SWAPS)))
ACTION_NUMBERS = {name: number for number, name in enumerate(ACTIONS)}
