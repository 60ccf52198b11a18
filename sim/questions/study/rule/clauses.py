"""A rule to remember, as expressions and in words."""

import dataclasses
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ....compiling.structs import Array
from ....display.phrases import condition_words, formula_words
from ....model.bids import nobody_bids
from ....model.errors import listed
from ....model.formulas import Formula, read_formula
from ....model.seats import DEALER_SEAT
from ....results.estimate import NO_ESTIMATE, Estimate
from ..decision import Decision
from ..drawing import HandClass
from .search import MARKS, Plan
from .vocabulary import cards_at, count_text, counted_in, opposite, terms_at

_CALLS = {
    "pass": "Pass",
    "next": "Call next",
    "green": "Call green",
    "next alone": "Go alone in next",
    "green alone": "Go alone in green",
    "nt": "Call no-trump",
    "nt alone": "Go alone in no-trump",
    "alone": "Go alone",
}


@dataclasses.dataclass(frozen=True)
class Clause:
    """`share` is of the hands that it decides."""

    when: str
    words: str
    option: str
    share: float = 0.0


@dataclasses.dataclass(frozen=True)
class Rule:
    """The first of the `clauses` that holds decides. `count` says how a hand is counted, if it is.

    `loss` is against the best choice for each hand, and `plain_loss` that of making the one choice
    `plain` with them all. At a table after the first, `first_behind` is how much more the first
    table's rule loses there.
    """

    clauses: list[Clause]
    otherwise: str
    otherwise_words: str
    count: str
    plain: str
    plain_words: str
    deals: int = 0  # that it was found on
    loss: Estimate = NO_ESTIMATE
    plain_loss: Estimate = NO_ESTIMATE
    first_behind: Estimate | None = None

    @property
    def words(self) -> str:
        parts = [self.count, *(clause.words for clause in self.clauses), self.otherwise_words]
        return " ".join(filter(None, parts))

    def to_dict(self) -> dict[str, Any]:
        told = {k: v.to_dict() if isinstance(v, Estimate) else v for k, v in vars(self).items()}
        return told | {"clauses": [*map(vars, self.clauses)], "words": self.words}


class Choice(NamedTuple):
    """What a rule may say to do. One with no `card` is a bid, or the usual card."""

    option: str
    words: str
    card: Formula | None = None
    needs: str = ""  # the condition for it to be there at all


def _bid_words(option: str, decision: Decision) -> str:
    order = "Pick it up" if decision.position.seat == DEALER_SEAT else "Order it up"
    order = (
        "Keep partner in" if nobody_bids(decision.position.up, decision.position.rules) else order
    )
    return _CALLS.get(option) or _CALLS.get(decision.colour, order)


def choices_for(hands: HandClass, verb: str) -> list[Choice]:
    """The usual card is no rule to remember, so it is a choice only beside one other."""
    decision = hands.decision
    if not decision.position.contract:
        return [Choice(option, _bid_words(option, decision)) for option in hands.options]
    if hands.tries:
        usual = [Choice("usual", f"{verb} the usual card")] * (len(hands.tries) == 1)
        return usual + [Choice(t.name, f"{verb} {_card_words(t)}", t) for t in hands.tries]
    cards = [read_formula(text, decision.view, "--rule") for text in cards_at(decision)]
    return [
        Choice(
            card.name, f"{verb} {_card_words(card)}", card, f"some({card.name.partition('(')[2]}"
        )
        for card in cards
    ]


def _card_words(card: Formula) -> str:
    words = formula_words(card)
    return "your " * words.startswith(("highest", "lowest")) + words


def _plain_test(text: str, holds: bool) -> tuple[str, str]:
    return text if holds else opposite(text), condition_words(text, holds)


def _test_told(test: int, plan: Plan, plain: Sequence[str], decision: Decision) -> tuple[str, str]:
    """As an expression, and in words."""
    number, holds = test // 2, not test % 2
    if number < len(plain):
        return _plain_test(plain[number], holds)
    fields, (place, mark) = counted_in(decision), divmod(number - len(plain), len(MARKS))
    counts = [count_text(decision, plan.weights, cards) for cards in fields]
    if place == len(fields):
        words = (
            "a higher count in green than in next"
            if holds
            else "as high a count in next as in green"
        )
        return f"{counts[1]} {'>' if holds else '<='} {counts[0]}", words
    suit, least = f" {fields[place].replace('_', ' ')}" * (len(fields) > 1), int(MARKS[mark])
    if holds:
        return f"{counts[place]} >= {least}", f"a count of {least} or more{suit}"
    return f"{counts[place]} < {least}", f"a count under {least}{suit}"


def _count_words(plan: Plan, decision: Decision) -> str:
    terms = zip(plan.weights, terms_at(decision), strict=True)
    parts = [
        f"{weight} {term.words}"
        if weight > 0
        else f"{-weight} less {term.words.removeprefix('more ')}"
        for weight, term in terms
        if weight
    ]
    picks_up = decision.colour == "ordered" and decision.position.seat == DEALER_SEAT
    return f"{'After picking up, count' if picks_up else 'Count'} {listed(parts, 'and')}."


def rule_from(
    plan: Plan,
    plain: Sequence[str],
    choices: Sequence[Choice],
    always: Array,
    decision: Decision,
    fallback: Choice,
) -> Rule:
    """`plain` are the tests that the plan numbers, and `always` which choices every hand has."""
    clauses = []
    for step in plan.steps:
        choice, told = (
            choices[step.option],
            [_test_told(t, plan, plain, decision) for t in step.tests],
        )
        needs = [choice.needs] * (not always[step.option])
        tail = f" with {listed((words for _, words in told), 'and')}" if told else ""
        if needs:
            tail = f", if you have one{',' * bool(told)}{tail}"
        when = " and ".join([*(text for text, _ in told), *needs]) or "True"
        clauses.append(Clause(when, f"{choice.words}{tail}.", choice.option))
    counts = any(test // 2 >= len(plain) for step in plan.steps for test in step.tests)
    last = choices[plan.otherwise]
    start = "Otherwise" if clauses else "Always"
    words = f"{start} {last.words[0].lower()}{last.words[1:]}."
    count = _count_words(plan, decision) if counts else ""
    return Rule(clauses, last.option, words, count, fallback.option, fallback.words)


def deciding(rule: Rule, decision: Decision, fields: Array) -> Array:
    """For each view, the place of its clause. Past the last is `otherwise`."""
    every = np.ones(fields.shape[1], bool)
    whens = (read_formula(clause.when, decision.view, "--rule") for clause in rule.clauses)
    return np.array([*(when.values(fields, every) != 0 for when in whens), every]).argmax(axis=0)
