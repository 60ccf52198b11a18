"""Drawing deals in which the seat reaches its moment with a hand of the class.

Every holding is listed, and those that the condition rules out are set aside, so a rare class costs
no more than a common one. The other cards are then dealt until the others' moves fit too.
"""

import dataclasses
import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ...compiling.structs import Array
from ...compiling.tuples import fields_of
from ...engine.classes.moments import (
    CANDIDATE_SHIFT,
    OWN_CHOICE,
    UP_SHIFT,
    better_greens,
    draw_holdings,
    reach_moment,
    try_bids,
    try_cards,
)
from ...engine.game.block import Block
from ...engine.game.cardsets import COLUMN, NO_TRUMP
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.game.laws import ALONE, CALL, PASS, needs_the_suit
from ...engine.search.positions import PackedPosition
from ...model.bids import nobody_bids
from ...model.cards import Card
from ...model.errors import EuchreError
from ...model.formulas import Formula, rows_read
from ...model.rules import has_joker
from ...policies.bidding.table import every_hand
from ...policies.view import PlayView
from ...policies.view_columns import see_moment
from .decision import Decision

MOST_STUDIED = 10**11
# Try `t` for deal `n` has the number n << _TRY_BITS | t. Those outside the pool differ.
_TRY_BITS, _OUTSIDE = 24, 1 << 62
MOST_TRIES = 1 << _TRY_BITS
_BATCH, _GROWTH = 1 << 14, 4
# What the moment settles, and what the seat's own cards do too, before anyone has played.
_SETTLED = "seat maker making alone round trick upcard us them luck went_under lone_defender"
_SETTLED += " no_trump"
_OWN = "our_tricks their_tricks leading last hand discard trumps right left side_aces suits joker"
Pick: TypeAlias = Callable[[Array, Array], Array]  # holdings, for some deals' places and tries


class Drawn(NamedTuple):
    """For each deal, also how many more reached the moment meanwhile: within the pool, and not.

    A deal that was never `found` has its last try. Where the seat's own bids are taken as given,
    `strayed` is whether it would have made others.
    """

    holdings: Array
    numbers: Array
    missed: Array
    outside: Array
    found: Array
    strayed: Array

    @property
    def tries(self) -> Array:
        return (self.numbers & MOST_TRIES - 1) + 1


def from_pool(pool: Array, seed: int) -> Pick:
    return lambda _, numbers: draw_holdings(pool, seed, numbers)


def holdings_of(hands: Array, up: Card, candidate: int) -> Array:
    return hands.astype(np.int64) | up.place << UP_SHIFT | candidate << CANDIDATE_SHIFT


def every_holding(decision: Decision) -> Array:
    hands = every_hand(has_joker(decision.position.rules))
    offers = itertools.product(decision.candidates, decision.upcards)
    return np.concatenate(
        [holdings_of(hands[hands & up.bit == 0], up, suit) for suit, up in offers]
    )


