"""`chart`: what calling is worth, across the kinds of hand."""

import dataclasses
import itertools
import math
import operator
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ...engine.game.auction import plain_discard
from ...engine.game.block import Array
from ...engine.game.cardsets import ACES, LEFT, RIGHT, SIDE, TRUMP, suit_flags, under_trump
from ...engine.game.laws import DEALER
from ...engine.search.other_hands import deal_around
from ...model.bids import Bid, legal_bids, seat_name
from ...model.cards import PACK, RANKS, Card, read_rank
from ...model.errors import EuchreError, unknown
from ...model.numbers import read_count, read_seat, read_seed
from ...model.position import Position
from ...model.rules import RulesLike
from ...policies.choosing import Policies
from ...policies.lineup import Table
from ...results.estimate import Estimate, average, clear_of_zero
from ...results.measures import NET_SCORES
from ...results.result import Result, finished, frame_of
from ...run.chunks import Folded, Runner
from ..advise.options import net_points
from ..advise.trials import endings_of, scenes_after
from ..simulate.question import DEFAULT_HANDS

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

CHOICES = ("pass", "call", "alone")
# Each measure weighs the points of the three choices.
_MEASURES = {
    "call_over_pass": (-1, 1, 0),
    "alone_over_call": (0, -1, 1),
    "alone_over_pass": (-1, 0, 1),
    **{choice: tuple(int(choice == other) for other in CHOICES) for choice in CHOICES},
}
_OUTCOMES = np.array(list(itertools.product(NET_SCORES, repeat=len(CHOICES))))
_SUITS = {"next": 1, "green": 2}
_PILOT, _LARGEST_CHUNK = 200_000, 1 << 18
# A turn that the bidding seldom reaches gets fewer deals than were asked for.
_MOST_TRIES_PER_DEAL, _MOST_DEFAULT_TRIES = 1000, 200_000_000


class Kind(NamedTuple):
    """A kind of hand. For the dealer in round one, it is as after the pick-up."""

    trumps: int
    honours: int  # the right bower, the left and the ace of trump, as three bits
    side_aces: int
    suits: int

    @property
    def trump(self) -> str:
        """The trump holding, such as `R A x`."""
        honours = [name for place, name in enumerate("RLA") if self.honours & 4 >> place]
        return " ".join(honours + ["x"] * (self.trumps - len(honours))) or "none"


@dataclasses.dataclass(frozen=True)
class Cell:
    kind: Kind
    estimates: dict[str, Estimate]

    @property
    def best(self) -> str:
        return max(CHOICES, key=lambda choice: self.estimates[choice].mean)

    def gap(self, other: str) -> Estimate:
        """Between the best choice and another, with either sign."""
        weaker, bolder = sorted((self.best, other), key=CHOICES.index)
        return self.estimates[f"{bolder}_over_{weaker}"]

    @property
    def too_close(self) -> bool:
        gaps = [self.gap(other) for other in CHOICES if other != self.best]
        return not all(map(clear_of_zero, gaps))

    def described(self) -> dict[str, Any]:
        kind = self.kind
        held = {
            "trump": kind.trump,
            "trumps": kind.trumps,
            "side_aces": kind.side_aces,
            "suits": kind.suits,
        }
        return held | {"best": self.best, "too_close": self.too_close}


def _hands_by_kind(up: Card, trump: int, picks_up: bool) -> dict[Kind, list[int]]:
    cards = [(card.bit, under_trump(card.bit, trump)) for card in PACK if card != up]
    kinds: dict[Kind, list[int]] = {}
    for five in itertools.combinations(cards, 5):
        dealt, hand = map(sum, zip(*five, strict=True))
        if picks_up:
            hand |= under_trump(up.bit, trump)
            hand ^= plain_discard(hand)
        honours = 4 * bool(hand & RIGHT) + 2 * bool(hand & LEFT) + bool(hand & ACES & TRUMP)
        trumps, aces = (hand & TRUMP).bit_count(), (hand & ACES & SIDE).bit_count()
        kinds.setdefault(Kind(trumps, honours, aces, suit_flags(hand).bit_count()), []).append(
            dealt
        )
    return dict(sorted(kinds.items()))


