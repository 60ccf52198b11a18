"""Trying each option on the deals of a class, in all and by group."""

import dataclasses
import functools
import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from fractions import Fraction
from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.classes.moments import draw_holdings
from ...engine.game.block import Block
from ...engine.game.endings import ENDING_COUNT
from ...model.errors import EuchreError
from ...policies.lineup import Lineup
from ...results.estimate import NO_ESTIMATE, UNIT, Estimate, Moments, Term, chance, share
from ...results.groups import GroupSums, counts_by_group, grouped, products_by_group
from ...run.chunks import Folded, Runner
from ...run.progress import no_result
from ...run.workers import add_each
from ..advise.trials import Trials, Trier
from .drawing import HandClass, every_holding, from_pool
from .impossible import refuse_if_impossible
from .usual import CASES, cases_of

_LARGEST_CHUNK = 1 << 15
_FIRST_STEP, _LARGEST_STEP, _MOST_PILOT_TRIES, _FEWEST_FOUND = 16, 1 << 16, 1 << 21, 4
_SEED_STRIDE = 0x2545F4914F6CDD1D
_FIRST_PILOT, _ENOUGH_VIEWS = 1 << 61, 20_000


@dataclasses.dataclass(frozen=True)
class ClassTrials(Trials):
    groups: GroupSums = GroupSums()  # noqa: RUF009 (it cannot change)
    passed_over: Moments = dataclasses.field(
        default_factory=lambda: Moments([UNIT, "missed", "outside"])
    )

    def with_part(self, part: tuple[GroupSums, Array]) -> "ClassTrials":
        groups, passed_over = part
        endings, products, _ = (each.sum(axis=0) for each in groups.sums)
        return dataclasses.replace(
            self.plus((endings, products, self.cards)),
            groups=self.groups + groups,
            passed_over=self.passed_over.plus(passed_over),
        )

    def of_group(self, endings: Array, products: Array) -> Trials:
        return Trials(self.values, endings, Moments(self.moments.columns, products), self.cards)


class Survey(Trier):
    """`rate` is roughly how many of the tries from the pool are counted."""

    def __init__(self, hands: HandClass, lineup: Lineup, seed: int, runner: Runner) -> None:
        self.so_far: Callable[[Trials], Any] = no_result
        self.hands, self.lineup, self.seed, self.runner = hands, lineup, seed, runner
        self.pools = runner.call(self._listed)
        self.rate = self._pilot()

    def seed_for(self, purpose: int) -> int:
        """Each purpose has deals of its own."""
        return (self.seed + purpose * _SEED_STRIDE) % (1 << 63)

    def block_for(self, purpose: int = 0) -> Callable[[], AbstractContextManager[Block]]:
        in_game = bool(self.hands.packed.stakes)
        return functools.partial(self.lineup.block, self.seed_for(purpose), in_game=in_game)

    def _listed(self) -> tuple[Array, Array]:
        with self.block_for()() as block:
            pools = self.hands.pools(block)
        for pool in pools:
            pool.flags.writeable = False  # so that a cluster is sent them once
        return pools

    def _found(self, start: int, count: int) -> Array:
        with self.block_for()() as block:
            numbers = _FIRST_PILOT + np.arange(start, start + count)
            holdings = draw_holdings(self.pools[0], block.seed, numbers)
            return np.sum(self.hands.tried(block, holdings, numbers)[:2], axis=1)

    def _views_of_any_hand(self) -> Array:
        hands, pool = HandClass(self.hands.decision), every_holding(self.hands.decision)
        with self.block_for()() as block:
            if hands.decision.sees_no_card:
                return hands.unplayed_views(block, pool)
            numbers = _FIRST_PILOT + np.arange(_MOST_PILOT_TRIES // 4)
            holdings = draw_holdings(pool, block.seed, numbers)
            reached = np.flatnonzero(hands.tried(block, holdings, numbers)[0])[:_ENOUGH_VIEWS]
            return hands.views(block, holdings[reached], numbers[reached], whole=True)

    def _pilot(self) -> float:
        found, tries = np.zeros(2, np.int64), 0
        while len(self.pools[0]) and found[1] < _FEWEST_FOUND and tries < _MOST_PILOT_TRIES:
            count = min(max(tries, _FIRST_STEP), _LARGEST_STEP)
            found += self.runner.call(functools.partial(self._found, tries, count))
            tries += count
        if found[1] >= _FEWEST_FOUND:
            return float(found[1] / tries)
        if not found[1] and (fields := self.runner.call(self._views_of_any_hand)).size:
            refuse_if_impossible(self.hands, fields, self.hands.decision.sees_no_card)
        roles = dict.fromkeys(each.role for each in (self.hands.where, *self.hands.tries) if each)
        is_met = found[0] < _FEWEST_FOUND
        fate = "reach" if is_met else f"meet {' and '.join(roles)} at"
        cause = "the bidding seldom goes this way with them" if is_met else "the class is very rare"
        raise EuchreError(
            f"In {tries:,} deals, {found[1]} such hands {fate} this moment, which is too few to "
            f"tell: {cause}. Ask about other hands or bids, or at another --table."
        )

    def run(self, trials: Trials, layouts: int) -> Trials:
        hands, pools, block_for, scaled = self.hands, self.pools, self.block_for(), trials.scaled()

        def play(first: int, count: int) -> tuple[GroupSums, Array]:
            with block_for() as block:
                pick, deals = from_pool(pools[0], block.seed), np.arange(first, first + count)
                holdings, numbers, *passed_over, _, _ = hands.draw(
                    block, pick, deals, outside=pools[1]
                )
                fields = hands.views(block, holdings, numbers)
                moves = hands.moves(holdings, fields)
                endings = hands.endings(block, holdings, numbers, moves, fields)
            every, ones = np.ones(count, bool), np.ones(count, np.int32)
            keys, places = grouped([key.values(fields, every) for key in hands.keys], every)
            counts = [counts_by_group(ends, ENDING_COUNT, places, len(keys)) for ends in endings]
            columns = np.vstack([ones, *(values[endings] for values in scaled)])
            usual = np.zeros((len(keys), 0), np.int64)
            if hands.decision.position.contract:
                usual = counts_by_group(cases_of(moves[0], fields), CASES, places, len(keys))
            sums = np.stack(counts, axis=1), products_by_group(columns, places, len(keys)), usual
            return GroupSums(keys, sums), products_by_group(np.array([ones, *passed_over]))[0]

        def so_far(run: Folded[ClassTrials]) -> Any:
            return self.so_far(dataclasses.replace(run.total, partial=True))

        before, numbers = ClassTrials(**vars(trials)), range(trials.layouts, layouts)
        run = self.runner.fold(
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
        inside, outside = map(len, self.pools)
        terms = [Term("missed"), Term("outside", UNIT, Fraction(outside, inside))]
        others, part = trials.passed_over.estimate(terms), deals / whole
        if not others.mean:
            return share(deals, whole)
        mean = part / (1 + others.mean)
        doubt = (others.stderr / (1 + others.mean)) ** 2 + (1 - part) / deals
        return chance(mean, mean * math.sqrt(doubt), whole)
