"""The function behind `match`."""

import functools
import itertools
from typing import Any

from ...model.errors import EuchreError
from ...model.parse.numbers import read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...policies.parse import OnePolicy
from ...policies.sides import SideLike, TableLike, one_side, read_side
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS, Size
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .pairings import Pairing, duplicate_lineups, play_pairing
from .result import Match


def match(
    *sides: SideLike,
    deals: float | str | None = None,
    games: float | str | None = None,
    table: TableLike = None,
    bidder: OnePolicy | None = None,
    player: OnePolicy | None = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Match:
    """Play each deal or game twice with the sides swapped. More than two sides play a round robin.

    A side is a bidder, a text such as `"points+basic"`, or a (bidder, player) pair. `bidder` and
    `player`, or else `table`, fill in what a side leaves out.
    """
    if len(sides) < 2:
        raise EuchreError("A match needs two sides or more, such as: points guide.")
    size, house = Size.read(deals, games, DEFAULT_HANDS, "deals"), read_rules(rules)
    seed_used, (bidder, player) = read_seed(seed), one_side(table, bidder, player)
    entrants, pairings = [read_side(side, bidder, player) for side in sides], list[Pairing]()
    lineup = duplicate_lineups(entrants[0], entrants[1], house)[0]

    def result(earlier: list[Pairing], last: Pairing) -> Match:
        return Match(lineup, seed_used, entrants, [*earlier, last])

    with Runner.open(threads, progress, stop, client) as runner:
        for first, second in itertools.combinations(entrants, 2):
            so_far = functools.partial(result, [*pairings])
            pairings.append(play_pairing(first, second, house, size, seed_used, runner, so_far))
            if pairings[-1].partial:
                break
        return finished(Match(lineup, seed_used, entrants, pairings), runner)
