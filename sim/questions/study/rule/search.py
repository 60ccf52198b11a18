"""The search for clauses, on deals that have been played with every option.

All sums are of whole numbers, which floats hold exactly, so they are the same on any machine.
"""

import itertools
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from ....compiling.structs import Array

MOST_CLAUSES, _MOST_TESTS = 4, 3
_WEIGHTS = range(-2, 5)
MARKS = np.arange(1, 19)  # that a count may have to reach
_BEAM = 10  # the part-built clauses that are taken further


class Kinds(NamedTuple):
    """Deals that no test or count tells apart are one kind. The last axis is the kind."""

    tests: Array
    terms: Array  # by the cards counted, and by term
    available: Array  # by option
    values: Array  # by option, summed over the deals
    deals: Array


class Step(NamedTuple):
    """A clause. Test `2 * n` is that number `n` holds, and `2 * n + 1` that it does not.

    After the plain tests come each count's `MARKS`, and then whether the second count is higher.
    """

    tests: tuple[int, ...]
    option: int


class Plan(NamedTuple):
    steps: tuple[Step, ...]
    otherwise: int
    weights: tuple[int, ...]


class _Search:
    """With one way of counting. A test, a clause and a term must each earn their `cost`."""

    def __init__(
        self, kinds: Kinds, weights: tuple[int, ...], cost: float, heed: Callable[[], None]
    ) -> None:
        self.kinds, self.weights, self._cost, self._heed = kinds, weights, cost, heed
        self.counts = np.einsum("ctk,t->ck", kinds.terms, np.array(weights, np.int64))
        rows = [kinds.tests, *(count >= MARKS[:, None] for count in self.counts)]
        rows += [self.counts[1:] > self.counts[:1]] * (len(self.counts) > 1)
        self._holds = np.vstack(rows)
        self._matrix = self._holds.astype(float)

    def _met(self, step: Step) -> Array:
        met = self.kinds.available[step.option]
        for test in step.tests:
            met = met & (self._holds[test // 2] ^ bool(test % 2))
        return met

    def _values(self, steps: tuple[Step, ...], otherwise: int) -> Array:
        values = self.kinds.values[otherwise]
        for step in reversed(steps):
            values = np.where(self._met(step), self.kinds.values[step.option], values)
        return values

    def worth(self, plan: Plan) -> float:
        tests = [test for step in plan.steps for test in step.tests]
        counts = any(test // 2 >= len(self.kinds.tests) for test in tests)
        parts = len(plan.steps) + len(tests) + counts * np.count_nonzero(plan.weights)
        return float(self._values(plan.steps, plan.otherwise).sum() - self._cost * parts)

    def _longer(self, starts: list[Step], gains: Array) -> Iterator[tuple[float, Step]]:
        """The best few that have one test more, for each."""
        within = np.array([gains[step.option] * self._met(step) for step in starts])
        held = within @ self._matrix.T
        sums = np.stack([held, within.sum(axis=1)[:, None] - held], axis=2).reshape(len(starts), -1)
        for (tests, option), row, whole in zip(starts, sums, within.sum(axis=1), strict=True):
            yield whole - self._cost * len(tests), Step(tests, option)
            for test in np.argsort(-row, kind="stable")[:3].tolist():
                if row[test] > max(whole, 0):
                    longer = Step(tuple(sorted((*tests, test))), option)
                    yield row[test] - self._cost * len(longer.tests), longer

    def _best_at(self, plan: Plan, place: int, starts: list[Step], rounds: int) -> Plan:
        """With the best clause that grows from one of the `starts` put in at this place."""
        self._heed()
        before, after = plan.steps[:place], plan.steps[place:]
        gains = self.kinds.values - self._values(after, plan.otherwise)
        for step in before:
            gains *= ~self._met(step)
        found: dict[Step, float] = {}
        for _ in range(rounds):
            new = {step: gain for gain, step in self._longer(starts, gains) if step not in found}
            found |= new
            grown = [s for s in new if s not in starts and len(s.tests) < _MOST_TESTS]
            if not (starts := sorted(grown, key=lambda step: -found[step])[:_BEAM]):
                break
        best = max(found, key=found.__getitem__)
        if not best.tests and self.kinds.available[best.option].all():
            return plan._replace(steps=before, otherwise=best.option)
        return plan._replace(steps=(*before, best, *after))

    def _without(self, plan: Plan, place: int) -> Plan:
        return plan._replace(steps=plan.steps[:place] + plan.steps[place + 1 :])

    def _parts_of(self, step: Step) -> list[Step]:
        shorter = itertools.combinations(step.tests, max(len(step.tests) - 1, 0))
        return [Step(tests, step.option) for tests in shorter]

    def polished(self, plan: Plan) -> Plan:
        """With one test of each clause changed, where that helps."""
        for place in reversed(range(len(plan.steps))):
            parts = self._parts_of(plan.steps[place])
            changed = self._best_at(self._without(plan, place), place, parts, 1)
            plan = max(plan, changed, key=self.worth)
        return plan

    def _with_another(self, plan: Plan, starts: list[Step]) -> Plan:
        bare = [Step((), option) for option in range(len(self.kinds.values))]
        places = range(len(plan.steps) + 1)
        tried = (
            self._best_at(plan, at, [*dict.fromkeys(bare + starts)], _MOST_TESTS) for at in places
        )
        return max([plan, *tried], key=self.worth)

    def improved(self, plan: Plan) -> Plan:
        """Clauses are added, and taken out and put back in turn, until nothing is gained."""
        while True:
            before = self.worth(plan)
            if len(plan.steps) < MOST_CLAUSES:
                plan = self._with_another(plan, [])
            if self.worth(plan) > before:
                continue
            for place in reversed(range(len(plan.steps))):
                if place >= len(plan.steps):
                    continue
                starts = self._parts_of(plan.steps[place])
                plan = max(
                    plan, self._with_another(self._without(plan, place), starts), key=self.worth
                )
            if self.worth(plan) <= before:
                return plan

    def carried_from(self, other: "_Search", plan: Plan) -> Plan:
        """The plan with these weights, and each mark moved to where as many deals reach it."""
        plain, deals = len(self.kinds.tests), self.kinds.deals

        def moved(test: int) -> int:
            count = (test // 2 - plain) // len(MARKS)
            if not 0 <= count < len(self.counts):
                return test
            first = plain + count * len(MARKS)
            gaps = self._matrix[first:][: len(MARKS)] @ deals - other._matrix[test // 2] @ deals
            return 2 * (first + int(abs(gaps).argmin())) + test % 2

        steps = (Step(tuple(map(moved, step.tests)), step.option) for step in plan.steps)
        return Plan(tuple(steps), plan.otherwise, self.weights)


def _neighbours(weights: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    for place, step in itertools.product(range(len(weights)), (1, -1)):
        if weights[place] + step in _WEIGHTS:
            yield (*weights[:place], weights[place] + step, *weights[place + 1 :])


def best_plan(
    kinds: Kinds, weights: tuple[int, ...], cost: float, heed: Callable[[], None]
) -> Plan:
    """`weights` are those of the count to start from. `heed` is called often, and may raise."""
    search = _Search(kinds, weights, cost, heed)
    always = np.flatnonzero(kinds.available.all(axis=1))
    always = always[np.argsort(-kinds.values[always].sum(axis=1), kind="stable")][:3].tolist()
    plan = max((search.improved(Plan((), option, weights)) for option in always), key=search.worth)
    tried = {weights}
    while len(kinds.terms):
        start = plan
        for weights in _neighbours(start.weights):
            if weights not in tried:
                tried.add(weights)
                other = _Search(kinds, weights, cost, heed)
                if other.worth(
                    found := other.polished(other.carried_from(search, plan))
                ) > search.worth(plan):
                    search, plan = other, found
        if plan is start:
            break
        plan = search.improved(plan)
    return plan
