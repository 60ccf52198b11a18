"""Training one network for many settings. Each share of a step's deals has a setting of its own."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..compiling.structs import Array
from ..model.rules import Rules
from ..policies.bidding.network import THROW_IN
from ..policies.bidding.score.worths import TERM_STEP
from ..policies.bidding.terms import TERMED_SIZE, WORTH_TERMS, Termed, changed, terms_of
from ..policies.lineup import Lineup
from ..policies.stored.archive import ArchiveKind, write_archive
from ..run.chunks import Runner
from .auctions import AtStake
from .bidding import LARGEST_WEIGHT, call_gradient, call_schedule
from .call_values import GRADIENT_UNIT
from .checkpoint import Checkpoint
from .descent import adam_step, new_state, parts_of_step, steps_left

_SHARE, _DEALS_PER_STEP = 512, 16_384


class Setting(NamedTuple):
    rules: Rules
    at_stake: AtStake | None = None  # None for points
    terms: Array = np.zeros(WORTH_TERMS, np.float32)


@functools.lru_cache(1024)
def _lineup(rules: Rules) -> Lineup:
    return Lineup.read(rules, "never", None)


def _gradient(
    network: Termed, draw: Callable[[int], Setting], seed: int, noise: float, first: int, count: int
) -> Array:
    """In whole numbers, which add up the same however the shares are split."""
    total = Termed.within(flat := np.zeros(TERMED_SIZE, np.int64))
    for start in range(first, first + count, _SHARE):
        rules, at_stake, terms = draw(start)
        own = changed(network.under(rules), terms, network.by_worths)
        own[THROW_IN] *= rules.redeal_by == "same"
        gradient = call_gradient(_lineup(rules), seed, own, noise, False, at_stake, start, _SHARE)
        total.base[:] += gradient
        for changes, sizes in ((total.changes, terms_of(rules)), (total.by_worths, terms)):
            for term in np.flatnonzero(sizes):
                steps = np.int64(sizes[term] / TERM_STEP)
                changes[term] += gradient[: changes.shape[1]] * steps // round(1 / TERM_STEP)
    return flat


def train_terms(
    path: Path,
    kind: ArchiveKind,
    start: Termed,
    begin: float,
    draw: Callable[[int], Setting],
    settings: dict[str, Any],
    runner: Runner,
) -> None:
    """`begin` is where in the schedule to start, and `settings` has the seed and the deals."""
    state, steps = new_state(TERMED_SIZE), settings["deals"] // _DEALS_PER_STEP
    saved = Checkpoint(path, {"state": state}, settings, True, "")
    if not saved.done:
        state[0] = np.concatenate([part.ravel() for part in start])
    for step in steps_left(saved, steps, _DEALS_PER_STEP, runner):
        rate, noise = call_schedule(begin + (1 - begin) * step / steps)
        work = functools.partial(_gradient, Termed.within(state[0]), draw, settings["seed"], noise)
        gradient = np.sum(parts_of_step(work, step, _DEALS_PER_STEP, runner, _SHARE), axis=0)
        adam_step(tuple(state), gradient.astype(np.float32) * GRADIENT_UNIT, rate, LARGEST_WEIGHT)
    trained = Termed.within(state[0].astype(np.float16))._asdict()
    write_archive(path, kind, {name: trained[name] for name in kind.arrays}, settings)
    saved.finish()
