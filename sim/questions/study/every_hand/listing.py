"""The hands of a class, and what each of them holds."""

import numpy as np

from ....compiling.structs import Array
from ....compiling.tuples import fields_of
from ....engine.classes.moments import CANDIDATE_SHIFT, HELD
from ....engine.game.cardsets import COLUMN, TRUMP, under_trump
from ....model.cards import FULL_PACK
from ....model.formulas import read_formula
from ....model.programs import Sort
from ....model.rules import has_joker
from ....policies.view import BidView
from ....results.groups import key_label
from ..census import Roll
from ..drawing import HandClass
from ..survey import Survey

_FEATURES = {
    "trumps": "count(hand & TRUMP)",
    "right": "some(hand & RIGHT)",
    "left": "some(hand & LEFT)",
    "trump_ace": "some(hand & ACES & TRUMP)",
    "side_aces": "count(hand & ACES & SIDE)",
    "side_kings": "count(hand & KINGS & SIDE)",
    "green_jacks": "count(hand & JACKS & GREEN)",
    "singletons": "count(singletons(hand))",
    "suits": "count(suit_of(hand) & ACES)",
}
_AT_A_BID = {"next_trumps": "count(in_next & TRUMP)", "green_trumps": "count(in_green & TRUMP)"}


def _under_trump(dealt: Array, trump: int) -> Array:
    return np.sum(
        [(dealt & card.bit > 0) * under_trump(card.bit, trump) for card in FULL_PACK], axis=0
    )


def _views(survey: Survey, holdings: Array) -> Array:
    with survey.block_for()() as block:
        return survey.hands.unplayed_views(block, holdings)


def roll_of(survey: Survey) -> Roll:
    """In the order of their bits. Hands with the same trump are a family."""
    hands, pool = survey.hands, survey.pools[0]
    pool = pool[pool >> CANDIDATE_SHIFT == hands.decision.candidates[0]]
    if not hands.decision.position.contract:
        pool = pool[hands.counts(_views(survey, pool))]
    pool = pool[np.argsort(pool & HELD, kind="stable")]
    dealt, starts, sizes = np.unique(pool & HELD, return_index=True, return_counts=True)
    places = starts[:, None] + np.minimum(np.arange(sizes.max()), sizes[:, None] - 1)
    trumps = _under_trump(dealt, hands.decision.trump) & TRUMP
    return Roll(pool[places], sizes, np.unique(trumps, return_inverse=True)[1])


def twins_in(roll: Roll, hands: HandClass) -> Array:
    """For each hand, the first that is the same but for which green suit is which.

    A card to try may tell the greens apart, and so does a call of one.
    """
    own, decision = np.arange(len(roll.sizes)), hands.decision
    if decision.position.contract or decision.colour == "green":
        return own
    dealt, green = roll.holdings[:, 0] & HELD, COLUMN << (decision.position.up.suit & 2 ^ 2)
    moved = dealt ^ (dealt & ~(green | green << 1) | (dealt & green) << 1 | dealt >> 1 & green)
    twins = np.minimum(np.searchsorted(dealt, dealt ^ moved), len(own) - 1)
    alike = (roll.holdings[twins] == roll.holdings ^ moved[:, None]).all(axis=1)
    return np.where(alike, np.minimum(twins, own), own)


def features_of(survey: Survey, roll: Roll) -> dict[str, Array]:
    """Of the cards dealt, or for a dealer who is offered a known rank, after picking it up."""
    decision, holdings = survey.hands.decision, np.ascontiguousarray(roll.holdings[:, 0])
    at_a_bid, row = not decision.position.contract, [*fields_of(BidView)].index("hand")
    fields = np.zeros((len(BidView._fields), len(holdings)), np.int32)
    fields = _views(survey, holdings) if at_a_bid else fields
    if not (at_a_bid and decision.ups.cards):
        fields[row] = _under_trump(holdings, decision.trump)
    kinds, places = np.unique(fields[row] & TRUMP, return_inverse=True)
    found = {
        "trump": np.array([key_label(kind, Sort.CARDS) for kind in kinds.tolist()], object)[places]
    }
    joker = {"joker": "some(hand & JOKER)"} if has_joker(decision.position.rules) else {}
    for name, text in (_FEATURES | joker | (_AT_A_BID if at_a_bid else {})).items():
        feature = read_formula(text, BidView, name)
        values = feature.values(fields, np.ones(len(holdings), bool))
        found[name] = values.astype(bool if feature.sort is Sort.TRUTH else int)
    return found
