"""Why no hand meets a condition at some moment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...compiling.structs import Array
from ...compiling.tuples import fields_of
from ...model.cards import JACK
from ...model.errors import EuchreError, listed, quoted
from ...model.formulas import Formula
from ...model.rules import has_joker
from ...model.seats import seat_name
from .decision import Decision
from .drawing import HandClass

_SET_BY = {
    "--seat": "seat",
    "--bids": "maker making alone",
    "--round or --bids": "round",
    "--trick": "trick",
    "--suit": "next candidate no_trump",
    "--score": "us them",
    "--rules": "stuck alone_only barred offers",
}
_OF_EARLIER_TRICKS = "our_tricks their_tricks left_voids partner_voids right_voids"
_OF_THE_PLAY = "played plays1 plays2 plays3 plays4 leaders"
_OF_THIS_TRICK = "leading last partner_winning led best winners"


class _Test(NamedTuple):
    formula: Formula
    holds: Array


def _settled(name: str, value: int, kind: type, decision: Decision) -> str:
    """Why a field has just the one value."""
    position, trick = decision.position, decision.trick
    told = f"{name} is always {bool(value) if kind is bool else value} here"
    if flag := next((flag for flag, names in _SET_BY.items() if name in names.split()), None):
        return f"{told}, and is set by {flag}"
    if name in ("went_under", "lone_defender", "swappable"):
        return "a study is of hands in which nobody makes a claim"
    if name == "joker" and not has_joker(position.rules):
        return "the deck has no joker. For one, give --rules joker"
    if (
        position.question in ("discard", "give")
        and name in f"{_OF_THIS_TRICK} {_OF_THE_PLAY} {_OF_EARLIER_TRICKS}".split()
    ):
        moment = "card to give" if position.question == "give" else "discard"
        return f"this is the {moment}, and no card has been played. For a card, give --trick"
    if trick == 1 and name in _OF_THIS_TRICK.split():
        return (
            f"{seat_name(position.play.seat)} leads to the first trick. For another, give --trick"
        )
    if trick == 1 and name in f"{_OF_EARLIER_TRICKS} {_OF_THE_PLAY}".split():
        return "this is the first trick, and it is not over. For a later one, give --trick"
    if name == "right" and [card.rank for card in decision.upcards] == [JACK]:
        return "the upcard is a jack, which settles where that bower is"
    if name == "discard":
        return "only a dealer who has picked up and discarded knows a discard"
    return told if kind in (bool, int) and name not in _OF_THE_PLAY.split() else ""


def _reasons(tests: Sequence[_Test], fields: Array, decision: Decision) -> list[str]:
    kinds, found = [*fields_of(decision.view).items()], []
    rows = {row for test in tests for row in test.formula.rows}
    if any(kinds[row][0] in _OF_THE_PLAY.split() for row in rows):
        rows.discard([*fields_of(decision.view)].index("seat"))  # it only says whose card
    for row in sorted(rows) if len(rows) < len(kinds) else ():
        (name, kind), least, most = kinds[row], int(fields[row].min()), int(fields[row].max())
        if least == most:
            found.append(_settled(name, least, kind, decision))
        elif name in _OF_THE_PLAY.split():
            found.append(f"the play has only reached your card to trick {decision.trick}")
        elif kind is int and len(tests) == 1:
            found.append(f"{name} is from {least} to {most} here")
    if decision.trick and any(test.formula.role == "--try" for test in tests):
        found += ["a card must be one that you hold, and follow suit if it can"]
    return [*filter(None, dict.fromkeys(found))]


def _never(tests: Sequence[_Test]) -> str:
    *others, last = (quoted(test.formula.name) for test in tests)
    if tests[-1].formula.role == "--try":
        return f"{last} never gives a legal card" + (
            f" with {listed(others, 'and')}" if others else ""
        )
    return (
        f"{listed([*others, last], 'and')} are never true together"
        if others
        else f"{last} is never true"
    )


def refuse_if_impossible(hands: HandClass, fields: Array, is_every_view: bool) -> None:
    """`fields` are whole views of the moment, whatever their class."""
    decision, every = hands.decision, np.ones(fields.shape[1], bool)
    conditions = hands.where.conditions(decision.view) if hands.where else []
    tests = [_Test(each, each.may_hold(fields, range(len(fields)))) for each in conditions]
    within = np.all([every, *(test.holds for test in tests)], axis=0)
    tests += [
        _Test(each, ~within | (hands.cards(each, fields, within) != 0)) for each in hands.tries
    ]

    def any_meets(some: Sequence[_Test]) -> bool:
        return bool(np.all([every, *(test.holds for test in some)], axis=0).any())

    if any_meets(tests):
        return
    for test in reversed([*tests]):  # down to those that are needed to rule every hand out
        if not any_meets(others := [each for each in tests if each is not test]):
            tests = others
    seen = "At this moment" if is_every_view else f"In {len(every):,} deals at this moment"
    reasons = "; ".join(_reasons(tests, fields, decision))
    why = reasons or ("leave one out" if len(tests) > 1 else "no such cards are held")
    raise EuchreError(f"No hand meets {tests[-1].formula.role}. {seen}, {_never(tests)}: {why}.")
