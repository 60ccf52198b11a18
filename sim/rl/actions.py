"""Every move that the rules allow. An action is a place in a list of them."""

import itertools

from ..engine.game.laws import SWAPPED
from ..model.bids import Bid
from ..model.cards import JACK, JOKER, PACK, bits, cards_in
from ..model.claims import Claim
from ..model.rules import Rules, changes_the_cards

BIDS = tuple(map(str, (Bid(), *(Bid(suit, alone) for alone in (False, True) for suit in range(4)))))
NO_TRUMP_BIDS = ("nt", "nt alone")
_LOW_CARDS = cards_in(bits(card for card in PACK if card.rank < JACK))
_SWAPS = (Claim("under", three) for three in itertools.combinations(_LOW_CARDS, SWAPPED))

ACTIONS = tuple(map(str, (*PACK, *BIDS, Claim("defend alone"), Claim("misdeal"), *_SWAPS)))
ALL_ACTIONS = (*ACTIONS, str(JOKER), *NO_TRUMP_BIDS)
ACTION_NUMBERS = {name: number for number, name in enumerate(ALL_ACTIONS)}


def actions_under(rules: Rules) -> tuple[str, ...]:
    return ALL_ACTIONS if changes_the_cards(rules) else ACTIONS
