"""The function behind `match`."""

import functools
import itertools
from typing import Any

from ...model.errors import EuchreError
from ...model.formulas import Formulas
from ...model.parse.numbers import read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...policies.parse import OnePolicy
from ...policies.sides import SideLike, TableLike, one_side, read_side
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS, Size
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from .differences import lead_in
from .head_to_head import HeadToHead
from .pairings import Pairing, duplicate_lineups, play_pairing
from .partings import Duplicate, read_match_splits
from .result import ONLY_HEAD_TO_HEAD, Match


def match(
    *sides: SideLike,
    deals: float | str | None = None,
    games: float | str | None = None,
    by: Formulas = None,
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
    `player`, or else `table`, fill in what a side leaves out. Two sides that play deals get their
    `differences`, which `by` splits by expressions over the view at the decision.
    """
    if len(sides) < 2:
        raise EuchreError("A match needs two sides or more, such as: points guide.")
    size, house = Size.read(deals, games, DEFAULT_HANDS, "deals"), read_rules(rules)
    seed_used, (bidder, player) = read_seed(seed), one_side(table, bidder, player)
    entrants, pairings = [read_side(side, bidder, player) for side in sides], list[Pairing]()
    lineups, splits = duplicate_lineups(entrants[0], entrants[1], house), read_match_splits(by)
    lineup, is_head_to_head = lineups[0], len(sides) == 2 and size.unit == "hands"
    if splits and not is_head_to_head:
        raise EuchreError(f"--by splits the differences of a match. {ONLY_HEAD_TO_HEAD}")

    def of_two(played: HeadToHead) -> Match:
        points = lead_in([*played.run.total.values()], played.run.done)
        pairing = Pairing(entrants[0].name, entrants[1].name, points, None, played.run.interrupted)
        return Match(lineup, seed_used, entrants, [pairing], played)

    def result(earlier: list[Pairing], last: Pairing) -> Match:
        return Match(lineup, seed_used, entrants, [*earlier, last])

    with Runner.open(threads, progress, stop, client) as runner:
        if is_head_to_head:
            duplicate = Duplicate(lineups, seed_used, splits)
            return finished(of_two(HeadToHead.play(duplicate, size.count, runner, of_two)), runner)
        for first, second in itertools.combinations(entrants, 2):
            so_far = functools.partial(result, [*pairings])
            pairings.append(play_pairing(first, second, house, size, seed_used, runner, so_far))
            if pairings[-1].partial:
                break
        return finished(Match(lineup, seed_used, entrants, pairings), runner)
