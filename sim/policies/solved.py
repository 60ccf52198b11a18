"""`solved`, for the rules in force.

Stick and redeal have a table each. For other rules one is made as it is needed, from a network
that was trained under all of them: its weights are a base, and a change for each rule's term.
"""

import concurrent.futures
import dataclasses
import functools

import numpy as np

from ..compiling.structs import Array
from ..engine.game.order import TURNS
from ..model.numbers import read_threads
from ..model.rules import Rules
from .archive import ArchiveKind, read_archive
from .bid_tables import HAND_COUNT, auction_rules, bid_table_bidder, every_hand, read_bid_table
from .learning.call_network import THROW_IN, barring_under, best_calls
from .learning.calls import CALL_ROWS, CALL_WIDTH, TRUMP_BY_OFFER_ROW
from .policy import PRESETS, Bidder

SOLVED_RULES = ("stick", "redeal")
TERMS = 15
# A rule changes the outputs, a throw-in's worth, and the rows for the upcard and the trump held.
CHANGING = TRUMP_BY_OFFER_ROW * CALL_WIDTH
HOUSE_NETWORK = ArchiveKind(
    "house network",
    1,
    {"base": (np.float16, (CALL_ROWS * CALL_WIDTH,)), "changes": (np.float16, (TERMS, CHANGING))},
)
MOST_RULES_FITTED, NEAR = 2, 0.005  # past so many, it is said to be only this near


def terms_of(rules: Rules) -> Array:
    defends, extra = rules.defend_alone != "no", (rules.lone_march - 4) / 2
    terms = [rules.stick_the_dealer, rules.redeal_by == "same", rules.lone_euchre == 4]
    terms += [rules.canadian_loner, rules.loner_lead == "loner", rules.must_hold_trump]
    terms += [rules.super_euchre, defends, rules.defend_alone == "any"]
    terms += [
        defends and rules.lone_euchre == 4,
        rules.go_under == "same",
        rules.go_under == "three",
    ]
    return np.array(
        [*terms, min(extra, 0), min(max(extra, 0), 1), max(extra - 1, 0) / 2], np.float32
    )


def weights_under(rules: Rules, base: Array, changes: Array) -> Array:
    weights = base.astype(np.float32)
    for term, change in zip(terms_of(rules), changes, strict=True):
        if term:
            weights[:CHANGING] += term * change.astype(np.float32)
    weights[THROW_IN] *= rules.redeal_by == "same"
    return weights


def house_weights(rules: Rules) -> Array:
    arrays, _ = read_archive(PRESETS / "solved-house.npz", HOUSE_NETWORK)
    return weights_under(auction_rules(rules), arrays["base"], arrays["changes"])


def solved_entries(rules: Rules) -> Array:
    if (name := str(auction_rules(rules))) in SOLVED_RULES:
        return read_bid_table(PRESETS / f"solved-{name}.npz")[0]
    entries = np.zeros((TURNS, 6, HAND_COUNT), np.uint8)
    fill = functools.partial(best_calls, house_weights(rules), every_hand(), barring_under(rules))
    with concurrent.futures.ThreadPoolExecutor(read_threads(None), "euchre-sim") as pool:
        list(pool.map(fill, range(TURNS), entries))
    return entries


@functools.lru_cache(16)
def _solved_under(rules: Rules) -> Bidder:
    bidder = bid_table_bidder("solved", solved_entries(rules), rules)
    if str(rules).count(",") <= MOST_RULES_FITTED:
        return bidder
    near = f"Under so many rules solved is only near an equilibrium: within about {NEAR} a hand."
    return dataclasses.replace(bidder, caveat=near)


SOLVED = Bidder(
    "solved", lambda: _solved_under(Rules()).bid(), adapt=lambda r: _solved_under(auction_rules(r))
)
