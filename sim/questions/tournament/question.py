"""The function behind `tournament`."""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any

from ...model.errors import EuchreError
from ...model.parse.numbers import read_count, read_seed
from ...model.parse.rules import RulesLike
from ...policies.parse import OnePolicy
from ...policies.sides import TableLike, one_side
from ...results.result import finished
from ...run.chunks import Folded, Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .field import EntrantLike, read_field, round_rules
from .placings import Part, Placings, part_of
from .result import Tournament
from .rounds import Night

USUAL_NIGHTS, MOST_NIGHTS, MOST_ROUNDS = 20_000, 100_000_000, 200
_MOST_GAMES_AT_ONCE = 1 << 17


def _play(
    night: Night, runner: Runner, so_far: Callable[[Folded[Placings]], Any]
) -> Folded[Placings]:
    counts, repeats = [entry.many for entry in night.entries], night.repeats

    def work(first: int, count: int) -> Part:
        return part_of(*night.play(first, count), counts)

    needed = night.games_to_fill_blocks
    games = min(needed or _MOST_GAMES_AT_ONCE, _MOST_GAMES_AT_ONCE)
    largest = max(games // (night.rounds * night.tables * repeats), 1)
    empty, draws = Placings(counts, night.rounds, repeats), range(-(-night.nights // repeats))
    largest = min(largest, -(-len(draws) // runner.workers.count))
    unit = "nights" if repeats == 1 else "draws"
    return runner.fold(work, Placings.plus, empty, draws, unit, largest, bool(needed), so_far)


def tournament(
    *entrants: EntrantLike,
    rounds: int | str = 8,
    nights: float | str | None = None,
    duplicate: bool = False,
    table: TableLike = None,
    bidder: OnePolicy | None = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Tournament:
    """Play a progressive night many times: partners change each round, and most points wins.

    An entrant is a side, as for `match`, or several as `"club*15"` or `(side, 15)`. A round is
    eight hands, unless `rules` say how long it is. With `duplicate` every table is dealt the same
    cards, and points are counted beyond the average of those who held them.
    """
    house, (bidder, player) = round_rules(rules), one_side(table, bidder, player)
    entries, length = (
        read_field(entrants, bidder, player, house),
        read_count(rounds, "the number of rounds", MOST_ROUNDS),
    )
    count = read_count(
        USUAL_NIGHTS if nights is None else nights, "the number of nights", MOST_NIGHTS
    )
    night = Night(entries, house, length, count, bool(duplicate), read_seed(seed))
    if duplicate and night.tables == 1:
        raise EuchreError("--duplicate sets tables against each other: give eight people or more.")
    with Runner.open(threads, progress, stop, client) as runner:
        run = _play(night, runner, functools.partial(Tournament, night))
        if not duplicate or run.interrupted:
            return finished(Tournament(night, run), runner)
        beside = functools.partial(Tournament, night, run)
        ordinary = _play(dataclasses.replace(night, duplicate=False), runner, beside)
        return finished(beside(ordinary), runner)
