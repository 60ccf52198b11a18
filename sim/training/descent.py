"""Steps of Adam over sums of gradients, kept in a checkpoint: how both networks are trained."""

import math
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from ..compiling.decorators import kernel
from ..compiling.structs import Array
from ..engine.game.block import LANES
from ..run.chunks import Runner
from ..run.progress import Meter
from .checkpoint import Checkpoint

_MOMENTUM, _MEMORY, _SMALLEST_SPREAD = 0.9, 0.99, 0.3


def new_state(size: int) -> Array:
    """The weights, the mean gradient and its mean square."""
    return np.zeros((3, size), np.float32)


@kernel
def adam_step(state: Sequence[Array], gradient: Array, rate: float, largest: float) -> None:
    weights, means, squares, limit = state[0], state[1], state[2], np.float32(largest)
    keep, memory, step = np.float32(_MOMENTUM), np.float32(_MEMORY), np.float32(rate)
    one, tiny = np.float32(1), np.float32(1e-12)  # keeps the means clear of slow denormals
    for at in range(len(gradient)):
        push = gradient[at] + tiny
        means[at] = keep * means[at] + (one - keep) * push
        squares[at] = memory * squares[at] + (one - memory) * push * push
        spread = np.sqrt(squares[at]) + np.float32(_SMALLEST_SPREAD)
        weights[at] = min(max(weights[at] + step * means[at] / spread, -limit), limit)


def falling(first: float, last: float, progress: float) -> float:
    """Half of a cosine wave, from `first` at the start to `last` at the end."""
    return last + (first - last) * (1 + math.cos(math.pi * progress)) / 2


def steps_left(saved: Checkpoint, steps: int, deals: int, runner: Runner) -> Iterator[int]:
    """Each step that is still to take. One is saved as done when the next is asked for."""
    with Meter(range(saved.done * deals, steps * deals), "deals", runner.progress) as meter:
        for step in range(saved.done, steps):
            yield step
            saved.reached(step + 1)
            meter.advance(deals)


def parts_of_step(
    work: Callable[[int, int], Array], step: int, deals: int, runner: Runner, share: int = LANES
) -> list[Array]:
    """A step's deals in order, split among all the workers in whole shares.

    How they are split must make no difference to what is done with the parts.
    """
    size = share * math.ceil(deals / share / runner.workers.count)
    numbers, parts = range(step * deals, (step + 1) * deals), list[Array]()
    return runner.quiet().whole(
        work, lambda a, b: [*a, b], parts, numbers, "deals", size, even=True
    )
