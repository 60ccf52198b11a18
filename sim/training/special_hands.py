"""Lineups in which `learned` practises the hands that only a house rule brings.

Each has bidders that reach such hands far more often than sound ones would.
"""

import dataclasses
import functools
from collections.abc import Callable, Iterator
from typing import TypeAlias

from ..compiling.structs import Array
from ..engine.game.cardsets import ACES, KINGS, count
from ..engine.game.laws import ALONE, CALL, PASS
from ..engine.game.order import BID, DEFEND
from ..model.parse.rules import read_rules
from ..policies.bidding.point_count import PointCount
from ..policies.builtin import named_bidder
from ..policies.lineup import Lineup
from ..policies.parse import read_count_file
from ..policies.play.learned.weights import learned_player, special_weights
from ..policies.policy import Bidder
from ..policies.user.compiled import routine_for
from ..policies.view import BidView

_Shares: TypeAlias = Iterator[tuple[str, Bidder]]  # the rules and the bidder of each


def _defends(view: BidView) -> bool:
    """Nearly every call gets a lone defender, and more often the stronger of the two."""
    return (view.seat - view.maker) % 4 == 3 or view.luck < 0.1 + 0.3 * view.trumps


def _defending(bidder: Bidder) -> Bidder:
    claims = {DEFEND: functools.partial(routine_for, _defends, DEFEND, "")}
    return dataclasses.replace(bidder, claims=claims, solved_for=None, adapt=None)


def _always_alone(more: int) -> Bidder:
    """It wants so much more than `bold` does for a call."""
    values = read_count_file("bold").values
    marks = {key.replace("call", "alone"): values[key] + more for key in values if "call" in key}
    others = {key: v + more * ("call" in key) for key, v in values.items() if "alone" not in key}
    return PointCount("lone", others | marks).bidder()


def _lone_defences(shares: int) -> _Shares:
    """Half of the shares have a bidder that always goes alone, to practise two-handed play."""
    bidders = _always_alone(3), named_bidder("solved:stick")
    for share in range(shares):
        rules = "stick,defend-alone=any" + ",loner-lead=loner" * (share < 2)
        yield rules, _defending(bidders[share % 2])


def _passed_cards(shares: int) -> _Shares:
    others = ["loner-lead=loner", "lone-must-march", "joker=spades", "defend-alone"]
    for share, more in zip(range(shares), [*others, *[""] * shares], strict=False):
        bidder = _always_alone(share % 3 * 2)
        rules = f"stick,partners-best={('after', 'blind')[share % 2]},{more}"
        yield rules, _defending(bidder) if "defend" in more else bidder


def _calls_no_trump(view: BidView) -> int:
    tops = 2 * count(view.hand & ACES) + count(view.hand & KINGS) + 3 * view.luck
    return ALONE if tops >= 6.5 else CALL if tops >= 5 or view.stuck and tops >= 3.5 else PASS


def _calls_no_trump_alone(view: BidView) -> int:
    tops = 2 * count(view.hand & ACES) + count(view.hand & KINGS) + 3 * view.luck
    return ALONE if tops >= 5 else PASS


def _no_trump(shares: int) -> _Shares:
    others = ["partners-best", "partners-best=blind", "loner-lead=loner", "defend-alone=any"]
    for _, more in zip(range(shares), [*others, *[""] * shares], strict=False):
        calls = _calls_no_trump_alone if "best" in more else _calls_no_trump
        own = functools.partial(routine_for, calls, BID, "")
        bidder = dataclasses.replace(named_bidder("never"), no_trump=own)
        yield f"stick,no-trump,{more}", _defending(bidder) if "defend" in more else bidder


# By the file that each makes.
SPECIAL_HANDS: dict[str, Callable[[int], _Shares]] = {
    "learned-lone": _lone_defences,
    "learned-best": _passed_cards,
    "learned-no-trump": _no_trump,
}


def special_lineups(name: str, shares: int, rows: Array) -> list[Lineup]:
    lineups, learners = [], [learned_player("learner", rows)] * 4
    for rules, bidder in SPECIAL_HANDS[name](shares):
        lineups.append(lineup := Lineup(read_rules(rules), [bidder] * 4, learners))
        lineup.special_rows = dict.fromkeys(special_weights(lineup.rules), rows)
        lineup.retrained = {}  # it plays by none of the shipped files
    return lineups
