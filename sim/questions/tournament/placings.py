"""Who came first, added up over nights and over runs of nights."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from ...compiling.structs import Array
from ...engine.game.nights import WHOLE_PRIZE, prizes_for, twice_the_ranks
from ...results.estimate import NO_ESTIMATE, Estimate, average, share

LONGER = tuple(2**power for power in range(1, 10))  # in nights, as one event
FIGURES = {"first": WHOLE_PRIZE, "rank": 2, "points": 1}  # each with its scale
_FEWEST_EVENTS = 100


@dataclasses.dataclass(frozen=True)
class Sums:
    """Of whole numbers for each entry, over draws."""

    n: int = 0
    totals: Array | int = 0
    squares: Array | int = 0

    @classmethod
    def of(cls, values: Array, counts: Sequence[int]) -> "Sums":
        """`values` are by draw, repeat and person."""
        by_entry = np.add.reduceat(values.sum(axis=1), np.cumsum([0, *counts[:-1]]), axis=1)
        squares = np.square(by_entry).sum(axis=0)
        return cls(len(values), by_entry.sum(axis=0).astype(object), squares.astype(object))

    def __add__(self, other: "Sums") -> "Sums":
        return Sums(self.n + other.n, self.totals + other.totals, self.squares + other.squares)

    def mean(self, entry: int, scale: float, repeats: int) -> Estimate:
        if not self.n:
            return NO_ESTIMATE
        found = average(np.asarray(self.totals)[entry], np.asarray(self.squares)[entry], self.n)
        return _scaled(found, scale * repeats, self.n * repeats)

    def first(self, entry: int, repeats: int) -> Estimate:
        """That any of the entry's people comes first."""
        found = self.mean(entry, WHOLE_PRIZE, repeats)
        return share(found.mean * found.n, found.n, found.stderr) if found.n else found


def _scaled(found: Estimate, by: float, n: int) -> Estimate:
    return Estimate(found.mean / by, found.stderr / by, found.low / by, found.high / by, n)


def _prizes(totals: Array, counts: Sequence[int]) -> Sums:
    prizes = prizes_for(np.ascontiguousarray(totals).reshape(-1, totals.shape[-1]))
    return Sums.of(prizes.reshape(totals.shape), counts)


Part = tuple[dict[str | int, Sums], Array]


def part_of(points: Array, marks: Array, counts: Sequence[int]) -> Part:
    """The sums by figure and by rounds played, and each night's totals."""
    running = marks.cumsum(axis=2)
    totals = np.ascontiguousarray(running[:, :, -1])
    ranks = twice_the_ranks(totals.reshape(-1, totals.shape[-1])).reshape(totals.shape)
    rounds, sums = marks.shape[2], dict[str | int, Sums]()
    sums |= {n: _prizes(running[:, :, n - 1], counts) for n in (1, *LONGER, rounds) if n <= rounds}
    sums |= {"rank": Sums.of(ranks, counts), "points": Sums.of(points.sum(axis=2), counts)}
    return sums, totals.astype(np.int32)


@dataclasses.dataclass(frozen=True)
class Placings:
    """A longer event is so many draws in a row. `spare` has the totals of those still unpaired."""

    counts: Sequence[int]
    rounds: int
    repeats: int
    sums: dict[str | int, Sums] = dataclasses.field(default_factory=dict)
    spare: dict[int, Array] = dataclasses.field(default_factory=dict)

    def plus(self, part: Part) -> "Placings":
        more, spare, totals = dict(part[0]), dict(self.spare), part[1].astype(np.int64)
        for nights in LONGER:
            totals = np.concatenate([spare.get(nights, totals[:0]), totals])
            paired = len(totals) // 2 * 2
            spare[nights], totals = totals[paired:], totals[:paired:2] + totals[1:paired:2]
            more |= {nights * self.rounds: _prizes(totals, self.counts)} if paired else {}
        sums = {key: self.sums.get(key, Sums()) + each for key, each in more.items()}
        return dataclasses.replace(self, sums=self.sums | sums, spare=spare)

    def figures(self, entry: int) -> dict[str, Estimate]:
        """For one of the entry's people."""
        many, sums = self.counts[entry], {key: self.sums.get(key, Sums()) for key in FIGURES}
        first = self.sums.get(self.rounds, Sums()).first(entry, self.repeats)
        found = {key: sums[key].mean(entry, FIGURES[key] * many, self.repeats) for key in FIGURES}
        return found | {"first": _scaled(first, many, first.n)}

    def firsts(self, entry: int) -> dict[int, Estimate]:
        """By rounds, as far as there were enough events: that any of its people comes first."""
        found = {
            n: s.first(entry, self.repeats) for n, s in self.sums.items() if isinstance(n, int)
        }
        return {
            n: found[n] for n in sorted(found) if found[n].n >= _FEWEST_EVENTS or n <= self.rounds
        }
