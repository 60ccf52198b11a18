"""Trying each option on the deals of a class, in all and by group."""

import dataclasses
import functools
import math
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.endings import ENDING_COUNT
from ...model.errors import EuchreError
from ...policies.lineup import Lineup
from ...results.estimate import NO_ESTIMATE, UNIT, Estimate, Moments, Term, chance, share
from ...results.groups import GroupSums, counts_by_group, grouped, products_by_group
from ...run.chunks import Folded, Runner
from ...run.progress import no_result
from ...run.workers import add_each
from ..advise.trials import Trials, Trier
from .drawing import HandClass

_LARGEST_CHUNK = 1 << 15
_FIRST_STEP, _LARGEST_STEP, _MOST_PILOT_TRIES, _FEWEST_FOUND = 16, 1 << 16, 1 << 21, 4
_FIRST_PILOT = 1 << 61


@dataclasses.dataclass(frozen=True)
class ClassTrials(Trials):
    groups: GroupSums = GroupSums()  # noqa: RUF009 (it cannot change)
    passed_over: Moments = dataclasses.field(
        default_factory=lambda: Moments([UNIT, "missed", "outside"])
    )

    def with_part(self, part: tuple[GroupSums, Array]) -> "ClassTrials":
        groups, passed_over = part
        endings, products = (each.sum(axis=0) for each in groups.sums)
        return dataclasses.replace(
            self.plus((endings, products, self.cards)),
            groups=self.groups + groups,
            passed_over=self.passed_over.plus(passed_over),
        )

    def of_group(self, endings: Array, products: Array) -> Trials:
        return Trials(self.values, endings, Moments(self.moments.columns, products), self.cards)


class Survey(Trier):
    def __init__(self, hands: HandClass, lineup: Lineup, seed: int, runner: Runner) -> None:
        self.so_far: Callable[[Trials], Any] = no_result
        self._hands, self._runner = hands, runner
        self._block = functools.partial(lineup.block, seed, in_game=bool(hands.packed.stakes))
        self._pools = runner.call(self._listed)
        self._refuse_if_too_rare()

    def _listed(self) -> tuple[Array, Array]:
        with self._block() as block:
            pools = self._hands.pools(block)
        for pool in pools:
            pool.flags.writeable = False  # so that a cluster is sent them once
        return pools

    def _found(self, start: int, count: int) -> Array:
        with self._block() as block:
            numbers = _FIRST_PILOT + np.arange(start, start + count)
            return np.sum(self._hands.tried(block, self._pools[0], numbers)[1:], axis=1)

    def _refuse_if_too_rare(self) -> None:
        asked = " and ".join(
            dict.fromkeys(f.role for f in (self._hands.where, *self._hands.tries) if f)
        )
        if not len(self._pools[0]):
            raise EuchreError(f"No hand meets {asked} at this moment: widen it.")
        found, tries = np.zeros(2, np.int64), 0
        while found[1] < _FEWEST_FOUND:
            if tries >= _MOST_PILOT_TRIES:
                fix = f"widen {asked}" if asked else "ask about another moment"
                fate = f"meet {asked} at" if found[0] >= _FEWEST_FOUND else "reach"
                raise EuchreError(
                    f"In {tries:,} deals, {found[1]} such hands {fate} this moment with these "
                    f"policies, which is too few to tell: {fix}, or give other policies."
                )
            count = min(max(tries, _FIRST_STEP), _LARGEST_STEP)
            found += self._runner.call(functools.partial(self._found, tries, count))
            tries += count

    def run(self, trials: Trials, layouts: int) -> Trials:
        hands, pools, block_for, scaled = self._hands, self._pools, self._block, trials.scaled()

        def play(first: int, count: int) -> tuple[GroupSums, Array]:
            with block_for() as block:
                holdings, numbers, *passed_over = hands.draw(block, pools, first, count)
                fields = hands.views(block, holdings, numbers)
                endings = hands.endings(block, holdings, numbers, fields)
            every, ones = np.ones(count, bool), np.ones(count, np.int32)
            keys, places = grouped([key.values(fields, every) for key in hands.keys], every)
            counts = [counts_by_group(ends, ENDING_COUNT, places, len(keys)) for ends in endings]
            columns = np.vstack([ones, *(values[endings] for values in scaled)])
            sums = np.stack(counts, axis=1), products_by_group(columns, places, len(keys))
            return GroupSums(keys, sums), products_by_group(np.array([ones, *passed_over]))[0]

        def so_far(run: Folded[ClassTrials]) -> Any:
            return self.so_far(dataclasses.replace(run.total, partial=True))

        before, numbers = ClassTrials(**vars(trials)), range(trials.layouts, layouts)
        run = self._runner.fold(
            play,
            ClassTrials.with_part,
            before,
            numbers,
            "deals",
            _LARGEST_CHUNK,
            False,
            so_far,
            add_each,
        )
        return dataclasses.replace(run.total, partial=run.interrupted)

    def share_of(self, trials: ClassTrials, deals: int) -> Estimate:
        """Of the hands that reach the moment, for a group with so many of the deals.

        Each deal stands for itself and those that were passed over for it, and how many those were
        is independent of the deal.
        """
        if not (whole := trials.layouts):
            return NO_ESTIMATE
        inside, outside = map(len, self._pools)
        terms = [Term("missed"), Term("outside", UNIT, Fraction(outside, inside))]
        others, part = trials.passed_over.estimate(terms), deals / whole
        if not others.mean:
            return share(deals, whole)
        mean = part / (1 + others.mean)
        doubt = (others.stderr / (1 + others.mean)) ** 2 + (1 - part) / deals
        return chance(mean, mean * math.sqrt(doubt), whole)
