"""Training `learned`: the lineups that it practises with, and its schedule."""

import concurrent.futures
import functools
import hashlib
import itertools
import math
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..compiling.vectors import ROW_WIDTH
from ..engine.game.block import LANES
from ..engine.game.order import BID
from ..model.parse.numbers import read_count, read_seed
from ..model.parse.rules import read_rules
from ..model.parse.texts import PathLike
from ..policies.bidding.point_count import PointCount
from ..policies.lineup import Lineup
from ..policies.parse import Policies, read_bidders, read_count_file, read_players
from ..policies.play.learned.features import NETWORKS, ROWS
from ..policies.play.learned.network import OUTPUT_SCALE, SCALE, play_learned
from ..policies.play.learned.weights import (
    FIRST_ROWS,
    copy_networks,
    learned_player,
    new_rows,
    read_weights,
    write_weights,
)
from ..policies.policy import Bidder
from ..policies.stored.archive import ARCHIVE_SUFFIX
from ..records.locks import locked
from ..records.output import refuse_overlap, replacing
from ..run.chunks import Runner
from ..run.progress import Watcher
from ..run.stopping import Signal
from .card_values import as_floats, improver, round_weights
from .checkpoint import Checkpoint
from .descent import falling, new_state, parts_of_step, steps_left
from .self_play import EXAMPLE, MOST_EXAMPLES, practise
from .special_hands import special_lineups

_DEFAULT_DEALS = 50_000_000
# Rules, bidders and players for each share of the deals. `main` stands for the bidders asked for,
# and `learner` for the player in training. Three shares have other partners or opponents, so that
# it does not lean on their being like itself. The last two are full of calls that a sound bidder
# would not make, which `advise` has to price.
MIX = (
    ("stick", "main", "learner"),
    ("redeal", "main", "learner"),
    ("stick", "main", "learner"),
    ("redeal", "main", "learner,learner,casual,casual"),
    ("stick,loner-lead=loner,lone-euchre=4", "main", "learner"),
    ("stick", "points", "learner"),
    ("stick,canadian", "bold", "learner,basic,learner,learner"),
    ("redeal", "guide,cautious", "learner"),
    ("stick", "reckless,points", "learner,club"),
    ("stick", "random,points,bold,cautious", "learner"),
)
_RECKLESS_BY = 6  # how much less than `points` the reckless bidder wants
_BLOCKS_PER_SHARE = 8
_DEALS_PER_STEP = len(MIX) * _BLOCKS_PER_SHARE * LANES

_FIRST_SPREAD = 0.1
_RATE, _LAST_RATE = 0.02, 0.0005
_ENTROPY, _LAST_ENTROPY = 0.1, 0.008
_REFINING_FROM = 0.4  # where in the schedule a run from trained weights starts


def _reckless() -> Bidder:
    values = read_count_file("points").values
    marks = {key: values[key] - _RECKLESS_BY for key in values if key.startswith(("call", "alone"))}
    return PointCount("reckless", {**values, **marks}).bidder()


def _lineups(main: Policies, rows: Array) -> list[Lineup]:
    learner, lineups = learned_player("learner", rows), []
    for rules, bidders, players in MIX:
        bids = [_reckless() if name == "reckless" else name for name in bidders.split(",")]
        plays = [learner if name == learner.name else name for name in players.split(",")]
        seated = read_bidders(main if bidders == "main" else bids), read_players(plays)
        lineups.append(Lineup(read_rules(rules), *seated))
    return lineups


