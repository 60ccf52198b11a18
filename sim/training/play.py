"""Training `learned`: the tables that it practises at, and the steps of the optimiser."""

import hashlib
import math
import operator
from typing import Any

import numpy as np

from ..engine.block import LANES, Array
from ..engine.jit import kernel
from ..model.numbers import read_count, read_seed, read_threads
from ..model.rules import read_rules
from ..model.texts import PathLike
from ..policies.archive import ARCHIVE_SUFFIX
from ..policies.choosing import read_bidders, read_count_file
from ..policies.learning.features import ROWS, WIDTH
from ..policies.learning.weights import learned_player, new_rows, read_weights, write_weights
from ..policies.point_count import PointCount
from ..policies.policy import Bidder
from ..policies.table import Table
from ..records.output import replacing
from ..run.chunks import Runner
from ..run.progress import Progress
from .checkpoint import Checkpoint
from .self_play import add_gradient

DEFAULT_DEALS = 50_000_000
# Rules and bidders for each share of the deals. `main` stands for the bidders asked for. The last
# two shares are full of calls that a sound bidder would not make, which `advise` has to price.
MIX = (
    ("stick", "main"),
    ("redeal", "main"),
    ("stick", "main"),
    ("redeal", "main"),
    ("stick,loner-lead=loner,lone-euchre=4", "main"),
    ("stick", "points"),
    ("stick,canadian", "bold"),
    ("redeal", "guide,cautious"),
    ("stick", "reckless,points"),
    ("stick", "random,points,bold,cautious"),
)
_RECKLESS_BY = 6  # how much less than `points` the reckless bidder wants
_BLOCKS_PER_SHARE, _CHUNKS_PER_STEP = 4, 2
_CHUNK = len(MIX) * _BLOCKS_PER_SHARE * LANES
DEALS_PER_STEP = _CHUNKS_PER_STEP * _CHUNK

SCALE, _LARGEST = 32, 127  # a weight is stored as a signed byte of 32nds
_FIRST_SPREAD = 0.1
_RATE, _LAST_RATE = 0.02, 0.0005
_ENTROPY, _LAST_ENTROPY = 0.1, 0.008
_MOMENTUM, _MEMORY, _SMALLEST_SPREAD = 0.9, 0.99, 0.3
_REFINING_FROM = 0.4  # where in the schedule a run from trained weights starts


@kernel
def _adam_step(state: Array, gradient: Array, rate: float, rows: Array) -> None:
    """`state` is the weights, the mean gradient and its mean square. `rows` gets the bytes."""
    weights, means, squares, limit = state[0], state[1], state[2], np.float32(_LARGEST / SCALE)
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
        rows[at] = np.int32(np.rint(weights[at] * np.float32(SCALE)))


def _reckless() -> Bidder:
    values = read_count_file("points").values
    marks = {key: values[key] - _RECKLESS_BY for key in values if key.startswith(("call", "alone"))}
    return PointCount("reckless", {**values, **marks}).bidder()


def _tables(main: str, rows: Array) -> list[Table]:
    players, tables = [learned_player("learned", rows)] * 4, []
    for rules, names in MIX:
        given = [_reckless() if name == "reckless" else name for name in names.split(",")]
        tables.append(
            Table(read_rules(rules), read_bidders(main if names == "main" else given), players)
        )
    return tables


def _gradient(tables: list[Table], seed: int, first: int, weights: Array, entropy: float) -> Array:
    gradient = np.zeros_like(weights)
    for share, table in enumerate(tables):
        with table.block(seed) as block:
            start = first + share * _BLOCKS_PER_SHARE * LANES
            add_gradient(block, start, _BLOCKS_PER_SHARE, weights, entropy, gradient)
    return gradient


def _schedule(progress: float) -> tuple[float, float]:
    """The rate of learning, and the weight on keeping the choice open."""
    rate = _LAST_RATE + (_RATE - _LAST_RATE) * (1 + math.cos(math.pi * progress)) / 2
    return rate, _ENTROPY * (_LAST_ENTROPY / _ENTROPY) ** progress


def train_play(
    out: PathLike,
    deals: float | str | None = None,
    *,
    bidder: str | None = None,
    start: PathLike | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: bool = True,
) -> dict[str, Any]:
    """Train a player from nothing, or from the weights in `start`, and return its settings."""
    wanted = read_count(DEFAULT_DEALS if deals is None else deals, "the number of deals")
    steps, runner = math.ceil(wanted / DEALS_PER_STEP), Runner(read_threads(threads), False)
    state, rows = np.zeros((3, ROWS * WIDTH), np.float32), new_rows()
    tables, earlier = _tables(bidder or "points", rows), None
    if start is not None:
        first_rows, earlier = read_weights(start)
        earlier["sha256"], state[0] = (
            hashlib.sha256(first_rows.data).hexdigest(),
            first_rows.ravel() / SCALE,
        )
    settings = {"command": "train-play", "seed": read_seed(seed), "deals": steps * DEALS_PER_STEP}
    settings |= {"bidders": [bidder.name for bidder in tables[0].bidders], "start": earlier}
    saved = Checkpoint(out, {"state": state}, settings, seeded=seed is not None)
    seed = int(saved.settings["seed"])
    if start is None and not saved.done:
        state[0] = np.random.default_rng(seed).normal(0, _FIRST_SPREAD, ROWS * WIDTH)
    rows[:] = np.rint(state[0] * SCALE).reshape(rows.shape)

    begin = 0 if start is None else _REFINING_FROM
    with Progress((steps - saved.done) * DEALS_PER_STEP, "deals", progress) as bar:
        for step in range(saved.done, steps):
            rate, entropy = _schedule(begin + (1 - begin) * step / steps)
            gradient = runner.whole(
                lambda first, _: _gradient(tables, seed, first, state[0], entropy),  # noqa: B023
                operator.add,
                np.zeros_like(state[0]),
                range(step * DEALS_PER_STEP, (step + 1) * DEALS_PER_STEP),
                "deals",
                _CHUNK,
                even=True,
            )
            _adam_step(state, gradient, rate, rows.ravel())
            saved.reached(step + 1)
            bar.advance(DEALS_PER_STEP)
    with replacing(out, [ARCHIVE_SUFFIX]) as draft:
        write_weights(draft, rows, saved.settings)
    saved.finish()
    return saved.settings
