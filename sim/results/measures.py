"""What each way of ending a hand counts toward, and the rates made from those counts."""

import functools
import itertools

import numpy as np

from ..compiling.structs import Array
from ..engine.game.endings import ENDING_SHAPE
from ..engine.game.laws import TO_MAKE, is_stuck, makers_points, same_team
from ..engine.game.order import DEALER, NOBODY, TRICKS
from ..model.rules import Rules

# Each rate counts the measure of its own name, out of this one.
OUT_OF = {
    "redeal": "hands",
    "stuck": "hands",
    "euchre": "played",
    "march": "played",
    "loner": "played",
    "loner_march": "loner",
    "loner_euchre": "loner",
}
NET_SCORES = (-4, -2, -1, 0, 1, 2, 4)
ENDINGS = tuple(itertools.product(*map(range, ENDING_SHAPE)))  # (turn, alone, tricks)


def _measures(turn: int, alone: bool, tricks: int, rules: Rules) -> dict[str, int]:
    played = turn != NOBODY
    points = makers_points(tricks, alone, rules.lone_euchre) if played else 0
    return {
        "played": played,
        "redeal": not played,
        "stuck": is_stuck(turn, rules.stick_the_dealer),
        "euchre": played and tricks < TO_MAKE,
        "march": tricks == TRICKS,
        "loner": alone,
        "loner_march": alone and tricks == TRICKS,
        "loner_euchre": alone and tricks < TO_MAKE,
        "dealer_points": points if same_team(turn, DEALER) else -points,
    }


MEASURES = tuple(_measures(0, False, 0, Rules()))


@functools.cache
def measures_by_ending(rules: Rules) -> Array:
    """A row for each ending, and a column for each of `MEASURES`."""
    rows = (_measures(turn, bool(alone), tricks, rules) for turn, alone, tricks in ENDINGS)
    return np.array([list(row.values()) for row in rows], np.int32)


def measure(name: str, rules: Rules) -> Array:
    """One measure, by ending."""
    return measures_by_ending(rules)[:, MEASURES.index(name)].astype(np.int64)
