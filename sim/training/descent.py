"""Steps of Adam over sums of gradients, kept in a checkpoint: how both networks are trained."""

import math
import operator
from collections.abc import Callable, Iterator

import numpy as np

from ..compiling.decorators import kernel
from ..compiling.structs import Array
from ..run.chunks import Runner
from ..run.progress import Meter
from .checkpoint import Checkpoint

CHUNKS_PER_STEP = 2
_MOMENTUM, _MEMORY, _SMALLEST_SPREAD = 0.9, 0.99, 0.3


def new_state(size: int) -> Array:
    """The weights, the mean gradient and its mean square."""
    return np.zeros((3, size), np.float32)


@kernel
def adam_step(state: Array, gradient: Array, rate: float, largest: float) -> None:
    weights, means, squares, limit = state[0], state[1], state[2], np.float32(largest)
    keep, memory, step = np.float32(_MOMENTUM), np.float32(_MEMORY), np.float32(rate)
    one, tiny = np.float32(1), np.float32(1e-12)  # keeps the means clear of slow denormals
    for at in range(len(gradient)):
        push = gradient[at] + tiny
        means[at] = keep * means[at] + (one - keep) * push
        squares[at] = memory * squares[at] + (one - memory) * push * push
        moved = weights[at] + step * means[at] / (
            np.sqrt(squares[at]) + np.float32(_SMALLEST_SPREAD)
        )
        weights[at] = min(max(moved, -limit), limit)


def falling(first: float, last: float, progress: float) -> float:
    """Half of a cosine wave, from `first` at the start to `last` at the end."""
    return last + (first - last) * (1 + math.cos(math.pi * progress)) / 2


def steps_left(saved: Checkpoint, steps: int, chunk: int, runner: Runner) -> Iterator[int]:
    """Each step that is still to take. One is saved as done when the next is asked for."""
    deals = CHUNKS_PER_STEP * chunk
    with Meter(range(saved.done * deals, steps * deals), "deals", runner.progress) as meter:
        for step in range(saved.done, steps):
            yield step
            saved.reached(step + 1)
            meter.advance(deals)


def gradient_of(work: Callable[[int, int], Array], step: int, chunk: int, runner: Runner) -> Array:
    """The sum over a step's deals. Its chunks are fixed, as a sum of floats depends on them."""
    deals = range(step * CHUNKS_PER_STEP * chunk, (step + 1) * CHUNKS_PER_STEP * chunk)
    nothing = np.zeros((), np.float32)
    return runner.quiet().whole(work, operator.add, nothing, deals, "deals", chunk, even=True)
