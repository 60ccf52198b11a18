"""`solved`, for the rules in force.

Stick and redeal have a table each. For other rules one is made as it is needed, from a network
that was trained under all of them. In a game it goes by the score too: see `score`.
"""

import dataclasses
import functools

import numpy as np

from ...compiling.structs import Array
from ...model.rules import Rules, has_joker
from ..policy import PRESETS, Bidder
from .network import THROW_IN, barring_under, best_calls
from .score.bidder import for_the_game
from .table import auction_rules, bid_table_bidder, every_hand, read_bid_table, table_shape
from .terms import points_network

SOLVED_RULES = ("stick", "redeal")
MOST_RULES_FITTED, NEAR = 2, 0.005  # past so many, it is said to be only this near


def house_weights(rules: Rules) -> Array:
    weights = points_network(rules).under(auction_rules(rules))
    weights[THROW_IN] *= auction_rules(rules).redeal_by == "same"
    return weights


def solved_entries(rules: Rules) -> Array:
    if (name := str(auction_rules(rules))) in SOLVED_RULES:
        return read_bid_table(PRESETS / f"solved-{name}.npz")[0]
    entries = np.zeros(table_shape(rules), np.uint8)
    hands = every_hand(has_joker(rules))
    fill = functools.partial(best_calls, house_weights(rules), hands, barring_under(rules))
    for turn, entry in enumerate(entries):
        fill(turn, entry)
    return entries


@functools.lru_cache(16)
def _solved_under(rules: Rules) -> Bidder:
    bidder = bid_table_bidder("solved", solved_entries(rules), rules, for_the_game)
    if str(rules).count(",") <= MOST_RULES_FITTED:
        return bidder
    near = f"Under so many rules solved is only near an equilibrium: within about {NEAR} a hand."
    return dataclasses.replace(bidder, caveat=near)


SOLVED = Bidder(
    "solved", lambda: _solved_under(Rules()).bid(), adapt=lambda r: _solved_under(auction_rules(r))
)