class Chart(Result):
    """The result of `chart`: `cells`, one for each kind of hand that reached the turn."""

    def __init__(
        self,
        table: Table,
        seed: int,
        position: Position,
        suit: str,
        kinds: list[Kind],
        run: Folded[Array],
    ) -> None:
        super().__init__(table, seed, run.interrupted)
        self.seat, self.round = position.seat, len(position.bids) // 4 + 1
        self.up, self.suit, self.deals = RANKS[position.up.rank], suit, int(run.total.sum())
        self.cells = []
        values = {name: _OUTCOMES @ weights for name, weights in _MEASURES.items()}
        for kind, counts in zip(kinds, run.total, strict=True):
            if deals := int(counts.sum()):
                estimates = {
                    name: average(int(counts @ value), int(counts @ value**2), deals)
                    for name, value in values.items()
                }
                self.cells.append(Cell(kind, estimates))

    @property
    def frame(self) -> "pd.DataFrame":
        """A row for each kind of hand and measure, such as `call_over_pass`, in points."""
        return frame_of(
            [
                cell.described() | {"measure": name, **vars(estimate)}
                for cell in self.cells
                for name, estimate in cell.estimates.items()
            ]
        )

    def sheet(self) -> "Figure":
        """One page to print: the best choice with each kind of hand."""
        from .plot import chart_page

        return chart_page(self)

    def to_dict(self) -> dict[str, Any]:
        cells = [
            cell.described()
            | {name: estimate.to_dict() for name, estimate in cell.estimates.items()}
            for cell in self.cells
        ]
        asked = {name: getattr(self, name) for name in ("seat", "round", "up", "suit", "deals")}
        return super().to_dict() | asked | {"cells": cells}


def _read_suit(suit: str | None, round: int) -> str:
    if round == 1 and suit is not None:
        raise EuchreError("In round one the suit is the upcard's: add --round 2, or drop --suit.")
    if suit is not None and suit.strip().lower() not in _SUITS:
        raise EuchreError(unknown("suit to call", suit, _SUITS))
    return "ordered" if round == 1 else (suit or "next").strip().lower()


def chart(
    seat: int | str,
    up: str,
    *,
    round: int | str = 1,
    suit: str | None = None,
    deals: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
    client: Any = None,
) -> Chart:
    """Value a pass, a call and a loner with every kind of hand, on about `deals` deals in all.

    `up` is the upcard's rank. In round two, `suit` is `next` (the default) or `green`.
    """
    asker = read_seat(seat)
    stage = read_count(round, "the round", 2)
    upcard = Card(read_rank(up), 0)
    wanted = read_count(DEFAULT_HANDS if deals is None else deals, "the number of deals")
    colour, turn = _read_suit(suit, stage), 4 * (stage - 1) + asker - 1
    seed = read_seed(seed)
    table, trump = Table.read(rules, bidder, player), _SUITS.get(colour, 0)
    moves = [Bid(), Bid(trump), Bid(trump, alone=True)]
    if not {*moves} <= {*legal_bids(turn, upcard, table.rules)}:
        raise EuchreError(
            f"Under {table.rules}, {seat_name(asker)} cannot both pass and call with partner in "
            f"round {stage}, so there is no chart. Use advise, or other --rules."
        )

    position = Position((), upcard, asker, table.rules, (Bid(),) * turn)
    after, kinds = scenes_after(position, moves), _hands_by_kind(upcard, trump, turn == DEALER)
    hands = np.array([hand for some in kinds.values() for hand in some])
    starts = np.cumsum([0, *map(len, kinds.values())])
    places = np.searchsorted(NET_SCORES, net_points(position))

    def reaching(first: int, count: int) -> tuple[Array, Array]:
        with table.block(seed) as block:
            return deal_around(block, hands, starts, upcard.bit, turn, first, count)

    def play(first: int, count: int) -> Array:
        layouts, numbers = reaching(first, count)
        outcomes = places[endings_of(after, layouts, numbers, table, seed)]
        shape = (len(kinds), *[len(NET_SCORES)] * len(moves))
        cells = np.ravel_multi_index((numbers % len(kinds), *outcomes), shape)
        return np.bincount(cells, minlength=math.prod(shape)).reshape(len(kinds), -1)

    with Runner.open(threads, progress, client) as runner:
        reached = len(runner.call(lambda: reaching(0, _PILOT))[0]) / _PILOT
        if not reached:
            raise EuchreError(
                "These bidders almost never pass as far as this turn: give other bidders."
            )
        most = _MOST_DEFAULT_TRIES if deals is None else _MOST_TRIES_PER_DEAL * wanted
        tries = range(min(math.ceil(wanted / reached), most))
        empty = np.zeros((len(kinds), len(_OUTCOMES)), np.int64)
        run = runner.fold(play, operator.add, empty, tries, "deals", _LARGEST_CHUNK)
    return finished(Chart(table, seed, position, colour, list(kinds), run))
