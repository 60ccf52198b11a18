"""The kinds of hand, and what each choice is worth with one."""

import dataclasses
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...display.sheet import plural
from ...engine.game.auction import plain_discard
from ...engine.game.cardsets import (
    ACES,
    JOKER,
    KINGS,
    LEFT,
    NO_TRUMP,
    RIGHT,
    SIDE,
    TRUMP,
    suit_flags,
    under_trump,
)
from ...engine.game.laws import holds_suit, needs_the_suit
from ...engine.game.order import DEALER
from ...model.cards import FULL_PACK, PACK, Card
from ...model.rules import Rules, has_joker
from ...results.estimate import Estimate, clear_of_zero, normal
from ...results.groups import FEWEST_TO_TELL
from ..study.adjustments import Group, Groups
from ..study.decision import BID_CHOICES
from .splits import Split, split_of

# Each measure weighs the worths of the three choices.
_MEASURES = {
    "call_over_pass": (-1, 1, 0),
    "alone_over_call": (0, -1, 1),
    "alone_over_pass": (-1, 0, 1),
    **{choice: tuple(int(choice == other) for other in BID_CHOICES) for choice in BID_CHOICES},
}

# Four kings in no-trump; the joker, the right bower, the left and the ace of trump.
_HONOURS = "KKKKBRLA"


class Kind(NamedTuple):
    """A kind of hand. For the dealer in round one, it is as after the pick-up."""

    trumps: int
    honours: int  # a bit for each of the `_HONOURS`
    side_aces: int
    suits: int

    @property
    def trump(self) -> str:
        """The trump holding, such as `R A x`. In no-trump it is the kings."""
        honours = [name for place, name in enumerate(_HONOURS) if self.honours & 128 >> place]
        return " ".join(honours + ["x"] * (self.trumps - len(honours))) or "none"


@dataclasses.dataclass(frozen=True)
class Cell:
    kind: Kind
    estimates: dict[str, Estimate]
    _holdings: int = dataclasses.field(default=1, repr=False)
    split: Split | None = None  # where its hands disagree

    @property
    def best(self) -> str:
        return max(BID_CHOICES, key=lambda choice: self.estimates[choice].mean)

    def gap(self, other: str) -> Estimate:
        """Between the best choice and another, with either sign."""
        weaker, bolder = sorted((self.best, other), key=BID_CHOICES.index)
        return self.estimates[f"{bolder}_over_{weaker}"]

    @property
    def too_few(self) -> bool:
        return self.estimates["pass"].n < FEWEST_TO_TELL

    @property
    def too_close(self) -> bool:
        gaps = [self.gap(other) for other in BID_CHOICES if other != self.best]
        return self.too_few or not all(map(clear_of_zero, gaps))

    def described(self) -> dict[str, Any]:
        kind = self.kind
        held = {
            "trump": kind.trump,
            "trumps": kind.trumps,
            "side_aces": kind.side_aces,
            "suits": kind.suits,
        }
        return held | {"best": self.best, "too_close": self.too_close, "too_few": self.too_few}


def hands_by_kind(up: Card, trump: int, turn: int, rules: Rules) -> dict[Kind, list[int]]:
    pack = FULL_PACK if has_joker(rules) else PACK
    cards = [(card.bit, under_trump(card.bit, trump)) for card in pack if card != up]
    needs_suit = needs_the_suit(turn, rules.must_hold_trump, rules.stick_the_dealer)
    kinds: dict[Kind, list[int]] = {}
    for five in itertools.combinations(cards, 5):
        dealt, hand = map(sum, zip(*five, strict=True))
        if needs_suit and not holds_suit(dealt, trump):
            continue
        if turn == DEALER:
            hand |= under_trump(up.bit, trump)
            hand ^= plain_discard(hand)
        honours = 4 * bool(hand & RIGHT) + 2 * bool(hand & LEFT) + bool(hand & ACES & TRUMP)
        honours += 8 * bool(hand & JOKER)
        if trump >= NO_TRUMP:
            honours = 16 * ((1 << (hand & KINGS).bit_count()) - 1)
        trumps, aces = (hand & TRUMP).bit_count(), (hand & ACES & SIDE).bit_count()
        kinds.setdefault(Kind(trumps, honours, aces, suit_flags(hand).bit_count()), []).append(
            dealt
        )
    return dict(sorted(kinds.items()))


class ChartTurn(NamedTuple):
    """A turn of the auction, and the kinds of hand that reached it."""

    seat: int
    round: int
    up: str
    suit: str
    cells: list[Cell]
    score: tuple[int, int] | None  # the seat's team first; with one, worths are chances of winning
    hands_left: int


def _estimate(counts: Array, values: Array) -> Estimate:
    """The first column of `values` is the value, and any others are resamples of it."""
    deals = int(counts.sum())
    mean, *resampled = counts @ values / deals
    variance = counts @ (values[:, 0] - mean) ** 2 / (deals - 1) if deals > 1 else math.nan
    doubt = np.var(resampled, ddof=1) if resampled else 0
    return normal(float(mean), math.sqrt(variance / deals + doubt), deals)


def cells_from(kinds: dict[Kind, list[int]], outcomes: Array, worths: Array) -> list[Cell]:
    """`outcomes` counts each way of giving the three choices a row of `worths`.

    It is by kind, and then for all of its hands and for those with each of the `FEATURES`.
    """
    ways = worths[[*itertools.product(range(len(worths)), repeat=len(BID_CHOICES))]]
    values = {name: np.array(weights) @ ways for name, weights in _MEASURES.items()}
    return [
        Cell(
            kind,
            {name: _estimate(counts[0], value) for name, value in values.items()},
            len(kinds[kind]),
            split_of(counts, values, _estimate),
        )
        for kind, counts in zip(kinds, outcomes, strict=True)
        if counts.any()
    ]


def called_shares(cells: Iterable[Cell], by: str = "trumps") -> dict[int, float]:
    """By a count, the part of the hands reaching the turn that are of a kind best called."""
    weights: dict[int, list[int]] = {}
    for cell in cells:
        reached = cell._holdings * cell.estimates["pass"].n  # every kind is tried equally often
        weights.setdefault(getattr(cell.kind, by), [0, 0])[cell.best != "pass"] += reached
    return {trumps: called / (passed + called) for trumps, (passed, called) in weights.items()}


def groups_of(cells: Sequence[Cell]) -> Groups:
    reached, groups = (
        [cell._holdings * cell.estimates["pass"].n for cell in cells],
        dict[str, Group](),
    )
    for cell, weight in zip(cells, reached, strict=True):
        gaps = {other: cell.gap(other) for other in BID_CHOICES if other != cell.best}
        behind = {other: normal(abs(e.mean), e.stderr, e.n) for other, e in gaps.items()}
        behind[cell.best], kind = normal(0.0, 0.0, cell.estimates["pass"].n), cell.kind
        words = (
            f"{kind.trump}, {plural(kind.side_aces, 'side aces')}, {plural(kind.suits, 'suits')}"
        )
        groups |= {} if cell.too_few else {words: Group(weight / sum(reached), cell.best, behind)}
    return groups
