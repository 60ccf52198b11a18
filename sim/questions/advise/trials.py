"""Trying each of a position's options on the same layouts, until the answer is precise enough."""

import abc
import dataclasses
import math
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Self

import numpy as np

from ...compiling.structs import Array
from ...engine.game.block import LANES
from ...engine.game.cardsets import MOST_CARDS
from ...engine.game.endings import ENDING_COUNT
from ...engine.game.games import cross_products
from ...model.order import Move
from ...model.position import Position
from ...results.estimate import UNIT, Z_95, Estimate, Moments, Term, normal
from ...run.chunks import Folded, Runner
from ...run.progress import no_result
from ...run.workers import add_each
from .holdings import count_cards, hands_now
from .packing import Played, endings_of, pack_after, played_on
from .reading import Layouts
from .watched import Watched

PILOT = 2048
_SCALE = 1 << 24  # values are summed as whole multiples of one over this
_MARGIN_OF_SAFETY, _SMALL_DOUBT = 1.03, 0.25
_PRODUCT_ROWS = 1 << 10  # few enough that their sums of squares fit in 64 bits
_LARGEST_CHUNK = 1 << 16
_WATCHED, _FEWEST_WATCHED = 6144, 768
_FIRST_WATCHED = 1 << 40  # far from the layouts that value the options


@dataclasses.dataclass(frozen=True)
class Trials:
    """Counts over the layouts played so far.

    `values[measure]` is by ending. Its first column is the value; any others are resamples, whose
    spread is the doubt in the value itself. The first measure ranks the moves.
    """

    values: Mapping[str, Array]
    endings: Array  # by move and ending
    moments: Moments  # a column is (measure, move)
    cards: Array  # how often each seat held each card
    partial: bool = False

    @classmethod
    def empty(cls, values: Mapping[str, Array], moves: int) -> "Trials":
        columns: list[Hashable] = [(name, move) for name in values for move in range(moves)]
        endings, cards = (
            np.zeros((moves, ENDING_COUNT), np.int64),
            np.zeros((4, MOST_CARDS), np.int64),
        )
        return cls(values, endings, Moments([UNIT, *columns]), cards)

    @property
    def layouts(self) -> int:
        return self.moments.total(UNIT)

    @property
    def measure(self) -> str:
        return next(iter(self.values))

    def plus(self, part: tuple[Array, Array, Array]) -> Self:
        endings, products, cards = part
        sums = self.endings + endings, self.moments.plus(products), self.cards + cards
        return dataclasses.replace(self, endings=sums[0], moments=sums[1], cards=sums[2])

    def scaled(self) -> list[Array]:
        """Each measure's values as whole numbers, by ending."""
        return [np.rint(value[:, 0] * _SCALE).astype(np.int32) for value in self.values.values()]

    def ranking(self) -> list[int]:
        """The moves from the best down, equals staying in their order."""
        moves = range(len(self.endings))
        return sorted(moves, key=lambda move: -self.moments.total((self.measure, move)))

    def doubts(self, measure: str, signs: Sequence[tuple[int, int]]) -> Array:
        """By resample, how far the doubt in the values moves this sum of means."""
        counts = sum(sign * self.endings[move] for move, sign in signs)
        resampled = self.values[measure][:, 1:] - self.values[measure][:, :1]
        return np.asarray((resampled.T * counts).sum(axis=1) / max(self.layouts, 1))

    def _doubt(self, measure: str, signs: Sequence[tuple[int, int]]) -> float:
        return float(np.std(doubts, ddof=1)) if len(doubts := self.doubts(measure, signs)) else 0.0

    def _sampled(self, measure: str, signs: Sequence[tuple[int, int]]) -> Estimate:
        terms = (Term((measure, move), UNIT, Fraction(sign, _SCALE)) for move, sign in signs)
        return self.moments.estimate(terms)

    def _estimate(self, measure: str, signs: Sequence[tuple[int, int]]) -> Estimate:
        found = self._sampled(measure, signs)
        return normal(found.mean, math.hypot(found.stderr, self._doubt(measure, signs)), found.n)

    def value(self, measure: str, move: int) -> Estimate:
        return self._estimate(measure, [(move, 1)])

    def lead(self, first: int, second: int, measure: str | None = None) -> Estimate:
        return self._estimate(measure or self.measure, [(first, 1), (second, -1)])

    def behind_best(self, move: int, measure: str | None = None) -> Estimate:
        return self.lead(self.ranking()[0], move, measure)

    def _gaps(self, measure: str) -> Iterator[tuple[Estimate, float]]:
        """Each move's from the best, and the half-width that no number of layouts takes away."""
        best, *others = self.ranking()
        for signs in ([(best, 1), (move, -1)] for move in others):
            yield self._sampled(measure, signs), Z_95 * self._doubt(measure, signs)

    def is_in_doubt(self, measure: str, precision: float, strictly: bool) -> bool:
        """Unless `strictly`, doubt that is small beside its gap does not count."""
        return any(
            doubt > max(precision / 2, 0 if strictly else abs(gap.mean) * _SMALL_DOUBT)
            for gap, doubt in self._gaps(measure)
        )

    def shortfall(self, measure: str, precision: float) -> float:
        """How many times too wide the widest gap is, as far as more layouts are worth playing."""

        def allowed(doubt: float) -> float:
            return max(math.sqrt(precision**2 - min(doubt, precision / 2) ** 2), doubt / 2)

        return max((gap.margin / allowed(doubt) for gap, doubt in self._gaps(measure)), default=0)


