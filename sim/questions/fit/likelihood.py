"""How likely some numbers make the recorded moves, and the likeliest numbers.

A unit is one seat in one deal. Its likelihood is the mean, over the hands that it might have held,
of the chance of all its moves. In here a slip is kept as its log odds.
"""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...policies.people.model import BID_KEYS, PEOPLE_KEYS
from .traits import Choices

_SLIPS = [PEOPLE_KEYS.index(key) for key in ("bid.slip", "play.slip")]
# What is expected before any game is seen, and how far from it a table is likely to be.
_EXPECTED = {
    "bid.value": (4.0, 3.0),
    "bid.loner_value": (4.0, 3.0),
    "bid.count": (0.5, 0.5),
    "bid.loner_count": (0.5, 0.5),
    "bid.score.needless_loner": (-4.0, 2.0),
    "bid.score.winning_loner": (1.0, 1.0),
    "bid.score.donation": (3.0, 2.0),
    "bid.slip": (math.log(0.005), 1.0),
    "play.value.lead": (0.25, 0.15),
    "play.value.follow": (0.25, 0.15),
    "play.value.discard": (0.25, 0.15),
    "play.habit.rule_of_thumb": (0.5, 1.0),
    "play.habit.higher_of_equals": (-1.5, 1.0),
    "play.slip": (math.log(0.02), 1.0),
}
DEFAULTS, SPREADS = np.array([_EXPECTED.get(key, (0.0, 0.8)) for key in PEOPLE_KEYS]).T
_MOST_STEPS, _MOST_HALVINGS, _SETTLED, _LEAST_SLIP = 60, 12, 1e-4, 1e-12


def as_weights(values: Mapping[str, float]) -> Array:
    weights = np.array([values.get(key, 0.0) for key in PEOPLE_KEYS], float)
    slips = weights[_SLIPS].clip(_LEAST_SLIP, 1 - _LEAST_SLIP)
    weights[_SLIPS] = np.log(slips / (1 - slips))
    return weights


def as_values(weights: Array) -> dict[str, float]:
    values = weights.copy()
    values[_SLIPS] = 1 / (1 + np.exp(-weights[_SLIPS]))
    return dict(zip(PEOPLE_KEYS, values.tolist(), strict=True))


def _shares(choices: Choices, weights: Array) -> tuple[Array, float]:
    """Each option's chance if there is no slip, and the chance of one, whose weight is last."""
    scores = np.where(choices.legal, np.einsum("cot,t->co", choices.traits, weights[:-1]), -np.inf)
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    return shares / shares.sum(axis=1, keepdims=True), 1 / (1 + np.exp(-weights[-1]))


def _log_chances(choices: Choices, weights: Array) -> tuple[Array, Array]:
    """Of each move that was made, and the slopes."""
    (shares, slip), rows = _shares(choices, weights), np.arange(len(choices.chosen))
    meant, any_ = shares[rows, choices.chosen], 1 / choices.legal.sum(axis=1)
    chance = (1 - slip) * meant + slip * any_
    apart = choices.traits[rows, choices.chosen] - np.einsum("co,cot->ct", shares, choices.traits)
    slopes = np.column_stack([apart * meant[:, None], slip * (any_ - meant)]) * (1 - slip)
    return np.log(chance), slopes / chance[:, None]


class Counted(NamedTuple):
    """The choices at which something might have been done, or not."""

    units: Array
    likely: Array  # the weight of the guess at the hand
    made: Array
    chances: Array
    best: Array  # whether the best option does it

    def only(self, kept: Array) -> "Counted":
        return Counted(*(part[kept] for part in self))


