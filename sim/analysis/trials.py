"""Trying each of a position's options on the same layouts, until the answer is precise enough."""

import dataclasses
import math
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction

import numpy as np

from ..engine import laws, scenes
from ..engine.block import LANES, Array
from ..engine.endings import CELLS_PER_ENDING, ENDINGS
from ..engine.games import cross_products
from ..engine.layouts import Belief, believe
from ..model.cards import bits
from ..model.position import Move, Position
from ..policies.table import Table
from ..run.chunks import Runner
from .estimate import UNIT, Estimate, Moments, Term

SCALE = 1 << 20  # values are summed as whole multiples of one over this
_PILOT = 2048
_TYPICAL_LAYOUTS = 50_000  # fixed, so that layout number i is the same for any length of run
_MARGIN_OF_SAFETY = 1.03
_LARGEST_CHUNK = 1 << 16


def scene_of(position: Position, just_called: bool = False) -> Array:
    """`just_called` marks the position after the seat's own call, when no discard is made yet."""
    scene = np.zeros(scenes.SCENE_WIDTH, np.int32)
    scene[scenes.SEAT], scene[scenes.HAND] = position.seat - 1, bits(position.hand)
    scene[scenes.UP], scene[scenes.TURNS] = position.up.bit, len(position.bids)
    us, them = position.score or (0, 0)
    scene[scenes.SCORE : scenes.SCORE + 2] = (us, them) if position.seat % 2 else (them, us)
    scene[scenes.CALL] = laws.NOBODY
    if contract := position.contract:
        scene[scenes.CALL], scene[scenes.TRUMP] = contract.turn, contract.trump
        scene[scenes.BID] = laws.ALONE if contract.alone else laws.CALL
        steps = position.play.steps
        scene[scenes.STEP], scene[scenes.PLAYS : scenes.PLAYS + len(steps)] = len(steps), steps
        if position.discard:
            scene[scenes.DISCARD] = contract.bits([position.discard])
        elif not (position.picks_up or just_called):
            scene[scenes.DISCARD] = scenes.HIDDEN
    return scene


def belief_in(position: Position, table: Table, seed: int) -> Belief:
    with table.block(seed) as block:
        return believe(block, 0, scenes.look_at_scene(block, scene_of(position)), _TYPICAL_LAYOUTS)


@dataclasses.dataclass(frozen=True)
class Trials:
    """Counts over the layouts played so far. A column of `moments` is (measure, move's place)."""

    endings: Array  # by move and ending
    moments: Moments
    partial: bool = False

    @property
    def layouts(self) -> int:
        return self.moments.total(UNIT)

    def plus(self, part: tuple[Array, Array]) -> "Trials":
        return Trials(self.endings + part[0], self.moments.plus(part[1]))

    def value(self, measure: str, move: int) -> Estimate:
        return self.moments.estimate([Term((measure, move), UNIT, Fraction(1, SCALE))])

    def best(self, measure: str) -> int:
        """The first move of the highest total."""
        return max(range(len(self.endings)), key=lambda move: self.moments.total((measure, move)))

    def behind_best(self, measure: str, move: int) -> Estimate:
        weights = ((self.best(measure), 1), (move, -1))
        return self.moments.estimate(
            Term((measure, place), UNIT, Fraction(sign, SCALE)) for place, sign in weights
        )


class Experiment:
    """A position's moves, valued by `values[measure][ending]` and ranked by the first measure."""

    def __init__(
        self,
        position: Position,
        moves: Sequence[Move],
        values: Mapping[str, Array],
        table: Table,
        seed: int,
        runner: Runner,
    ) -> None:
        self._table, self._seed, self._runner = table, seed, runner
        bidding = position.question == "bid"
        self._scenes = np.stack([scene_of(position.after(move), bidding) for move in moves])
        self._values = [np.rint(value * SCALE).astype(np.int32) for value in values.values()]
        self.measure = next(iter(values))
        self.belief = runner.call(lambda: belief_in(position, table, seed))
        columns: list[Hashable] = [(name, move) for name in values for move in range(len(moves))]
        self._empty = Trials(np.zeros((len(moves), ENDINGS), np.int64), Moments([UNIT, *columns]))

    def _play(self, first: int, count: int) -> tuple[Array, Array]:
        cells = np.empty((len(self._scenes), count), np.uint16)
        with self._table.block(self._seed) as block:
            scenes.play_scenes(block, self.belief, self._scenes, first, cells)
        endings = cells // CELLS_PER_ENDING
        columns = np.vstack([np.ones(count, np.int32), *(value[endings] for value in self._values)])
        counts = np.stack([np.bincount(ends, minlength=ENDINGS) for ends in endings])
        return counts, cross_products(np.ascontiguousarray(columns.T))

    def run(self, layouts: int, so_far: Trials | None = None) -> Trials:
        trials = so_far or self._empty
        numbers = range(trials.layouts, layouts)
        run = self._runner.fold(self._play, Trials.plus, trials, numbers, "deals", _LARGEST_CHUNK)
        return dataclasses.replace(run.total, partial=run.interrupted)

    def run_to(self, precision: float) -> Trials:
        """Stop on the width of the intervals alone, never on which move is ahead."""
        # An outcome too rare to show in the pilot is too rare to move the answer by the precision.
        spread = np.ptp(self._values[0]) / SCALE
        trials = self.run(max(_PILOT, math.ceil(3 * spread / precision)))
        while not trials.partial:
            moves = range(len(self._scenes))
            widest = max(trials.behind_best(self.measure, move).margin for move in moves)
            if widest <= precision:
                break
            needed = trials.layouts * (widest / precision) ** 2 * _MARGIN_OF_SAFETY
            trials = self.run(math.ceil(needed / LANES) * LANES, trials)
        return trials