@dataclasses.dataclass(frozen=True)
class HandClass:
    decision: Decision
    where: Formula | None = None
    tries: Sequence[Formula] = ()
    keys: Sequence[Formula] = ()

    @property
    def packed(self) -> PackedPosition:
        return self.decision.packed()

    def row(self, field: str) -> int:
        return [*fields_of(self.decision.view)].index(field)

    @property
    def options(self) -> list[str]:
        tried = ["usual", *(each.name for each in self.tries)]
        return tried if self.decision.position.contract else [*self.decision.bids]

    @functools.cached_property
    def _rows(self) -> Array:
        always = "legal hand boss led leaders" if self.decision.position.contract else "barred"
        read = rows_read(self.where, *self.tries, *self.keys)
        return np.union1d(read, [*map(self.row, always.split())])

    def views(
        self,
        block: Block,
        holdings: Array,
        numbers: Array,
        played: bool = True,
        whole: bool = False,
    ) -> Array:
        """A column for each, with the rows that the formulas read, or else the `whole` view."""
        rows = np.arange(len(fields_of(self.decision.view))) if whole else self._rows
        fields = np.empty((len(fields_of(self.decision.view)), len(holdings)), np.int32)
        if len(self.decision.candidates) == 1:
            see_moment(block, self.packed, holdings, numbers, played, rows, fields)
            return fields
        for candidate in self.decision.candidates:
            own = np.flatnonzero(holdings >> CANDIDATE_SHIFT == candidate)
            part = np.empty((len(fields), len(own)), np.int32)
            see_moment(block, self.packed, holdings[own], numbers[own], played, rows, part)
            fields[np.ix_(rows, own)] = part[rows]
        return fields

    def unplayed_views(self, block: Block, holdings: Array, whole: bool = True) -> Array:
        """Of the holdings alone, with no card played before the moment."""
        return self.views(block, holdings, np.zeros(len(holdings), np.int64), False, whole)

    def cards(self, tried: Formula, fields: Array, among: Array | None = None) -> Array:
        """The legal card that it gives in each view, or none."""
        among = np.ones(fields.shape[1], bool) if among is None else among
        cards = tried.values(fields, among).astype(np.int64) & fields[self.row("legal")]
        if (cards & cards - 1).any():
            raise tried.refusal("gives several cards: put it in highest() or lowest()")
        return cards

    @property
    def _needs_the_suit(self) -> bool:
        position, rules = self.decision.position, self.decision.position.rules
        needs = needs_the_suit(len(position.bids), rules.must_hold_trump, rules.stick_the_dealer)
        return needs and not (position.contract or nobody_bids(position.up, rules))

    def counts(self, fields: Array) -> Array:
        """Which of these views are of the class."""
        counted = np.ones(fields.shape[1], bool)
        if self._needs_the_suit and self.decision.colour != "any":
            counted = fields[self.row("barred")] == 0
        if self.where:
            counted = self.where.values(fields, counted) != 0
        for tried in self.tries:
            counted = self.cards(tried, fields, counted) != 0
        return counted

    def pools(self, block: Block) -> tuple[Array, Array]:
        """The holdings that may be in the class, and the rest."""
        decision, holdings = self.decision, every_holding(self.decision)
        inside = np.ones(len(holdings), bool)
        if self.where or self.tries:
            fields = self.unplayed_views(block, holdings, whole=False)
            known: Sequence[int] = range(len(fields))
            if not decision.sees_no_card:
                names = _SETTLED.split() + _OWN.split() * decision.holds_its_deal
                known = [*map(self.row, names)]
            for formula in filter(
                None, [self.where, *(self.tries if decision.sees_no_card else ())]
            ):
                inside &= formula.may_hold(fields, known)
        return holdings[inside], holdings[~inside]

    def tried(
        self, block: Block, holdings: Array, numbers: Array, as_given: bool = False
    ) -> tuple[Array, Array, Array]:
        """Whether each reaches the moment, whether it is counted, and whether the seat strayed."""
        reached, strayed = reach_moment(block, self.packed, holdings, numbers, as_given)
        counted = reached.copy()
        if self.where or self.tries or self._needs_the_suit:
            counted[reached] = self.counts(self.views(block, holdings[reached], numbers[reached]))
        return reached, counted, strayed

    def search(
        self,
        block: Block,
        pick: Pick,
        deals: Array,
        most: int = MOST_TRIES,
        as_given: bool = False,
        outside: Array | None = None,
    ) -> Drawn:
        """Each deal is the first of its own tries to be counted, however a run is split."""
        kinds = (np.int64, np.int64, np.int32, np.int32, bool, bool)
        drawn = Drawn(*(np.zeros(len(deals), kind) for kind in kinds))
        waiting, start, width = np.arange(len(deals)), 0, 1
        while len(waiting) and (width := min(width, most - start)):
            numbers = (
                (deals[waiting, None] << _TRY_BITS) + np.arange(start, start + width)
            ).ravel()
            holdings = pick(waiting.repeat(width), numbers)
            reached, counted, strayed = self.tried(block, holdings, numbers, as_given)
            last, passed_over = np.arange(0, len(numbers), width), reached & ~counted
            used = np.ones((len(waiting), width), bool)
            if width > 1:
                hits = counted.reshape(-1, width)
                place = np.where(hits.any(axis=1), hits.argmax(axis=1), width - 1)
                last, used = last + place, np.arange(width) <= place[:, None]
            drawn.holdings[waiting], drawn.numbers[waiting] = holdings[last], numbers[last]
            drawn.found[waiting], drawn.strayed[waiting] = counted[last], strayed[last]
            if passed_over.any():
                drawn.missed[waiting] += (passed_over.reshape(-1, width) & used).sum(axis=1)
            if outside is not None and len(outside):
                others = numbers[used.ravel()] | _OUTSIDE
                held = draw_holdings(outside, block.seed, others)
                used[used.copy()] = reach_moment(block, self.packed, held, others, False)[0]
                drawn.outside[waiting] += used.sum(axis=1)
            waiting, start = waiting[~counted[last]], start + width
            width = max(1, min(_GROWTH * width, _BATCH // max(len(waiting), 1)))
        return drawn

    def draw(self, block: Block, pick: Pick, deals: Array, **how: Any) -> Drawn:
        """`search`, where every deal must be found."""
        if not (drawn := self.search(block, pick, deals, **how)).found.all():
            raise EuchreError("Such hands almost never reach this moment: ask about more of them.")
        return drawn

    def moves(self, holdings: Array, fields: Array | None) -> Array:
        """By option and deal, as the engine takes them. A bid needs no `fields`."""
        if self.decision.position.contract:
            assert fields is not None
            own = np.full(len(holdings), OWN_CHOICE)
            return np.array([own, *(self.cards(each, fields) for each in self.tries)], np.int32)
        offered = holdings >> CANDIDATE_SHIFT
        greens = better_greens(holdings) if self.decision.colour == "any" else offered
        moves = np.empty((len(bids := self.decision.bids), len(holdings)), np.int32)
        for row, (name, bid) in zip(moves, bids.items(), strict=True):
            answer = PASS if bid.suit is None else ALONE if bid.alone else CALL
            row[:] = 4 * {"green": greens, "nt": NO_TRUMP}.get(name.split()[0], offered) + answer
        return moves

    def _bids_played(self, block: Block, holdings: Array, numbers: Array, bids: Array) -> Array:
        cells = try_bids(block, self.packed, holdings, numbers, bids)
        if self._needs_the_suit:  # a call of a barred suit is a pass
            suits = self.decision.position.up.suit ^ bids >> 2
            return np.where(
                (holdings & COLUMN << (suits & 3) > 0) | (suits >= NO_TRUMP), cells, cells[0]
            )
        return cells

    def _cards_played(
        self, block: Block, holdings: Array, numbers: Array, cards: Array, fields: Array
    ) -> Array:
        """Deals in which the seat has the same place in the trick are played together."""
        packed, (position, *_, trick) = self.packed, self.decision
        if trick <= 1:
            return try_cards(block, packed, holdings, numbers, cards)
        view = PlayView._make(fields)
        places, cells = (position.seat - view.leader(trick)) % 4, np.empty_like(cards)
        for place in np.unique(places):
            own, packed.step = places == place, 4 * (trick - 1) + place
            tried = np.ascontiguousarray(cards[:, own])
            cells[:, own] = try_cards(block, packed, holdings[own], numbers[own], tried)
            cards[:, own] = tried
        return cells

    def endings(
        self, block: Block, holdings: Array, numbers: Array, moves: Array, fields: Array | None
    ) -> Array:
        """By option and deal. The usual card is filled in among the `moves`."""
        if fields is None or not self.decision.position.contract:
            return self._bids_played(block, holdings, numbers, moves) // CELLS_PER_ENDING
        return self._cards_played(block, holdings, numbers, moves, fields) // CELLS_PER_ENDING