def _practise(lineups: list[Lineup], seed: int, first: int, count: int) -> Array:
    """The examples from whole blocks of deals. Each share has its blocks of a step together."""
    found, room = [], np.empty(MOST_EXAMPLES * LANES, EXAMPLE)
    starts, per_share = range(first, first + count, LANES), _BLOCKS_PER_SHARE * LANES
    for share, blocks in itertools.groupby(starts, lambda start: start // per_share):
        lineup = lineups[share * 3 % len(MIX)]  # so that no thread has all the slow ones
        learners = [person for person in range(4) if lineup.players[person].name == "learner"]
        weights = lineup.players[learners[0]].play().numbers.ctypes.data
        with lineup.block(seed) as block:
            for start in blocks:
                size = practise(block, start, sum(1 << one for one in learners), weights, room)
                found.append(room[:size].tobytes())
    return np.frombuffer(b"".join(found), np.uint8)  # numpy joins records one field at a time


def _fill(saved: Array, state: Array) -> None:
    for part, own in zip(saved, state, strict=True):
        copy_networks(part, own)


def _deals_seen(settings: Any) -> int:
    """In this run, and in those that its first weights came from."""
    deals = 0
    while isinstance(settings, dict) and isinstance(settings.get("deals"), int):
        deals, settings = deals + max(settings["deals"], 0), settings.get("start")
    return deals


def _schedule(progress: float, deals: int) -> tuple[float, float]:
    """The rate of learning, and the weight on keeping the choice open.

    Each step leaves some of its deals' luck in the weights, so with many deals they are smaller.
    """
    rate = falling(_RATE, _LAST_RATE, progress) * min(1, math.sqrt(_DEFAULT_DEALS / deals))
    return rate, _ENTROPY * (_LAST_ENTROPY / _ENTROPY) ** progress


def train_play(
    out: PathLike,
    deals: float | str | None = None,
    *,
    bidder: Policies = None,
    start: PathLike | None = None,
    special: str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> dict[str, Any]:
    """Train a player from nothing, or from the weights in `start`, and return its settings.

    `special` names one of the files for the hands that a house rule brings.
    """
    refuse_overlap([out], [start] if start else [])
    with locked(out):
        wanted = read_count(_DEFAULT_DEALS if deals is None else deals, "the number of deals")
        steps = math.ceil(wanted / _DEALS_PER_STEP)
        state, rows = new_state(ROWS * ROW_WIDTH), new_rows()
        lineups = special_lineups(special, len(MIX), rows) if special else _lineups(bidder, rows)
        earlier = None
        if start is not None:
            first_rows, earlier, kernel = read_weights(start)
            earlier["sha256"] = hashlib.sha256(first_rows.data).hexdigest()
            state[0] = as_floats(first_rows, SCALE if kernel is play_learned else OUTPUT_SCALE)
        settings = {
            "command": "train-play",
            "seed": read_seed(seed),
            "deals": steps * _DEALS_PER_STEP,
        }
        settings |= {"bidders": [bidder.name for bidder in lineups[0].bidders], "start": earlier}
        settings |= {"command": "python -m sim.training.house"} if special else {}
        digest, first = lineups[0].digest([BID]), {"state": (len(state), FIRST_ROWS * ROW_WIDTH)}
        saved = Checkpoint(out, {"state": state}, settings, seed is not None, digest, first, _fill)
        seed = int(saved.settings["seed"])
        if start is None and not saved.done:
            state[0] = np.random.default_rng(seed).normal(0, _FIRST_SPREAD, ROWS * ROW_WIDTH)

        begin, seen = 0 if start is None else _REFINING_FROM, _deals_seen(settings)
        round_weights(state[0], rows.ravel())
        work = functools.partial(_practise, lineups, seed)
        with (
            Runner.open(threads, progress, stop, client) as runner,
            concurrent.futures.ThreadPoolExecutor(runner.threads, "euchre-sim") as pool,
        ):
            for step in steps_left(saved, steps, _DEALS_PER_STEP, runner):
                parts = parts_of_step(work, step, _DEALS_PER_STEP, runner)
                examples = np.concatenate(parts).view(EXAMPLE)
                pace = _schedule(begin + (1 - begin) * step / steps, seen)
                list(pool.map(improver(examples, state, rows, *pace), range(NETWORKS)))
        with replacing(out, [ARCHIVE_SUFFIX]) as draft:
            write_weights(draft, rows, saved.settings)
        saved.finish()
        return saved.settings
