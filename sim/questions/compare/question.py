"""The function behind `compare`."""

import functools
from typing import Any

from ...model.formulas import FormulaLike, Formulas
from ...model.parse.fixed import read_fixed
from ...model.parse.numbers import read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...model.rules import has_joker
from ...policies.lineup import Lineup
from ...policies.parse import Policies
from ...policies.sides import TableLike, all_four
from ...results.result import finished
from ...results.tally import DEFAULT_HANDS, Size, tally
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..simulate.sieve import Sieve, check_unit, sifted_tally
from .result import Comparison

_USUAL_GAMES = 100_000


def compare(
    first: RulesLike,
    second: RulesLike,
    hands: float | str | None = None,
    *,
    games: float | str | None = None,
    table: TableLike = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    by: Formulas = None,
    where: FormulaLike | None = None,
    measure: Formulas = None,
    give: Any = None,
    up: str | None = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Comparison:
    """Play the same deals (a million unless given) or games under two sets of rules.

    Games of different lengths differ in no single hand, so they are compared as whole games.
    `rules` holds house rules common to both, to which each variant's words or file are added.
    `by`, `where`, `measure`, `give` and `up` are as in `simulate`.
    """
    common = read_rules(rules)
    seed, sieve = read_seed(seed), Sieve.read(where, measure, by)
    variants = [read_rules(variant, common) for variant in (first, second)]
    fixed = read_fixed(give, up, min(variants, key=has_joker))
    is_plain = not (sieve.formulas or fixed) and hands is None and games is None
    if is_plain and len({(variant.target, variant.hands) for variant in variants}) > 1:
        games = _USUAL_GAMES
    size = Size.read(hands, games, DEFAULT_HANDS)
    bidders, players = all_four(table, bidder, player)
    lineups = [Lineup(variant, bidders, players, (), fixed) for variant in variants]
    check_unit(size, sieve, lineups[0])
    with Runner.open(threads, progress, stop, client) as runner:
        result = functools.partial(Comparison, lineups, sieve, seed, size, runner.afterwards())
        if size.unit == "hands" and (sieve.formulas or sieve.keys):
            run = sifted_tally(lineups, sieve, size.count, seed, runner, result)
        else:
            run = tally(lineups, size, seed, runner, result)
        return finished(result(run), runner)
