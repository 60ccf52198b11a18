"""Solving the auction: every seat bids by the values that it is learning, until they settle.

This is fictitious play in a compact form. A value is a running average over the others' recent
ways of bidding, and the rate of learning and the noise in the choices both fall to nothing.
"""

import functools
import math
from typing import Any

import numpy as np

from ..compiling.structs import Array
from ..model.parse.numbers import read_count, read_seed
from ..model.parse.rules import RulesLike, read_rules
from ..model.parse.texts import PathLike
from ..model.rules import has_joker
from ..policies.bidding.features import CALL_ROWS, CALL_WIDTH, rows_used
from ..policies.bidding.network import THROW_IN, barring_under
from ..policies.bidding.table import every_hand, write_bid_table
from ..policies.builtin import DEFAULT_PLAYER
from ..policies.lineup import Lineup
from ..policies.parse import OnePolicy, read_bidder, read_player
from ..policies.stored.archive import ARCHIVE_SUFFIX
from ..records.locks import locked
from ..records.output import replacing
from ..run.chunks import Runner
from ..run.progress import Watcher
from ..run.stopping import Signal
from .auctions import FOR_POINTS, AtStake, add_call_gradient
from .call_values import GRADIENT_UNIT, best_entries, value_entries
from .checkpoint import Checkpoint
from .descent import adam_step, falling, new_state, parts_of_step, steps_left

_DEFAULT_DEALS = 40_000_000
_DEALS_PER_STEP = 4096
_FIRST_SPREAD, LARGEST_WEIGHT = 0.05, 8.0
_REFINING_FROM = 0.7
_RATE, _LAST_RATE = 0.004, 0.00002
_NOISE, _QUIET_FROM = 1.0, 0.6  # in points, and the share of the run after which there is none


def call_schedule(progress: float) -> tuple[float, float]:
    """The rate of learning, and the noise in the choices."""
    return falling(_RATE, _LAST_RATE, progress), _NOISE * max(1 - progress / _QUIET_FROM, 0) ** 2


def call_gradient(
    lineup: Lineup,
    seed: int,
    weights: Array,
    noise: float,
    rivals: bool,
    at_stake: AtStake | None,
    first: int,
    count: int,
) -> Array:
    gradient, (worths, word) = np.zeros(len(weights), np.int32), at_stake or FOR_POINTS
    if at_stake:  # the worths have a throw-in's
        weights = np.concatenate([weights[:THROW_IN], [np.float32(0)], weights[THROW_IN + 1 :]])
    with lineup.block(seed, in_game=bool(word)) as block:
        block.stakes[:] = word
        add_call_gradient(block, first, count, weights, noise, rivals, worths, gradient)
    gradient[THROW_IN] *= not at_stake
    return gradient


def first_weights(seed: int) -> Array:
    weights = np.random.default_rng(seed).normal(0, _FIRST_SPREAD, CALL_ROWS * CALL_WIDTH)
    weights[THROW_IN] = 0
    return weights


def learn_values(
    out: PathLike,
    deals: float | str | None = None,
    *,
    rules: RulesLike = None,
    player: OnePolicy | None = None,
    against: OnePolicy | None = None,
    start: Array | None = None,
    at_stake: AtStake | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> tuple[Array, Checkpoint]:
    """The value of every entry of a bidding table, and the run's checkpoint beside `out`.

    A run from the weights in `start` takes only the quiet end of the schedule. With `at_stake`
    the values are those at one score of a game.
    """
    wanted = read_count(_DEFAULT_DEALS if deals is None else deals, "the number of deals")
    steps = math.ceil(wanted / _DEALS_PER_STEP)
    house, plays = read_rules(rules), read_player(player or DEFAULT_PLAYER)
    lineup = Lineup(house, [read_bidder(against or "never")] * 4, [plays] * 4)
    settings = {"command": "train-bidding", "seed": read_seed(seed)}
    settings |= {"deals": steps * _DEALS_PER_STEP, "rules": str(house), "player": plays.name}
    settings |= {"against": against and lineup.bidders[0].name}
    # The first release's checkpoints go on with today's `learned`, though it has grown stronger.
    player_digest = {"player_sha256": plays.play().digest()}
    settings |= {} if plays.name == DEFAULT_PLAYER else player_digest
    state = new_state(rows_used(house.no_trump) * CALL_WIDTH)
    saved = Checkpoint(out, {"state": state}, settings, seed is not None, lineup.digest())
    saved.settings |= player_digest
    seed = int(saved.settings["seed"])
    if not saved.done:
        state[0] = (first_weights(seed) if start is None else start)[: state.shape[1]]

    with Runner.open(threads, progress, stop, client) as runner:
        for step in steps_left(saved, steps, _DEALS_PER_STEP, runner):
            begin = 0 if start is None else _REFINING_FROM
            rate, noise = call_schedule(begin + (1 - begin) * step / steps)
            work = functools.partial(
                call_gradient, lineup, seed, state[0], noise, against is not None, at_stake
            )
            gradient = np.sum(parts_of_step(work, step, _DEALS_PER_STEP, runner), axis=0)
            adam_step(
                tuple(state), gradient.astype(np.float32) * GRADIENT_UNIT, rate, LARGEST_WEIGHT
            )
    saved.settings["throw_in"] = round(float(state[0, THROW_IN]), 3)
    hands = every_hand(has_joker(house))
    return runner.call(lambda: value_entries(state[0], hands, barring_under(house))), saved


def train_bidding(
    out: PathLike, deals: float | str | None = None, **options: Any
) -> dict[str, Any]:
    """Write the table of an equilibrium, or of a best reply to `against`, and return settings."""
    with locked(out):
        values, saved = learn_values(out, deals, **options)
        with replacing(out, [ARCHIVE_SUFFIX]) as draft:
            write_bid_table(draft, best_entries(values), saved.settings)
        saved.finish()
        return saved.settings
