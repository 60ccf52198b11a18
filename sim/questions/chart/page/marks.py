"""The marks of one column of the page: those that would have scored most on the deals played."""

import dataclasses
import itertools
from typing import Any

import numpy as np

from ....compiling.structs import Array
from ....engine.game.laws import ALONE, CALL, PASS
from ....model.bids import nobody_bids
from ....model.rules import has_joker
from ...study.decision import BID_CHOICES, Decision
from .holdings import EXCEPTIONS, MOST_SIDE_POINTS, Holdings, holdings_with

ANY_HAND, NO_HAND = -99, 99
_MARKS = np.array([ANY_HAND, *range(MOST_SIDE_POINTS + 1), NO_HAND])
_SHIFTS = (0, -1, 1, -2, 2, -3, 3, -4, 4)
# To be printed, an exception must gain so many points on each hand that reaches the turn, and a
# number in place of "any" or "never" so many on each hand of its row.
_WORTH_AN_EXCEPTION, _WORTH_A_NUMBER = 0.001, 0.004


@dataclasses.dataclass(frozen=True)
class Column:
    """The side points that each row needs to call and to go alone, and what each exception adds."""

    decision: Decision
    call: Array
    alone: Array
    shifts: tuple[int, ...]
    seen: Array  # how many deals each row had

    @property
    def holdings(self) -> Holdings:
        return holdings_with(has_joker(self.decision.position.rules))

    @property
    def is_blind(self) -> bool:
        """Whether it is for the dealer's loner, with the joker up."""
        return nobody_bids(self.decision.position.up, self.decision.position.rules)

    def answers(self, row: Array, side_points: Array, exceptions: Array) -> Array:
        called = side_points + _shift_for(self.shifts)[exceptions] >= self.call[row]
        return np.where(side_points >= self.alone[row], ALONE, np.where(called, CALL, PASS))

    def described(self) -> dict[str, Any]:
        position = self.decision.position
        suit = "joker" if self.is_blind else self.decision.colour
        return {"seat": position.seat, "round": position.order.round, "suit": suit}

    def marks(self) -> list[dict[str, Any]]:
        words, marks = (
            {ANY_HAND: "any", NO_HAND: "never"},
            (self.call.tolist(), self.alone.tolist()),
        )
        rows = zip(self.holdings.rows, *marks, self.seen, strict=True)
        return [
            {"trump": row.trump, "call": words.get(call, call), "alone": words.get(alone, alone)}
            | {"deals": int(seen)}
            for row, call, alone, seen in rows
        ]


def _shift_for(shifts: tuple[int, ...]) -> Array:
    return (np.arange(1 << len(EXCEPTIONS))[:, None] >> np.arange(len(EXCEPTIONS)) & 1) @ shifts


def _best_marks(decision: Decision, sums: Array, shifts: tuple[int, ...]) -> tuple[float, Array]:
    """What they score, and each row's mark for a call and for a loner."""
    open_to = [name in decision.bids for name in BID_CHOICES]
    calls = _MARKS if all(open_to) else [ANY_HAND if open_to[1] else NO_HAND]
    pairs = np.array([*itertools.product(calls, _MARKS)])
    side = np.arange(MOST_SIDE_POINTS + 1)[:, None]
    alone = np.broadcast_to(side >= pairs[:, 1, None, None], (len(pairs), *sums.shape[2:]))
    called = ~alone & (side + _shift_for(shifts) >= pairs[:, 0, None, None])
    worths = np.einsum("crse,cpse->rp", sums[1:], np.array([~alone & ~called, called, alone]))
    worths -= (
        _WORTH_A_NUMBER * sums[0].sum(axis=(1, 2))[:, None] * (abs(pairs) < NO_HAND).sum(axis=1)
    )
    return float(worths.max(axis=1).sum()), pairs[worths.argmax(axis=1)]


def _filled(marks: Array, seen: Array, decision: Decision) -> Array:
    """A holding that never came this far is bid as the next weaker one that did."""
    below = np.array([NO_HAND if "pass" in decision.bids else ANY_HAND, NO_HAND])
    for row in reversed(range(len(marks))):
        marks[row] = below = marks[row] if seen[row] else below
    return marks


def column_from(decision: Decision, sums: Array, seen: Array) -> Column:
    def worth(shifts: tuple[int, ...]) -> float:
        cost = _WORTH_AN_EXCEPTION * sums[0].sum() * np.count_nonzero(shifts)
        return _best_marks(decision, sums, shifts)[0] - cost

    shifts, before = (0,) * len(EXCEPTIONS), None
    while shifts != before:
        before = shifts
        for place in range(len(EXCEPTIONS)):
            tried = ((*shifts[:place], shift, *shifts[place + 1 :]) for shift in _SHIFTS)
            shifts = max([shifts, *tried], key=worth)
    call, alone = _filled(_best_marks(decision, sums, shifts)[1], seen, decision).T
    # Only odd hands of a strong holding pass as far as a late turn, and they must not set its mark.
    as_strong = holdings_with(has_joker(decision.position.rules)).as_strong
    alone = np.where(as_strong, alone, NO_HAND).min(axis=1)
    return Column(decision, call, alone, shifts, seen)
