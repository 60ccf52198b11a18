"""Finding a rule on some deals, and scoring it on others."""

import dataclasses
import math
from collections.abc import Sequence

import numpy as np

from ....compiling.structs import Array
from ....model.formulas import read_formula
from ....results.estimate import mean_of
from ..census import SCALE
from ..survey import Survey
from .clauses import Choice, Rule, choices_for, deciding, rule_from
from .deals import Sample, sample_of
from .loss import loss_of, move_worths, worth_of
from .search import Kinds, best_plan
from .vocabulary import counted_in, term_texts, terms_at, tests_at

USUAL_DEALS, MOST_DEALS = 300_000, 2_000_000
_TO_FIND, _TO_SCORE = 2, 3  # purposes
_LARGEST_CHUNK = 1 << 15
# Of the deals that a rule is found on, one view is scored for so many: more are cheap at a bid.
_PER_BID, _PER_CARD, _FEWEST_VIEWS = 75, 200, 100
# What each part of a rule must gain on a decision, as a part of the widest gap between outcomes.
# With few deals it must also stand clear of their noise.
_WORTH_SAYING, _NOISE = 0.001 / 8, 0.07


def _sample(survey: Survey, choices: Sequence[Choice], purpose: int, deals: int) -> Sample:
    hands, pool, block_for = survey.hands, survey.pools[0], survey.block_for(purpose)

    def play(first: int, count: int) -> list[Sample]:
        with block_for() as block:
            return [sample_of(hands, choices, block, pool, np.arange(first, first + count))]

    parts: list[Sample] = []
    survey.runner.whole(play, list.__iadd__, parts, range(deals), "deals", _LARGEST_CHUNK)
    return Sample.joined(parts)


def _kinds(survey: Survey, sample: Sample, values: Array) -> tuple[Kinds, list[str]]:
    """Also the tests that tell some deals from others."""
    decision, every = survey.hands.decision, np.ones(len(sample.holdings), bool)

    def column(text: str) -> Array:
        found = read_formula(text, decision.view, "--rule").values(sample.fields, every)
        return found.astype(np.int8)

    tests = {text: held for text in tests_at(decision) if np.ptp(held := column(text))}
    terms = [column(text) for cards in counted_in(decision) for text in term_texts(decision, cards)]
    # A card that is always an earlier and plainer one is left out.
    new = np.isin(
        np.arange(len(sample.slots)),
        [*{row.tobytes(): at for at, row in reversed([*enumerate(sample.slots)])}.values()],
    )
    told = np.array([*tests.values(), *terms, *(sample.slots >= 0) & new[:, None]], np.int8)
    rows = np.ascontiguousarray(told.T).view(f"V{len(told)}").ravel()
    _, firsts, places = np.unique(rows, return_index=True, return_inverse=True)
    worths = np.take_along_axis(
        np.rint(values * SCALE)[sample.endings], sample.slots.astype(int), 0
    )
    plain, counted, available = np.split(told[:, firsts], [len(tests), len(tests) + len(terms)])
    return Kinds(
        plain != 0,
        counted.reshape(-1, len(terms_at(decision)), len(firsts)).astype(np.int64),
        available != 0,
        np.array([np.bincount(places, row) for row in worths]),
        np.bincount(places).astype(float),
    ), [*tests]


def _verb(survey: Survey, sample: Sample) -> str:
    if not survey.hands.decision.trick:
        return survey.hands.decision.position.question.capitalize()
    return "Lead" if sample.fields[survey.hands.row("leading")].all() else "Play"


def find_rule(survey: Survey, values: Array, deals: int, first: Rule | None) -> Rule:
    """`values` are by ending. The `first` table's rule, if there is one, is scored here too."""
    hands, runner, decision = survey.hands, survey.runner, survey.hands.decision

    def heed() -> None:
        if runner.stopped:
            runner.halt()

    sample = _sample(survey, choices_for(hands, ""), _TO_FIND, deals)
    choices, (kinds, tests) = (
        choices_for(hands, _verb(survey, sample)),
        _kinds(survey, sample, values),
    )
    cost = np.ptp(values) * SCALE * deals * max(_WORTH_SAYING, _NOISE / math.sqrt(deals))
    plan = best_plan(kinds, tuple(term.weight for term in terms_at(decision)), round(cost), heed)
    always = np.asarray(kinds.available.all(axis=1))
    plain = int(np.where(always, kinds.values.sum(axis=1), -np.inf).argmax())
    rule = rule_from(plan, tests, choices, always, decision, choices[plain])

    views = max(deals // (_PER_CARD if decision.position.contract else _PER_BID), _FEWEST_VIEWS)
    fresh = _sample(survey, choices, _TO_SCORE, views)
    worths, names = move_worths(survey, fresh, values), [choice.option for choice in choices]

    def slots_by(rule: Rule) -> Array:
        """Where a fresh hand lacks the card that every other had, it plays its lowest."""
        options = np.array(
            [*(names.index(c.option) for c in rule.clauses), names.index(rule.otherwise)]
        )
        return np.maximum(
            fresh.slots[options[deciding(rule, decision, fresh.fields)], np.arange(views)], 0
        )

    places, slots = deciding(rule, decision, fresh.fields), slots_by(rule)
    return dataclasses.replace(
        rule,
        clauses=[
            dataclasses.replace(c, share=float(np.mean(places == at)))
            for at, c in enumerate(rule.clauses)
        ],
        deals=deals,
        loss=loss_of(worths, slots),
        plain_loss=loss_of(worths, np.maximum(fresh.slots[plain], 0)),
        first_behind=None
        if first is None
        else mean_of(worth_of(worths, slots) - worth_of(worths, slots_by(first))),
    )
