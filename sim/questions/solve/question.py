"""`solve`: the exact result of a deal with every card in view."""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ...engine.game.laws import STEPS, sitting_out
from ...engine.search.solver import solve_deals
from ...model.cards import SUITS, CardsLike, spelt
from ...model.deals import OpenDeal, read_deal, read_deals
from ...model.errors import EuchreError
from ...model.numbers import read_seed, read_threads
from ...model.rules import RulesLike, read_rules
from ...model.texts import PathLike
from ...policies.lineup import Table
from ...results.result import Result, finished, frame_of
from ...run.chunks import Runner

if TYPE_CHECKING:
    import pandas as pd


@dataclasses.dataclass(frozen=True)
class SolvedDeal:
    """The makers' tricks with best play, and the same after each card that may come next."""

    tricks: int
    leads: dict[str, int]
    deal: OpenDeal = dataclasses.field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        deal, contract = self.deal, self.deal.contract
        return {
            "hands": [spelt(hand) for hand in deal.hands],
            "trump": SUITS[contract.trump],
            "maker": contract.maker,
            "alone": contract.alone,
            "played": spelt(deal.played),
            "seat": deal.seat,
            "tricks": self.tricks,
            "leads": self.leads,
        }


def _solve(deal: OpenDeal) -> SolvedDeal:
    contract, tries = deal.contract, len(deal.choices)
    hands = [
        0 if seat == contract.sitter else contract.bits(hand)
        for seat, hand in enumerate(deal.hands, 1)
    ]
    call = (contract.turn, sitting_out(contract.turn, contract.alone), deal.leader - 1)
    plays = np.zeros((tries, STEPS), np.int64)
    plays[:, : len(deal.played)] = [contract.bits([card]) for card in deal.played]
    plays[:, -1] = [contract.bits([card]) for card in deal.choices]
    tricks = solve_deals(
        np.array([hands] * tries, np.int64), np.array([call] * tries, np.int64), plays
    ).tolist()
    best = max if (deal.seat - contract.maker) % 2 == 0 else min
    return SolvedDeal(best(tricks), dict(zip(map(str, deal.choices), tricks, strict=True)), deal)


class Solution(Result):
    """The result of `solve`: `deals`, in the order given. It is exact: no seed plays a part."""

    def __init__(self, table: Table, seed: int, deals: list[SolvedDeal], partial: bool) -> None:
        super().__init__(table, seed, partial)
        self.deals, self.bidders, self.players = deals, (), ("open",) * 4

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each deal and card: the makers' `tricks` after it, and whether it is `best`."""
        return frame_of(
            [
                {"deal": number, "seat": solved.deal.seat, "card": card, "tricks": tricks}
                | {"best": tricks == solved.tricks}
                for number, solved in enumerate(self.deals, 1)
                for card, tricks in solved.leads.items()
            ]
        )

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"deals": [deal.to_dict() for deal in self.deals]}


def solve(
    *hands: CardsLike | Sequence[CardsLike],
    trump: str | None = None,
    maker: int | str | None = None,
    alone: bool = False,
    leader: int | str | None = None,
    played: CardsLike | None = None,
    file: PathLike | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
) -> Solution:
    """Solve the hands of seats 1 to 4 at the first lead, or each deal in a JSON Lines `file`.

    For a later point, give the cards `played` since, or shorter hands and their `leader`.
    """
    house, runner = read_rules(rules), Runner(read_threads(threads), progress)
    if file is None:
        four: Any = hands[0] if len(hands) == 1 else hands
        deals = [read_deal(four, trump, maker, house, alone, leader, played)]
    elif hands or any((trump, maker, alone, leader, played)):
        raise EuchreError("Give either four hands and their contract, or --file, not both.")
    else:
        deals = read_deals(file, house)
    seed, solved = read_seed(0 if seed is None else seed), list[SolvedDeal]()
    run = runner.fold(
        lambda first, count: [_solve(deal) for deal in deals[first : first + count]],
        list.__iadd__,
        solved,
        range(len(deals)),
        "deals",
    )
    return finished(
        Solution(Table.read(house, "never", "random"), seed, run.total, run.interrupted)
    )
