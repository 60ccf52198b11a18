"""Making what the house rules need: python -m sim.training.house

In the package's `presets`, it writes whichever is missing: `learned`'s weights for a lone defence,
the values of claims, and the network that solves the bidding. Each is made with those before it.
"""

import functools
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..model.numbers import read_threads
from ..model.rules import Rules
from ..policies.archive import write_archive
from ..policies.bid_tables import auction_rules
from ..policies.learning.calls import CALL_ROWS, CALL_WIDTH
from ..policies.lineup import Lineup
from ..policies.policy import PRESETS
from ..policies.solved import CHANGING, HOUSE_NETWORK, TERMS, terms_of, weights_under
from ..run.chunks import Runner
from .bidding import LARGEST_WEIGHT, call_gradient, call_schedule, first_weights
from .checkpoint import Checkpoint
from .claims import measure_claims
from .descent import CHUNKS_PER_STEP, adam_step, gradient_of, new_state, steps_left
from .play import train_play

LONE_DEALS, CLAIM_DEALS, NETWORK_DEALS, _SEED = "10M", 24_000_000, 100_000_000, 1
_CHUNK = 2048
_OFTEN = 0.22  # how likely each rule is to be in force
_SHAPES: dict[str, Sequence[Any]] = {
    "redeal_by": ["same"],
    "lone_euchre": [4],
    "canadian_loner": [True],
    "loner_lead": ["loner"],
    "defend_alone": ["loner", "any"],
    "go_under": ["same", "three"],
    "must_hold_trump": [True],
    "super_euchre": [True],
    "lone_march": [2, 3, 5, 5, 6, 8, 10],
}


def _drawn_rules(number: int) -> Rules:
    luck = random.Random(number)
    some = {
        field: luck.choice(values) for field, values in _SHAPES.items() if luck.random() < _OFTEN
    }
    return auction_rules(Rules(stick_the_dealer=luck.random() < 0.5, **some))


def _parts(weights: Array) -> tuple[Array, Array]:
    return weights[: -TERMS * CHANGING], weights[-TERMS * CHANGING :].reshape(TERMS, CHANGING)


def _gradient(weights: Array, noise: float, first: int, count: int) -> Array:
    """Each chunk has its own rules."""
    rules = _drawn_rules(first)
    lineup, own = Lineup.read(rules, "never", None), weights_under(rules, *_parts(weights))
    gradient = call_gradient(lineup, _SEED, own, noise, False, first, count)
    return np.concatenate([gradient, np.outer(terms_of(rules), gradient[:CHANGING]).ravel()])


def solve_house_rules(path: Path, deals: int, runner: Runner) -> None:
    steps = deals // (CHUNKS_PER_STEP * _CHUNK)
    state = new_state(CALL_ROWS * CALL_WIDTH + TERMS * CHANGING)
    settings = {"command": "python -m sim.training.house", "seed": _SEED, "deals": deals}
    saved = Checkpoint(path, {"state": state}, settings, True, "")
    if not saved.done:
        _parts(state[0])[0][:] = first_weights(_SEED)
    for step in steps_left(saved, steps, _CHUNK, runner):
        rate, noise = call_schedule(step / steps)
        gradient = gradient_of(functools.partial(_gradient, state[0], noise), step, _CHUNK, runner)
        adam_step(state, gradient, rate, LARGEST_WEIGHT)
    base, changes = _parts(state[0].astype(np.float16))
    write_archive(path, HOUSE_NETWORK, {"base": base, "changes": changes}, settings)
    saved.finish()


if __name__ == "__main__":
    threads = Runner(read_threads(None), True)
    if not (file := PRESETS / "learned-lone.npz").exists():
        train_play(file, LONE_DEALS, start=PRESETS / "learned.npz", lone=True, seed=_SEED)
    if not (file := PRESETS / "claims.npz").exists():
        measure_claims(file, CLAIM_DEALS, _SEED, threads)
    if not (file := PRESETS / "solved-house.npz").exists():
        solve_house_rules(file, NETWORK_DEALS, threads)
