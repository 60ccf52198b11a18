"""The search behind `tune`: CMA-ES on stored deals, and then rounding to whole numbers."""

from typing import Any

import numpy as np

from ...compiling.structs import Array
from ...engine.game.contracts import CONTRACTS, duplicate_points, every_contract, play_contracts
from ...policies.bidding.point_count import LARGEST_VALUE, PointCount
from ...policies.lineup import Lineup
from ...run.chunks import Runner
from ...run.progress import Meter, Watcher

_SHARES = 8  # each generation is scored on one of this many parts of the deals
_FIRST_STEP = 0.1  # of the most valuable card
_WHOLE_TOPS = range(6, 13)  # what the most valuable card may count, for adding up at the table
_MOST_PASSES = 6


class Scorer:
    """Scores point counts against one opponent, from deals whose every contract is played once."""

    def __init__(self, lineup: Lineup, deals: int, seed: int, runner: Runner) -> None:
        self._lineup, self._seed, self._quiet = lineup, seed, runner.quiet()
        wanted = every_contract(lineup.rules.no_trump)
        self._points = np.empty((deals, CONTRACTS), np.int8)

        def play(first: int, count: int) -> Array:
            points = np.empty((count, CONTRACTS), np.int8)
            with lineup.block(seed) as block:
                play_contracts(block, first, np.full(count, wanted), points)
            return points

        def store(done: int, points: Array) -> int:
            self._points[done : done + len(points)] = points
            return done + len(points)

        runner.whole(play, store, 0, range(deals), "deals")
        self._points.flags.writeable = False  # so that a cluster is sent them once

    def leads(self, counts: list[PointCount], share: int | None = None) -> list[float]:
        """Each count's net points a hand, on all of the deals or on one share of them."""
        size = len(self._points) if share is None else max(len(self._points) // _SHARES, 1)
        first = (share or 0) * size % (len(self._points) // size * size)

        def score(place: int, _: int) -> list[float]:
            bidders = [counts[place].bidder(), self._lineup.bidders[1]] * 2
            with Lineup(self._lineup.rules, bidders, self._lineup.players).block(
                self._seed
            ) as block:
                return [
                    duplicate_points(block, first, self._points[first : first + size]) / (2 * size)
                ]

        return self._quiet.whole(
            score, list.__add__, [], range(len(counts)), "counts", 1, even=True
        )


def _top_card(count: PointCount) -> float:
    cards = (
        value
        for key, value in count.values.items()
        if not key.startswith(("call", "alone", "bonus"))
    )
    return max(map(abs, cards), default=0) or 1


def _with_values(count: PointCount, values: Array) -> PointCount:
    within = np.clip(values, -LARGEST_VALUE, LARGEST_VALUE).round(3).tolist()
    return PointCount(count.name, dict(zip(count.values, within, strict=True)))


def evolve(
    cma: Any, count: PointCount, scorer: Scorer, generations: int, seed: int, progress: Watcher
) -> PointCount:
    rng, top = np.random.default_rng(seed), _top_card(count)
    options = {"verbose": -9, "seed": np.nan, "randn": lambda *shape: rng.standard_normal(shape)}
    search = cma.CMAEvolutionStrategy(list(count.values.values()), _FIRST_STEP * top, options)
    with Meter(range(generations), "generations", progress) as meter:
        for generation in range(generations):
            candidates = search.ask()
            leads = scorer.leads([_with_values(count, values) for values in candidates], generation)
            search.tell(candidates, [-lead for lead in leads])
            meter.advance(1)
    # Only the ratios between the numbers matter, so the file keeps the scale that it came with.
    return _with_values(count, search.mean * top / _top_card(_with_values(count, search.mean)))


def best_of(counts: list[PointCount], scorer: Scorer) -> PointCount:
    return counts[int(np.argmax(scorer.leads(counts)))]


def in_whole_numbers(count: PointCount, scorer: Scorer, progress: Watcher) -> PointCount:
    """Round at the best small scale, then move one number by one for as long as that gains."""
    values = np.array(list(count.values.values())) / _top_card(count)
    best = best_of([_with_values(count, np.rint(values * top)) for top in _WHOLE_TOPS], scorer)
    (lead,) = scorer.leads([best])
    with Meter(range(_MOST_PASSES * len(values)), "numbers", progress) as meter:
        for _ in range(_MOST_PASSES):
            before = best
            for key in count.values:
                near = [best.with_value(key, best.values[key] + step) for step in (-1, 1)]
                for candidate, its_lead in zip(near, scorer.leads(near), strict=True):
                    if its_lead > lead:
                        best, lead = candidate, its_lead
                meter.advance(1)
            if best is before:
                break
    return best
