"""One deal, solved for each card that may come next."""

import dataclasses
from typing import Any

import numpy as np

from ...engine.game.laws import is_euchred
from ...engine.game.order import STEPS
from ...engine.search.solver import solve_deals
from ...model.cards import spelt, trump_letter
from ...model.parse.deals import OpenDeal
from ...model.rules import Rules, scoring_under


@dataclasses.dataclass(frozen=True)
class SolvedDeal:
    """The makers' tricks with best play, and the same after each card that may come next."""

    tricks: int
    leads: dict[str, int]
    deal: OpenDeal = dataclasses.field(repr=False)
    euchred: bool = dataclasses.field(default=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        deal, contract = self.deal, self.deal.contract
        return {
            "hands": [spelt(hand) for hand in deal.hands],
            "trump": trump_letter(contract.trump),
            "maker": contract.maker,
            "alone": contract.alone,
            **({"defender": contract.defender} if contract.defender else {}),
            "played": spelt(deal.played),
            "seat": deal.seat,
            "tricks": self.tricks,
            "leads": self.leads,
        }


def solve_deal(deal: OpenDeal, rules: Rules) -> SolvedDeal:
    contract, tries = deal.contract, len(deal.choices)
    hands = [
        0 if seat in contract.out else contract.bits(hand)
        for seat, hand in enumerate(deal.hands, 1)
    ]
    call = (contract.turn, contract.out_bits, deal.leader - 1)
    plays = np.zeros((tries, STEPS), np.int64)
    plays[:, : len(deal.played)] = [contract.bits([card]) for card in deal.played]
    plays[:, -1] = [contract.bits([card]) for card in deal.choices]
    tricks = solve_deals(
        np.array([hands] * tries, np.int64), np.array([call] * tries, np.int64), plays
    ).tolist()
    best = max if (deal.seat - contract.maker) % 2 == 0 else min
    leads = dict(zip(map(str, deal.choices), tricks, strict=True))
    euchred = is_euchred(best(tricks), contract.alone, scoring_under(rules))
    return SolvedDeal(best(tricks), leads, deal, euchred)
