"""Drawing deals in which the seat reaches its moment with a hand of the class.

Every holding is listed, and those that the condition rules out are set aside, so a rare class costs
no more than a common one. The other cards are then dealt until the others' moves fit too.
"""

import dataclasses
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...compiling.tuples import fields_of
from ...engine.classes.moments import (
    CANDIDATE_SHIFT,
    OWN_CHOICE,
    UP_SHIFT,
    draw_holdings,
    reach_moment,
    try_moves,
)
from ...engine.game.block import Block
from ...engine.game.endings import CELLS_PER_ENDING
from ...engine.search.positions import PackedPosition
from ...model.errors import EuchreError
from ...model.formulas import Formula, rows_read
from ...policies.bidding.table import every_hand
from ...policies.view_columns import see_moment
from .decision import Decision

MOST_STUDIED = 10**11
# Try `t` for deal `n` has the number n << _TRY_BITS | t. Those outside the pool differ.
_TRY_BITS, _OUTSIDE = 24, 1 << 62
_BATCH, _GROWTH = 1 << 14, 4
# What a seat that follows knows before anyone has played.
_OWN_FIELDS = (
    "seat maker making alone round trick our_tricks their_tricks leading last hand upcard discard "
    "us them luck went_under lone_defender"
)


class Drawn(NamedTuple):
    """For each deal, also how many more reached the moment meanwhile: within the pool, and not."""

    holdings: Array
    numbers: Array
    missed: Array
    outside: Array


def every_holding(decision: Decision) -> Array:
    hands = every_hand()
    return np.concatenate(
        [
            hands[hands & up.bit == 0]
            | up.bit.bit_length() - 1 << UP_SHIFT
            | suit << CANDIDATE_SHIFT
            for suit in decision.candidates
            for up in decision.upcards
        ]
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

    @functools.cached_property
    def _check_row(self) -> int:
        return self.row("legal" if self.decision.position.contract else "barred")

    def views(
        self,
        block: Block,
        holdings: Array,
        numbers: Array,
        played: bool = True,
        more: Sequence[int] = (),
    ) -> Array:
        """A column for each, with the rows that the formulas read."""
        rows = np.union1d(rows_read(self.where, *self.tries, *self.keys), [self._check_row, *more])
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

    def _cards(self, tried: Formula, fields: Array, among: Array) -> Array:
        return tried.values(fields, among).astype(np.int64) & fields[self._check_row]

    def _counts(self, fields: Array) -> Array:
        counted = (fields[self._check_row] == 0) | bool(self.decision.position.contract)
        if self.where:
            counted = self.where.values(fields, counted) != 0
        for tried in self.tries:
            cards = self._cards(tried, fields, counted)
            if (cards & cards - 1).any():
                raise tried.refusal("gives several cards: put it in highest() or lowest()")
            counted = cards != 0
        return counted

    def pools(self, block: Block) -> tuple[Array, Array]:
        """The holdings that may be in the class, and the rest."""
        holdings, rows = every_holding(self.decision), range(len(fields_of(self.decision.view)))
        fields = self.views(block, holdings, np.zeros(len(holdings), np.int64), played=False)
        known = [*map(self.row, _OWN_FIELDS.split())] if self.packed.step else rows
        inside = self.where.may_hold(fields, known) if self.where else np.ones(len(holdings), bool)
        for tried in self.tries if not self.packed.step else ():
            inside &= tried.may_hold(fields, known)
        return holdings[inside], holdings[~inside]

    def tried(self, block: Block, pool: Array, numbers: Array) -> tuple[Array, Array, Array]:
        """Each try's holding, whether it reaches the moment, and whether it is counted."""
        holdings = draw_holdings(pool, block.seed, numbers)
        reached = reach_moment(block, self.packed, holdings, numbers)
        counted = reached.copy()
        counted[reached] = self._counts(self.views(block, holdings[reached], numbers[reached]))
        return holdings, reached, counted

    def draw(self, block: Block, pools: tuple[Array, Array], first: int, count: int) -> Drawn:
        """Each deal is the first of its own tries to be counted, however a run is split."""
        drawn = Drawn(*(np.zeros(count, kind) for kind in (np.int32, np.int64, np.int32, np.int32)))
        waiting, start, width = np.arange(count), 0, 1
        while len(waiting):
            if start + width > 1 << _TRY_BITS:
                raise EuchreError("Such hands almost never reach this moment: widen --where.")
            numbers = (first + waiting[:, None] << _TRY_BITS) + np.arange(start, start + width)
            tried = self.tried(block, pools[0], numbers.ravel())
            holdings, reached, counted = (each.reshape(-1, width) for each in tried)
            found = counted.any(axis=1)
            last = np.where(found, counted.argmax(axis=1), width - 1)
            used, places = np.arange(width) <= last[:, None], (np.arange(len(waiting)), last)
            drawn.holdings[waiting], drawn.numbers[waiting] = holdings[places], numbers[places]
            drawn.missed[waiting] += (reached & ~counted & used).sum(axis=1)
            if len(pools[1]):
                others = numbers[used] | _OUTSIDE
                used[used.copy()] = reach_moment(
                    block, self.packed, draw_holdings(pools[1], block.seed, others), others
                )
                drawn.outside[waiting] += used.sum(axis=1)
            waiting, start = waiting[~found], start + width
            width = max(1, min(_GROWTH * width, _BATCH // max(len(waiting), 1)))
        return drawn

    def endings(self, block: Block, holdings: Array, numbers: Array, fields: Array) -> Array:
        """By option and deal."""
        if self.decision.position.contract:
            every = np.ones(len(holdings), bool)
            moves = [every * OWN_CHOICE, *(self._cards(t, fields, every) for t in self.tries)]
        else:
            moves = [np.full(len(holdings), answer) for answer in self.decision.answers]
        cells = try_moves(block, self.packed, holdings, numbers, np.array(moves, np.int32))
        return cells // CELLS_PER_ENDING