class Trier(abc.ABC):
    """Anything that tries moves on numbered layouts, and so can be run to a precision."""

    @abc.abstractmethod
    def run(self, trials: Trials, layouts: int) -> Trials:
        """Go on from the trials so far, to this many layouts."""

    def pilot(self, trials: Trials, precision: float, measure: str) -> Trials:
        """So many that an outcome too rare to show is too rare to move a mean by the precision."""
        spread = np.ptp(trials.values[measure][:, 0])
        return self.run(trials, max(PILOT, math.ceil(3 * spread / precision)))

    def run_to(self, trials: Trials, precision: float, measure: str) -> Trials:
        """Stop on the width of the intervals alone, never on which move is ahead."""
        while not trials.partial and (shortfall := trials.shortfall(measure, precision)) > 1:
            needed = trials.layouts * shortfall**2 * _MARGIN_OF_SAFETY
            trials = self.run(trials, math.ceil(needed / LANES) * LANES)
        return trials

    def run_until_clear(self, trials: Trials, precision: float, most: int | None) -> Trials:
        """Stop when the best is twice its margin ahead, or else when its lead is so precise."""
        layouts = PILOT
        while True:
            trials = self.run(trials, min(layouts, most or layouts))
            leads = (gap for gap, _ in trials._gaps(trials.measure))
            clear = all(lead.margin <= max(precision, lead.mean / 2) for lead in leads)
            if clear or trials.partial or trials.layouts == most:
                return trials
            layouts *= 2


class Experiment(Trier):
    """A position's moves, and the layouts to try them on."""

    def __init__(
        self, position: Position, moves: Sequence[Move], layouts: Layouts, seed: int, runner: Runner
    ) -> None:
        self.so_far: Callable[[Trials], Any] = no_result  # what a progress callback sees
        self._lineup, self._seed, self._runner = layouts.lineup, seed, runner
        self._position, self._layouts = position, layouts
        self._after = pack_after(position, moves)

    def run(self, trials: Trials, layouts: int) -> Trials:
        position, source, scaled = self._position, self._layouts, trials.scaled()
        after, lineup, seed = self._after, self._lineup, self._seed

        def play(first: int, count: int) -> tuple[Array, Array, Array]:
            drawn, numbers = source.draw(seed, first, count), np.arange(first, first + count)
            endings = endings_of(after, drawn, numbers, lineup, seed)
            rows = np.vstack(
                [np.ones(count, np.int32), *(value[endings] for value in scaled)]
            ).T.copy()
            starts = range(0, count, _PRODUCT_ROWS)
            products = sum(
                cross_products(rows[at : at + _PRODUCT_ROWS]).astype(object) for at in starts
            )
            counts = np.stack([np.bincount(ends, minlength=ENDING_COUNT) for ends in endings])
            return counts, np.asarray(products), count_cards(hands_now(position, drawn))

        numbers = range(trials.layouts, layouts)

        def so_far(run: Folded[Trials]) -> Any:
            return self.so_far(dataclasses.replace(run.total, partial=True))

        run = self._runner.fold(
            play,
            Trials.plus,
            trials,
            numbers,
            "deals",
            _LARGEST_CHUNK,
            so_far=so_far,
            merge=add_each,
        )
        return dataclasses.replace(run.total, partial=run.interrupted)

    def watch(self, trials: Trials, moves: Sequence[Move]) -> Watched:
        """Play these moves on layouts of their own, and keep every card."""
        position, source, after = self._position, self._layouts, pack_after(self._position, moves)
        lineup, seed = self._lineup, self._seed

        def play(start: int, count: int) -> list[tuple[Array, list[Played]]]:
            drawn, numbers = source.draw(seed, start, count), np.arange(start, start + count)
            return [(hands_now(position, drawn), played_on(after, drawn, numbers, lineup, seed))]

        count = min(_WATCHED, max(3 * trials.layouts, _FEWEST_WATCHED))
        numbers = range(_FIRST_WATCHED, _FIRST_WATCHED + count)
        parts: list[tuple[Array, list[Played]]] = []
        self._runner.quiet().whole(play, list.__iadd__, parts, numbers, "deals", PILOT // 2, True)
        hands, by_part = zip(*parts, strict=True)
        played = dict(zip(moves, map(Played.joined, zip(*by_part, strict=True)), strict=True))
        return Watched(position, np.hstack(hands), played, trials.values[trials.measure][:, 0])
