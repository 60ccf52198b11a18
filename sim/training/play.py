"""Training `learned`: the lineups that it practises with, and its schedule."""

import dataclasses
import functools
import hashlib
import math
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..compiling.vectors import ROW_WIDTH
from ..engine.game.block import LANES
from ..engine.game.order import BID, DEFEND
from ..model.numbers import read_count, read_seed
from ..model.rules import read_rules
from ..model.texts import PathLike
from ..policies.archive import ARCHIVE_SUFFIX
from ..policies.builtin import named_bidder
from ..policies.choosing import Policies, read_bidders, read_count_file
from ..policies.learning.features import ROWS
from ..policies.learning.weights import learned_player, new_rows, read_weights, write_weights
from ..policies.lineup import Lineup
from ..policies.plugins import routine_for
from ..policies.point_count import PointCount
from ..policies.policy import Bidder
from ..policies.view import BidView
from ..records.locks import locked
from ..records.output import refuse_overlap, replacing
from ..run.chunks import Runner
from ..run.progress import Watcher
from ..run.stopping import Signal
from .checkpoint import Checkpoint
from .descent import CHUNKS_PER_STEP, adam_step, falling, gradient_of, new_state, steps_left
from .self_play import add_card_gradient

_DEFAULT_DEALS = 50_000_000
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
_BLOCKS_PER_SHARE = 4
_CHUNK = len(MIX) * _BLOCKS_PER_SHARE * LANES
_DEALS_PER_STEP = CHUNKS_PER_STEP * _CHUNK

SCALE, _LARGEST = 32, 127  # a weight is stored as a signed byte of 32nds
_FIRST_SPREAD = 0.1
_RATE, _LAST_RATE = 0.02, 0.0005
_ENTROPY, _LAST_ENTROPY = 0.1, 0.008
_REFINING_FROM = 0.4  # where in the schedule a run from trained weights starts


def _reckless() -> Bidder:
    values = read_count_file("points").values
    marks = {key: values[key] - _RECKLESS_BY for key in values if key.startswith(("call", "alone"))}
    return PointCount("reckless", {**values, **marks}).bidder()


def _lineups(main: Policies, rows: Array) -> list[Lineup]:
    players, lineups = [learned_player("learned", rows)] * 4, []
    for rules, names in MIX:
        given = [_reckless() if name == "reckless" else name for name in names.split(",")]
        lineups.append(
            Lineup(read_rules(rules), read_bidders(main if names == "main" else given), players)
        )
    return lineups


def _defends(view: BidView) -> bool:
    """Nearly every call gets a lone defender, and more often the stronger of the two."""
    return (view.seat - view.maker) % 4 == 3 or view.luck < 0.1 + 0.3 * view.trumps


def _lone_lineups(rows: Array) -> list[Lineup]:
    """Half of the shares have a bidder that always goes alone, to practise two-handed play."""
    claims = {DEFEND: functools.partial(routine_for, _defends, DEFEND, "")}
    values = read_count_file("bold").values
    marks = {key.replace("call", "alone"): values[key] + 3 for key in values if "call" in key}
    lone = PointCount(
        "lone", {k: v + 3 * ("call" in k) for k, v in values.items() if "alone" not in k} | marks
    )
    lineups = []
    for share in range(len(MIX)):
        bids = (lone.bidder(), named_bidder("solved:stick"))[share % 2]
        bidders = [dataclasses.replace(bids, claims=claims, solved_for=None)] * 4
        rules = read_rules("stick,defend-alone=any" + ",loner-lead=loner" * (share < 2))
        lineups.append(Lineup(rules, bidders, [learned_player("learned", rows)] * 4))
        lineups[-1].lone_rows = rows
    return lineups


def _gradient(
    lineups: list[Lineup], seed: int, weights: Array, entropy: float, first: int, _: int
) -> Array:
    gradient = np.zeros_like(weights)
    for share, lineup in enumerate(lineups):
        with lineup.block(seed) as block:
            start = first + share * _BLOCKS_PER_SHARE * LANES
            add_card_gradient(block, start, _BLOCKS_PER_SHARE, weights, entropy, gradient)
    return gradient


def _schedule(progress: float) -> tuple[float, float]:
    """The rate of learning, and the weight on keeping the choice open."""
    return falling(_RATE, _LAST_RATE, progress), _ENTROPY * (_LAST_ENTROPY / _ENTROPY) ** progress


def train_play(
    out: PathLike,
    deals: float | str | None = None,
    *,
    bidder: Policies = None,
    start: PathLike | None = None,
    lone: bool = False,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> dict[str, Any]:
    """Train a player from nothing, or from the weights in `start`, and return its settings.

    With `lone`, they are the weights for hands with a lone defender.
    """
    refuse_overlap([out], [start] if start else [])
    with locked(out):
        wanted = read_count(_DEFAULT_DEALS if deals is None else deals, "the number of deals")
        steps = math.ceil(wanted / _DEALS_PER_STEP)
        state, rows = new_state(ROWS * ROW_WIDTH), new_rows()
        lineups, earlier = _lone_lineups(rows) if lone else _lineups(bidder, rows), None
        if start is not None:
            first_rows, earlier = read_weights(start)
            earlier["sha256"] = hashlib.sha256(first_rows.data).hexdigest()
            state[0] = first_rows.ravel() / SCALE
        settings = {
            "command": "train-play",
            "seed": read_seed(seed),
            "deals": steps * _DEALS_PER_STEP,
        }
        settings |= {"bidders": [bidder.name for bidder in lineups[0].bidders], "start": earlier}
        settings |= {"command": "python -m sim.training.house"} if lone else {}
        saved = Checkpoint(
            out, {"state": state}, settings, seed is not None, lineups[0].digest([BID])
        )
        seed = int(saved.settings["seed"])
        if start is None and not saved.done:
            state[0] = np.random.default_rng(seed).normal(0, _FIRST_SPREAD, ROWS * ROW_WIDTH)

        begin = 0 if start is None else _REFINING_FROM
        with Runner.open(threads, progress, stop, client) as runner:
            for step in steps_left(saved, steps, _CHUNK, runner):
                rows[:] = np.rint(state[0] * SCALE).reshape(rows.shape)
                rate, entropy = _schedule(begin + (1 - begin) * step / steps)
                work = functools.partial(_gradient, lineups, seed, state[0], entropy)
                adam_step(state, gradient_of(work, step, _CHUNK, runner), rate, _LARGEST / SCALE)
        rows[:] = np.rint(state[0] * SCALE).reshape(rows.shape)
        with replacing(out, [ARCHIVE_SUFFIX]) as draft:
            write_weights(draft, rows, saved.settings)
        saved.finish()
        return saved.settings