class Sample:
    """`units` has the unit of each guess, in rising order."""

    def __init__(self, bids: Choices, cards: Choices, possible: Array, units: Array) -> None:
        self._kinds, self._possible, self._units = (bids, cards), possible, units
        self._starts = np.flatnonzero(np.diff(units, prepend=-1))
        self._guesses = np.add.reduceat(possible.astype(int), self._starts)
        made = sum(np.bincount(kind.guess, minlength=len(units)) for kind in self._kinds)
        # A choice that some of the hands would not have had counts in part.
        self.decisions = np.add.reduceat(made * possible, self._starts) / self._guesses.clip(1)

    def only(self, units: Array) -> "Sample":
        """Of those that are marked."""
        kept = units[self._units]
        numbers, kinds = np.cumsum(kept) - 1, []
        for kind in self._kinds:
            guess, *rest = (part[kept[kind.guess]] for part in kind)
            kinds.append(Choices(numbers[guess], *rest))
        bids, cards = kinds
        return Sample(bids, cards, self._possible[kept], (np.cumsum(units) - 1)[self._units[kept]])

    def _weighed(self, weights: Array) -> tuple[Array, Array, list[tuple[Array, Array, Array]]]:
        """Each unit's total chance; each guess's share of it; and each kind's logs and slopes."""
        logs = np.zeros(len(self._units))
        parts = zip(self._kinds, np.split(weights, [len(BID_KEYS)]), strict=True)
        found = [(kind.guess, *_log_chances(kind, own)) for kind, own in parts]
        for guess, log, _ in found:
            logs += np.bincount(guess, log, len(logs))
        chances = np.exp(logs) * self._possible
        totals = np.add.reduceat(chances, self._starts) + (self._guesses == 0)
        return totals, chances / totals[self._units], found

    def count(
        self,
        weights: Array,
        of_cards: bool,
        shows: Callable[[Choices], Array],
        best: Callable[[Choices], Array],
    ) -> Counted:
        """`shows` and `best` mark options, by choice."""
        kind, (_, likely, _) = self._kinds[of_cards], self._weighed(weights)
        shares, slip = _shares(kind, np.split(weights, [len(BID_KEYS)])[of_cards])
        chances = (1 - slip) * shares + slip * kind.legal / kind.legal.sum(axis=1, keepdims=True)
        marked = shows(kind)
        made, expected = marked[np.arange(len(marked)), kind.chosen], (chances * marked).sum(axis=1)
        found = made, expected, np.asarray((marked & best(kind)).any(axis=1))
        real = (marked & kind.legal).any(axis=1) & (~marked & kind.legal).any(axis=1)
        return Counted(self._units[kind.guess], likely[kind.guess], *found).only(np.asarray(real))

    def log_likelihoods(self, weights: Array) -> tuple[Array, Array]:
        """By unit, and their slopes."""
        (totals, shares, found), units, slopes = self._weighed(weights), self._units, []
        for guess, _, columns in found:
            slopes += [np.bincount(units[guess], c * shares[guess], len(totals)) for c in columns.T]
        return np.log(totals / self._guesses.clip(1)), np.array(slopes).T

    def likeliest(
        self,
        kept: Array,
        start: Array = DEFAULTS,
        means: Array = DEFAULTS,
        spreads: Array = SPREADS,
    ) -> tuple[Array, Array]:
        """The weights for the units that are `kept`, pulled toward the means, and their errors."""

        def judged(weights: Array) -> tuple[float, Array]:
            logs, slopes = self.log_likelihoods(weights)
            return logs[kept].sum() - (((weights - means) / spreads) ** 2).sum() / 2, slopes[kept]

        weights, (score, slopes) = start, judged(start)
        for _ in range(_MOST_STEPS):  # the slopes' own products stand in for the curvature
            curvature = slopes.T @ slopes + np.diag(spreads**-2)
            slope = slopes.sum(axis=0) - (weights - means) / spreads**2
            step = np.linalg.solve(curvature, slope)
            if step @ slope < _SETTLED:
                break
            for tried in (weights + step / 2**halving for halving in range(_MOST_HALVINGS)):
                if (better := judged(tried))[0] > score:
                    weights, (score, slopes) = tried, better
                    break
        return weights, np.sqrt(np.diag(np.linalg.inv(curvature)))
