"""What each way of ending a hand counts toward, and the rates made from those counts."""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from ..compiling.structs import Array
from ..engine.game.endings import ENDING_SHAPE, MISDEALT, WENT_UNDER
from ..engine.game.laws import Scoring, is_stuck, makers_points, same_team
from ..engine.game.order import DEALER, NOBODY, TRICKS
from ..model.rules import Rules, scoring_under

# Each rate counts the measure of its own name, out of this one.
OUT_OF = {
    "redeal": "hands",
    "stuck": "hands",
    "euchre": "played",
    "march": "played",
    "loner": "played",
    "loner_march": "loner",
    "loner_euchre": "loner",
    "lone_defence": "played",
    "went_under": "hands",
    "misdeal": "hands",
}
# These are given only under their rules.
_RULE_OF = {"lone_defence": "defend_alone", "went_under": "go_under", "misdeal": "misdeal"}


class Ending(NamedTuple):
    opening: int
    lone_defence: int
    turn: int
    alone: int
    tricks: int


ENDINGS = tuple(itertools.starmap(Ending, itertools.product(*map(range, ENDING_SHAPE))))


def rates_under(*variants: Rules) -> list[str]:
    return [
        rate
        for rate in OUT_OF
        if rate not in _RULE_OF or any(getattr(rules, _RULE_OF[rate]) != "no" for rules in variants)
    ]


def net_scores(rules: Rules) -> list[int]:
    """All that a team can net on a hand."""
    nets = 0, 1, 2, 4, rules.lone_euchre, rules.lone_march
    return sorted({sign * net for net in nets for sign in (1, -1)})


def _measures(ending: Ending, scoring: Scoring, stick: bool) -> dict[str, int]:
    opening, lone_defence, turn, alone, tricks = ending
    played = turn != NOBODY
    points = makers_points(tricks, bool(alone), bool(lone_defence), scoring) if played else 0
    return {
        "played": played,
        "redeal": not played and opening != MISDEALT,
        "stuck": is_stuck(turn, stick),
        "euchre": points < 0,
        "march": tricks == TRICKS,
        "loner": alone,
        "loner_march": alone and tricks == TRICKS,
        "loner_euchre": alone and points < 0,
        "dealer_points": points if same_team(turn, DEALER) else -points,
        "lone_defence": lone_defence,
        "went_under": opening == WENT_UNDER,
        "misdeal": opening == MISDEALT,
    }


MEASURES = tuple(_measures(ENDINGS[0], scoring_under(Rules()), False))


@functools.cache
def measures_by_ending(rules: Rules) -> Array:
    """A row for each ending, and a column for each of `MEASURES`."""
    rows = (_measures(ending, scoring_under(rules), rules.stick_the_dealer) for ending in ENDINGS)
    return np.array([list(row.values()) for row in rows], np.int32)


def measure(name: str, rules: Rules) -> Array:
    """One measure, by ending."""
    return measures_by_ending(rules)[:, MEASURES.index(name)].astype(np.int64)
