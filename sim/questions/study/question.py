"""The function behind `study`."""

import dataclasses
import functools
from collections.abc import Iterable, Sequence
from typing import Any

from ...model.errors import EuchreError
from ...model.formulas import (
    Formula,
    FormulaLike,
    Formulas,
    named_formulas,
    read_formula,
    read_named,
    read_splits,
    refuse_repeats,
)
from ...model.parse.numbers import read_count, read_seed
from ...model.parse.rules import RulesLike, read_rules
from ...model.programs import Sort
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
from .adjustments import Group, Groups, adjustments_for, has_fitted_people
from .at_table import AtTable
from .decision import Decision, read_decision
from .drawing import MOST_STUDIED, HandClass
from .every_hand.values import value_every_hand
from .result import Study, side_by_side
from .rule.finding import MOST_DEALS, USUAL_DEALS, find_rule
from .survey import Survey
from .verdicts import verdicts_from
from .words import group_in_words, option_label

MOST_TABLES = 8
_MOST_POOLED = 20_000  # deals for the class as a whole, where each hand has its own
_USUAL_KEYS = ("trumps", "side_aces")  # to say with which hands to choose differently


def _read_tries(given: Formulas, decision: Decision) -> list[Formula]:
    named = named_formulas(given, "--try")
    if named and not decision.position.contract:
        raise EuchreError('--try names a card, so it needs a call: give --bids, as "pass order".')
    tries = [read_named(each, decision.view, "--try", name) for name, each in named]
    for tried in tries:
        if tried.sort is Sort.TRUTH:
            raise tried.refusal("is true or false: give a card, as lowest(hand & TRUMP)")
    refuse_repeats(["usual", *(tried.name for tried in tries)], "--try")
    return tries


def _read_keys(given: Formulas, view: type) -> tuple[list[Formula], bool]:
    """Also whether the split is by hand."""
    keys = read_splits(given, view)
    if not any(key.tree and key.name == "hand" for key in keys):
        return keys, False
    if len(keys) > 1:
        raise EuchreError(
            "--by hand already has a group for each hand, with its features as columns: leave out "
            "the other keys."
        )
    return [], True


def _read_tables(table: Any, bidder: Policies, player: Policies) -> list[Table]:
    tables = table if isinstance(table, list | tuple) else [table]
    if len(tables) > MOST_TABLES:
        raise EuchreError(f"Give --table at most {MOST_TABLES} times.")
    return [Table.read(each, bidder, player) for each in tables or [None]]


def _groups_at(hands: HandClass, effort: Effort, runner: Runner, table: Table, seed: int) -> Groups:
    position = hands.decision.position
    advisor = Advisor(table, position.rules, seed, effort, runner)
    survey = Survey(hands, advisor.lineup(position.seat), seed, runner)
    if (trials := advisor.trials(position, survey, len(hands.options))).partial:
        runner.halt()
    label = functools.partial(option_label, hands)
    return {
        group_in_words(hands, group): Group(
            group.share.mean,
            label(group.best.option),
            {label(each.option): each.behind_best for each in group.options},
        )
        for group in verdicts_from(survey, trials)[1]
        if not group.too_few
    }


def study(
    seat: int | str,
    up: str | None = None,
    *,
    round: int | str | None = None,
    suit: str | None = None,
    bids: str | Iterable[str] | None = None,
    score: str | tuple[int, int] | None = None,
    hands_left: int | str | None = None,
    trick: int | str | None = None,
    where: FormulaLike | None = None,
    try_: Formulas = None,
    by: Formulas = None,
    rule: bool = False,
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
    each `try_`, at the seat's card to a `trick`, or else its first move. `where`, `try_` and `by`
    are expressions over the seat's view, or functions of it, and `by="hand"` values each hand.
    `rule` finds a few clauses that choose well. `table` is who the three others are, as for
    `advise`, or a list of tables to set side by side.
    """
    house, effort, seed_used = read_rules(rules), Effort.read(deals, precision), read_seed(seed)
    read_count(effort.deals or 1, "the number of deals", MOST_STUDIED)
    decision = read_decision(house, seat, up, round, suit, bids, score, hands_left, trick)
    condition = None if where is None else read_formula(where, decision.view, "--where")
    keys, by_hand = _read_keys(by, decision.view)
    hands = HandClass(decision, condition, _read_tries(try_, decision), keys)
    tables, studies, pooled = _read_tables(table, bidder, player), list[Study](), effort
    if by_hand and effort.deals:
        pooled = dataclasses.replace(effort, deals=min(effort.deals, _MOST_POOLED))

    def result(survey: Survey, earlier: list[Study], trials: Trials, **more: Any) -> Study:
        found = AtTable("", *verdicts_from(survey, trials), **more)
        own = Study(survey.lineup, seed_used, hands, found, trials.partial)
        return side_by_side([*earlier, own]) if len(tables) > 1 else own

    def in_depth(survey: Survey, trials: Trials) -> Study:
        """With the value of every hand and the rule, as far as they are wanted and not stopped."""
        more, stopped = dict[str, Any](), trials.partial
        with runner.until_stopped():
            if by_hand and not stopped:
                more["every_hand"], stopped = value_every_hand(survey, trials, effort)
            if rule and not stopped:
                size, first = (
                    min(effort.deals or USUAL_DEALS, MOST_DEALS),
                    studies[0].rule if studies else None,
                )
                more["rule"] = find_rule(survey, trials.values[trials.measure][:, 0], size, first)
        stopped = stopped or len(more) < by_hand + bool(rule)
        return result(survey, studies, dataclasses.replace(trials, partial=stopped), **more)

    with Runner.open(threads, progress, stop, client) as runner:
        for seated in tables:
            advisor = Advisor(seated, house, seed_used, pooled, runner)
            survey = Survey(hands, advisor.lineup(decision.position.seat), seed_used, runner)
            survey.so_far = functools.partial(result, survey, studies)
            found = in_depth(survey, advisor.trials(decision.position, survey, len(hands.options)))
            studies = finished(found, runner).tables
        if len(tables) == 1 < len(hands.options) and has_fitted_people(seated):
            split = HandClass(
                decision, condition, hands.tries, keys or read_splits(_USUAL_KEYS, decision.view)
            )
            at, found.partial = functools.partial(_groups_at, split, pooled, runner.quiet()), True
            with runner.until_stopped():
                found.adjustments = adjustments_for(seated, seed_used, at(seated, seed_used), at)
                found.partial = False
        return finished(found, runner)
