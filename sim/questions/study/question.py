"""The function behind `study`."""

import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ...model.errors import EuchreError
from ...model.expressions import Sort
from ...model.formulas import (
    Formula,
    FormulaLike,
    Formulas,
    named_formulas,
    read_formula,
    refuse_repeats,
    split_at_commas,
)
from ...model.parse.numbers import read_count, read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...policies.lineup import Lineup
from ...policies.parse import Policies
from ...policies.sides import SideLike
from ...policies.table import Table
from ...results.result import finished
from ...run.chunks import Runner
from ...run.progress import Watcher
from ...run.stopping import Signal
from ..advise.advisor import Advisor
from ..advise.effort import Effort
from ..advise.trials import Trials
from .decision import Decision, read_decision
from .drawing import MOST_STUDIED, HandClass
from .result import Study, side_by_side
from .survey import Survey
from .verdicts import study_options, verdicts_from

MOST_TABLES = 8


def _read_tries(given: Formulas, decision: Decision) -> list[Formula]:
    named = named_formulas(given, "--try")
    if named and not decision.position.contract:
        raise EuchreError('--try names a card, so it needs a call: give --bids, as "pass order".')
    tries = [read_formula(each, decision.view, "--try", name) for name, each in named]
    for tried in tries:
        if tried.sort is Sort.TRUTH:
            raise tried.refusal("is true or false: give a card, as lowest(hand & TRUMP)")
    refuse_repeats(["usual", *(tried.name for tried in tries)], "--try")
    return tries


def _read_keys(given: Formulas, view: type) -> list[Formula]:
    keys = [
        read_formula(part, view, "--by", name)
        for name, each in named_formulas(given, "--by")
        for part in (split_at_commas(each) if isinstance(each, str) and not name else [each])
    ]
    named_formulas([key.name for key in keys], "--by")
    return [*{key.name: key for key in keys}.values()]


def _read_tables(table: Any, bidder: Policies, player: Policies) -> list[Table]:
    tables = table if isinstance(table, list | tuple) else [table]
    if len(tables) > MOST_TABLES:
        raise EuchreError(f"Give --table at most {MOST_TABLES} times.")
    return [Table.read(each, bidder, player) for each in tables or [None]]


def study(
    seat: int | str,
    up: str | None = None,
    *,
    round: int | str | None = None,
    suit: str | None = None,
    bids: str | Iterable[str] | None = None,
    score: str | tuple[int, int] | None = None,
    hands_left: int | str | None = None,
    where: FormulaLike | None = None,
    try_: Formulas = None,
    by: Formulas = None,
    table: SideLike | Sequence[SideLike] | None = None,
    deals: float | str | None = None,
    precision: float | str | None = None,
    bidder: Policies = None,
    player: Policies = None,
    rules: RulesLike = None,
    seed: int | str | None = None,
    threads: int | str | None = None,
    progress: Watcher = True,
    stop: Signal | None = None,
    client: Any = None,
) -> Study:
    """Value each option over every hand that reaches a moment and meets `where`.

    Before a call the options are to pass, call and go alone. After one they are the usual card and
    each `try_`, at the discard or the seat's first card. `where`, `try_` and `by` are expressions
    over the seat's view, or functions of it. `table` is who the three others are, as for `advise`,
    or a list of tables to set side by side.
    """
    house, effort, seed_used = read_rules(rules), Effort.read(deals, precision), read_seed(seed)
    read_count(effort.deals or 1, "the number of deals", MOST_STUDIED)
    decision = read_decision(house, seat, up, round, suit, bids, score, hands_left)
    condition = None if where is None else read_formula(where, decision.view, "--where")
    hands = HandClass(
        decision, condition, _read_tries(try_, decision), _read_keys(by, decision.view)
    )
    tables, studies = _read_tables(table, bidder, player), list[Study]()

    def result(lineup: Lineup, survey: Survey, earlier: list[Study], trials: Trials) -> Study:
        own = Study(lineup, seed_used, hands, *verdicts_from(hands, survey, trials), trials.partial)
        return side_by_side([*earlier, own]) if len(tables) > 1 else own

    with Runner.open(threads, progress, stop, client) as runner:
        for seated in tables:
            advisor = Advisor(seated, house, seed_used, effort, runner)
            lineup = advisor.lineup(decision.position.seat)
            survey = Survey(hands, lineup, seed_used, runner)
            survey.so_far = functools.partial(result, lineup, survey, studies)
            found = survey.so_far(
                advisor.trials(decision.position, survey, len(study_options(hands)))
            )
            studies = finished(found, runner).tables
        return found
